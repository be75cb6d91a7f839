//! No proof is passed over, and no file is lost or left behind.

use std::fs;
use std::os::unix::fs::{MetadataExt, PermissionsExt, chown};
use std::os::unix::process::CommandExt;
use std::process::Command;
use std::thread;

use crate::common::{BINARY, run};
use crate::project::{Project, assert_has};

const TRUE: &str = "claim 1 < 2\n";
const FALSE: &str = "claim 2 < 1\n";
const UNTIDY: &str = "claim 1<2\n";
const COLLEAGUE: u32 = 1234;

fn names_in(project: &Project, folder: &str) -> Vec<String> {
    let entries = fs::read_dir(project.path(folder)).unwrap();
    let mut names: Vec<_> = entries.map(|entry| entry.unwrap().file_name().into_string().unwrap()).collect();
    names.sort();
    names
}

#[test]
fn a_linked_folder_is_searched() {
    let project = Project::of(&[("p/a.bound", TRUE), ("shared/deep/b.bound", "claim 2<1\n")]);
    project.link("p/linked", "../shared");
    assert_has(&project.run("check p", 1).stdout, "== p/linked/deep/b.bound ==");
    assert_has(&project.run("fmt --check p", 1).stdout, "p/linked/deep/b.bound:1");
    assert_has(&project.run("snapshot --update p", 0).stdout, "created p/linked/deep/snapshots/b.snap");
    project.run("check p/linked", 1);
}

#[test]
fn each_proof_is_found_once_however_the_links_run() {
    let project = Project::of(&[("p/real/a.bound", TRUE), ("p/.store/b.bound", TRUE), ("p/c.BOUND", TRUE)]);
    for (name, target) in [("alias", "real"), ("real/up", ".."), ("shown", ".store"), ("knot", "knot"), ("old", "gone")]
    {
        project.link(&format!("p/{name}"), target);
    }
    // There are 2^30 ways down.
    for level in 0..30 {
        for name in ["left", "right"] {
            project.link(&format!("p/{level}/{name}"), &format!("../{}", level + 1));
        }
    }
    let output = project.run("check p", 0).stdout;
    assert_has(&output, "== p/real/a.bound ==");
    assert_has(&output, "3 certified in 3 files");
    project.link("p/lost.bound", "gone.bound");
    assert_has(&project.run("check p", 2).stderr, "cannot read p/lost.bound");
}

#[test]
fn a_file_that_only_names_others_is_no_success() {
    let project = Project::of(&[("false.bound", FALSE), ("runs.csv", "x\n1\n")]);
    for text in ["use \"false.bound\"", "use std.kl", "data t = \"runs.csv\"", "for row in \"runs.csv\" {}"] {
        project.write("a.bound", text);
        assert_has(&project.run("check a.bound", 2).stderr, "nothing to check");
        assert_has(&project.run("report a.bound", 2).stderr, "nothing to report");
    }
    for text in ["let half = 1 / 2", "setting unit { fix x in [0, 1] }"] {
        project.write("a.bound", text);
        project.run("check a.bound", 0);
    }
}

#[test]
fn a_kept_copy_of_a_snapshot_is_no_orphan() {
    let project = Project::of(&[("a.bound", TRUE), ("é \"b\".bound", TRUE)]);
    project.run("snapshot --update .", 0);
    project.write("snapshots/a_submitted.snap", project.read("snapshots/a.snap"));
    assert_eq!(project.run("snapshot .", 0).stdout, "snapshots: 2 unchanged\n");
    project.run("snapshot --update .", 0);
    project.remove("a.bound");
    project.remove("é \"b\".bound");
    project.run("snapshot --update .", 0);
    assert_eq!(names_in(&project, "snapshots"), ["a_submitted.snap"]);
}

#[test]
fn a_snapshot_in_a_shared_folder_is_no_orphan() {
    let project = Project::of(&[("p/a.bound", TRUE), ("q/b.bound", TRUE), ("p/snapshots/.keep", "")]);
    project.link("q/snapshots", "../p/snapshots");
    project.run("snapshot --update .", 0);
    assert_eq!(project.run("snapshot --update .", 0).stdout, "snapshots: 2 unchanged\n");
}

#[test]
fn both_names_of_a_linked_proof_are_compared() {
    let project = Project::of(&[("v3.bound", TRUE)]);
    project.link("latest.bound", "v3.bound");
    project.run("snapshot --update v3.bound", 0);
    project.write("v3.bound", FALSE);
    project.run("snapshot --update latest.bound", 0);
    assert_has(&project.run("snapshot .", 1).stdout, "changed snapshots/v3.snap");
}

