//! A `?` that comes to no better than the range of its term: either the cited bound is loose, or it was never evaluated.

use super::block::Run;
use crate::diagnostic::{Diagnostic, Place};
use crate::elaborate::Goal;
use crate::kernel::{Binder, Encloser, Fact, Op, Term};
use crate::meter;
use crate::number::Rational;
use crate::prove::{conjuncts, leaves};

/// What a term is known to be at most, or at least, with nothing cited.
pub struct Range {
    /// In the cells of a row.
    end: Term,
    is_lower: bool,
}

/// Why the cited results gave no number.
pub enum Unevaluated {
    Lacking(Vec<Term>),
    Unrelated,
}

impl Range {
    pub fn is_as_good_as(&self, bound: &Rational, cells: &[(Term, Term)]) -> bool {
        let end = self.end.replace(cells);
        let enclosure = || Encloser::new(128).enclose(&end);
        match self.is_lower {
            true => end.as_number().cloned().or_else(|| enclosure()?.lower()).is_some_and(|end| *bound <= end),
            false => end.as_number().cloned().or_else(|| enclosure()?.upper()).is_some_and(|end| *bound >= end),
        }
    }
}

fn priced(cited: &[Fact]) -> impl Iterator<Item = &Fact> {
    cited.iter().filter(|fact| fact.events().iter().any(|event| *event.cost() != 0.into()))
}

impl Run<'_> {
    /// `None` if the term has no range, if the hypotheses give it a value, or if no chance was spent to improve on it.
    pub fn range(&self, goal: &Goal, term: &Term, is_lower: bool, cited: &[Fact]) -> Option<Range> {
        if priced(cited).next().is_none() && goal.probability.is_none() || !term.without_origins().has_variables() {
            return None;
        }
        meter::with_allowance(self.allowance(), || self.uncited_bound(term, is_lower))
    }

    fn uncited_bound(&self, term: &Term, is_lower: bool) -> Option<Range> {
        let defined = term.defined();
        let mut prover =
            self.prover_with(self.hypotheses.assumed.iter().chain(&self.hypotheses.observed).chain([&defined]));
        if prover.simplest(term).is_some_and(|value| prover.is_in_cells(&value)) {
            return None;
        }
        let probes = if self.block.table.is_some() { &self.checker.rows.probes[..] } else { &[Vec::new()] };
        let end = prover.row_bound(term, is_lower, probes).map(|bound| bound.end).or_else(|| {
            prover.renew();
            Some(prover.compute(term, is_lower, false, None, &[])?.value.into())
        })?;
        Some(Range { end, is_lower })
    }

    /// `None` if each quantity in the cited bounds was observed, assumed, computed or bounded by another of them.
    pub fn unevaluated(&self, term: &Term, is_lower: bool, cited: &[Fact]) -> Option<Unevaluated> {
        let comparisons: Vec<Fact> = priced(cited).flat_map(conjuncts).collect();
        comparisons.first()?;
        let mut quantities: Vec<Term> = comparisons.iter().flat_map(|fact| leaves(fact.statement())).collect();
        quantities.sort();
        quantities.dedup();
        // The range of a loss tells nothing of what was measured, so what holds of every point is left out.
        let is_particular = |it: &&Term| !matches!(it.as_binder(), Some((Binder::Forall | Binder::Almost, _)));
        let mut told =
            self.prover_with(self.hypotheses.assumed.iter().filter(is_particular).chain(&self.hypotheses.observed));
        let mut whole = self.prover();
        let mut parts = |term: &Term| leaves(&whole.simplest(term).unwrap_or_else(|| term.clone()));
        let wanted = [leaves(term), parts(term)].concat();
        let (bounded, inputs): (Vec<_>, Vec<_>) = quantities
            .into_iter()
            .partition(|it| wanted.contains(it) || parts(it).iter().any(|part| wanted.contains(part)));
        if bounded.is_empty() {
            return Some(Unevaluated::Unrelated);
        }
        let is_result =
            |quantity: &Term| comparisons.iter().any(|fact| fact.statement().arguments().contains(quantity));
        let mut is_known = |quantity: &Term| {
            let is_lower = is_lower && quantity.under(Op::RelativeEntropy).is_none();
            told.renew();
            !quantity.has_variables()
                || whole.simplest(quantity).is_some_and(|value| whole.is_in_cells(&value))
                || told.compute(quantity, is_lower, false, None, &[]).is_some()
        };
        let lacking: Vec<_> = inputs.into_iter().filter(|it| !is_result(it) && !is_known(it)).collect();
        (!lacking.is_empty()).then_some(Unevaluated::Lacking(lacking))
    }

    pub fn not_evaluated(&self, term: &Term, reason: &Unevaluated, place: &Place) -> Diagnostic {
        let term = self.printer.brief(term);
        let (message, help) = match reason {
            Unevaluated::Lacking(quantities) => {
                (self.lacks(quantities), "observe or assume a bound on each quantity that it lacks")
            }
            Unevaluated::Unrelated => {
                (format!("the cited results say nothing of {term}"), "check the arguments of what is cited")
            }
        };
        Diagnostic::new(None, message).at(place, "").note(format!("without it, {term} has only its range")).help(help)
    }

    pub fn lacks(&self, quantities: &[Term]) -> String {
        let names: Vec<_> = quantities.iter().map(|quantity| self.printer.brief(quantity)).collect();
        format!("the cited bound could not be evaluated: it lacks {}", names.join(" and "))
    }
}
