//! Input past a limit gets a short answer, and a long file is checked, in 2 GiB.

mod boundaries;
#[path = "../common/mod.rs"]
mod common;
mod data;
mod data_files;
mod inputs;

use std::path::Path;
use std::process::Command;

use boundaries::Boundary;
use common::{BINARY, Output, run};
use tempfile::TempDir;

fn check(proof: &str) -> Output {
    let folder = TempDir::new().unwrap();
    inputs::write_lying_archive(folder.path());
    std::fs::write(folder.path().join("a.bound"), proof).unwrap();
    capped(&["check", "a.bound"], folder.path())
}

fn capped(arguments: &[&str], folder: &Path) -> Output {
    run(Command::new("sh").args(["-c", inputs::CAPPED, BINARY]).args(arguments).current_dir(folder))
}

fn assert_holds(boundary: &Boundary, command: &str) {
    let (folder, name) = (TempDir::new().unwrap(), boundary.name);
    boundary.write(boundary.most, folder.path());
    let Output { code, stderr, .. } = capped(&[command, "a.bound"], folder.path());
    assert_eq!(code, 0, "{command}, {name}: {stderr}");
    boundary.write(boundary.most + 1, folder.path());
    let Output { code, stdout, stderr } = capped(&[command, "a.bound"], folder.path());
    assert!(code != 0 && (stdout + &stderr).contains(boundary.refusal), "{command}, {name}: {stderr}");
}

#[test]
fn each_command_stands_the_largest_proof_and_refuses_a_larger() {
    for boundary in boundaries::of_size() {
        boundaries::COMMANDS.iter().for_each(|command| assert_holds(&boundary, command));
    }
}

#[test]
fn each_limit_is_where_the_manual_says() {
    boundaries::of_content().iter().for_each(|boundary| assert_holds(boundary, "check"));
}

#[test]
fn a_file_that_is_all_items_is_refused() {
    let folder = TempDir::new().unwrap();
    for line in ["show 1\n", "}"] {
        std::fs::write(folder.path().join("a.bound"), line.repeat((8 << 20) / line.len())).unwrap();
        for command in boundaries::COMMANDS {
            let Output { code, stdout, stderr } = capped(&[command, "a.bound"], folder.path());
            assert!(code == 1 && (stdout + &stderr).contains("has more than"), "{command}: {stderr}");
        }
    }
}

#[test]
fn a_proof_that_uses_too_much_spoils_no_other() {
    let folder = TempDir::new().unwrap();
    let padded = |text: &str| format!("{text}\n#{}", "x".repeat(3 << 20));
    let files = [("a", "use \"b.bound\""), ("b", "use \"c.bound\"\nclaim c = 1"), ("c", "let c = 1")];
    for (name, text) in files {
        std::fs::write(folder.path().join(format!("{name}.bound")), padded(text)).unwrap();
    }
    let Output { stdout, .. } = capped(&["check", "."], folder.path());
    assert!(stdout.contains("more than 8 MiB") && stdout.contains("1 certified, 1 rejected in 3 files"), "{stdout}");
}

#[test]
fn oversized_input_gets_a_short_answer() {
    for (name, proof, answer) in inputs::oversized() {
        let Output { code, stdout, stderr } = check(&proof);
        assert!(stdout.len() < 50_000, "{name}: {} bytes", stdout.len());
        // An item's line repeats its statement, however long.
        assert!(stdout.replacen(&proof, "", 1).len() < 20_000, "{name}: {} bytes", stdout.len());
        assert!(code == 1 && stdout.contains(answer), "{name}: {stdout}{stderr}");
    }
}

#[test]
fn ten_thousand_items_are_checked() {
    for (name, proof) in inputs::long(10_000) {
        let output = check(&proof);
        assert_eq!(output.code, 0, "{name}: {}", output.stderr);
    }
}

#[test]
fn a_step_that_runs_out_of_work_hides_no_contradiction() {
    let proof = "theorem t {
        fix a, b
        assume a + b >= 3 and a <= 1 and b <= 1
        step slow: sum[k in 1..99999](normal_quantile(k / 100000)) <= 1
        conclude a + b >= 2
    }";
    let Output { stdout, .. } = check(proof);
    assert!(stdout.contains("rejected   conclude") && stdout.contains("error[contradictory-assumptions]"), "{stdout}");
}
