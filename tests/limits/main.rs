//! Input past a limit gets a short answer, and a long file is checked, in 2 GiB.

#[path = "../common/mod.rs"]
mod common;
mod inputs;

use std::process::Command;

use common::{BINARY, Output, run};
use tempfile::TempDir;

fn check(proof: &str) -> Output {
    let folder = TempDir::new().unwrap();
    inputs::write_lying_archive(folder.path());
    std::fs::write(folder.path().join("a.bound"), proof).unwrap();
    run(Command::new("sh").args(["-c", inputs::CAPPED, BINARY, "check", "a.bound"]).current_dir(&folder))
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
