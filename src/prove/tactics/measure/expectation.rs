//! Simplifying an expectation: its integrand is split into the pieces that are known to be integrable.

use super::laws::{known_mean, learn_if_infinite};
use super::linearity::{average_bound, average_comparison, by_linearity, known_integrable};
use super::listed::listed_sum;
use super::lumps::take_out_lumps;
use super::swap::in_standard_order;
use super::whole::is_left_whole;
use crate::kernel::{Fact, Fraction, Head, Op, Term};
use crate::number::Rational;
use crate::prove::context::{Context, IMMEDIATE, Limits, QUICK, Under};
use crate::prove::refusal::Refusable;
use crate::prove::shape::{Sides, have_same_frame, is_expectation, pairs, subterms, weighted_pieces};
use crate::prove::steps::{enter_expectation, find_sign, identity, meet_conditions};
use crate::prove::tactics::samples::{exchanged, mean_replaced, redrawn, rejoined};

/// An equation with the expectation on its left, which also shows it defined.
pub fn split_expectation(context: &mut Context, expectation: &Term, limits: Limits) -> Option<Fact> {
    let distribution = context.simplify(expectation.operands().first()?)?;
    if distribution.left() != distribution.right() {
        let moved = expectation.replace(&pairs(&[&distribution]));
        return context.defined_at(&moved, limits)?.rewrite(&[&distribution], &expectation.equals(moved)).expected();
    }
    if matches!(distribution.left().head(), Head::Masses(_)) && !is_left_whole(context, expectation) {
        return listed_sum(context, expectation);
    }
    let (under, integrand) = enter_expectation(context, expectation)?;
    let simple =
        context.within(under.scope, |inner| inner.defined_at(&integrand, limits).and(inner.simplify(&integrand)))?;
    let (mut parts, mut unknown) = (Vec::new(), Vec::new());
    let pieces = weighted_pieces(&*simple.right().fraction()?, &under.x)?;
    let is_known = context.occurrence(expectation).is_some();
    if let [(weight, _)] = pieces.as_slice()
        && is_known
        && *weight == Rational::ONE.into()
        && simple.right().mentions(&under.x)
    {
        return average_comparison(context, &under, &simple, &[]);
    }
    for (weight, piece) in &pieces {
        // The only piece of an integrable whole needs no bound.
        let is_whole = is_known
            && pieces.len() == 1
            && simple.right().mentions(&under.x)
            && find_sign(context, weight, true, QUICK).is_some();
        match (!is_whole).then(|| context.integrable(&under, &piece.to_term(), limits)).flatten() {
            Some(known) => parts.push((weight.to_term(), known)),
            None => unknown.push((weight.clone(), piece.clone())),
        }
    }
    if !unknown.is_empty() {
        if !is_known {
            // Simplifying the given expectations is what finds their lumps.
            let given = context.gather(|scope| &scope.known.given_integrals);
            given
                .iter()
                .filter(|given| have_same_frame(given, expectation))
                .for_each(|given| _ = context.simplify(given));
        }
        let terms = unknown.iter().map(|(weight, piece)| weight.times(piece)).collect::<Option<Vec<_>>>()?;
        unknown =
            weighted_pieces(&take_out_lumps(context, &under, Fraction::sum(terms.iter())?, &mut parts)?, &under.x)?;
    }
    if let Some((first, _)) = unknown.first() {
        let scale = find_sign(context, first, true, QUICK).map_or(Fraction::from(Rational::ONE), |_| first.clone());
        let terms = unknown.iter().map(|(weight, piece)| weight.times(piece)).collect::<Option<Vec<_>>>()?;
        let rest = Fraction::sum(terms.iter())?.times(&scale.recip()?)?.to_term();
        let known = known_integrable(context, &under, &rest);
        let known =
            known.or_else(|| integrable_remainder(context, &under, expectation, &parts, &scale.to_term(), &rest));
        // The pieces may be bounded together, as those of a variance are, though not one by one.
        let known = known.or_else(|| (unknown.len() > 1).then(|| context.integrable(&under, &rest, limits))?)?;
        context.scope().known.lumps.extend((unknown.len() > 1).then(|| known.clone()));
        parts.push((scale.to_term(), known));
    }
    by_linearity(context, &under, &integrand, &parts, |inner, sum, _| {
        identity(inner, sum, simple.right())?.then(&simple.flipped()?)
    })
}

