//! The sign of a simplified quotient of polynomials.

use crate::kernel::{Fact, Fraction, Term};
use crate::prove::context::{Context, IMMEDIATE, Limits, QUICK, Reach};
use crate::prove::numeric::{looks_negative_somewhere, sign_by_enclosure};
use crate::prove::refusal::Refusable;
use crate::prove::shape::{is_numeric, sign_statement};
use crate::prove::strategy::{SIGN, quick_sign_allowance};
use crate::prove::table::first_success;
use crate::prove::tactics::SignGoal;
use crate::prove::tactics::algebra::{by_factors, monomial_sign};

pub fn nonnegative(context: &mut Context, value: &Fraction, is_strict: bool, limits: Limits) -> Option<Fact> {
    let term = value.to_term();
    let goal = sign_statement(term.clone(), is_strict);
    if term.as_number().is_some() {
        return Fact::combine(&goal, &[], &[]).attempted();
    }
    if let Some(outer) = context.outer_for(&term)
        && context.within(outer, |outer| outer.defined(&term)).is_some()
    {
        return context.within(outer, |outer| nonnegative(outer, value, is_strict, limits));
    }
    let (limits, allowance) = match limits.exceeds(QUICK) {
        true => (Limits { reach: Reach::All, ..limits }, u32::MAX.into()),
        false => (Limits { reach: Reach::Near, derivatives: 0, ..limits }, quick_sign_allowance(&term)),
    };
    context.update_bounds();
    context.work.spend(3 + term.size() as usize / 3)?;
    context.remember(&goal, limits, |context| {
        let numeric = is_numeric(&term).then(|| sign_by_enclosure(context, &term, is_strict)).flatten();
        numeric.or_else(|| context.stage(allowance, |context| search_sign(context, value, &goal, limits)))
    })
}

fn search_sign(context: &mut Context, value: &Fraction, goal: &Term, limits: Limits) -> Option<Fact> {
    if let Some(fact) = monomial_sign(context, value, goal, limits) {
        return Some(fact);
    }
    // For one monomial and no steps, drawing models would cost more than the search.
    let is_small = value.numerator().term_count() == 1 && !limits.exceeds(IMMEDIATE);
    if !is_small && looks_negative_somewhere(context, goal.arguments().last()?, limits.reach) {
        return None;
    }
    match value.as_polynomial() {
        Some(polynomial) => {
            first_success(context, SIGN, &SignGoal { polynomial: polynomial.clone(), goal: goal.clone() }, limits)
        }
        None => by_factors(context, value, goal, limits),
    }
}
