//! Sharing out an item's budget, so that each tactic gets its turn. The budget itself is the `meter`.

use crate::meter::{self, Limit, Task};

/// The steps that one question about an item may take at effort 1. A step is about a microsecond's work.
const QUESTION_ALLOWANCE: u64 = 2_000_000;
/// The part of that which goes to tactics that are seldom needed, and costly to try in every case of a split.
const RATION: u64 = 300_000;

pub struct Shares {
    /// The steps taken for the current question.
    pub(super) spent: u64,
    /// What the rationed tactics may still take of them.
    pub(super) ration: u64,
    /// The steps taken in all, not counting those outside the stages.
    staged: u64,
    effort: u64,
    /// The count of staged steps at which the current stage must stop.
    pub(super) stage_end: u64,
}

impl Shares {
    pub fn new(effort: u32) -> Shares {
        Shares { spent: 0, ration: RATION * u64::from(effort), staged: 0, effort: effort.into(), stage_end: u64::MAX }
    }

    /// Charges the budget for so many steps. `None` once the stage has run out.
    pub fn spend(&mut self, steps: usize) -> Option<()> {
        meter::charge(Task::Steps(steps));
        self.spent += steps as u64;
        self.staged += steps as u64;
        if self.spent >= QUESTION_ALLOWANCE * self.effort {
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
        self.stage_end.saturating_sub(self.staged).min((QUESTION_ALLOWANCE * self.effort).saturating_sub(self.spent))
    }

    pub fn has_more(&self) -> bool {
        self.left() > 0
    }

    /// Starts a new question about the same facts, with an allowance of its own.
    pub fn renew(&mut self) {
        (self.spent, self.ration) = (0, RATION * self.effort);
    }

    /// Starts a stage within the current one, and gives the end to go back to.
    pub(super) fn begin_stage(&mut self, steps: u64) -> u64 {
        let end = self.stage_end.min(self.staged + steps);
        std::mem::replace(&mut self.stage_end, end)
    }

    /// Leaves all stages, and gives what `resume_stages` needs.
    pub(super) fn suspend_stages(&mut self) -> (u64, u64) {
        (self.staged, std::mem::replace(&mut self.stage_end, u64::MAX))
    }

    pub(super) fn resume_stages(&mut self, suspended: (u64, u64)) {
        (self.staged, self.stage_end) = suspended;
    }
}
