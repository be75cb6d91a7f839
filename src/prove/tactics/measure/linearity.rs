//! Averaging a comparison, and linearity of expectation.

use crate::kernel::{Fact, Term};
use crate::prove::context::{Context, Under};
use crate::prove::refusal::Refusable;
use crate::prove::shape::{Sides, order, pairs, refs};
use crate::prove::steps::{close_almost, enter_expectation, identity, meet_conditions};

/// From a comparison in the scope under a distribution: that of the expectations, which must be defined.
pub fn average_comparison(context: &mut Context, under: &Under, pointwise: &Fact, at_hand: &[&Fact]) -> Option<Fact> {
    let almost = close_almost(context, under.scope, &under.x, pointwise)?;
    let rule = Fact::expectation_compare(&under.x, &under.distribution, pointwise.statement());
    meet_conditions(context, rule, &[at_hand, &[&almost]].concat())
}

pub fn mean_of_constant(context: &mut Context, under: &Under, constant: &Term) -> Option<Fact> {
    meet_conditions(context, Fact::expectation_of_constant(&under.x, &under.distribution, constant), &[])
}

/// `E(integrand) = c * E(t) + ...`, where the integrand is `c * t + ...` and each fact has `E(t)` on its left.
/// `equal` proves the first of two terms equal to the second, under the distribution.
pub fn by_linearity(
    context: &mut Context,
    under: &Under,
    integrand: &Term,
    parts: &[(Term, Fact)],
    equal: impl FnOnce(&mut Context, &Term, &Term) -> Option<Fact>,
) -> Option<Fact> {
    let x = Term::from(&under.x);
    let terms: Vec<_> = parts.iter().map(|(weight, known)| (weight.clone(), known.left().open(&x))).collect();
    let defined = parts.iter().map(|(_, known)| Fact::defined(known.left(), &[known]).expected());
    let defined = defined.collect::<Option<Vec<_>>>()?;
    let linear =
        meet_conditions(context, Fact::expectation_linear(&under.x, &under.distribution, &terms), &refs(&defined))?;
    let pointwise = context.within(under.scope, |inner| equal(inner, &linear.left().open(&x), integrand))?;
    let same =
        average_comparison(context, under, &pointwise, &[&Fact::defined(linear.left(), &[&linear]).expected()?])?;
    let total = same.flipped()?.then(&linear)?;
    let values: Vec<&Fact> = parts.iter().map(|(_, known)| known).filter(|known| known.is_equation()).collect();
    total.rewrite(&values, &total.left().equals(total.right().replace(&pairs(&values)))).expected()
}

pub fn known_integrable(context: &mut Context, under: &Under, piece: &Term) -> Option<Fact> {
    let mean = under.mean(piece);
    if let Some(known) = context.occurrence(&mean) {
        return Fact::defined(&mean, &[&known]).expected();
    }
    let normal = mean.normal();
    context.occurrence(&normal)?;
    let (_, integrand) = enter_expectation(context, &normal)?;
    let same = context.within(under.scope, |inner| identity(inner, &integrand, piece))?;
    Fact::defined(&mean, &[&average_comparison(context, under, &same, &[])?]).expected()
}

/// From a comparison of the integrand with a constant: that of the expectation.
pub fn average_bound(
    context: &mut Context,
    mean: &Term,
    search: &dyn Fn(&mut Context, &Term) -> Option<Fact>,
) -> Option<Fact> {
    let (under, integrand) = enter_expectation(context, mean)?;
    let pointwise = context.within(under.scope, |inner| search(inner, &integrand))?;
    let constant = if *pointwise.left() == integrand { pointwise.right() } else { pointwise.left() };
    let same = mean_of_constant(context, &under, constant)?;
    let averaged =
        average_comparison(context, &under, &pointwise, &[&Fact::defined(same.left(), &[&same]).expected()?])?;
    let side = |side: &Term| if side == same.left() { constant.clone() } else { side.clone() };
    let goal = side(averaged.left()).with(order(averaged.is_strict()), side(averaged.right()));
    averaged.rewrite(&[&same], &goal).expected()
}
