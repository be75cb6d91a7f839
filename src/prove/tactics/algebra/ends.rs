//! The ends of a term's range, with proofs.

use super::chains::extreme;
use crate::kernel::{Fact, Op, Term};
use crate::number::Rational;
use crate::prove::context::{Context, IMMEDIATE, ONE_STEP, Reach};
use crate::prove::numeric::{connected, literal_end, looks_zero_somewhere};
use crate::prove::refusal::Refusable;
use crate::prove::shape::{Sides, is_leaf};

/// A comparison with a literal, strict if that is plain to see.
pub fn numeric_end(context: &mut Context, term: &Term, is_lower: bool) -> Option<Fact> {
    let with = |end: &Term, op| if is_lower { end.with(op, term) } else { term.with(op, end) };
    let found = literal_end(context, term, is_lower);
    let is_weak = |end: &Term| is_lower && end.as_number().is_some_and(Rational::is_negative);
    if found.as_ref().is_none_or(|(end, _)| is_weak(end)) {
        let sign = [Op::Less, Op::AtMost].into_iter().find_map(|op| context.establish(&with(&0.into(), op), ONE_STEP));
        return sign.or_else(|| found?.1);
    }
    let (end, weak) = found?;
    let may_be_strict = !looks_zero_somewhere(context, &(term - &end), Reach::All);
    may_be_strict.then(|| context.establish(&with(&end, Op::Less), IMMEDIATE)).flatten().or(weak)
}

/// For a leaf, a known bound that does not vary with the scope's variable.
pub fn symbolic_end(context: &mut Context, term: &Term, is_lower: bool) -> Option<Fact> {
    let x = context.scope().variable.clone()?;
    let simple = context.simplify(term)?;
    if !is_leaf(simple.right()) {
        return None;
    }
    let (linked, _) = connected(context, std::slice::from_ref(simple.right()), Reach::All);
    if !linked.iter().any(|leaf| !leaf.mentions(&x)) {
        return None;
    }
    let end = extreme(context, simple.right(), is_lower, &|end| !end.mentions(&x) && end.has_variables())?;
    let goal = if is_lower { end.left().at_most(term) } else { term.at_most(end.right()) };
    end.rewrite(&[&simple], &goal).expected()
}
