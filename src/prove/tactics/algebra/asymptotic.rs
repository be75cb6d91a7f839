//! Replacing a factorial by Stirling's formula, and a normal tail by a classical bound on it.

use super::plain::{is_inequality, through_gap};
use super::powers::by_comparing;
use crate::kernel::{Fact, Fraction, Monomial, Op, Term};
use crate::number::{FLOAT_BITS, Rational};
use crate::prove::context::{Context, Limits, MODERATE, QUICK, Reach};
use crate::prove::numeric::{interval, looks_negative_somewhere};
use crate::prove::shape::{
    Sides, any_part, coefficient_of, conjuncts, once, order, pivots, product, sign_statement, subterms,
};
use crate::prove::steps::{
    combine, detach, if_rule_fits, meet_conditions, property, simplified_statement, simplify_comparison, try_combine,
};

/// Stirling's formula may be too rough for the first few factorials, which are then taken one by one.
const FIRST_LARGE_COUNT: i64 = 5;

fn is_estimated(term: &Term) -> bool {
    matches!(term.as_op(), Some((Op::NormalCdf | Op::Factorial | Op::Binomial, _))) && term.has_variables()
}

pub fn has_tail_or_factorial(goal: &Term) -> bool {
    is_inequality(goal) && any_part(goal, &is_estimated)
}

pub fn by_asymptotic_bound(context: &mut Context, goal: &Term, limits: Limits) -> Option<Fact> {
    let atom = subterms(&simplified_statement(context, goal)?, is_estimated).pop()?;
    if atom.under(Op::Binomial).is_some() {
        let quotient = property(context, &atom).pop().and_then(|law| detach(context, &law))?;
        return context
            .stated(quotient.statement())
            .is_none()
            .then(|| context.supposing(&[&quotient], |inner| inner.establish(goal, limits)))?;
    }
    let bounds = asymptotic_bounds(context, &atom);
    if let (Some([place]), []) = (atom.under(Op::NormalCdf), bounds.as_slice()) {
        return by_comparing(context, place, &0.into(), goal, limits);
    }
    through_gap(context, goal, |context, gap, is_strict| {
        pivots(gap.numerator()).iter().find_map(|pivot| {
            bounds.iter().find_map(|bound| {
                let bound = on_pivot(context, bound, &atom, pivot)?;
                by_replacing(context, gap, pivot, &bound, is_strict, limits)
            })
        })
    })
    .or_else(|| by_first_count(context, &atom, goal, limits))
    .or_else(|| {
        let bounds: Vec<&Fact> = bounds.iter().collect();
        bounds.first()?;
        context.supposing(&bounds, |inner| inner.stage(20_000, |inner| inner.by_form(goal, limits)))
    })
}

/// The rows of the kernel's table whose guards hold. An upper tail is the mirror image of a lower one.
fn asymptotic_bounds(context: &mut Context, atom: &Term) -> Vec<Fact> {
    let rows = |context: &mut Context, rule| {
        let all = if_rule_fits(context, rule, &[]);
        all.iter().flat_map(conjuncts).filter_map(|row| detach(context, &row)).collect::<Vec<_>>()
    };
    let direct = rows(context, Fact::asymptotic_bounds(atom));
    let Some([a]) = atom.under(Op::NormalCdf).filter(|_| direct.is_empty()) else { return direct };
    let mirror = (-a).apply(Op::NormalCdf);
    let Some(symmetry) = rows(context, Fact::identities(&mirror)).pop() else { return direct };
    rows(context, Fact::asymptotic_bounds(&mirror)).iter().filter_map(|bound| bound.rewritten(&[&symmetry])).collect()
}

/// The bound, simplified. One on the logarithm of the atom is first raised to the pivot, if that is a power of it.
fn on_pivot(context: &mut Context, bound: &Fact, atom: &Term, pivot: &Monomial) -> Option<Fact> {
    let exponent = pivot.exponent(atom);
    if exponent.is_zero() || !bound.statement().arguments().contains(&atom.log()) {
        return simplify_comparison(context, bound);
    }
    context.note(bound);
    let mut sides = [bound.left() * exponent.clone(), bound.right() * exponent.clone()];
    sides.rotate_left(usize::from(exponent.is_negative()));
    let [low, high] = &sides;
    let mut scaled = once(bound);
    scaled.weight = exponent.abs();
    let scaled = combine(context, &low.with(order(bound.is_strict()), high), &[scaled])?;
    let law = Fact::monotone(Op::Exp, std::slice::from_ref(low), 0, low, high, bound.is_strict());
    let raised = meet_conditions(context, law, &[&scaled])?;
    simplify_comparison(context, &raised)
}

/// The sign of the gap, from that of what is left when the pivot is replaced by its bound.
fn by_replacing(
    context: &mut Context,
    gap: &Fraction,
    pivot: &Monomial,
    bound: &Fact,
    is_strict: bool,
    limits: Limits,
) -> Option<Fact> {
    if !pivot.factors().iter().all(|(atom, _)| any_part(atom, &is_estimated)) {
        return None;
    }
    let slack = bound.statement().gap()?.1;
    let slope_in = |value: &Fraction| Some(value.with_numerator(coefficient_of(value.numerator(), pivot)?));
    let weight = slope_in(gap)?.times(&slope_in(&slack)?.recip()?)?;
    let residual = gap.minus(&weight.times(&slack)?)?.to_term();
    context.note(bound);
    let sign = context.nonnegative(&weight, true, QUICK).or_else(|| context.nonnegative(&weight, false, MODERATE))?;
    if looks_negative_somewhere(context, &residual, Reach::All) {
        return None;
    }
    let needs_strict = is_strict && !(sign.is_strict() && bound.is_strict());
    let rest = context.establish(&sign_statement(residual, needs_strict), limits)?;
    try_combine(context, &sign_statement(gap.to_term(), is_strict), &[once(&rest), product(&[(&sign, 1), (bound, 1)])])
}

/// Takes the least value of a factorial's operand apart from the rest.
fn by_first_count(context: &mut Context, atom: &Term, goal: &Term, limits: Limits) -> Option<Fact> {
    let count = atom.under(Op::Factorial)?.first()?;
    let least = interval(context, count, FLOAT_BITS).and_then(|range| range.lower()).unwrap_or_default();
    let least = Term::from(Some(least.ceil().max(Rational::ZERO)).filter(|least| *least < FIRST_LARGE_COUNT.into())?);
    by_comparing(context, count, &least, goal, limits)
}
