//! Jensen's inequality, as the average of a tangent.

use super::averages::relevant_averages;
use super::compare::MAX_COMPARED;
use super::linearity::average_comparison;
use crate::kernel::{Fact, Op, Term};
use crate::number::Rational;
use crate::prove::context::Context;
use crate::prove::refusal::Refusable;
use crate::prove::shape::{Sides, exponent_of, is_expectation};
use crate::prove::steps::{enter_expectation, property, restate, simplify_comparison};
use crate::prove::tactics::algebra::linear_from;

pub fn learn_jensen(context: &mut Context, goal: &Term) {
    for mean in relevant_averages(context, goal).1.iter().filter(|mean| is_expectation(mean)).take(MAX_COMPARED) {
        jensen(context, mean).inspect(|fact| context.learn(fact, true));
    }
}

/// `E(t)^2 <= E(t^2)`, `exp(E(t)) <= E(exp(t))` or `E(log(t)) <= log(E(t))`, as the average of a tangent.
fn jensen(context: &mut Context, mean: &Term) -> Option<Fact> {
    let (under, integrand) = enter_expectation(context, mean)?;
    let value = integrand.fraction()?;
    let (monomial, _) = value.as_polynomial()?.as_single()?;
    if let Some([inner]) = integrand.under(Op::Log) {
        let (ratio, mean) = (inner / under.mean(inner), under.mean(inner));
        let tangent = integrand.at_most(mean.log() + &ratio - 1);
        let pointwise = context.within(under.scope, |scope| {
            let of_ratio = property(scope, &ratio.log()).into_iter().next()?;
            let (simple, goal) =
                (simplify_comparison(scope, &of_ratio)?, scope.simplify(&(tangent.arguments().last()? - &integrand))?);
            let sign = linear_from(scope, &goal.right().at_least(0), &[simple])?
                .rewrite(&[&goal], &goal.left().at_least(0))
                .expected()?;
            restate(scope, &sign, &tangent)
        })?;
        return average_comparison(context, &under, &pointwise, &[]);
    }
    let centred = |term: &Term| term - under.mean(term);
    let (low, high) = match exponent_of(monomial) {
        Some(exponent) => (centred(&exponent) + 1, centred(&exponent).exp()),
        None => {
            let halves = monomial
                .factors()
                .iter()
                .map(|(atom, k)| (k * Rational::HALF).is_integer().then(|| atom.pow(k * Rational::HALF)));
            (0.into(), centred(&Term::join(Op::Multiply, halves.collect::<Option<Vec<_>>>()?)).pow(2))
        }
    };
    let pointwise = context.within(under.scope, |inner| {
        property(inner, &high).into_iter().find(|fact| *fact.statement() == low.at_most(&high))
    })?;
    average_comparison(context, &under, &pointwise, &[])
}
