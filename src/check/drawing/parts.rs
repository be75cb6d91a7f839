//! What a bound is made of.

use super::estimate::Estimate;
use crate::kernel::{Op, Term};
use crate::number::Rational;
use crate::print::Printer;
use crate::prove::leaves;

#[derive(Debug)]
pub struct Summand {
    pub meaning: Meaning,
    pub term: Option<String>,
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
struct Piece {
    meaning: Meaning,
    term: Option<Term>,
    value: Rational,
}

pub fn of(estimate: &Estimate, printer: &Printer) -> Option<Vec<Summand>> {
    let part = |Piece { meaning, term, value }| {
        let value = Some(value.to_f64()).filter(|value: &f64| value.is_finite())?;
        Some(Summand { meaning, term: term.map(|term| printer.brief(&tidy(&term))), value })
    };
    pieces(estimate)?.into_iter().map(part).collect()
}

fn pieces(estimate: &Estimate) -> Option<Vec<Piece>> {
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
    (*average != estimate.term).then_some(())?;
    let divergence = quantities.iter().find(|quantity| is_divergence(quantity));
    let without = estimate.value_of(&estimate.term.replace(&Vec::from_iter(divergence.map(zeroed))), &[])?;
    let margin = &without - &estimate.value_of(average, &[])?;
    let mut pieces = split(estimate, average)?;
    pieces.push(Piece { meaning: Meaning::Margin(source.to_owned()), term: divergence.cloned(), value: margin });
    let effect =
        |own: &Term| Piece { meaning: Meaning::Effect, term: Some(own.clone()), value: &estimate.value - &without };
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

/// A quotient is opened only to part a divergence from the confidence term beside it.
pub fn summands(term: &Term) -> Vec<Term> {
    match term.as_op() {
        Some((Op::Add, parts)) => parts.iter().flat_map(summands).collect(),
        Some((Op::Subtract, [a, b])) => summands(a).into_iter().chain(summands(b).iter().map(|part| -part)).collect(),
        Some((Op::Divide, [above, below])) if adds_divergence(above) => {
            let over = |part: &Term| match part.under(Op::Divide) {
                Some([top, bottom]) => top / (bottom * below),
                _ => part / below,
            };
            summands(above).iter().map(over).collect()
        }
        _ if *term == 0.into() => Vec::new(),
        _ => vec![term.clone()],
    }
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

fn adds_divergence(term: &Term) -> bool {
    match term.as_op() {
        Some((Op::Add, parts)) => parts.iter().any(adds_divergence),
        Some((Op::Divide, [above, _])) => adds_divergence(above),
        _ => is_divergence(term),
    }
}

fn is_divergence(term: &Term) -> bool {
    term.under(Op::RelativeEntropy).is_some()
}

fn zeroed(quantity: &Term) -> (Term, Term) {
    (quantity.clone(), 0.into())
}

fn has(term: &Term, op: Op) -> bool {
    term.under(op).is_some() || term.arguments().iter().any(|argument| has(argument, op))
}
