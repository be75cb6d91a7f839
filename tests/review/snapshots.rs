//! `surebound snapshot`.

use std::fs;

use crate::common::{read, root, run};
use crate::project::{Project, assert_has};

const CLAIM: &str = "claim log(2) <= 0.7\n";
const STORED: &str = "---\nsource: a.bound\ninfo: format 2\n---\ncertified  claim log(2) <= 0.7\n";
const RUST_SNAPSHOT: &str = "---\nsource: src/lib.rs\nexpression: a\n---\n1\n";

/// A template, with its snapshot.
fn accepted(template: &str) -> Project {
    let project = Project::of(&[]);
    project.write("a.bound", project.run(&format!("new {template}"), 0).stdout);
    project.write("runs.csv", project.run("new table --data", 0).stdout);
    project.run("snapshot --update .", 0);
    project
}

#[test]
fn a_report_is_proposed_until_it_is_accepted() {
    let project = Project::of(&[("a.bound", CLAIM)]);
    assert_has(&project.run("snapshot a.bound", 1).stdout, "missing snapshots/a.snap\n@@ -0,0 +1 @@\n+certified ");
    assert!(!project.has("snapshots/a.snap") && project.read("snapshots/a.snap.new") == STORED);
    project.run("snapshot a.bound --update", 0);
    assert!(!project.has("snapshots/a.snap.new") && project.read("snapshots/a.snap") == STORED);

    project.edit("a.bound", "0.7", "0.8");
    project.run("snapshot a.bound", 1);
    assert_eq!(project.read("snapshots/a.snap"), STORED);
    assert_has(&project.read("snapshots/a.snap.new"), "0.8");
    project.edit("a.bound", "0.8", "0.7");
    assert_eq!(project.run("snapshot a.bound", 0).stdout, "snapshots: 1 unchanged\n");
    assert_eq!(fs::read_dir(project.path("snapshots")).unwrap().count(), 1);
}

#[test]
fn insta_reads_the_same_report_as_in_our_own_snapshots() {
    let name = "λ: a #1.x";
    let project = Project::of(&[(&format!("{name}.bound"), &read(&root().join("proofs/examples/monte_carlo.bound")))]);
    project.run("snapshot .", 1);
    let theirs = insta::Snapshot::from_file(&project.path(&format!("snapshots/{name}.snap.new"))).unwrap();
    let ours = insta::Snapshot::from_file(&root().join("snapshots/examples/monte_carlo.snap")).unwrap();
    assert_eq!(theirs.contents(), ours.contents());
    assert_eq!(theirs.metadata().source(), Some(&*format!("{name}.bound")));
}

#[test]
fn comments_layout_and_the_way_to_the_file_change_nothing() {
    let proof = "use \"lib/lemmas.bound\"\nclaim log(2) <= 0.6\n";
    let project = Project::of(&[("p/a.bound", proof), ("p/lib/lemmas.bound", "use \"gone.bound\"\n")]);
    assert_has(&project.run("snapshot --update p", 0).stdout, "note: 3 items are not certified");
    project.write("p/a.bound", format!("\u{feff}# New.\r\n\r\n{}", proof.replace(" <= ", "  # So.\r\n  <= ")));
    project.run("snapshot p/lib/lemmas.bound ./p/lib/../a.bound", 0);
    assert_eq!(run(project.command("snapshot ../a.bound").current_dir(project.path("p/lib"))).code, 0);
    assert_eq!(run(project.command("snapshot").arg(project.path("p"))).code, 0);
}

#[test]
fn a_snapshot_is_the_same_however_it_was_checked_out() {
    for stored in [STORED.replace('\n', "\r\n"), format!("\u{feff}{STORED}"), STORED.trim_end().to_owned()] {
        let project = Project::of(&[("a.bound", CLAIM), ("snapshots/a.snap", &stored)]);
        project.run("snapshot .", 0);
        project.run("snapshot . --update", 0);
        assert_eq!(project.read("snapshots/a.snap"), stored);
    }
}

#[test]
fn only_a_snapshot_whose_proof_is_gone_is_orphaned() {
    let project = Project::of(&[("x/a.bound", CLAIM), ("x/a.b.bound", CLAIM), ("y/a.bound", "claim 1 < 2")]);
    project.run("snapshot --update x y", 0);
    assert_ne!(project.read("x/snapshots/a.snap"), project.read("y/snapshots/a.snap"));
    project.run("snapshot x/a.bound", 0);
    project.remove("y/a.bound");
    project.run("snapshot --update x", 0);
    assert_eq!(project.run("snapshot . y", 1).stdout.matches("orphaned y/snapshots/a.snap").count(), 1);
    assert!(project.has("y/snapshots/a.snap"));
    project.run("snapshot --update y", 0);
    assert!(!project.has("y/snapshots/a.snap"));
    assert_eq!(project.run("snapshot .", 0).stdout, "snapshots: 2 unchanged\n");
}

