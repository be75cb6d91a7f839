//! What is printed beside `certified` is true as a reader would take it.

mod common;

use std::process::Command;

use common::{BINARY, run};
use tempfile::TempDir;

const FILES: [(&str, &str); 5] = [
    ("run.json", r##"{"#errors": 2, "ok?": 0.25, "a  b": 1, "t": 0.37, "mu": [2, 2]}"##),
    ("old.json", r#"{"mu": [1, 1]}"#),
    ("rows.csv", "a,reported\n0.25,0.1\n0.11,0.05\n"),
    ("old.bound", "data run = \"old.json\" let A = 1 let sqrt(x) = x let B = sum[i in 1..2](run.mu[i])"),
    (
        "wish.bound",
        "use std.learning axiom wish in unit_draws cite \"nobody\" { conclude with probability 0.9: mu <= Xbar }",
    ),
];

fn check_as(format: &str, proof: &str) -> String {
    let folder = TempDir::new().unwrap();
    let proof = format!("use std.concentration use std.pac_bayes\n{proof}");
    for (name, text) in FILES.into_iter().chain([("a.bound", &*proof)]) {
        std::fs::write(folder.path().join(name), text).unwrap();
    }
    run(Command::new(BINARY).args(["check", "a.bound", "--format", format]).current_dir(&folder)).stdout
}

/// Runs of spaces do not count.
#[track_caller]
fn prints(proof: &str, parts: &[&str]) {
    let report = check_as("text", proof).split_whitespace().collect::<Vec<_>>().join(" ");
    assert!(parts.iter().all(|part| report.contains(part)), "{report}");
}

const OBSERVED: &str = "certificate c in unit_draws(n = 100) { fix delta = 0.5 observe Xbar = 0.1";
const HOEFFDING: &str = "hoeffding(a = 0, b = 1, delta = 0.01)";

#[test]
fn a_parameter_of_a_theorem_does_not_pass_for_a_name_of_the_block() {
    let proof = format!("{OBSERVED} conclude with probability 0.99: mu <= delta by {HOEFFDING} }}");
    prints(&proof, &["delta = 0.5,", "hoeffding.delta = 0.01"]);
}

#[test]
fn a_step_says_what_its_events_cost() {
    let proof = format!("{OBSERVED} step s: mu <= 0.3 by {HOEFFDING} conclude with probability 0.9: mu <= 0.3 by s }}");
    prints(&proof, &["step s: mu <= 0.3 (except with chance 0.01)"]);
    assert!(check_as("json", &proof).contains(r#""cost": "0.01""#));
    let table = check_as("csv", &proof);
    let probabilities: Vec<_> = table.lines().map(|line| line.rsplit(',').nth(2).unwrap()).collect();
    assert_eq!(probabilities, ["\"probability\"", "\"1 - (0.01)\"", "0.9"]);
}

#[test]
fn rows_that_all_fall_short_still_name_their_axiom() {
    let proof = "use \"wish.bound\" for row in \"rows.csv\" { certificate c in unit_draws(n = 10) {
        observe Xbar = row.a conclude with probability 0.9: mu <= row.reported by wish } }";
    prints(proof, &["with probability at least 0.9: mu", "axiom wish (nobody)"]);
}

#[test]
fn what_makes_a_result_special_is_listed() {
    prints("theorem t { fix x = 0 conclude x <= 0 }", &["where x = 0"]);
    prints("theorem t { space H = {a} fix f(H) conclude forall g, h: f(g) = f(h) }", &["where H = {a}"]);
    prints("theorem t { let A = 0 conclude 2⋅A <= 0 }", &["where A = 0"]);
    prints(
        "theorem t { fix d in (0, 1) let sure = 1 - 2 * d conclude with probability sure: 0 < 1 }",
        &["where sure ="],
    );
    let proof = format!(
        "data run = \"run.json\" certificate c in unit_draws(n = 100, Z = real, X(z) = min(1, abs(z - run.t))) {{
           observe Xbar = 0.1 conclude with probability 0.99: mu <= ? by {HOEFFDING} }}"
    );
    prints(&proof, &["fixed before S X(z) = min(1, abs(z - run.t)),"]);
}

#[test]
fn two_things_never_share_a_name() {
    prints("use \"old.bound\" theorem t { conclude A <= 1 let A = 5 }", &["where A = 1", "error[name]"]);
    prints("use \"old.bound\" theorem t { conclude sqrt(4) = 2 }", &["sqrt(4) = 2 axioms none"]);
    prints("theorem t { let log(x) = log2(x) fix y > 0 assume ln(y) >= 1 conclude y >= 2.7 }", &["std.log(y) >= 1"]);
    let setting = "setting s { space H fix g in H, f(H) let D(h) = f(h) - f(g) }";
    prints(
        &format!("{setting} theorem t in s(H = {{h, k}}, g = h) {{ conclude D(h) = 0 }}"),
        &["D(h') = f(h') - f(h)"],
    );
    let proof = "use \"old.bound\" data run = \"run.json\" theorem t { conclude B < sum[i in 1..2](run.mu[i]) }";
    prints(proof, &["where B = sum[i in 1..2](run.mu'[i])"]);
}

