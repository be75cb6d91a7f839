//! Snapshots in format 1, and what format 2 adds to them.

use crate::common::{read, root};
use crate::project::{Project, assert_has};

fn stored_in_format_1() -> Project {
    let project = Project::of(&[]);
    for name in ["a.bound", "run.json", "runs.csv", "snapshots/a.snap"] {
        project.write(name, read(&root().join("tests/review/format_1").join(name)));
    }
    project
}

#[test]
fn a_snapshot_in_format_1_passes_until_it_is_updated() {
    let project = stored_in_format_1();
    let stored = project.read("snapshots/a.snap");
    let output = project.run("snapshot .", 0).stdout;
    assert_has(&output, "snapshots: 1 unchanged\nnote: 1 is from an earlier release");
    assert!(project.read("snapshots/a.snap") == stored && !project.has("snapshots/a.snap.new"));

    assert_eq!(project.run("snapshot --update .", 0).stdout, "updated snapshots/a.snap\nsnapshots: 1 updated\n");
    for part in ["info: format 2\n", "budget = run.budget = 50", "restricted to", "fingerprint", "vacuous"] {
        assert_has(&project.read("snapshots/a.snap"), part);
    }
    assert_eq!(project.run("snapshot .", 0).stdout, "snapshots: 1 unchanged\n");
}

#[test]
fn a_change_against_format_1_gets_only_its_own_notices() {
    let project = stored_in_format_1();
    project.edit("a.bound", "V(Q) <= 0.25", "V(Q) <= 0.2");
    assert_eq!(project.notices(), ["new assumption certificate network: V(Q) <= 0.2"]);
    let project = stored_in_format_1();
    project.edit("a.bound", "lambda = 2", "lambda = 2.9");
    let looser = "looser bound certificate loose: R(Q) <= 4.5103, was R(Q) <= 3.1698";
    assert_eq!(project.notices(), [looser, "new fixed value certificate loose: lambda = 2.9 before S"]);
}

#[test]
fn a_fingerprint_follows_the_numbers_that_were_read_and_nothing_else() {
    let project = stored_in_format_1();
    project.edit("a.bound", "i * run.mu[i]^2", "run.mu[i]^2");
    project.run("snapshot --update .", 0);
    project.write("runs.csv", "seed;model;n;errors\r\n7;a;5;2\r\n8;b;50;0\r\n");
    project.write("run.json", r#"{"mu": [1.0, 2, 3e0], "other": 1, "error": 0.03, "budget": 50, "n": 2000}"#);
    project.run("snapshot .", 0);

    project.edit("run.json", "[1.0, 2, 3e0]", "[2, 1, 3]");
    let notices = project.notices();
    assert!(
        matches!(&notices[..], [only] if only.starts_with("changed data certificate loose: run.json: 3 numbers")),
        "{notices:?}"
    );
}

#[test]
fn a_snapshot_that_names_an_axiom_which_is_now_a_theorem_passes() {
    let project = Project::of(&[]);
    project.write("a.bound", project.run("new test-set", 0).stdout);
    project.run("snapshot --update .", 0);
    project.edit("snapshots/a.snap", "markov, in clopper_pearson:", "clopper_pearson:");
    project.edit(
        "snapshots/a.snap",
        "axioms           none",
        "axiom            clopper_pearson (Clopper and Pearson 1934)",
    );
    assert_has(&project.run("snapshot .", 0).stdout, "snapshots: 1 unchanged\nnote: 1 is from an earlier release");

    project.edit("snapshots/a.snap", "clopper_pearson: 0.05", "clopper_pearson: 0.04");
    assert_has(&project.run("snapshot .", 1).stdout, "snapshots: 1 changed");
}
