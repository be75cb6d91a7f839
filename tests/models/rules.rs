//! Each primitive rule, on random premises.

use crate::draw::Draw;
use crate::random::Random;
use crate::recipes;
use crate::search::{examine, examine_claim};
use crate::tally::{Tally, cases};

/// Their sums have infinitely many terms that are not 0, or their sides are never rational.
const ONLY_PLAUSIBLE: &[&str] =
    &["series_geometric", "series_telescoping", "normal_relative_entropy", "law_quadratic_moment"];

/// The names in the table at the top of the kernel.
fn listed_rules() -> Vec<&'static str> {
    let rows = include_str!("../../src/kernel/mod.rs").lines().filter(|line| line.starts_with("//! | `"));
    rows.flat_map(|row| row.split('`').skip(3).step_by(2)).collect()
}

/// A start for a case: up to two facts, so that a premise is not always a bare assumption.
pub fn prepared(name: &str, case: usize) -> Draw {
    let mut draw = Draw::new(Random::of((name, case)));
    let starts = ["assume", "markov", "drawn", "property", "trichotomy", "expectation_compare"].map(recipes::named);
    draw.facts = draw.several(0, 2, |draw| draw.pick(&starts).1(draw)).into_iter().flatten().collect();
    draw
}

#[test]
fn no_model_breaks_a_rule() {
    let mut tally = Tally::default();
    for case in cases(70) {
        for (name, recipe) in recipes::all() {
            let mut draw = prepared(name, case);
            if let Ok(fact) = recipe(&mut draw) {
                tally.add(name, case, &examine(&fact, &mut draw.random));
            }
        }
        let mut draw = prepared("seal", case);
        if let Ok(claim) = recipes::seal(&mut draw) {
            tally.add("seal", case, &examine_claim(&claim, &mut draw.random));
        }
    }
    tally.finish("rules");
    assert!(listed_rules().contains(&"markov"), "the table of rules was not read");
    tally.assert_reached(listed_rules(), ONLY_PLAUSIBLE);
}
