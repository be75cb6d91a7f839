//! For each rule of the kernel, a way to call it on random premises. They often break the rule's conditions.

mod averages;
mod convexity;
mod evaluation;
mod events;
mod logic;
mod measure;
mod numbers;
mod samples;
mod sums;
mod suprema;

use surebound::kernel::{Fact, Refusal, Term};
use surebound::number::Rational;

use crate::draw::Draw;

pub use convexity::at_values;
pub use events::{never_fails, seal};

pub type Attempt = Result<Fact, Refusal>;
pub type Recipe = (&'static str, fn(&mut Draw) -> Attempt);

/// All but `seal`, which gives no fact.
pub fn all() -> Vec<Recipe> {
    [
        logic::RECIPES,
        numbers::RECIPES,
        sums::RECIPES,
        measure::RECIPES,
        events::RECIPES,
        suprema::RECIPES,
        averages::RECIPES,
        convexity::RECIPES,
        samples::RECIPES,
        evaluation::RECIPES,
    ]
    .concat()
}

pub fn named(name: &str) -> Recipe {
    all().into_iter().find(|(own, _)| *own == name).unwrap()
}

fn borrowed(facts: &[Fact]) -> Vec<&Fact> {
    facts.iter().collect()
}

/// No model meets the hypothesis of a fact that states falsehood, so mostly the hypothesis is denied instead.
fn refuting(d: &mut Draw, falsehood: Fact) -> Attempt {
    let denied = if d.one_in(4) { &[] } else { falsehood.hypotheses() };
    denied.iter().try_fold(falsehood.clone(), |fact, hypothesis| fact.discharge(hypothesis))
}

/// A rule that is given a loose bound would pass however wrong it was. This finds the least that it accepts.
fn tightest(mut with_bound: impl FnMut(Term) -> Attempt) -> Attempt {
    let bound = |steps: i64| Term::from(Rational::ratio(steps, 32).unwrap());
    let (mut refused, mut accepted) = (-512, 512);
    let mut best = with_bound(bound(accepted))?;
    while accepted - refused > 1 {
        let middle = (accepted + refused) / 2;
        match with_bound(bound(middle)) {
            Ok(fact) => (best, accepted) = (fact, middle),
            Err(_) => refused = middle,
        }
    }
    Ok(best)
}
