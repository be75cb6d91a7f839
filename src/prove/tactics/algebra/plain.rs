//! Tactics that hand a goal on in another form, and the tests that say whether that is worth it.

use crate::kernel::{Fact, Fraction, Op, Term};
use crate::prove::context::{Context, IMMEDIATE, Limits, THOROUGH};
use crate::prove::numeric::{estimates, looks_zero_somewhere, sign_by_enclosure};
use crate::prove::refusal::Refusable;
use crate::prove::shape::{Sides, is_exp, sign_statement};
use crate::prove::steps::{prove_ordered, restate};
use crate::prove::tactics::{GapGoal, SignGoal};

/// The sign of the gap, by all the tactics for signs.
pub fn by_sign(context: &mut Context, GapGoal { gap, is_strict }: &GapGoal, limits: Limits) -> Option<Fact> {
    context.nonnegative(gap, *is_strict, limits)
}

/// An inequality, by the sign of the difference of its sides as that simplifies.
pub fn by_difference(context: &mut Context, goal: &Term, limits: Limits) -> Option<Fact> {
    let [a, b] = goal.arguments() else { return None };
    prove_ordered(context, a, b, goal.under(Op::Less).is_some(), limits.as_deep_as(THOROUGH))
}

pub fn is_inequality(goal: &Term) -> bool {
    matches!(goal.as_op(), Some((Op::AtMost | Op::Less, _)))
}

/// An inequality, from a proof of the sign of its simplified gap. `prove` is told whether that must be strict.
pub fn through_gap(
    context: &mut Context,
    goal: &Term,
    prove: impl FnOnce(&mut Context, &Fraction, bool) -> Option<Fact>,
) -> Option<Fact> {
    let ([a, b], is_strict) = (goal.arguments(), goal.under(Op::Less).is_some()) else { return None };
    let difference = context.simplify(&(b - a))?;
    let sign = prove(context, &*difference.right().fraction()?, is_strict)?;
    let simple = restate(context, &sign, &sign_statement(difference.right().clone(), is_strict))?;
    restate(context, &simple.rewrite(&[&difference], &sign_statement(b - a, is_strict)).expected()?, goal)
}

pub fn by_interval_arithmetic(context: &mut Context, SignGoal { polynomial, goal }: &SignGoal) -> Option<Fact> {
    sign_by_enclosure(context, &polynomial.to_term(), goal.under(Op::Less).is_some())
}

/// Whether no model shows a strict inequality to fail by a tie.
pub fn may_be_strict(context: &mut Context, SignGoal { goal, .. }: &SignGoal, limits: Limits) -> bool {
    let Some([_, value]) = goal.under(Op::Less).filter(|_| limits.exceeds(IMMEDIATE)) else { return true };
    // A thorough search does not give up on what may be an underflow.
    let is_hasty = !limits.reaches(THOROUGH) && limits.derivatives == 0;
    if is_hasty && looks_zero_somewhere(context, value, limits.reach) {
        return false;
    }
    !estimates(context, value, limits.reach).iter().any(|estimate| estimate.value == 0.0 && estimate.error < 1e-200)
}

pub fn has_reciprocals(SignGoal { polynomial, .. }: &SignGoal) -> bool {
    polynomial.terms().flat_map(|(monomial, _)| monomial.factors()).any(|(atom, k)| k.is_negative() && !is_exp(atom))
}
