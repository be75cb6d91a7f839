//! Expectations of powers and exponentials of a term whose law is known.

use super::linearity::{average_comparison, by_linearity, known_integrable, mean_of_constant};
use crate::kernel::{Fact, Fraction, MAX_MOMENT, Op, Term};
use crate::number::Rational;
use crate::prove::context::{Context, IMMEDIATE, MODERATE, QUICK, Under};
use crate::prove::refusal::Refusable;
use crate::prove::shape::{Sides, exponent_of, in_frame, is_sum, refs, states_law, weighted_pieces};
use crate::prove::steps::{detach, if_rule_fits, meet_conditions, prove_conditions, simplified_value};
use crate::prove::tactics::logic::in_each_case;
use crate::prove::tactics::samples::redrawn;

/// Rows of the table of laws, each with a weight, whose integrands add up to a piece. The row for 1 is `None`.
type Rows = Vec<(Term, Option<Fact>)>;

/// Lets the search use the laws that the fact states, and says whether there are any.
pub fn use_laws_of(context: &mut Context, fact: &Fact) -> bool {
    if !states_law(fact.statement()) {
        return false;
    }
    context.cited_laws.extend_from_slice(fact.hypotheses());
    context.gather(|scope| &scope.known.laws).iter().for_each(|law| learn_law(context, law));
    true
}

fn is_law_cited(context: &Context, law: &Fact) -> bool {
    // What holds almost everywhere is assumed of a draw, and keeps no trace of its source.
    let mut drawn = context.chain().flat_map(|scope| &scope.draws).flat_map(|draw| &draw.imports);
    let is_cited = |fact: &Fact| fact.hypotheses().iter().any(|hypothesis| context.cited_laws.contains(hypothesis));
    law.left().under(Op::Normal).is_some()
        || is_cited(law)
        || drawn.any(|(almost, body)| law.hypotheses().contains(body) && is_cited(almost))
}

pub fn learn_law(context: &mut Context, law: &Fact) {
    if !is_law_cited(context, law) {
        return;
    }
    if let Ok(support) = Fact::law_support(law.statement()).and_then(|support| support.given(&[law])) {
        context.learn(&support, false);
    }
    // The moments of a compound term are not found by looking at its pieces.
    if law.right().as_op().is_some() {
        for k in 1..=2 {
            let row = Fact::law_moment(law.statement(), k).and_then(|row| row.given(&[law])?.conjunct(0));
            row.iter().for_each(|row| context.learn(row, false));
        }
    }
}

/// A known law, with its parameters written another way.
pub fn restated_law(context: &mut Context, goal: &Term) -> Option<Fact> {
    context.gather(|scope| &scope.known.laws).iter().find_map(|law| {
        let pairs = law.statement().operands().iter().zip(goal.operands());
        let equations = pairs.filter(|(a, b)| a != b).map(|(a, b)| context.establish(&a.equals(b), QUICK));
        let equations = equations.collect::<Option<Vec<_>>>()?;
        law.rewrite(&refs(&equations), goal).expected()
    })
}

fn law_rows(context: &mut Context, under: &Under, piece: &Term) -> Vec<Rows> {
    let mut laws = context.gather(|scope| &scope.known.laws);
    laws.retain(|law| *law.left() == under.distribution && is_law_cited(context, law));
    laws.iter().filter_map(|law| rows_of(context, law, under, piece)).collect()
}

fn rows_of(context: &mut Context, law: &Fact, under: &Under, piece: &Term) -> Option<Rows> {
    let term = law.statement().open(&Term::from(&under.x));
    let value = context.within(under.scope, |inner| simplified_value(inner, &term))?;
    let (constant, varying): (Vec<_>, Vec<_>) =
        weighted_pieces(&value, &under.x)?.into_iter().partition(|(_, piece)| piece.as_constant().is_some());
    let shift = constant.first().map(|(weight, _)| weight.clone()).unwrap_or_default();
    let piece = piece.fraction()?;
    if let Some(exponent) = piece.as_polynomial().and_then(|piece| exponent_of(piece.as_single()?.0)) {
        let rate = exponent.fraction()?.times(&value.minus(&shift)?.recip()?)?.to_term();
        if !rate.mentions(&under.x) {
            let row = meet_conditions(context, Fact::law_exponential_moment(law.statement(), &rate), &[law])?;
            return Some(vec![((-&rate * shift.to_term()).exp(), Some(row))]);
        }
        // The exponent may be `a * u + b * u^2`, where the law is that of `shift + scale * u`.
        let [(scale, unit)] = varying.as_slice() else { return None };
        let (mut pieces, shift) = (weighted_pieces(&*exponent.fraction()?, &under.x)?, shift.to_term());
        let mut weight_of = |k: i64| {
            let weight = pieces.extract_if(.., |(_, piece)| Some(&*piece) == unit.pow(k).as_ref()).next();
            weight.map_or(0.into(), |(weight, _)| weight.to_term() / scale.to_term().pow(k))
        };
        let (a, b) = (weight_of(1), weight_of(2));
        let rule = Fact::law_quadratic_moment(law.statement(), &(&a - &b * &shift * 2), &b);
        let row = pieces.is_empty().then(|| if_rule_fits(context, rule, &[law]))??;
        return Some(vec![(((b * &shift - a) * shift).exp(), Some(row))]);
    }
    // The piece is `((t - shift) / scale)^k`, by the binomial theorem.
    let [(scale, unit)] = varying.as_slice() else { return None };
    let k = (1..=MAX_MOMENT).find(|k| unit.pow(*k).as_ref() == Some(&*piece))?;
    let mut rows = Vec::new();
    for j in 0..=k {
        let count = Rational::from(k).binomial(&j.into())?;
        let weight = shift.scale(&-Rational::ONE).pow(k - j)?.times(&scale.pow(-k)?)?.scale(&count);
        if weight != Fraction::default() {
            let row = if j == 0 {
                None
            } else {
                Some(meet_conditions(context, Fact::law_moment(law.statement(), j), &[law])?)
            };
            rows.push((weight.to_term(), row));
        }
    }
    Some(rows)
}

