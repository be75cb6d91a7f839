//! Showing that a term is an integer.

use crate::kernel::{Fact, Term};
use crate::prove::context::{Context, QUICK};
use crate::prove::refusal::Refusable;
use crate::prove::shape::{Sides, leaves};
use crate::prove::steps::{if_rule_fits, meet_conditions, property, same_value, simplest_form};

pub fn is_whole_number(context: &mut Context, term: &Term) -> Option<Fact> {
    let goal = term.integer();
    let as_written = |context: &mut Context, term: &Term| {
        let is_stated = |fact: &Fact| *fact.statement() == term.integer();
        if_rule_fits(context, Fact::integer(term), &[]).or_else(|| property(context, term).into_iter().find(is_stated))
    };
    as_written(context, term).or_else(|| {
        let simple = context.simplify(term)?;
        let known = context
            .stated(&goal)
            .or_else(|| (simple.right() != term).then(|| context.establish(&simple.right().integer(), QUICK))?);
        known.and_then(|known| known.rewrite(&[&simple], &goal).expected()).or_else(|| shifted_integer(context, term))
    })
}

/// A known integer that is not a variable, up to its sign and an integer.
fn shifted_integer(context: &mut Context, term: &Term) -> Option<Fact> {
    let is_opaque = |term: &Term| leaves(term).iter().any(|leaf| leaf.as_variable().is_none());
    let known = is_opaque(term).then(|| context.gather(|scope| &scope.known.integers))?;
    let mut signed =
        known.iter().map(Sides::left).filter(|known| is_opaque(known)).flat_map(|known| [known.clone(), -known]);
    signed.find_map(|part| {
        let rest = simplest_form(context, &(term - &part)).filter(|rest| !is_opaque(rest))?;
        let is_whole = meet_conditions(context, Fact::integer(&(&part + rest)), &[])?;
        is_whole.rewrite(&[&same_value(context, is_whole.left(), term)?], &term.integer()).expected()
    })
}