#[test]
fn updates_may_run_at_once() {
    let project = Project::of(&[("kept.bound", TRUE)]);
    for number in 0..100 {
        project.write(&format!("a{number}.bound"), UNTIDY);
        project.write(&format!("snapshots/gone{number}.snap"), format!("---\nsource: gone{number}.bound\n---\nx\n"));
    }
    project.run("snapshot .", 1);
    for command in ["snapshot --update .", "fmt ."] {
        thread::scope(|scope| (0..6).for_each(|_| _ = scope.spawn(|| project.run(command, 0))));
    }
    assert_eq!((names_in(&project, "snapshots").len(), names_in(&project, ".").len()), (101, 102));
    project.run("fmt --check .", 0);
}

#[test]
fn what_a_killed_run_left_is_cleared_by_the_next() {
    for (command, folder, left) in [("fmt", "p", "a.bound"), ("snapshot --update", "p/snapshots", "a.snap")] {
        let project = Project::of(&[("p/a.bound", UNTIDY), (&format!("{folder}/.tmpMine"), "")]);
        // The system kills a process that writes past this limit.
        let script = format!("ulimit -c 0 && ulimit -f 0 && exec \"$0\" {command} p");
        let killed = Command::new("sh").args(["-c", &script, BINARY]).current_dir(project.path("")).output().unwrap();
        assert_eq!(killed.status.code(), None);
        assert_eq!(project.read("p/a.bound"), UNTIDY);
        assert_eq!(names_in(&project, folder).iter().filter(|name| name.starts_with('.')).count(), 2);
        project.run(&format!("{command} p"), 0);
        assert_eq!(names_in(&project, folder), [".tmpMine", left]);
    }
}

#[test]
fn a_replaced_file_keeps_its_owner_and_permissions() {
    let project = Project::of(&[("a.bound", UNTIDY), ("snapshots/a.snap", "---\nsource: a.bound\n---\nold\n")]);
    let is_root = project.path("").metadata().unwrap().uid() == 0;
    for (name, command) in [("a.bound", "fmt ."), ("snapshots/a.snap", "snapshot --update .")] {
        let path = project.path(name);
        fs::set_permissions(&path, fs::Permissions::from_mode(0o640)).unwrap();
        if is_root {
            chown(&path, Some(COLLEAGUE), Some(COLLEAGUE + 1)).unwrap();
        }
        let before = path.metadata().unwrap();
        project.run(command, 0);
        let after = path.metadata().unwrap();
        assert_ne!(after.ino(), before.ino());
        assert_eq!((after.uid(), after.gid(), after.mode()), (before.uid(), before.gid(), before.mode()));
    }
}

#[test]
fn a_colleague_takes_over_no_proof_and_skips_no_locked_folder() {
    let project = Project::of(&[("p/a.bound", UNTIDY), ("locked/inner/b.bound", FALSE)]);
    // Only root can act as another user.
    if project.path("").metadata().unwrap().uid() != 0 {
        return;
    }
    // That user may be unable to reach the checkout.
    assert!(Command::new("cp").arg(BINARY).arg(project.path("surebound")).status().unwrap().success());
    for (name, mode) in [("", 0o755), ("p", 0o777), ("p/a.bound", 0o666), ("locked", 0o700)] {
        fs::set_permissions(project.path(name), fs::Permissions::from_mode(mode)).unwrap();
    }
    let as_colleague = |command: &str| {
        let mut program = Command::new(project.path("surebound"));
        run(program.args([command, "p"]).current_dir(project.path("")).uid(COLLEAGUE).gid(COLLEAGUE))
    };
    assert_has(&as_colleague("fmt").stderr, "cannot write p/a.bound: its owner or group would change");
    assert_eq!((project.read("p/a.bound"), names_in(&project, "p").len()), (UNTIDY.to_owned(), 1));
    project.link("p/linked", "../locked/inner");
    assert_has(&as_colleague("check").stderr, "cannot read p/linked");
}

#[test]
fn a_file_name_cannot_steer_the_terminal() {
    let project = Project::of(&[("a\u{1b}[2J\n::b\u{202e}.bound", UNTIDY)]);
    for (command, code) in [("fmt --check", 1), ("fmt", 0)] {
        let output = project.run(&format!("{command} --color always ."), code).stdout;
        assert_has(&output, "a\\u{1b}[2J\\n::b\\u{202e}.bound");
        assert_eq!(output.lines().count(), 1);
    }
}
