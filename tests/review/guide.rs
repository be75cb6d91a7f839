//! Each template and each explanation, as the binary prints it.

use serde_json::Value;

use crate::common::{files, read, root};
use crate::project::{Project, assert_has};

fn listed(command: &str) -> Vec<String> {
    let list = Project::of(&[]).run(command, 0).stdout;
    list.lines().map(|line| line.split(' ').next().unwrap().to_owned()).collect()
}

#[test]
fn each_template_is_certified_as_it_is_printed() {
    let names = listed("new");
    assert_eq!(names.len(), files("src/guide/templates", "bound").len());
    for name in names {
        let project = Project::of(&[]);
        let printed = project.run(&format!("new {name}"), 0);
        project.write("a.bound", &printed.stdout);
        if let Some((_, file)) = printed.stderr.split_once(&format!("surebound new {name} --data > ")) {
            let sample = project.command(&format!("new {name} --data")).output().unwrap().stdout;
            project.write(file.trim_end_matches(['`', '\n']), sample);
            let code = printed.stdout.lines().map(str::trim).filter(|line| !line.is_empty() && !line.starts_with('#'));
            assert!(code.count() <= 12, "{name} is too long");
        }
        assert_has(&project.run("check a.bound", 0).stdout, "conclude with probability at least 0.9");
    }
}

#[test]
fn each_failing_example_fails_for_its_own_reason_and_each_mended_one_passes() {
    for code in listed("explain") {
        let project = Project::of(&[]);
        let page = project.run(&format!("explain {code}"), 0).stdout;
        let paragraphs: Vec<_> = page.split("\n\n").collect();
        for pair in paragraphs.windows(2).filter(|pair| pair[1].starts_with("    ")) {
            let name = match pair[0] {
                "This fails:" => "failing.bound",
                "This passes:" => "mended.bound",
                heading => heading.strip_prefix("With this in ").unwrap().trim_end_matches(':'),
            };
            project.write(name, pair[1]);
        }
        let report: Value = serde_json::from_str(&project.run("check failing.bound --format json", 1).stdout).unwrap();
        let items = report["files"][0]["items"].as_array().unwrap();
        assert!(items.iter().any(|item| item["code"] == code || item["verdict"] == code), "{code}: {report:#}");
        project.run("check mended.bound", 0);
    }
}

#[test]
fn each_rejection_code_is_explained() {
    let source = read(&root().join("src/diagnostic.rs"));
    let arms = source.lines().filter(|line| line.trim_start().starts_with("Code::"));
    let mut codes: Vec<_> = arms.filter_map(|line| line.split('"').nth(1)).collect();
    codes.extend(["refuted", "undecided", "blocked", "assumed"]);
    assert_eq!(listed("explain"), codes);
}

#[test]
fn a_wrong_name_gets_the_right_ones() {
    let project = Project::of(&[]);
    assert_has(&project.run("new bernstien", 2).stderr, "similar value exists: 'bernstein'");
    assert_has(&project.run("explain E0308", 2).stderr, "depends-on-sample");
    assert_has(&project.run("new bernstein --data", 2).stderr, "reads no data file");
}