#[test]
fn a_file_that_is_not_ours_is_left_alone() {
    let others = ["snapshots/b.snap", "snapshots/a.snap.new", "snapshots/notes.txt"].map(|name| (name, RUST_SNAPSHOT));
    let project = Project::of(&[&[("a.bound", CLAIM), ("kept/c.snap", STORED)], &others[..]].concat());
    assert_has(&project.run("snapshot .", 2).stderr, "a.snap.new is not the snapshot of a proof");
    project.run("snapshot . --update", 0);
    assert!(others.iter().all(|(name, text)| project.read(name) == *text) && project.has("kept/c.snap"));
    for bytes in [RUST_SNAPSHOT.as_bytes(), b"", b"\xff\xfe-\0"] {
        project.write("snapshots/a.snap", bytes);
        assert_has(&project.run("snapshot . --update", 2).stderr, "a.snap is not the snapshot of a proof");
        assert_eq!(fs::read(project.path("snapshots/a.snap")).unwrap(), bytes);
    }
}

#[test]
fn a_run_that_cannot_finish_loses_nothing() {
    let project =
        Project::of(&[("snapshots/a.snap", STORED), ("a.txt", CLAIM), ("p/a.bound", CLAIM), ("p/snapshots", "")]);
    project.write("a.bound", b"\xff");
    assert_has(&project.run("snapshot --update a.bound", 2).stderr, "not UTF-8");
    assert_has(&project.run("snapshot --update a.txt", 2).stderr, "ends in .bound");
    assert_has(&project.run("snapshot --update p/b.bound", 2).stderr, "cannot read p/b.bound");
    assert_has(&project.run("snapshot --update p", 2).stderr, "p/snapshots/a.snap");
    assert_eq!(project.read("snapshots/a.snap"), STORED);
}

#[test]
fn an_update_replaces_the_file_and_does_not_write_into_it() {
    let project = Project::of(&[("a.bound", "claim 1 < 2"), ("snapshots/a.snap", STORED)]);
    fs::hard_link(project.path("snapshots/a.snap"), project.path("held")).unwrap();
    project.run("snapshot --update .", 0);
    assert_eq!(project.read("held"), STORED);
    let permissions = |name| project.path(name).metadata().unwrap().permissions();
    assert_eq!(permissions("snapshots/a.snap"), permissions("held"));
}

#[test]
fn a_tighter_bound_comes_after_what_it_cost() {
    let project = accepted("bernstein");
    project.edit("a.bound", "V(Q) <= 0.02", "V(Q) <= 0.01");
    project.edit("a.bound", "lambda = 0.5", "lambda = 0.6");
    project.edit("a.bound", "probability 0.95", "probability 90%");
    assert_eq!(
        project.notices(),
        [
            "new assumption certificate small_variance: V(Q) <= 0.01",
            "lower confidence certificate small_variance: 0.9, was 0.95",
            "new fixed value certificate small_variance: lambda = 0.6 before S",
            "tighter bound certificate small_variance: R(Q) <= 0.0410, was R(Q) <= 0.0446",
        ]
    );
    project.edit("a.bound", "fix prior", "choose prior");
    assert_eq!(
        project.notices(),
        ["lost verdict certificate small_variance: R(Q) <= 0.0446 was certified, and is rejected"]
    );
}

#[test]
fn an_axiom_of_ones_own_is_noticed() {
    let project = Project::of(&[("a.bound", "theorem t { conclude 1 < 2 }\nclaim c: 1 < 2 by t")]);
    project.run("snapshot --update .", 0);
    project.edit("a.bound", "theorem t", "axiom t cite \"Me\"");
    let notices = project.notices().join("\n");
    assert_has(&notices, "lost verdict claim c: 1 < 2 was certified, and is assumed");
    assert_has(&notices, "new axiom claim c: t (Me)");
}

#[test]
fn each_row_of_a_table_is_noticed() {
    let project = accepted("table");
    project.edit("runs.csv", "medium,10000,120", "medium,10000,150");
    project.edit("runs.csv", "\nsmall", "\ntiny,10000,40,0.03,0.06\nsmall");
    let mut notices = project.notices();
    assert_has(&notices.pop().unwrap(), "changed data certificate run: runs.csv: 4 rows, fingerprint ");
    assert_eq!(
        notices,
        [
            "lost verdict certificate run, row 3 (medium): was certified, and is undecided",
            "lower confidence certificate run: 0.8, was 0.85, for all rows together",
            "looser bound certificate run, row 3 (medium): 0.0556232, was 0.0510787",
        ]
    );
    project.remove("runs.csv");
    assert!(project.notices()[0].starts_with("lost verdict certificate run"));
}

#[test]
fn a_stored_text_cannot_steer_the_terminal() {
    let project = Project::of(&[("a.bound", CLAIM), ("snapshots/a.snap", &STORED.replace("log", "\u{1b}[2Jlog"))]);
    let output = project.run("snapshot . --color always", 1).stdout;
    assert!(output.contains("\\u{1b}[2J") && !output.contains("\u{1b}[2J"), "{output}");
}
