//! Comparisons of averages that follow from comparing what they average.

use super::averages::relevant_averages;
use super::linearity::average_comparison;
use crate::kernel::{Fact, Op, Term};
use crate::prove::context::{Context, Reach, THOROUGH};
use crate::prove::numeric::looks_negative_somewhere;
use crate::prove::shape::{Sides, is_expectation, is_indicator, leaves};
use crate::prove::steps::{enter_expectation, instantiate_for, simplest_form};
use crate::prove::tactics::sums::compare_sums;

/// What one pointwise comparison may spend.
pub const POINTWISE_ALLOWANCE: u64 = 60_000;

/// The most averages that the goal's are compared with.
const MAX_COMPARED: usize = 8;

/// `E(a) <= E(b)`, by a search under the distribution.
pub fn compare_means(context: &mut Context, low: &Term, high: &Term, relation: Op) -> Option<Fact> {
    let (under, integrand) = enter_expectation(context, low)?;
    let goal = integrand.with(relation, enter_expectation(context, high)?.1);
    let search = |inner: &mut Context| inner.stage(POINTWISE_ALLOWANCE, |inner| inner.establish(&goal, THOROUGH));
    // Models know nothing of what ties nested averages, suprema or indicators together, so only a plain integrand is screened.
    let gap = goal.arguments().last()? - &integrand;
    let is_plain =
        leaves(&gap).iter().all(|leaf| leaf.as_binder().is_none() && !is_indicator(leaf) || !leaf.mentions(&under.x));
    let is_hopeless = |inner: &mut Context| {
        let has_cases = inner.chain().any(|scope| {
            scope.variable.is_some()
                && scope.known.disjunctions.iter().any(|either| either.left().under(Op::Equal).is_some())
        });
        is_plain
            && !has_cases
            && simplest_form(inner, &gap).is_some_and(|simple| looks_negative_somewhere(inner, &simple, Reach::All))
    };
    let pointwise = context.within(under.scope, |inner| (!is_hopeless(inner)).then(|| search(inner))?)?;
    average_comparison(context, &under, &pointwise, &[])
}

/// Compares the goal's averages with the others.
pub fn compare_averages(context: &mut Context, goal: &Term) {
    let (in_goal, all) = relevant_averages(context, goal);
    let mut found = Vec::new();
    for mean in in_goal.iter().take(MAX_COMPARED) {
        let is_kin = |other: &&Term| other.head() == mean.head() && other.operands() == mean.operands();
        for other in all.iter().filter(is_kin).filter(|other| *other != mean).take(MAX_COMPARED) {
            for (low, high) in [(mean, other), (other, mean)] {
                found.extend(match is_expectation(mean) {
                    true => compare_means(context, low, high, Op::AtMost),
                    false => context.stage(POINTWISE_ALLOWANCE, |context| compare_sums(context, low, high)),
                });
            }
        }
    }
    found.iter().for_each(|fact| context.learn(fact, false));
}

/// Averages what the quantified facts say of the integrands of the goal, as they are written.
pub fn averaged_instances(context: &mut Context, goal: &Term) -> Vec<Fact> {
    let mut found = Vec::new();
    for mean in leaves(goal).iter().filter(|leaf| is_expectation(leaf)).take(MAX_COMPARED) {
        let Some((under, integrand)) = enter_expectation(context, mean) else { continue };
        let instances = context.within(under.scope, |inner| {
            instantiate_for(inner, &integrand, false);
            inner.scope().known.comparisons.clone()
        });
        let is_about = |fact: &Fact| [fact.left(), fact.right()].iter().any(|side| side.normal() == integrand.normal());
        for (instance, _) in instances.iter().filter(|(fact, _)| fact.left() != fact.right() && is_about(fact)) {
            found.extend(average_comparison(context, &under, instance, &[]));
        }
    }
    found
}
