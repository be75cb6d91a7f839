//! Random sequences of rules, in which each step may use the facts before it.

use crate::draw::Draw;
use crate::judge::Finding;
use crate::random::Random;
use crate::recipes;
use crate::search::{examine, examine_claim};
use crate::tally::{Tally, cases};

const STEPS: usize = 24;
const MAX_STATEMENT_SIZE: u32 = 250;

/// The rules that take facts. Three steps in four use one, or a sequence would be a list of unrelated facts.
#[rustfmt::skip]
const JOINING: &[&str] = &[
    "given", "discharge", "modus_ponens", "conjunction", "conjunct", "weaken", "cases", "generalize", "specialize",
    "rewrite", "instantiate", "instantiate", "instantiate", "defined", "combine", "normalize", "almost", "drop_almost",
    "union", "union", "nested",
];

#[test]
fn no_model_breaks_a_sequence_of_rules() {
    let (all, mut tally) = (recipes::all(), Tally::default());
    let joining: Vec<_> = JOINING.iter().copied().map(recipes::named).collect();
    let chancy = ["markov", "markov", "drawn"].map(recipes::named);
    for case in cases(40) {
        let mut draw = Draw::new(Random::of(("sequence", case)));
        for step in 0..STEPS {
            let choices = match draw.random.below(8) {
                _ if step < 2 && case % 2 == 0 => &chancy[..],
                0 | 1 => &all,
                _ => &joining,
            };
            let (name, recipe) = draw.pick(choices);
            let Ok(fact) = recipe(&mut draw) else { continue };
            let finding = examine(&fact, &mut draw.random);
            tally.add(if JOINING.contains(&name) { name } else { "(a rule on terms)" }, case, &finding);
            // What is built on a fact that no model reaches would not be reached either.
            if matches!(finding, Finding::Held(_) | Finding::Plausible) && fact.statement().size() <= MAX_STATEMENT_SIZE
            {
                draw.facts.push(fact);
            }
        }
        if let Ok(claim) = recipes::seal(&mut draw) {
            tally.add("seal", case, &examine_claim(&claim, &mut draw.random));
        }
    }
    tally.finish("sequences");
    tally.assert_reached(JOINING.iter().copied().chain(["seal"]), &[]);
}
