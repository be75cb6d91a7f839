//! Using the simplified forms of terms.

use super::basic::{combine, restate};
use crate::kernel::{Fact, Fraction, Term};
use crate::prove::context::{Context, Limits};
use crate::prove::refusal::Refusable;
use crate::prove::shape::{Sides, once, order, pairs, refs, sign_statement};

pub fn simplify_comparison(context: &mut Context, fact: &Fact) -> Option<Fact> {
    context.note(fact);
    let (left, right) = (context.simplify(fact.left())?, context.simplify(fact.right())?);
    let half = fact.then(&right)?;
    half.rewrite(&[&left], &left.right().with(fact.statement().as_op()?.0, right.right())).expected()
}

pub fn simplified_statement(context: &mut Context, statement: &Term) -> Option<Term> {
    let (relation, [a, b]) = statement.as_op().filter(|(op, _)| op.is_relation())? else { return None };
    Some(context.simplify(a)?.right().with(relation, context.simplify(b)?.right()))
}

/// `a = b`, if they simplify to the same term.
pub fn same_value(context: &mut Context, a: &Term, b: &Term) -> Option<Fact> {
    let (left, right) = (context.simplify(a)?, context.simplify(b)?);
    (left.right() == right.right()).then(|| left.then(&right.flipped()?))?
}

/// The simplified value of a defined number.
pub fn simplified_value(context: &mut Context, term: &Term) -> Option<Fraction> {
    Some(Fraction::clone(&*context.simplify(term)?.right().fraction()?))
}

pub fn simplest_form(context: &mut Context, term: &Term) -> Option<Term> {
    Some(context.simplify(term)?.right().clone())
}

/// The atom with these parts of it simplified, if that changes it.
pub fn rewrite_parts(context: &mut Context, atom: &Term, parts: &[Term]) -> Option<Fact> {
    let mut steps = parts.iter().filter_map(|part| context.simplify(part)).collect::<Vec<_>>();
    steps.retain(|step| step.left() != step.right());
    let next = atom.replace(&pairs(&refs(&steps)));
    (next != *atom).then(|| context.defined(atom)?.rewrite(&refs(&steps), &atom.equals(next)).expected())?
}

/// `a <= b`, by the sign of its simplified gap.
pub fn prove_ordered(context: &mut Context, a: &Term, b: &Term, is_strict: bool, limits: Limits) -> Option<Fact> {
    let difference = context.simplify(&(b - a))?;
    let sign = context.nonnegative(&*difference.right().fraction()?, is_strict, limits)?;
    let unsimplified = sign.rewrite(&[&difference], &sign_statement(b - a, is_strict)).expected();
    let unsimplified = unsimplified.or_else(|| combine(context, &sign_statement(b - a, is_strict), &[once(&sign)]))?;
    restate(context, &unsimplified, &a.with(order(is_strict), b))
}
