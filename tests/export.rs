//! `surebound export --coq`, without Coq. `tests/outside/coq.py` has Coq check the goals.

mod common;

use std::fs;
use std::process::Command;

use common::{BINARY, Output, root, run};
use tempfile::TempDir;

fn export_as(name: &str, text: &str) -> Output {
    let folder = TempDir::new().unwrap();
    fs::write(folder.path().join(name), text).unwrap();
    fs::write(folder.path().join("runs.csv"), "x\n1\n2\n").unwrap();
    run(Command::new(BINARY).args(["export", "--coq", name]).current_dir(&folder))
}

fn export(text: &str) -> Output {
    export_as("a.bound", text)
}

fn export_from_project(path: &str) -> Output {
    run(Command::new(BINARY).args(["export", "--coq", path]).current_dir(root()))
}

/// The statement of each theorem, on one line.
fn goals(output: &Output) -> Vec<String> {
    let statement = |theorem: &str| Some(theorem.split_once(":\n  ")?.1.split_once(".\nProof.")?.0.replace("\n ", ""));
    output.stdout.split("\nTheorem ").skip(1).map(|theorem| statement(theorem).unwrap()).collect()
}

/// What Coq reads as code. Its comments nest, and a quote inside one starts a string.
fn code(text: &str) -> String {
    let (mut code, mut depth, mut letters) = (String::new(), 0, text.chars().peekable());
    while let Some(letter) = letters.next() {
        assert_ne!(letter, '"');
        if letter == '(' && letters.next_if_eq(&'*').is_some() {
            depth += 1;
        } else if letter == '*' && letters.next_if_eq(&')').is_some() {
            depth -= 1;
        } else if depth == 0 {
            code.push(letter);
        }
    }
    assert_eq!(depth, 0);
    code
}

#[test]
fn a_goal_says_what_its_claim_does_and_that_it_is_defined() {
    for (item, goal) in [
        ("claim -pi < -1 / 3", "((- PI) < (-1 / 3))"),
        ("claim 1 - (2 - e) >= -2", "((-2) <= (1 - (2 - (exp 1))))"),
        ("claim log(2) ~= 0.7", "(((13 / 20) <= (ln 2)) /\\ ((ln 2) <= (3 / 4)))"),
        ("claim log(pi) > 1", "(1 < (ln PI)) /\\ (0 < PI)"),
        ("claim 1 / pi < 1", "((1 / PI) < 1) /\\ ((0 < PI) \\/ (PI < 0))"),
        ("claim sqrt(pi) < 2", "((sqrt PI) < 2) /\\ (0 < PI)"),
        ("claim (-pi)^3 < 0", "(((- PI) ^ 3) < 0)"),
        ("claim pi^-2 < 1", "((powerRZ PI (-2)) < 1) /\\ ((0 < PI) \\/ (PI < 0))"),
        ("claim pi^(1 / 3) < 2", "((Rpower PI (1 / 3)) < 2) /\\ (0 < PI)"),
        ("claim min(pi, 4) < max(pi, 4)", "((least PI 4) < (greatest PI 4))"),
        ("claim floor(pi) < ceil(pi)", "((IZR (Zfloor PI)) < (IZR (Zceil PI)))"),
        ("claim kl(0.1, 0.5) < 1", "((kl (1 / 10) (1 / 2)) < 1)"),
        ("claim sum[k in 2..3](log(k)) < 2", "(((ln 2) + (ln 3)) < 2)"),
        ("certificate c { conclude -pi >= ?(1) }", "((-16 / 5) <= (- PI))"),
        ("show -1 / 3", "((-1 / 3) = (-1 / 3))"),
        ("show pi", "(((157079632679 / 50000000000) <= PI) /\\ (PI <= (314159265359 / 100000000000)))"),
    ] {
        let output = export(item);
        assert_eq!((goals(&output), output.code, &*output.stderr), (vec![goal.to_owned()], 0, "1 goal\n"), "{item}");
    }
}

