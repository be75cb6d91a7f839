//! The work limit. It counts operations, so that verdicts are the same on every machine.

use super::Prover;
use crate::meter::{self, Limit};

/// What one item may spend at effort 1. A unit is about a microsecond's work.
const ITEM_LIMIT: u64 = 2_000_000;
/// How deep searches may call one another.
const MAX_NESTING: u32 = 400;

pub struct Work {
    spent: u64,
    /// The same, less what was done aside.
    staged: u64,
    effort: u64,
    /// Where the current stage of a search must stop.
    stage_end: u64,
    nesting: u32,
}

impl Work {
    pub fn new(effort: u32) -> Work {
        Work { spent: 0, staged: 0, effort: effort.into(), stage_end: u64::MAX, nesting: 0 }
    }

    /// `None` once the stage has run out.
    pub fn spend(&mut self, amount: usize) -> Option<()> {
        self.spent += amount as u64;
        self.staged += amount as u64;
        if self.spent >= ITEM_LIMIT * self.effort {
            meter::note_reached(Limit::Search);
        }
        self.has_more().then_some(())
    }

    pub fn effort(&self) -> u64 {
        self.effort
    }

    pub fn left(&self) -> u64 {
        if meter::has_run_out() {
            return 0;
        }
        self.stage_end.saturating_sub(self.staged).min((ITEM_LIMIT * self.effort).saturating_sub(self.spent))
    }

    pub fn has_more(&self) -> bool {
        self.left() > 0
    }
}

impl Prover {
    pub fn ran_out(&self) -> bool {
        !self.work.has_more()
    }

    /// Starts the count afresh, for a new question about the same facts.
    pub fn renew(&mut self) {
        self.work.spent = 0;
    }

    /// Runs a search that may spend only so much, so that the next one gets its turn.
    pub(super) fn stage<T>(&mut self, allowance: u64, search: impl FnOnce(&mut Prover) -> T) -> T {
        self.share(allowance * self.work.effort, search)
    }

    /// Like `stage`, for an allowance that is already scaled by the effort.
    pub(super) fn share<T>(&mut self, allowance: u64, search: impl FnOnce(&mut Prover) -> T) -> T {
        let outer = self.work.stage_end;
        self.work.stage_end = outer.min(self.work.staged + allowance);
        let result = search(self);
        self.work.stage_end = outer;
        result
    }

    /// Runs a task whose result is kept. It counts toward the item's limit, but not toward that of any stage.
    pub(super) fn aside<T>(&mut self, task: impl FnOnce(&mut Prover) -> T) -> T {
        let outer = (self.work.staged, self.work.stage_end, self.derivatives, self.is_shallow);
        (self.work.stage_end, self.derivatives, self.is_shallow) = (u64::MAX, 0, false);
        let result = task(self);
        (self.work.staged, self.work.stage_end, self.derivatives, self.is_shallow) = outer;
        result
    }

    pub(super) fn nested<T>(&mut self, search: impl FnOnce(&mut Prover) -> Option<T>) -> Option<T> {
        if self.work.nesting >= MAX_NESTING {
            return None;
        }
        self.work.nesting += 1;
        let result = search(self);
        self.work.nesting -= 1;
        result
    }
}