/// `E(piece) = value`
fn by_law(context: &mut Context, under: &Under, piece: &Term) -> Option<Fact> {
    law_rows(context, under, piece).into_iter().find_map(|rows| {
        let mut parts = Vec::new();
        for (weight, row) in rows {
            parts.push(match row {
                Some(row) => (weight, detach(context, &row.conjunct(0).expected()?)?),
                None => (weight, mean_of_constant(context, under, &1.into())?),
            });
        }
        by_linearity(context, under, piece, &parts, |inner, sum, piece| inner.establish(&sum.equals(piece), IMMEDIATE))
    })
}

/// Any function of a leaf that takes two values is linear in it.
fn by_two_values(context: &mut Context, under: &Under, piece: &Term) -> Option<Fact> {
    let disjunctions = context.scopes.get(under.scope)?.known.disjunctions.clone();
    disjunctions.iter().find_map(|either| {
        let [first, second] = either.statement().arguments() else { return None };
        let ([leaf, a], [same, b]) = (first.under(Op::Equal)?, second.under(Op::Equal)?) else { return None };
        let [at_a, at_b] = [a, b].map(|value| piece.replace(&[(leaf.clone(), value.clone())]));
        if leaf != same || leaf == piece || at_a.mentions(&under.x) || at_b.mentions(&under.x) {
            return None;
        }
        let slope = (at_b - &at_a) / (b - a);
        let parts = [
            (at_a - &slope * a, mean_of_constant(context, under, &1.into())?),
            (slope, context.defined(&under.mean(leaf))?),
        ];
        by_linearity(context, under, piece, &parts, |inner, line, piece| {
            let goal = line.equals(piece);
            in_each_case(inner, either, &goal, &mut |case| case.establish(&goal, QUICK))
        })
    })
}

/// If a law says that this defined expectation is not, that is a contradiction.
pub fn learn_if_infinite(context: &mut Context, under: &Under, piece: &Term) {
    for rows in law_rows(context, under, piece) {
        let [(weight, Some(row))] = rows.as_slice() else { continue };
        let falsehood = row.conjunct(1).expected().and_then(|row| {
            let undefined = detach(context, &row)?;
            let integrand = undefined.left().arguments().first()?.open(&Term::from(&under.x));
            let parts = [(Term::from(1) / weight, known_integrable(context, under, piece)?)];
            let value = by_linearity(context, under, &integrand, &parts, |inner, a, b| {
                inner.establish(&a.equals(b), IMMEDIATE)
            })?;
            undefined.modus_ponens(&Fact::defined(value.left(), &[&value]).expected()?).expected()
        });
        falsehood.inspect(|falsehood| context.learn(falsehood, false));
    }
}

/// `E(piece) = value`, by a law, or because the piece is a mean over a fresh sample.
pub fn known_mean(context: &mut Context, under: &Under, piece: &Term) -> Option<Fact> {
    by_law(context, under, piece)
        .or_else(|| by_two_values(context, under, piece))
        .or_else(|| mean_of_sum(context, under, piece))
        .or_else(|| redrawn(context, &under.mean(piece), false))
        .or_else(|| {
            let sample = piece.operands().first()?.under(Op::Empirical)?.first()?;
            let (z, integrand) = piece.open_fresh().filter(|_| sample.as_variable() == Some(&under.x))?;
            (!integrand.mentions(&under.x))
                .then(|| meet_conditions(context, Fact::expected_mean(&z, &under.distribution, &integrand), &[]))?
        })
}

/// `E(g * sum(t)) = sum(E(g * t))`
fn mean_of_sum(context: &mut Context, under: &Under, piece: &Term) -> Option<Fact> {
    let value = piece.fraction()?;
    let is_factor = |(atom, k): &&(Term, Rational)| is_sum(atom) && k.is_one() && !atom.runs_over_array();
    let (sum, _) = value.as_polynomial()?.as_single()?.0.factors().iter().find(is_factor)?;
    let (k, term) = sum.open_fresh()?;
    let merged = if sum == piece { sum.clone() } else { in_frame(sum, &k, &((piece / sum).normal() * term))? };
    let swapped = prove_conditions(context, &Fact::total_of_sum(&under.mean(&merged)).attempted()?, &[], MODERATE)?;
    context.note(&swapped);
    let same = context.within(under.scope, |inner| inner.establish(&merged.equals(piece), IMMEDIATE))?;
    average_comparison(context, under, &same, &[])?.flipped()?.then(&swapped)
}
