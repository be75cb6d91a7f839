//! `nested`: one event for all the values of a variable.

use super::rule::Failure;
use crate::kernel::{Fact, Op, Refusal, Term, Variable};
use crate::prove::context::{Context, DEEP, THOROUGH};
use crate::prove::refusal::Refusable;
use crate::prove::shape::{
    Sides, any_part, conjuncts, guarded, is_expectation, leaves, linear_in, negated, once, order, quotient, refs,
};
use crate::prove::steps::{simplified_statement, try_combine};

/// One direction is false, so each first gets a short try.
const MONOTONE_ALLOWANCES: [u64; 2] = [8_000, 150_000];

/// The fact for all `t` at once, as a bound on one statistic. The goal is used if it has that form.
pub fn for_all_at_once(context: &mut Context, fact: &Fact, t: &Variable, goal: &Term) -> Result<Fact, Failure> {
    let sample = fact.events().first().ok_or(Failure::Shape)?.sample().clone();
    let is_fit = |form: &Term| matches!(form.as_op(), Some((Op::AtMost | Op::Less, [statistic, bound])) if !statistic.mentions(t) && !bound.depends_on(&sample));
    let mut forms = vec![fact.statement().clone(), goal.clone()];
    let gap = simplified_statement(context, fact.statement()).and_then(|simple| simple.gap()).map(|(_, gap)| gap);
    for statistic in gap.iter().flat_map(|gap| leaves(&gap.to_term())).filter(|leaf| leaf.depends_on(&sample)) {
        let end = gap
            .as_ref()
            .and_then(|gap| linear_in(gap.numerator(), &statistic))
            .and_then(|(slope, rest)| quotient(&rest, &slope));
        let sides =
            end.iter().flat_map(|end| [(statistic.clone(), negated(end).to_term()), (-&statistic, end.to_term())]);
        forms.extend(sides.map(|(statistic, bound)| statistic.with(order(fact.is_strict()), bound)));
    }
    let mut refusal = None;
    for form in forms.iter().filter(|form| is_fit(form)) {
        let proof =
            context.supposing(&[fact], |inner| inner.establish(form, DEEP)).filter(|proof| !proof.events().is_empty());
        match proof.map(|proof| proof.nested(t)) {
            Some(Ok(all)) => return Ok(all),
            Some(Err(reason)) => refusal = Some(reason),
            None => {}
        }
    }
    let is_specific = |reason: &Refusal| matches!(reason, Refusal::DependsOnSample { .. });
    monotone_family(context, fact, t, goal)
        .ok_or_else(|| refusal.filter(is_specific).map_or(Failure::Shape, Failure::Refused))
}

/// For a statement that is no bound on one statistic: it must be seen to pass from each `t` to each greater or smaller.
fn monotone_family(context: &mut Context, fact: &Fact, t: &Variable, goal: &Term) -> Option<Fact> {
    let as_goal = goal.mentions(t).then(|| context.supposing(&[fact], |inner| inner.establish(goal, DEEP))).flatten();
    let forms = [Some(fact.clone()), as_goal.filter(|proof| !proof.events().is_empty())];
    let ways: Vec<_> = forms.iter().flatten().flat_map(|form| [(form, true), (form, false)]).collect();
    let mut attempts = MONOTONE_ALLOWANCES.iter().flat_map(|allowance| ways.iter().map(move |way| (*way, *allowance)));
    attempts.find_map(|((form, is_rising), allowance)| {
        let all = form.nested_family(t, is_rising).attempted()?;
        let is_monotone = all.hypotheses().iter().find(|hypothesis| !form.hypotheses().contains(hypothesis))?;
        let proof = context.stage(allowance, |context| by_growing_gap(context, is_monotone))?;
        all.given(&[&proof]).expected()
    })
}

/// `forall t where range: forall u where guard: A(t) implies A(u)`, where the comparison `A` holds at `u` by a gap no smaller.
fn by_growing_gap(context: &mut Context, is_monotone: &Term) -> Option<Fact> {
    let (t, inner) = is_monotone.open_fresh()?;
    let (range, onward) = guarded(&inner)?;
    let (u, body) = onward.open_fresh()?;
    let (guard, passes) = guarded(&body)?;
    let (from, to) = guarded(passes)?;
    let gap = |comparison: &Term| Some(comparison.arguments().get(1)? - comparison.arguments().first()?);
    let grows = gap(from)?.at_most(gap(to)?);
    // Whether a key is in the range is often a matter of averages, which would only distract.
    let (plain, others): (Vec<Fact>, Vec<Fact>) = [Fact::assume(range).expected()?, Fact::assume(guard).expected()?]
        .iter()
        .flat_map(conjuncts)
        .partition(|part| !any_part(part.statement(), &is_expectation));
    let proof = context.supposing(&refs(&plain), |inner| {
        let grown = inner.establish(&grows, THOROUGH);
        let grown = grown.or_else(|| inner.supposing(&refs(&others), |inner| inner.establish(&grows, THOROUGH)))?;
        inner.note(&grown);
        try_combine(inner, to, &[once(&grown), once(&Fact::assume(from).expected()?)])
    })?;
    proof
        .discharge(from)
        .and_then(|it| it.discharge(guard)?.generalize(&u)?.discharge(range)?.generalize(&t))
        .attempted()
}
