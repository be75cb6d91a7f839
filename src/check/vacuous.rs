//! A `?` that comes to no better than the range of its term: either the cited bound is loose, or it was never evaluated.

use super::figures::has_only;
use super::reason::Unevaluated;
use super::rounding::{end_of, outward};
use super::scope::Scope;
use crate::elaborate::Goal;
use crate::kernel::{Binder, Encloser, Fact, Op, Term};
use crate::meter;
use crate::number::Rational;
use crate::prove::{self, conjuncts, leaves};

/// What a term is known to be at most, or at least, with nothing cited.
pub struct Range {
    /// In the cells of a row.
    pub end: Term,
    is_lower: bool,
}

impl Range {
    /// `None` if the term has no range, if the hypotheses give it a value, or if no chance was spent to improve on it.
    pub fn of(scope: Scope, goal: &Goal, term: &Term, is_lower: bool, cited: &[Fact]) -> Option<Range> {
        if priced(cited).next().is_none() && goal.probability.is_none() || !term.without_origins().has_variables() {
            return None;
        }
        meter::with_allowance(scope.allowance(), || uncited_bound(scope, term, is_lower))
    }

    pub fn is_as_good_as(&self, bound: &Rational, cells: &[(Term, Term)]) -> bool {
        let end = self.end.replace(cells);
        let end =
            end.as_number().cloned().or_else(|| end_of(&Encloser::new(128).enclose(&end)?, outward(self.is_lower)));
        end.is_some_and(|end| if self.is_lower { *bound <= end } else { *bound >= end })
    }
}

fn priced(cited: &[Fact]) -> impl Iterator<Item = &Fact> {
    cited.iter().filter(|fact| fact.events().iter().any(|event| *event.cost() != 0.into()))
}

fn uncited_bound(scope: Scope, term: &Term, is_lower: bool) -> Option<Range> {
    let defined = term.defined();
    let mut prover = scope.prover_with(scope.all_hypotheses().chain([&defined]));
    if prove::simplest_form(&mut prover, term).is_some_and(|value| prover.is_in_cells(&value)) {
        return None;
    }
    let probes = if scope.block.table.is_some() { &scope.rows.probes[..] } else { &[Vec::new()] };
    let end = prove::row_bound(&mut prover, term, is_lower, probes).map(|bound| bound.end).or_else(|| {
        prover.work.renew();
        Some(prove::compute(&mut prover, term, is_lower, false, None, &[])?.value.into())
    })?;
    Some(Range { end, is_lower })
}

/// `None` if each quantity in the cited bounds was observed, assumed, computed or bounded by another of them.
pub fn unevaluated(scope: Scope, term: &Term, is_lower: bool, cited: &[Fact]) -> Option<Unevaluated> {
    let comparisons: Vec<Fact> = priced(cited).flat_map(conjuncts).collect();
    comparisons.first()?;
    let mut quantities: Vec<Term> = comparisons.iter().flat_map(|fact| leaves(fact.statement())).collect();
    quantities.sort();
    quantities.dedup();
    // The range of a loss tells nothing of what was measured, so what holds of every point is left out.
    let is_particular = |it: &&Term| !matches!(it.as_binder(), Some((Binder::Forall | Binder::Almost, _)));
    let mut told =
        scope.prover_with(scope.hypotheses.assumed.iter().filter(is_particular).chain(&scope.hypotheses.observed));
    let mut whole = scope.prover();
    let mut parts = |term: &Term| leaves(&prove::simplest_form(&mut whole, term).unwrap_or_else(|| term.clone()));
    let wanted = [leaves(term), parts(term)].concat();
    let (bounded, inputs): (Vec<_>, Vec<_>) = quantities
        .into_iter()
        .partition(|it| wanted.contains(it) || parts(it).iter().any(|part| wanted.contains(part)));
    if bounded.is_empty() {
        return Some(Unevaluated::Unrelated);
    }
    let is_result = |quantity: &Term| comparisons.iter().any(|fact| fact.statement().arguments().contains(quantity));
    let mut is_known = |quantity: &Term| {
        let is_lower = is_lower && quantity.under(Op::RelativeEntropy).is_none();
        told.work.renew();
        !quantity.has_variables()
            || is_enclosed(scope, quantity)
            || prove::simplest_form(&mut whole, quantity).is_some_and(|value| whole.is_in_cells(&value))
            || prove::compute(&mut told, quantity, is_lower, false, None, &[]).is_some()
    };
    let lacking: Vec<_> = inputs.into_iter().filter(|it| !is_result(it) && !is_known(it)).collect();
    (!lacking.is_empty()).then_some(Unevaluated::Lacking(lacking))
}

/// Whether one expression in the quantity alone is observed from both sides, as `~=` does.
fn is_enclosed(scope: Scope, quantity: &Term) -> bool {
    let is_number = |term: &Term| has_only(term, &scope.rows.cells);
    let is_about = |side: &Term| leaves(side).iter().filter(|leaf| !is_number(leaf)).eq([quantity]);
    let comparisons = || scope.hypotheses.observed.iter().filter_map(|it| it.under(Op::AtMost));
    comparisons()
        .filter(|lower| is_number(&lower[0]) && is_about(&lower[1]))
        .any(|lower| comparisons().any(|upper| upper[0] == lower[1] && is_number(&upper[1])))
}
