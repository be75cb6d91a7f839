//! `induction`, over the goal's first integer range.

use super::rule::{Failure, discharge_all, require};
use crate::kernel::{Fact, Op, Term};
use crate::prove::context::Context;
use crate::prove::shape::{conjuncts, guarded, refs};
use crate::prove::steps::specialize;

/// `forall k in a..b: A`, from `A` at `a` and the step from `k` to `k + 1`. The error is the one that failed.
pub fn by_induction(context: &mut Context, goal: &Term) -> Result<Fact, Failure> {
    let (k, body) = goal.open_fresh().ok_or(Failure::Shape)?;
    let (range, claim) = guarded(&body).ok_or(Failure::Shape)?;
    let [is_integer, from, upper @ ..] = range.under(Op::And).ok_or(Failure::Shape)? else {
        return Err(Failure::Shape);
    };
    let first = from.arguments().first().filter(|_| is_integer.under(Op::Integer).is_some()).ok_or(Failure::Shape)?;
    let statement = upper.iter().fold(claim.clone(), |claim, limit| limit.implies(claim));
    let next = statement.at(&k, &(Term::from(&k) + 1));
    let start = require(context, &statement.at(&k, first))?;
    let (index, hypothesis) = (Fact::assume(&is_integer.and(from.clone()))?, Fact::assume(&statement)?);
    let step = context.supposing(&[&index, &hypothesis], |inner| require(inner, &next))?;
    let step = step.discharge(&statement)?.discharge(index.statement())?.generalize(&k)?;
    let all = discharge_all(context, &Fact::induction(&k, first, &statement)?, &[&start, &step])?;
    let parts = conjuncts(&Fact::assume(range)?);
    let (lower, limits) = parts.split_at_checked(2).ok_or(Failure::Shape)?;
    let instance = specialize(context, &all, &Term::from(&k))
        .ok_or(Failure::Shape)?
        .modus_ponens(&Fact::conjunction(&refs(lower))?)?;
    Ok(limits.iter().try_fold(instance, |fact, limit| fact.modus_ponens(limit))?.discharge(range)?.generalize(&k)?)
}
