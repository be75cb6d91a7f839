//! What a bound is made of.

use super::estimate::Estimate;
use super::summands::{is_divergence, summands};
use crate::kernel::{Op, Term};
use crate::number::Rational;
use crate::print::{Formula, Printer};
use crate::prove::leaves;

#[derive(Debug)]
pub struct Summand {
    pub meaning: Meaning,
    pub term: Option<Formula>,
    pub value: f64,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Meaning {
    /// The value of the term.
    Value,
    /// How far the named result lies from the sample's average, with the term, if there is one, taken as 0.
    Margin(String),
    /// How far the term moves the bound.
    Effect,
}

/// A part, before it is printed.
pub struct Piece {
    meaning: Meaning,
    pub term: Option<Term>,
    value: Rational,
}

impl Summand {
    /// `None` if the value is too large for a float.
    pub(super) fn of(Piece { meaning, term, value }: &Piece, printer: &Printer) -> Option<Summand> {
        let value = Some(value.to_f64()).filter(|value| value.is_finite())?;
        Some(Summand {
            meaning: meaning.clone(),
            term: term.as_ref().map(|term| printer.brief_formula(&tidy(term))),
            value,
        })
    }
}

pub fn pieces(estimate: &Estimate) -> Option<Vec<Piece>> {
    let summands = summands(&estimate.term);
    if let Some(pieces) = (summands.len() == 1).then(|| around_average(estimate)).flatten() {
        return Some(pieces);
    }
    let all = summands.iter().map(|summand| split(estimate, summand)).collect::<Option<Vec<_>>>()?;
    Some(all.into_iter().flatten().collect())
}

fn split(estimate: &Estimate, summand: &Term) -> Option<Vec<Piece>> {
    if let Some(bound) = estimate.bound_on(summand) {
        return pieces(bound);
    }
    let value = estimate.value_of(summand, &[])?;
    let whole = || vec![Piece { meaning: Meaning::Value, term: Some(summand.clone()), value }];
    Some(through_function(estimate, summand).unwrap_or_else(whole))
}

/// A bound that is no sum, such as `kl_upper`: the average, the margin with no divergence, and what that adds.
fn around_average(estimate: &Estimate) -> Option<Vec<Piece>> {
    let (source, quantities) = (estimate.source?, leaves(&estimate.term));
    let average = quantities.iter().find(|quantity| has(quantity, Op::Empirical) && !is_divergence(quantity))?;
    // A bound that is a multiple of one on the average starts from that multiple of the average.
    let average = &match estimate.term.under(Op::Multiply) {
        Some([factor, _]) if factor.as_number().is_some() => factor * average,
        _ => average.clone(),
    };
    if *average == estimate.term {
        return None;
    }
    let divergence = quantities.iter().find(|quantity| is_divergence(quantity));
    let without = estimate.value_of(&estimate.term.replace(&Vec::from_iter(divergence.map(zeroed))), &[])?;
    let margin = &without - &estimate.value_of(average, &[])?;
    let mut pieces = split(estimate, average)?;
    pieces.push(Piece { meaning: Meaning::Margin(source.to_owned()), term: divergence.cloned(), value: margin });
    let effect =
        |term: &Term| Piece { meaning: Meaning::Effect, term: Some(term.clone()), value: &estimate.value - &without };
    pieces.extend(divergence.map(effect));
    Some(pieces)
}

/// A function of one bounded quantity, such as a radius: how it moves as the pieces of that bound are added.
fn through_function(estimate: &Estimate, function: &Term) -> Option<Vec<Piece>> {
    let [quantity] = &leaves(function)[..] else { return None };
    let (mut inner, mut outer, mut moved) = (Rational::ZERO, Rational::ZERO, Vec::new());
    for Piece { meaning, term, value } in pieces(estimate.bound_on(quantity)?)? {
        inner = &inner + &value;
        let at = |value: Term| function.replace(&[(quantity.clone(), value)]);
        let reached = estimate.value_of(&at(inner.clone().into()), &[])?;
        let (meaning, term) = match meaning {
            Meaning::Value if moved.is_empty() => (meaning, term.map(at)),
            Meaning::Value => (Meaning::Effect, term),
            _ => (meaning, term),
        };
        moved.push(Piece { meaning, term, value: &reached - &outer });
        outer = reached;
    }
    Some(moved)
}

/// Clears away what giving values to a theorem leaves behind, such as a factor of 1.
fn tidy(term: &Term) -> Term {
    let term = term.map_arguments(|argument, _| tidy(argument));
    match term.as_op() {
        Some((Op::Divide, [a, b])) if *b == 1.into() => a.clone(),
        Some((Op::Subtract, [a, b])) if *b == 0.into() => a.clone(),
        Some((Op::Multiply, [a, b])) if *a == 1.into() => b.clone(),
        Some((Op::Multiply, [a, b])) if *b == 1.into() => a.clone(),
        Some((Op::Multiply, [a, b])) if b.as_number().is_some() => b * a,
        _ => term,
    }
}

fn zeroed(quantity: &Term) -> (Term, Term) {
    (quantity.clone(), 0.into())
}

fn has(term: &Term, op: Op) -> bool {
    term.under(op).is_some() || term.arguments().iter().any(|argument| has(argument, op))
}
