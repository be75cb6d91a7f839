//! The work limits of an item. Running out is no mistake in the proof, so it is `undecided`, whatever then failed.

use super::Verdict;
use super::block::{Attempt, Run, Setback};
use crate::diagnostic::{Code, Diagnostic, Place};
use crate::kernel::MAX_SUMMANDS;
use crate::meter::{self, Limit};

impl Run<'_> {
    pub fn allowance(&self) -> u64 {
        meter::ITEM_ALLOWANCE * u64::from(self.checker.options.effort)
    }

    /// Runs a task on an allowance of its own.
    pub fn metered<T>(&mut self, place: &Place, task: impl FnOnce(&mut Self) -> Attempt<T>) -> Attempt<T> {
        meter::with_allowance(self.allowance(), || {
            task(self).map_err(|setback| match meter::reached() {
                // A `show` of too long a sum is past a size limit, and says so itself.
                Some(Limit::Summands) if setback.diagnostic.code == Some(Code::Limit) => setback,
                Some(limit) if !setback.is_definite => out_of_work(limit, Some(setback.diagnostic), place),
                _ => setback,
            })
        })
    }
}

/// What the search said when it gave up is kept only if it blamed nothing.
pub fn out_of_work(limit: Limit, failure: Option<Diagnostic>, place: &Place) -> Box<Setback> {
    let (message, help) = match limit {
        Limit::Arithmetic => {
            ("the arithmetic reached its work limit".to_owned(), "raise --effort, or shorten the terms")
        }
        Limit::Search => ("the search reached its work limit".to_owned(), "add a step in between, or raise --effort"),
        Limit::Summands => (
            format!("a sum reached the limit of {MAX_SUMMANDS} terms that are added one by one"),
            "index each array by `i` plus or minus a constant, or split the sum",
        ),
    };
    let notes = failure.filter(|failure| failure.code.is_none()).map(|failure| failure.notes).unwrap_or_default();
    let diagnostic = Diagnostic { notes, ..Diagnostic::new(None, message).at(place, "").help(help) };
    Setback::definite(Verdict::Undecided, diagnostic)
}
