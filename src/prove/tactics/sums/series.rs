//! Infinite sums, and sums over a space: linearity, and the closed forms.

use super::termwise::for_each_index;
use crate::kernel::{Fact, Fraction, Op, Polynomial, Term, Variable};
use crate::prove::context::{Context, IMMEDIATE, Limits, QUICK};
use crate::prove::refusal::Refusable;
use crate::prove::shape::{Sides, conjuncts, exponent_of, linear_in, pairs, quotient, refs, weighted_pieces};
use crate::prove::steps::{factorize, meet_conditions};

/// `series = other`, where the search proves their terms equal. It may choose the other's term.
fn series_like(
    context: &mut Context,
    series: &Term,
    search: &dyn Fn(&mut Context, &Term, &Term) -> Option<Fact>,
) -> Option<Fact> {
    let (k, term) = series.open_fresh()?;
    let each = for_each_index(context, series, &k, |inner| search(inner, &term, &Term::from(&k)))?;
    let other = each.0.right().series(&k, series.operands().first());
    meet_conditions(context, Fact::series_compare(series, Op::Equal, &other), &[&each.1])
}

/// An equation with the series on its left, which also shows it defined.
pub fn series_value(context: &mut Context, series: &Term, limits: Limits) -> Option<Fact> {
    if let Ok(listed) = Fact::series_listed(series) {
        return meet_conditions(context, Ok(listed), &[]);
    }
    let ((k, term), first) = (series.open_fresh()?, series.operands().first());
    let (simple, all) =
        for_each_index(context, series, &k, |inner| inner.defined_at(&term, limits).and(inner.simplify(&term)))?;
    let (mut parts, mut known) = (Vec::new(), Vec::new());
    let split = weighted_pieces(&*simple.right().fraction()?, &k)?;
    for (weight, piece) in &split {
        parts.push((weight.to_term(), piece.to_term()));
        known.extend(summable(context, piece, &k, first));
    }
    let is_known = context.occurrence(series).is_some();
    if known.len() < parts.len() && is_known {
        // It is its own evidence: its simplified form is defined, and so is a positive multiple of that.
        let whole = simple.right().series(&k, first);
        let same =
            series_like(context, &whole, &|inner, term, at| inner.establish(&term.equals(series.open(at)), IMMEDIATE));
        let same = same.or_else(|| {
            meet_conditions(context, Fact::series_compare(series, Op::Equal, &whole), &[&all])?.flipped()
        })?;
        context.note(&same);
        let [(weight, piece)] = parts.as_slice() else { return same.flipped() };
        let scaled = meet_conditions(
            context,
            Fact::series_linear(&k, first, &[(Term::from(1) / weight, simple.right().clone())]),
            &[],
        );
        let Some(scaled) = scaled else { return same.flipped() };
        context.note(&scaled);
        let unit = series_like(context, &piece.series(&k, first), &|inner, term, at| {
            inner.establish(&term.equals(scaled.left().open(at)), IMMEDIATE)
        })?;
        known = vec![Fact::defined(unit.left(), &[&unit]).expected()?];
    }
    known.iter().for_each(|fact| context.note(fact));
    let linear = meet_conditions(context, Fact::series_linear(&k, first, &parts), &[])?;
    context.note(&linear);
    let same = series_like(context, series, &|inner, term, at| {
        inner.establish(&term.equals(linear.left().open(at)), IMMEDIATE)
    })?;
    let total = same.then(&linear)?;
    total.rewrite(&refs(&known), &series.equals(total.right().replace(&pairs(&refs(&known))))).expected()
}

/// An equation with the series of a piece on its left: its closed form, or itself if it is known to be finite.
fn summable(context: &mut Context, piece: &Fraction, k: &Variable, first: Option<&Term>) -> Option<Fact> {
    let series = piece.to_term().series(k, first);
    let rule = first.and_then(|first| closed_series(context, piece, k, first));
    let known =
        rule.or_else(|| Fact::defined(&series.normal(), &[&context.occurrence(&series.normal())?]).expected())?;
    context.note(&known);
    let ratio =
        known.left().open(&k.into()).fraction().and_then(|known_term| piece.times(&known_term.recip()?))?.to_term();
    let scaled =
        meet_conditions(context, Fact::series_linear(k, first, &[(ratio, known.left().open(&k.into()))]), &[])?;
    context.note(&scaled);
    let same =
        series_like(context, &series, &|inner, term, at| inner.establish(&term.equals(scaled.left().open(at)), QUICK))?;
    let total = same.then(&scaled)?;
    total.rewrite(&[&known], &series.equals(total.right().replace(&pairs(&[&known])))).expected()
}

fn closed_series(context: &mut Context, piece: &Fraction, k: &Variable, first: &Term) -> Option<Fact> {
    if let Some(exponent) = piece.as_polynomial().and_then(|polynomial| exponent_of(polynomial.as_single()?.0)) {
        let rate = (exponent / k).normal();
        return (!rate.mentions(k)).then(|| meet_conditions(context, Fact::series_geometric(first, &rate), &[]))?;
    }
    let (_, factors) = factorize(context, piece)?;
    let offset = |(factor, _): &(Polynomial, i64)| {
        let (slope, rest) = linear_in(factor, &k.into())?;
        Some(quotient(&rest, &slope)?.to_term())
    };
    let [a, b] = <[Term; 2]>::try_from(factors.iter().map(offset).collect::<Option<Vec<_>>>()?).ok()?;
    let lower = [(&a, &b), (&b, &a)].into_iter().find(|(low, high)| (*high - *low).normal() == 1.into())?.0;
    meet_conditions(context, Fact::series_telescoping(first, lower), &[])
}

/// A partial sum is at most each known series with its terms.
pub fn partial_sum_bound(context: &mut Context, sum: &Term) -> Option<Fact> {
    let ([first, last], (k, term)) = (sum.operands(), sum.open_fresh()?) else { return None };
    let series = term.series(&k, Some(first));
    context.occurrence(&series)?;
    meet_conditions(context, Fact::series_partial(&series, last), &[])
}

/// A series is nonnegative, and at least each of its terms.
pub fn series_range(context: &mut Context, series: &Term) -> Option<Vec<Fact>> {
    Some(meet_conditions(context, Fact::series_terms(series), &[]).map(|all| conjuncts(&all)).unwrap_or_default())
}
