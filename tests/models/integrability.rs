//! The rules about expectations, on random premises, in models where an expectation can be infinite.

use surebound::kernel::Space;

use crate::claim::Claim;
use crate::draw::Draw;
use crate::oracle::Model;
use crate::random::Random;
use crate::recipes;
use crate::search::{Effort, search_among};
use crate::tally::{Tally, cases};
use crate::vocabulary::Vocabulary;

#[rustfmt::skip]
const RULES: &[&str] = &[
    "integrand_defined", "absolutely_integrable", "expectation_of_constant", "expectation_linear",
    "expectation_compare", "dominated", "swap", "absolutely_continuous", "change_of_measure", "expected_mean",
    "independence", "variance_of_mean", "product_expectation", "product_integrable", "vanishes", "total_of_sum",
    "jensen", "cauchy_schwarz", "reweighted_expectation", "reweighted_almost", "reweighted_relative_entropy",
    "in_domain",
];

const EFFORT: Effort = Effort { models: 3, repairs: 4, tries: 1 };

#[test]
fn no_countable_model_breaks_a_rule() {
    let mut tally = Tally::default();
    for case in cases(30) {
        for (name, recipe) in RULES.iter().copied().map(recipes::named) {
            let mut draw = Draw::new(Random::of(("countable", name, case)));
            draw.words = Vocabulary::over(Space::reals(), 2);
            if let Ok(fact) = recipe(&mut draw) {
                tally.add(
                    name,
                    case,
                    &search_among(Model::countable, &Claim::of_fact(&fact), EFFORT, &mut draw.random),
                );
            }
        }
    }
    tally.finish("countable models");
    // An infinite sum is never exact, so an equation between two is at best a tie.
    tally.assert_reached(RULES.iter().copied(), RULES);
}