#[test]
fn what_is_left_out_is_named_in_the_file_and_on_the_terminal() {
    for (item, code, reason) in [
        ("claim pi < 3", 1, "it is refuted, not certified"),
        ("claim log(-1) < 3", 1, "it is rejected, not certified"),
        ("claim (", 1, "it is rejected, not certified"),
        ("axiom a cite \"Folklore\" { conclude pi < 3 }", 1, "it is assumed, not certified"),
        ("claim forall x: x^2 >= 0", 0, "it has variables"),
        ("theorem t { fix x > 0 conclude x >= 0 }", 0, "it has variables"),
        ("theorem t { conclude with probability 0.9: pi < 4 }", 0, "it holds only with a probability"),
        ("claim kl_upper(0.1, 0.05) < 1", 0, "it uses an inverse of kl"),
        ("claim deriv[x = 2](x^3) = 12", 0, "it uses a derivative"),
        ("claim sum[k in 1..201](1 / k) > 1", 0, "it is too long when written out"),
        ("claim 0^pi < 1", 0, "an argument is not clear of the edge of its function's domain"),
        ("for row in \"runs.csv\" { claim row.x < pi }", 0, "it is about the rows of a table"),
    ] {
        let output = export(&format!("# first\r\n{item}"));
        let warning = "warning: there are no goals, so Coq will confirm nothing";
        assert_eq!(output.stderr, format!("note: line 2 is not exported: {reason}\n{warning}\n"), "{item}");
        assert!(output.stdout.ends_with(&format!("(* not exported: {reason} *)\n")), "{output:#?}");
        assert_eq!((output.code, goals(&output).len()), (code, 0), "{item}");
    }
}

#[test]
fn an_identity_is_weakened_and_marked() {
    let output = export("claim log(6) = log(2) + log(3) and pi < 4");
    let slack = format!("(1 / 1{})", "0".repeat(30));
    assert_eq!(goals(&output), [format!("(((Rabs ((ln 6) - ((ln 2) + (ln 3)))) <= {slack}) /\\ (PI < 4))")]);
    assert!(output.stdout.contains("1e-30 *)\nTheorem goal_1_line_1_nearly :"), "{output:#?}");
    assert!(output.stderr.starts_with("note: line 1 is weakened: "), "{output:#?}");
}

#[test]
fn an_equation_is_exact_only_if_arithmetic_follows_its_rounding() {
    assert_eq!(export("claim floor(pi) / 10 = 0.3").stderr, "1 goal\n");
    assert!(export("claim sqrt(ceil(pi)) = 2").stderr.starts_with("note: line 1 is weakened: "));
}

#[test]
fn users_text_stays_in_comments() {
    let plain = export("claim pi < 4\nclaim (");
    let text = "claim Qed: pi < 4 # *) Axiom no : False.\nclaim ( \"*) Axiom no : False. (*)(**) \u{202e}\u{1b}";
    let odd = export_as("*) Axiom no : False. \"\n(*.bound", text);
    assert_eq!(code(&odd.stdout), code(&plain.stdout));
    assert!(odd.stdout.contains("Axiom no") && !odd.stdout.contains(['\u{202e}', '\u{1b}']), "{odd:#?}");
}

#[test]
fn the_penalty_of_the_example_is_a_goal_as_stated() {
    let output = export_from_project("proofs/examples/fixed_variance.bound");
    let (_, after) = output.stdout.split_once("claim up(penalty(A, v, lambda), 5) = 0.02231 *)\n").unwrap();
    let theorem = after.split_once("Qed.").unwrap().0;
    assert!(theorem.starts_with("Theorem goal_") && !theorem.contains("_nearly"), "{theorem}");
    assert!(theorem.contains("(IZR (Zceil ") && theorem.contains("/ 100000) = (2231 / 100000))"), "{theorem}");
}

#[test]
fn each_form_that_coq_is_tried_on_is_exported() {
    let output = export_from_project("tests/outside/functions.bound");
    assert!(output.code == 0 && output.stderr.ends_with("27 goals\n"), "{output:#?}");
}

#[test]
fn there_must_be_a_file_with_items() {
    for (output, message) in [
        (export("# nothing"), "there is nothing to export"),
        (export_from_project("proofs"), "proofs is a folder"),
        (export_from_project("missing.bound"), "missing.bound"),
    ] {
        assert!(output.code == 2 && output.stdout.is_empty() && output.stderr.contains(message), "{output:#?}");
    }
}
