//! `surebound plan`, against closed forms.

use crate::project::{Project, assert_has};

const HOEFFDING: &str = "use std.concentration
certificate c in unit_draws(n = 1_000) {
  observe Xbar = 0.1
  conclude with probability 0.95: mu <= 0.12 by hoeffding(a = 0, b = 1, delta = 0.05)
}";

const TEMPERATURE: &str = "use std.pac_bayes
certificate c in posterior(n = 10_000, delta = 0.05) {
  observe KL(Q, prior) = 40 and Rhat(Q) = 0.03
  conclude with probability 0.95: R(Q) <= ?(4) by pac_bayes_hoeffding(a = 0, b = 1, lambda = 1)
}";

fn plan(proof: &str, name: &str, code: i32) -> String {
    let output = Project::of(&[("a.bound", proof)]).run(&format!("plan a.bound --vary {name}"), code);
    output.stdout + &output.stderr
}

#[test]
fn the_least_size_is_the_first_that_is_certified() {
    let output = plan(HOEFFDING, "n", 0);
    let least = (20_f64.ln() / (2.0 * 0.02 * 0.02)).ceil();
    assert_has(&output, &format!("least: n = {least} is enough for the conclusion\n"));
    assert_has(&output, "as typed, not enough");
    assert_has(&output, "This is a plan, and no certificate.");
    assert!(!output.contains("certified"));
}

#[test]
fn the_best_temperature_is_where_the_two_terms_meet() {
    let best = (8.0 * (40.0 + 20_f64.ln()) / 10_000.0).sqrt();
    let output = plan(TEMPERATURE, "lambda", 0);
    assert_has(&output, &format!("best: lambda = {best:.3}, with the bound 0.0763"));
    assert_has(&output, "after the data must be paid for");
}

#[test]
fn a_name_that_is_not_typed_once_is_refused() {
    assert_has(&plan(HOEFFDING, "m", 2), "no certificate outside a `for` has `m =` and a typed number");
    let twice = TEMPERATURE.replace("lambda = 1)", "lambda = 1, delta = 0.04)");
    assert_has(&plan(&twice, "delta", 2), "typed as both 0.05 and 0.04");
}

#[test]
fn a_count_that_stays_as_the_size_grows_is_pointed_out() {
    assert_has(&plan(&HOEFFDING.replace("= 0.1\n", "= 100 / n\n"), "n", 0), "caution: `observe Xbar = 100 / n` keeps");
    assert!(!plan(HOEFFDING, "n", 0).contains("caution"));
}
