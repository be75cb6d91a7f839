//! An average lies within the range of what it averages.

use super::linearity::{average_bound, average_comparison};
use crate::kernel::{Fact, Term};
use crate::prove::context::{Context, QUICK};
use crate::prove::shape::{Sides, contains, have_same_frame, leaves};
use crate::prove::steps::enter_expectation;
use crate::prove::tactics::algebra::{numeric_end, symbolic_end};

pub fn average_range(context: &mut Context, mean: &Term) -> Option<Vec<Fact>> {
    let mut facts = Vec::new();
    for is_lower in [true, false] {
        let numeric = average_bound(context, mean, &|inner, integrand| numeric_end(inner, integrand, is_lower));
        facts.extend(numeric.or_else(|| beside_known_mean(context, mean, is_lower)));
        facts.extend(average_bound(context, mean, &|inner, integrand| symbolic_end(inner, integrand, is_lower)));
    }
    Some(facts)
}

/// The most averages with a known value that an unbounded one is compared with.
const MAX_NEIGHBOURS: usize = 3;

/// A comparison with an average of some of the same leaves, which a fact compares with a literal.
fn beside_known_mean(context: &mut Context, mean: &Term, is_lower: bool) -> Option<Fact> {
    let (under, integrand) = enter_expectation(context, mean)?;
    let stated = context.gather(|scope| &scope.known.comparisons);
    let bounded = stated.iter().filter_map(|(fact, _)| match (fact.left().as_number(), fact.right().as_number()) {
        (Some(_), None) if is_lower || fact.is_equation() => Some(fact.right()),
        (None, Some(_)) if !is_lower || fact.is_equation() => Some(fact.left()),
        _ => None,
    });
    let others = bounded.filter(|other| have_same_frame(other, mean) && other.normal() != mean.normal());
    let others = others.map(|other| other.open(&Term::from(&under.x)));
    others.filter(|other| leaves(other).iter().all(|leaf| contains(&integrand, leaf))).take(MAX_NEIGHBOURS).find_map(
        |other| {
            let goal = if is_lower { other.at_most(&integrand) } else { integrand.at_most(other) };
            let pointwise = context.within(under.scope, |inner| inner.establish(&goal, QUICK))?;
            average_comparison(context, &under, &pointwise, &[])
        },
    )
}
