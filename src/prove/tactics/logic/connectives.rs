//! Proving a statement from its parts.

use crate::kernel::{Fact, Head, Op, Term, Variable};
use crate::number::Rational;
use crate::prove::context::{Context, IMMEDIATE, Limits, QUICK};
use crate::prove::refusal::Refusable;
use crate::prove::shape::{Sides, guarded, refs};
use crate::prove::steps::{almost_surely, assume_guard, meet_conditions, nonzero};

pub fn disjunction(context: &mut Context, goal: &Term, cases: &[Term], limits: Limits) -> Option<Fact> {
    let one_case = |context: &mut Context, limits| {
        cases
            .iter()
            .find_map(|case| context.stated(case).or_else(|| context.by_form(case, limits)))?
            .weaken(goal)
            .expected()
    };
    if let Some(fact) = one_case(context, limits.at_most(QUICK)) {
        return Some(fact);
    }
    if let [first, _] = cases
        && let Some([zero, term]) = first.under(Op::Less)
        && zero.as_number().is_some_and(Rational::is_zero)
        && *goal == term.differs(0)
        && let Some(fact) = nonzero(context, term)
    {
        return Some(fact);
    }
    limits.exceeds(QUICK).then(|| one_case(context, limits))?
}

/// An almost-everywhere statement under a distribution whose masses are written out.
fn at_listed_points(context: &mut Context, goal: &Term, limits: Limits) -> Option<Fact> {
    let distribution = goal.operands().first()?;
    let Head::Masses(_) = context.simplify(distribution)?.right().head() else { return None };
    let (x, body) = goal.open_fresh()?;
    let from_each =
        meet_conditions(context, Fact::listed_almost(&x, distribution, &body), &[])?.conjunct(1).expected()?;
    let mut parts = Vec::new();
    for either in from_each.left().arguments() {
        let [is_null, holds] = either.arguments() else { return None };
        parts.push(
            context
                .establish(is_null, IMMEDIATE)
                .or_else(|| context.establish(holds, limits))?
                .weaken(either)
                .expected()?,
        );
    }
    from_each.modus_ponens(&Fact::conjunction(&refs(&parts)).expected()?).expected()
}

pub fn prove_implication(context: &mut Context, goal: &Term, limits: Limits) -> Option<Fact> {
    let [guard, conclusion] = goal.arguments() else { return None };
    let fact = context.supposing(&[], |inner| {
        match guarded(goal) {
            Some(_) if assume_guard(inner, guard).is_err() => return None,
            Some(_) => {}
            None => inner.learn(&Fact::assume(guard).expected()?, true),
        }
        inner.establish(conclusion, limits)
    });
    fact?.discharge(guard).expected()
}

pub fn prove_universal(context: &mut Context, goal: &Term, limits: Limits) -> Option<Fact> {
    let (x, body) = goal.open_fresh()?;
    context.with_variable(&x, &[], |inner| inner.establish(&body, limits))?.generalize(&x).attempted()
}

pub fn prove_almost(context: &mut Context, goal: &Term, limits: Limits) -> Option<Fact> {
    let (Head::Binder(_, _, label), [distribution]) = (goal.head(), goal.operands()) else { return None };
    let pointwise = |inner: &mut Context, x: &Variable| inner.establish(&goal.open(&x.into()), limits);
    at_listed_points(context, goal, limits).or_else(|| almost_surely(context, distribution, &label.0, pointwise))
}