#[test]
fn a_strict_bound_on_a_row_is_beyond_its_value() {
    prints(
        "for row in \"rows.csv\" { certificate t { conclude row.a < ?(2) } }",
        &["1 certified 0.26", "2 certified 0.12"],
    );
    prints(
        "for row in \"rows.csv\" { certificate t { conclude ?(2) < row.a } }",
        &["1 certified 0.24", "2 certified 0.10"],
    );
}

#[test]
fn a_statement_is_printed_whole() {
    let proof = r##"data run = "run.json" certificate t { conclude run["ok?"] + run["#errors"] * run["a  b"] <= ?(1) # no
        }"##;
    assert!(check_as("text", proof).contains(r##"run["ok?"] + run["#errors"] * run["a  b"] <= 2.3 "##));
    prints("certificate t { conclude -1/3 <= ?(2) }", &["-0.33 (-0.33333..., rounded up)"]);
}

const FROM_A_FILE: &str =
    "data run = \"run.json\" certificate c in unit_draws(n = 8 * run[\"#errors\"]) { fix t = run.t
    assume Xbar <= t observe Xbar = sum[i in 1..2](run.mu[i]) / 16 conclude with probability 0.99: mu <= ? by";

#[test]
fn a_number_from_a_file_is_shown_with_its_source() {
    let parts = [
        "t = run.t = 0.37, n = 8 * run[\"#errors\"] = 16,",
        "read Xbar = sum[i in 1..2](run.mu[i]) / 16 = 0.25",
        "data run.json: 4 numbers, fingerprint ",
        "restricted to samples with Xbar <= 0.37",
    ];
    prints(&format!("{FROM_A_FILE} {HOEFFDING} }}"), &parts);
}

#[test]
fn the_sizes_of_two_samples_have_two_names() {
    let proof = "certificate c in posterior(n = 30, delta = 0.01) { sample W ~ Q^20
        conclude with probability 0.9: R(Q) <= 1 by pac_bayes_kl, chernoff_kl(S = W, X(h) = Rhat(h)) }";
    prints(
        proof,
        &["fixed before S loss, prior, n = 30, delta", "fixed before W loss, Q, n = 30, chernoff_kl.n = 20, delta"],
    );
}

#[test]
fn a_vacuous_bound_is_marked_in_every_format() {
    let proof = format!(
        "certificate c in unit_draws(n = 2) {{ observe Xbar = 0 conclude with probability 0.99: mu <= ? by {HOEFFDING} }}"
    );
    // sqrt(log(100) / 4) = 1.0729830
    prints(&proof, &["mu <= 1.07299 (1.07298301..., rounded up) (vacuous"]);
    assert!(check_as("json", &proof).contains(r#""vacuous": true"#) && check_as("csv", &proof).contains("vacuous"));
    assert!(!check_as("text", &proof.replace("n = 2", "n = 3")).contains("vacuous"));
}

#[test]
fn work_that_runs_out_is_not_blamed_on_the_proof() {
    let proof = "certificate c in unit_draws(n = 10) { observe Xbar = 0.1 conclude with probability 0.95: mu <= ?
        by hoeffding(a = 0, b = sum[k in 1..10^6](1 / (k + pi)), delta = 0.05) }";
    prints(proof, &["undecided: a sum reached the limit of 100000 terms"]);
}

#[test]
fn a_bound_that_is_only_the_range_is_marked_whatever_its_shape() {
    let bound = |rest: &str| {
        format!("certificate c in unit_draws(n = 2) {{ observe Xbar = 0.5 conclude with probability 0.99: {rest} }}")
    };
    prints(&bound("mu <= ?"), &["certified", "(vacuous"]);
    let both =
        "abs(mu - Xbar) <= ? by hoeffding(a = 0, b = 1, delta = 0.005), hoeffding_lower(a = 0, b = 1, delta = 0.005)";
    prints(&bound(both), &["certified", "(vacuous"]);
}

#[test]
fn no_digit_of_a_large_number_is_made_up() {
    // exp(31.25) = 37299461295718.88
    prints("certificate c { conclude exp(31.25) <= ? }", &["<= 37299500000000 (3.72994612e13..., rounded up)"]);
    let proof = "certificate c in unit_draws(n = 100) { fix b = exp(31.25) observe Xbar = 0.1
        conclude with probability 0.99: mu <= 10^14 by hoeffding(a = 0, delta = 0.01) }";
    prints(proof, &["b = 3.72994612e13..."]);
}

#[test]
fn data_that_only_a_cited_theorem_fixes_are_listed() {
    let proof = format!(
        "data run = \"run.json\" theorem positive {{ fix t = run.t conclude t > 0 }}
        {OBSERVED} claim run.t > 0 by positive conclude with probability 0.99: mu <= 0.3 by {HOEFFDING} }}"
    );
    prints(&proof, &["fixed before S X, run.t = 0.37 (by positive),"]);
}

#[test]
fn a_mean_of_zeros_and_ones_needs_a_whole_count() {
    let proof = |range: &str, mean: &str| {
        format!(
            "certificate c in draws(n = 40) {{ assume forall z: X(z) in {range} observe Xbar = {mean} conclude mu <= 1 }}"
        )
    };
    prints(&proof("{0, 1}", "0.31"), &["error[contradictory-assumptions]", "count of 12.4", "write `12 / 40`"]);
    prints(&proof("{0, 1}", "0.3"), &["certificate c: certified"]);
    prints(&proof("[0, 1]", "0.31"), &["certificate c: certified"]);
}