/// What is left of an integrable whole, once integrable parts are taken away, is integrable.
fn integrable_remainder(
    context: &mut Context,
    under: &Under,
    whole: &Term,
    parts: &[(Term, Fact)],
    scale: &Term,
    rest: &Term,
) -> Option<Fact> {
    let mut terms = vec![(Term::from(1) / scale, Fact::defined(whole, &[&context.occurrence(whole)?]).expected()?)];
    terms.extend(parts.iter().map(|(weight, known)| (-weight / scale, known.clone())));
    let fact =
        by_linearity(context, under, rest, &terms, |inner, sum, rest| inner.establish(&sum.equals(rest), IMMEDIATE))?;
    Fact::defined(fact.left(), &[&fact]).expected()
}

pub fn rewrite_expectation(context: &mut Context, atom: &Term) -> Option<Fact> {
    if let (Ok(nested), false) = (Fact::product_expectation(atom), is_left_whole(context, atom)) {
        return meet_conditions(context, Ok(nested), &[]);
    }
    if let Some(changed) = mean_replaced(context, atom).or_else(|| redrawn(context, atom, false)) {
        return Some(changed);
    }
    let (under, integrand) = enter_expectation(context, atom)?;
    let simple = context.within(under.scope, |inner| inner.simplify(&integrand));
    let is_piece = |piece: &Term| {
        piece
            .fraction()
            .and_then(|fraction| weighted_pieces(&fraction, &under.x))
            .is_some_and(|all| matches!(all.as_slice(), [(weight, _)] if *weight == Rational::ONE.into()))
    };
    let is_plain = |simple: &Fact| {
        simple.right().mentions(&under.x) && is_piece(simple.right()) && under.mean(simple.right()).normal() == *atom
    };
    if (!simple.as_ref().is_some_and(is_plain)
        || matches!(under.distribution.head(), Head::Masses(_)) && !is_left_whole(context, atom))
        && let Some(split) = split_expectation(context, atom, QUICK).filter(|split| split.right().normal() != *atom)
    {
        return Some(split);
    }
    let simple = simple?;
    learn_if_infinite(context, &under, simple.right());
    let value = known_mean(context, &under, simple.right())
        .or_else(|| redrawn(context, &under.mean(simple.right()), true))
        .or_else(|| exchanged(context, &under, simple.right()))
        .or_else(|| as_one_sample(context, &under, simple.right()))
        .or_else(|| in_standard_order(context, &under, simple.right()))?;
    average_comparison(context, &under, &simple, &[])?.then(&value)
}

fn as_one_sample(context: &mut Context, under: &Under, piece: &Term) -> Option<Fact> {
    let joined = rejoined(context, under, piece)?;
    context.note(&joined);
    let (_, longer) = enter_expectation(context, joined.right())?;
    let same = context.within(under.scope, |inner| inner.establish(&longer.equals(piece), IMMEDIATE))?;
    joined.then(&average_comparison(context, under, &same, &[])?)?.flipped()
}

/// Multiplying out a square loses its sign, so the sign of its average is recorded first.
pub fn learn_squares(context: &mut Context, term: &Term) {
    fn is_mean_square(term: &Term) -> bool {
        let is_square = |body: &Term| match body.under(Op::Power) {
            Some([base, k]) => *k == 2.into() && matches!(base.as_op(), Some((Op::Add | Op::Subtract, _))),
            _ => is_mean_square(body),
        };
        is_expectation(term) && term.arguments().last().is_some_and(is_square)
    }
    for average in subterms(term, is_mean_square) {
        if context.stated(&average.at_least(0)).is_none()
            && let Some(sign) =
                average_bound(context, &average, &|context, body| context.establish(&body.at_least(0), IMMEDIATE))
        {
            context.learn(&sign, false);
        }
    }
}
