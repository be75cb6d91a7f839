//! That the draws which are observed from an array take each of its axes whole, and no row twice.
//!
//! Rows that are left out may have been left out for their values, and a matrix that is only partly covered is most
//! likely the wrong way round.

use std::collections::BTreeMap;

use super::reason::{Misfit, Uncovered};
use super::scope::Scope;
use crate::data::Arrangement;
use crate::elaborate::Numbers;
use crate::kernel::{Head, Op, Stored, Term, Variable};
use crate::number::Rational;
use crate::prove::{self, Column, Context};

/// An index of a column, and its first and last value.
pub type Index = (Variable, (i64, i64));

/// The positions that one equation takes of an axis, and each sample with the first draw that they go to.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct Stretch {
    positions: Option<(i64, i64)>,
    draws: Vec<(Term, i64)>,
}

pub fn check_coverage(scope: Scope, prover: &mut Context, columns: &[(Column, Vec<Index>)]) -> Result<(), Box<Misfit>> {
    let mut axes: BTreeMap<(Stored, usize, usize), BTreeMap<Stretch, Term>> = BTreeMap::new();
    for (column, indices) in columns {
        let (equation, mut draws) = (column.subject.equals(&column.value), Vec::new());
        let misfit = |why| Box::new(Misfit { equation: equation.clone(), why });
        for draw in prove::draws_of(&column.subject) {
            let [sample, index] = draw.arguments() else { continue };
            let Some((first, last)) = span(prover, index, indices).flatten() else { continue };
            let size = prove::simplest_form(prover, &sample.apply(Op::Size)).and_then(|it| it.as_number()?.to_i64());
            if let Some(size) = size.filter(|size| first < 1 || *size > 0 && last > *size) {
                return Err(misfit(Uncovered::Draws { first, last, size }));
            }
            draws.push((sample.clone(), index.clone(), first));
        }
        let mut entries = Vec::new();
        column.value.without_origins().visit(&mut |part| {
            entries.extend(matches!(part.head(), Head::Entry(_)).then(|| part.clone()));
            !draws.is_empty()
        });
        for entry in entries.iter().filter(|_| !draws.is_empty()) {
            let Head::Entry(array) = entry.head() else { continue };
            for (axis, index) in entry.arguments().iter().enumerate().filter(|(_, index)| index.stands_alone()) {
                let Some(positions) = span(prover, index, indices) else { continue };
                let shares_index = |draw: &Term| indices.iter().any(|(it, _)| draw.mentions(it) && index.mentions(it));
                let draws: Vec<_> =
                    draws.iter().filter(|it| shares_index(&it.1)).map(|it| (it.0.clone(), it.2)).collect();
                if !draws.is_empty() && is_sorted(scope, array) {
                    return Err(misfit(Uncovered::Sorted));
                }
                let stretches = axes.entry((array.clone(), entry.arguments().len(), axis)).or_default();
                stretches.insert(Stretch { positions, draws }, equation.clone());
            }
        }
    }
    axes.into_iter().try_for_each(|((array, count, axis), stretches)| {
        let length = array.lengths(count).and_then(|lengths| lengths.get(axis).copied()).unwrap_or_default();
        let mut reached = 0;
        for (position, (Stretch { positions, .. }, equation)) in stretches.iter().enumerate() {
            let why = match *positions {
                Some((first, _)) if first <= reached && position > 0 => Uncovered::Twice { array, first },
                Some((first, last)) if first == reached + 1 && (position + 1 < stretches.len() || last == length) => {
                    reached = last;
                    continue;
                }
                positions => Uncovered::Axis { array, axis: (count > 1).then_some(axis + 1), length, positions },
            };
            return Err(Box::new(Misfit { equation: equation.clone(), why }));
        }
        Ok(())
    })
}

fn is_sorted(scope: Scope, array: &Stored) -> bool {
    let mut sorted = scope.block.data.read.values().filter(|datum| datum.arrangement == Arrangement::Sorted);
    sorted.any(|datum| matches!(&datum.numbers, Numbers::Array(its) if its == array))
}

/// The first and last value of a term in the indices, or inside that `None` unless it takes each between them once.
/// `None` if it does not vary, or is looked up in another array.
fn span(prover: &mut Context, term: &Term, indices: &[Index]) -> Option<Option<(i64, i64)>> {
    let varying: Vec<_> = indices.iter().filter(|(index, _)| term.mentions(index)).collect();
    if varying.is_empty() || term.has_entries() {
        return None;
    }
    let mut at = |raised: Option<&Variable>| {
        let value =
            |(index, (first, _)): &&Index| (index.into(), (Term::from(*first) + i64::from(raised == Some(index))));
        prove::simplest_form(prover, &term.replace(&varying.iter().map(value).collect::<Vec<_>>()))?
            .as_number()?
            .to_i64()
    };
    let mut whole = || {
        let first = at(None)?;
        let stride =
            |(index, (low, high)): &&Index| Some((at(Some(index))?.checked_sub(first)?, high.checked_sub(*low)? + 1));
        let mut strides = varying.iter().map(stride).collect::<Option<Vec<_>>>()?;
        strides.sort_by_key(|(stride, count)| (stride.abs(), *count));
        let count = strides
            .iter()
            .try_fold(1_i64, |below, (stride, count)| (stride.abs() == below).then(|| below.checked_mul(*count))?)?;
        let least = first + strides.iter().map(|(stride, count)| stride.min(&0) * (count - 1)).sum::<i64>();
        Some((least, least.checked_add(count - 1)?))
    };
    let is_linear = term.fraction().is_some_and(|value| {
        let is_plain = |(atom, power): &(Term, Rational)| atom.as_variable().is_some() && power.is_one();
        value.as_polynomial().is_some_and(|it| it.terms().all(|(monomial, _)| monomial.factors().iter().all(is_plain)))
    });
    Some(whole().filter(|_| is_linear))
}
