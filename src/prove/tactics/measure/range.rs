//! An average lies within the range of what it averages.

use super::averages::relevant_averages;
use super::linearity::{average_bound, average_comparison};
use crate::kernel::{Fact, Op, Term};
use crate::prove::context::{Context, QUICK};
use crate::prove::shape::{
    Sides, contains, have_same_frame, is_expectation, is_sum, is_supremum, is_total, leaves, product,
};
use crate::prove::steps::{combine, enter_expectation, instantiate_for};
use crate::prove::tactics::algebra::{extreme, numeric_end, symbolic_end};
use crate::prove::tactics::sums::{termwise, values_at};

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

/// Bounds each average and sum of the goal by what bounds its body throughout, by any chain of known bounds.
pub fn uniform_bounds(context: &mut Context, goal: &Term) -> Vec<Fact> {
    let suprema: Vec<Term> = leaves(goal).into_iter().filter(is_supremum).collect();
    let mut found = Vec::new();
    for (total, is_lower) in relevant_averages(context, goal)
        .0
        .iter()
        .filter(|total| is_total(total))
        .flat_map(|total| [(total, true), (total, false)])
    {
        let uniform = |inner: &mut Context, body: &Term| {
            let x = inner.scope().variable.clone()?;
            instantiate_for(inner, body, false);
            suprema
                .iter()
                .flat_map(|supremum| values_at(inner, supremum, &[Term::from(&x)]))
                .collect::<Vec<_>>()
                .iter()
                .for_each(|value| inner.learn(value, true));
            extreme(inner, body, is_lower, &|end| !end.mentions(&x) && end.has_variables())
        };
        found.extend(if is_sum(total) {
            termwise(context, total, &uniform)
        } else {
            average_bound(context, total, &uniform)
        });
    }
    found
}

/// For each mean square of a term in `[a, b]`: the mean of `(t - a) * (b - t)` is nonnegative.
pub fn chords(context: &mut Context, goal: &Term) -> Vec<Fact> {
    let means = relevant_averages(context, goal).0;
    means.iter().filter(|mean| is_expectation(mean)).filter_map(|mean| average_bound_by_chord(context, mean)).collect()
}

fn average_bound_by_chord(context: &mut Context, mean: &Term) -> Option<Fact> {
    let (under, integrand) = enter_expectation(context, mean)?;
    let [base, _] = integrand.under(Op::Power).filter(|operands| operands.last() == Some(&2.into()))? else {
        return None;
    };
    let pointwise = context.within(under.scope, |inner| {
        let [low, high] = [true, false].map(|is_lower| extreme(inner, base, is_lower, &|end| !end.mentions(&under.x)));
        let (low, high) = (low?, high?);
        let chord = (low.left() + high.right()) * base - low.left() * high.right();
        combine(inner, &integrand.at_most(chord), &[product(&[(&low, 1), (&high, 1)])])
    })?;
    average_comparison(context, &under, &pointwise, &[])
}
