//! What is known of an atom without being cited.

use std::rc::Rc;

use crate::kernel::{Fact, Op, Term};
use crate::prove::context::{Context, KnownBound, QUICK};
use crate::prove::steps::bound_from;
use crate::prove::strategy::LEMMAS;
use crate::prove::table::first_success;

/// Bounds on a defined atom: its sign and range, and the tangents of `log` and `exp`.
pub fn lemmas(context: &mut Context, atom: &Term) -> Vec<Rc<KnownBound>> {
    if atom.arguments().is_empty() {
        return Vec::new();
    }
    if let Some(outer) = context.outer_for(atom).or_else(|| context.outer_for_integral(atom))
        && context.within(outer, |outer| outer.defined(atom)).is_some()
    {
        return context.within(outer, |outer| outer.lemmas(atom));
    }
    if let Some(known) = context.scope().memo.lemmas.get(atom) {
        return known.clone();
    }
    context.scope().memo.lemmas.insert(atom.clone(), Vec::new());
    let mut lemmas = Vec::new();
    for fact in context.outside_stages(|context| facts_about(context, atom)) {
        context.note(&fact);
        // The plainest come first, and help with the signs that the others need.
        let plain = KnownBound::new(fact.clone(), false).filter(|_| fact.statement().size() <= atom.size() + 2);
        lemmas.extend(plain.or_else(|| context.outside_stages(|context| bound_from(context, &fact))));
        context.scope().memo.lemmas.insert(atom.clone(), lemmas.clone());
    }
    lemmas
}

fn facts_about(context: &mut Context, atom: &Term) -> Vec<Fact> {
    let mut facts = first_success(context, LEMMAS, atom, QUICK).unwrap_or_default();
    facts.retain(|fact| matches!(fact.statement().as_op(), Some((Op::AtMost | Op::Less | Op::Equal, _))));
    facts
}
