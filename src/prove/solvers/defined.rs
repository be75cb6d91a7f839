//! Showing that terms are defined. This comes before any rearranging, since cancelling erases poles.

use crate::kernel::{Fact, Term};
use crate::prove::context::{Context, Limits};
use crate::prove::refusal::Refusable;
use crate::prove::shape::refs;
use crate::prove::strategy::DOMAIN;
use crate::prove::table::first_success;

pub fn defined_at(context: &mut Context, term: &Term, limits: Limits) -> Option<Fact> {
    if term.is_total() {
        return Fact::defined(term, &[]).expected();
    }
    let mut evidence = Vec::new();
    collect_evidence(context, term, limits, &mut evidence)?;
    Fact::defined(term, &refs(&evidence)).expected()
}

fn collect_evidence(context: &mut Context, term: &Term, limits: Limits, evidence: &mut Vec<Fact>) -> Option<()> {
    if term.is_total() {
        return Some(());
    }
    let fact = match context.occurrence(term) {
        Some(fact) => fact,
        None if term.is_total_step() => {
            return term.operands().iter().try_for_each(|part| collect_evidence(context, part, limits, evidence));
        }
        None => partial_step(context, term, limits)?,
    };
    if evidence.iter().all(|known| known.statement() != fact.statement()) {
        evidence.push(fact);
    }
    Some(())
}

/// A fact that shows a partial operation to be defined.
fn partial_step(context: &mut Context, term: &Term, limits: Limits) -> Option<Fact> {
    context.update_bounds();
    let outside =
        context.outer_for(term).and_then(|outer| context.within(outer, |outer| outer.defined_at(term, limits)));
    if let Some(fact) = outside.or_else(|| context.occurrence(term)) {
        return Some(fact);
    }
    let fact = context.remember(&term.defined(), limits, |context| {
        let mut evidence = Vec::new();
        term.operands().iter().try_for_each(|part| collect_evidence(context, part, limits, &mut evidence))?;
        evidence.push(first_success(context, DOMAIN, term, limits)?);
        Fact::defined(term, &refs(&evidence)).expected()
    })?;
    context.note(&fact);
    Some(fact)
}
