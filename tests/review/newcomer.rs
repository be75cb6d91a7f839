//! The README's path, in an empty git repository.

use std::process::Command;

use crate::common::run;
use crate::project::{Project, assert_has};

fn git(project: &Project, arguments: &str) -> String {
    let mut command = Command::new("git");
    // Neither the tester's settings nor an enclosing git hook may reach this repository.
    command.env_clear().env("PATH", std::env::var_os("PATH").unwrap()).env("GIT_CONFIG_NOSYSTEM", "1");
    command.args(["-c", "user.name=A", "-c", "user.email=a@example.com"]).args(arguments.split(' '));
    let output = run(command.current_dir(project.path("")));
    assert_eq!(output.code, 0, "{output:#?}");
    output.stdout
}

#[test]
fn a_changed_observation_shows_as_a_changed_bound() {
    let project = Project::of(&[]);
    git(&project, "init");
    project.write("model.bound", project.run("new pac-bayes-kl", 0).stdout);
    project.edit("model.bound", "n = 10_000", "n = 50_000");
    assert_has(&project.run("check model.bound", 0).stdout, "R(Q) <= 0.0382 ");
    project.run("snapshot --update .", 0);
    git(&project, "add .");
    git(&project, "commit -m Certify");
    assert_eq!(git(&project, "ls-files"), "model.bound\nsnapshots/model.snap\n");
    project.run("snapshot .", 0);

    project.edit("model.bound", "Rhat(Q) = 0.03", "Rhat(Q) = 0.04");
    assert_eq!(
        project.notices(),
        [
            "looser bound certificate classifier: R(Q) <= 0.0493, was R(Q) <= 0.0382",
            "new observation certificate classifier: Rhat(Q) = 0.04"
        ]
    );
    project.run("snapshot --update .", 0);
    assert_eq!(git(&project, "status --short"), " M model.bound\n M snapshots/model.snap\n");
    let diff = git(&project, "diff snapshots");
    assert_has(&diff, "\n-  certified  conclude with probability at least 0.95: R(Q) <= 0.0382 ");
    assert_has(&diff, "\n+  certified  conclude with probability at least 0.95: R(Q) <= 0.0493 ");
}
