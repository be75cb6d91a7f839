//! The work limit. It counts operations, so that verdicts are the same on every machine.

use super::Prover;

/// What one item may spend at effort 1. A unit is about a microsecond's work.
const ITEM_LIMIT: u64 = 2_000_000;
/// How deep searches may call one another.
const MAX_NESTING: u32 = 400;

pub struct Work {
    spent: u64,
    effort: u64,
    /// Where the current stage of a search must stop.
    stage_end: u64,
    nesting: u32,
}

impl Work {
    pub fn new(effort: u32) -> Work {
        Work { spent: 0, effort: effort.into(), stage_end: ITEM_LIMIT * u64::from(effort), nesting: 0 }
    }

    /// `None` once the stage has run out.
    pub fn spend(&mut self, amount: usize) -> Option<()> {
        self.spent += amount as u64;
        self.has_more().then_some(())
    }

    pub fn left(&self) -> u64 {
        self.stage_end.saturating_sub(self.spent)
    }

    pub fn has_more(&self) -> bool {
        self.spent < self.stage_end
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
        let end = self.work.stage_end.min(self.work.spent + allowance * self.work.effort);
        self.until(end, search)
    }

    /// Like `stage`, for an allowance that is already scaled by the effort.
    pub(super) fn share<T>(&mut self, allowance: u64, search: impl FnOnce(&mut Prover) -> T) -> T {
        self.until(self.work.stage_end.min(self.work.spent + allowance), search)
    }

    /// Runs a task whose result is kept, and so must not be cut short by the end of a stage.
    pub(super) fn aside<T>(&mut self, task: impl FnOnce(&mut Prover) -> T) -> T {
        let derivatives = std::mem::take(&mut self.derivatives);
        let result = self.until(ITEM_LIMIT * self.work.effort, task);
        self.derivatives = derivatives;
        result
    }

    fn until<T>(&mut self, end: u64, task: impl FnOnce(&mut Prover) -> T) -> T {
        let outer = std::mem::replace(&mut self.work.stage_end, end);
        let result = task(self);
        self.work.stage_end = outer;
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
