//! The work limits of an item. Running out is no mistake in the proof, so it is `undecided`, whatever then failed.

use super::reason::Reason;
use super::setback::{Attempt, Setback};
use super::verdict::Verdict;
use crate::diagnostic::{Code, Place};
use crate::meter::{self, Limit};

/// Runs a task on an allowance of its own.
pub fn metered<T>(allowance: u64, place: &Place, task: impl FnOnce() -> Attempt<T>) -> Attempt<T> {
    meter::with_allowance(allowance, || {
        task().map_err(|setback| match meter::reached() {
            // A `show` of too long a sum is past a size limit, and says so itself.
            Some(Limit::Summands) if setback.cause.reason.code() == Some(Code::Limit) => setback,
            Some(limit) if !setback.is_definite => out_of_work(limit, Some(setback.cause.reason), place),
            _ => setback,
        })
    })
}

/// Why the search gave up is kept only if that blames nothing.
pub fn out_of_work(limit: Limit, failure: Option<Reason>, place: &Place) -> Box<Setback> {
    let unfinished = failure.filter(|reason| reason.code().is_none()).map(Box::new);
    Setback::definite(Verdict::Undecided, Reason::OutOfWork { limit, unfinished }.at(place))
}
