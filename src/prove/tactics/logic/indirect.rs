//! Proofs that suppose the opposite of the goal.

use super::cases::contradiction;
use crate::kernel::{Fact, Op, Term};
use crate::prove::context::{Context, KnownBound, Limits, QUICK};
use crate::prove::refusal::Refusable;
use crate::prove::shape::{Sides, leaves, linear_in, opposite, refs};
use crate::prove::steps::{by_refuting, clash, simplified_statement};

/// Assuming the opposite lets bounds on integers be rounded, and guards be met.
pub fn by_negation(context: &mut Context, goal: &Term) -> Option<Fact> {
    goal.as_op().filter(|(op, _)| matches!(op, Op::AtMost | Op::Less))?;
    by_refuting(context, goal, |context, contrary| context.supposing(&[contrary], contradiction))
}

/// Where a known inequality limits a leaf without being solved for it, the two change places: it is refuted
/// from the goal's opposite, which can be solved.
pub fn by_implicit_bound(context: &mut Context, goal: &Term, limits: Limits) -> Option<Fact> {
    let (relation, gap) = simplified_statement(context, goal)?.gap()?;
    let solved: Vec<Term> =
        leaves(goal).into_iter().filter(|leaf| linear_in(gap.numerator(), leaf).is_some()).collect();
    let restricts =
        |bound: &KnownBound, leaf: &Term| bound.leaves.contains(leaf) && linear_in(&bound.gap, leaf).is_none();
    let bounds = context.bounds();
    let bound =
        bounds.iter().find(|bound| !bound.fact.is_equation() && solved.iter().any(|leaf| restricts(bound, leaf)))?;
    if relation == Op::Equal || !context.chain().all(|scope| scope.set_aside.is_none()) {
        return None;
    }
    by_refuting(context, goal, |context, contrary| {
        context.supposing(&[contrary], |inner| {
            inner.scope().set_aside = Some(bound.fact.statement().clone());
            clash(inner, &bound.fact, limits)
        })
    })
}

/// An inequality whose opposite is part of the guard of a known implication, which then contradicts the facts.
pub fn by_contraposition(context: &mut Context, goal: &Term) -> Option<Fact> {
    let (contrary, implications) = (opposite(goal)?, context.gather(|scope| &scope.known.implications));
    let implication = implications.iter().find(|it| it.left().outer_conjuncts().contains(&contrary))?;
    by_refuting(context, goal, |context, supposed| {
        let parts = implication.left().outer_conjuncts().iter().map(|part| match *part == contrary {
            true => Some(supposed.clone()),
            false => context.establish(part, QUICK),
        });
        let parts = parts.collect::<Option<Vec<_>>>()?;
        let guard = if *implication.left() == contrary {
            supposed.clone()
        } else {
            Fact::conjunction(&refs(&parts)).expected()?
        };
        clash(context, &implication.modus_ponens(&guard).expected()?, QUICK)
    })
}
