//! `tonelli`: averages a bound on a moment over a prior, and swaps the two averages.

use super::premise::{isolate, pointwise_premises, samples_free_of};
use super::rule::{Application, Failure, Method, Outcome, Parameter, Rule, merge, require};
use crate::kernel::{Fact, Refusal, Sort, Term, Variable};
use crate::prove::context::{Context, QUICK, THOROUGH, Under};
use crate::prove::shape::{Sides, is_expectation, quantifiers, subterms};
use crate::prove::steps::enter_expectation;
use crate::prove::tactics::algebra::linear_from;
use crate::prove::tactics::measure::{average_comparison, mean_size, swap_averages};

/// The most distributions that are tried for a premise that holds of every point.
const MAX_PRIORS: usize = 4;

pub const TONELLI: Rule = Rule {
    name: "tonelli",
    parameter: Parameter::OptionalPrior,
    usage: "`tonelli(fact)` or `tonelli(fact, h ~ prior)`",
    premise: "forall h ~ prior: E[S](X) <= c",
    help: |_| Some("what is averaged must be nonnegative, and its bound integrable"),
    method: Method::OnQuantifier(at_last_point),
};

/// The average is over the innermost quantifier that runs over a space.
fn at_last_point(context: &mut Context, application: &Application, premise: &Fact) -> Option<Outcome> {
    let binders = quantifiers(premise.statement());
    let (&(label, sort), inner) = binders.split_first()?;
    if !matches!(sort, Sort::Point(_)) || inner.iter().any(|(_, sort)| sort.space().is_some()) {
        return None;
    }
    let fitting = application.arguments.iter().filter(|prior| prior.sort().draw().as_ref() == Some(sort));
    let priors: Vec<&Term> = match premise.statement().operands() {
        [stated] => vec![stated],
        _ => fitting.take(MAX_PRIORS).collect(),
    };
    Some(merge(
        priors.iter().map(|prior| tonelli(context, premise, prior, label, &application.named)).collect::<Vec<_>>(),
    ))
}

fn tonelli(context: &mut Context, premise: &Fact, distribution: &Term, label: &str, named: &[Variable]) -> Outcome {
    let (outer, comparisons) = pointwise_premises(context, premise, distribution, label, named)?;
    let mut outcomes = Vec::new();
    for comparison in &comparisons {
        let mut means = subterms(comparison.statement(), is_expectation);
        means.sort_by_key(|mean| {
            (mean != comparison.left(), mean.operands().iter().all(|over| over.draw_count().is_none()))
        });
        let bound = context.within(outer.scope, |inner| means.iter().find_map(|mean| isolate(inner, mean, comparison)));
        outcomes.push(bound.ok_or(Failure::Shape).and_then(|bound| swap_bound(context, &outer, &bound)));
    }
    merge(outcomes)
}

/// From `E[y ~ F](X) <= c` under the outer distribution, with `X >= 0`.
fn swap_bound(context: &mut Context, outer: &Under, bound: &Fact) -> Outcome {
    let (inner, integrand) =
        context.within(outer.scope, |scope| enter_expectation(scope, bound.left())).ok_or(Failure::Shape)?;
    samples_free_of(context, &outer.distribution, |draws| *draws == inner.distribution)?;
    if inner.distribution.mentions(&outer.x) {
        return Err(Refusal::NotFree.into());
    }
    let unmet = || {
        Failure::Unmet(
            integrand.at_least(0).almost(&inner.x, &inner.distribution).almost(&outer.x, &outer.distribution),
        )
    };
    let own_size = |scope: &mut Context, term: &Term, sign: Fact| {
        scope.supposing(&[&sign], |case| case.establish(&term.abs().at_most(term), QUICK))
    };
    let sign =
        context.within(inner.scope, |scope| scope.establish(&integrand.at_least(0), THOROUGH)).ok_or_else(unmet)?;
    let size = context.within(inner.scope, |scope| own_size(scope, &integrand, sign)).ok_or_else(unmet)?;
    require(context, &outer.mean(bound.right()).defined())?;
    let below = context.within(outer.scope, |scope| {
        let mean_bound = mean_size(scope, &inner, &size)?;
        linear_from(scope, &mean_bound.left().at_most(bound.right()), &[mean_bound.clone(), bound.clone()])
    });
    let integrable = below.and_then(|below| mean_size(context, outer, &below)).ok_or_else(unmet)?;
    context.note(&integrable);
    let (averaged, swapped) = average_comparison(context, outer, bound, &[])
        .zip(swap_averages(context, outer, &inner, &integrand, &size))
        .ok_or_else(unmet)?;
    Ok(vec![averaged.rewrite(&[&swapped], &swapped.right().at_most(averaged.right()))?])
}
