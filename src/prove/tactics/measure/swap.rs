//! Changing the order of two averages.

use super::linearity::average_comparison;
use super::size::separable_size;
use crate::kernel::{Fact, Op, Sort, Term};
use crate::number::Rational;
use crate::prove::context::{Context, IMMEDIATE, Under};
use crate::prove::shape::{Sides, is_expectation, leaves};
use crate::prove::steps::{close_almost, enter_expectation, meet_conditions, simplified_statement};

/// Nested averages are put in one order: whole samples outermost, then spaces as they were declared.
pub fn in_standard_order(context: &mut Context, outer: &Under, piece: &Term) -> Option<Fact> {
    let rank = |distribution: &Term| {
        let is_empirical = distribution.under(Op::Empirical).is_some();
        (matches!(distribution.sort(), Sort::Distribution(_)), distribution.sort().space().cloned(), is_empirical)
    };
    let is_misplaced = |atom: &Term| {
        let distribution = atom.operands().first().filter(|_| is_expectation(atom));
        distribution.is_some_and(|over| rank(over) < rank(&outer.distribution) && !over.mentions(&outer.x))
    };
    if !is_misplaced(piece) {
        // A product with such an average is itself one, once the other factors are moved inside.
        let value = piece.fraction()?;
        let is_factor = |(atom, k): &&(Term, Rational)| is_misplaced(atom) && k.is_integer() && k.is_positive();
        let (mean, _) = value.as_polynomial()?.as_single()?.0.factors().iter().find(is_factor)?;
        let (y, integrand) = mean.open_fresh()?;
        let merged = (integrand * (piece / mean).normal()).expectation(&y, mean.operands().first()?);
        let same = context.within(outer.scope, |scope| scope.establish(&piece.equals(&merged), IMMEDIATE))?;
        return average_comparison(context, outer, &same, &[])?.then(&in_standard_order(context, outer, &merged)?);
    }
    let (inner, integrand) = context.within(outer.scope, |scope| enter_expectation(scope, piece))?;
    let size = context.within(inner.scope, |scope| separable_size(scope, &integrand, &outer.x, &inner.x))?;
    swap_averages(context, outer, &inner, &integrand, &size)
}

/// Fubini's theorem, from `abs(integrand) <= bound` in the inner scope.
pub fn swap_averages(
    context: &mut Context,
    outer: &Under,
    inner: &Under,
    integrand: &Term,
    size: &Fact,
) -> Option<Fact> {
    let almost = context.within(outer.scope, |scope| close_almost(scope, inner.scope, &inner.x, size))?;
    let almost = close_almost(context, outer.scope, &outer.x, &almost)?;
    let rule = Fact::swap((&outer.x, &outer.distribution), (&inner.x, &inner.distribution), integrand, size.right());
    meet_conditions(context, rule, &[&almost])
}

/// Each double average of the goal over one space is the same in the other order. Neither order is the simpler.
pub fn swapped_averages(context: &mut Context, goal: &Term) -> Vec<Fact> {
    let means = simplified_statement(context, goal).map(|simple| leaves(&simple)).unwrap_or_default();
    let swapped = |mean: &Term| {
        let (outer, piece) = enter_expectation(context, mean)?;
        piece.operands().first().filter(|over| {
            is_expectation(&piece) && over.sort() == outer.distribution.sort() && !over.mentions(&outer.x)
        })?;
        let (inner, integrand) = context.within(outer.scope, |scope| enter_expectation(scope, &piece))?;
        let size = context.within(inner.scope, |scope| separable_size(scope, &integrand, &outer.x, &inner.x))?;
        swap_averages(context, &outer, &inner, &integrand, &size)
    };
    means.iter().filter(|leaf| is_expectation(leaf)).filter_map(swapped).take(1).collect()
}
