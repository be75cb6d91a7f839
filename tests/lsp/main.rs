//! The language server, as an editor sees it.

#[path = "../common/mod.rs"]
mod common;
mod diagnostics;
mod editor;
mod freshness;
mod protocol;
mod questions;

use serde_json::Value;

const CLASSIFIER: &str = "\
use std.pac_bayes

certificate classifier in bounded(n = 10_000) {
  fix prior on H
  choose Q on H
  assume V(Q) <= 0.25
  observe KL(Q, prior) <= 40 and Rhat(Q) = 3.1%
  let slack = log(20) / n
  step small: forall x in [0, 1]: x * slack < 1
  conclude with probability 0.95: R(Q) <= ?(4) by bernstein(lambda = 0.2, delta = 0.05), small(x = 1)
}
";

/// The first line of each message.
fn headlines(diagnostics: &[Value]) -> Vec<&str> {
    diagnostics.iter().map(|own| own["message"].as_str().unwrap().lines().next().unwrap()).collect()
}

fn verdicts(diagnostics: &[Value]) -> Vec<&str> {
    headlines(diagnostics).into_iter().map(|line| line.split(':').next().unwrap()).collect()
}
