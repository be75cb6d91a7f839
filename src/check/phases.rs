//! The passage from planning a goal's events to evaluating it.

use super::block::Run;
use super::cite::Obstacle;
use super::limit::{metered, out_of_work};
use super::plan::{HiddenGoal, Planned};
use super::setback::Attempt;
use crate::diagnostic::Place;
use crate::elaborate::{Cited, Goal, Target};
use crate::kernel::Fact;
use crate::meter::{self, Limit};
use crate::prove::Context;

impl Run<'_> {
    /// Checks what the goal cites, and tells the outline of it.
    pub fn admit_cited(&mut self, goal: &Goal) -> Attempt<()> {
        for citation in goal.by.iter().flat_map(|citation| citation.with_premises()) {
            let is_certified = match &citation.cited {
                Cited::Theorem { theorem: block, .. } | Cited::Fact { target: Target::Loose(block), .. } => {
                    let checked = self.checker.block(block);
                    let admit = |result| self.outline.admit(block, result, &checked.plan, &checked.hypotheses);
                    checked.result.as_ref().map(admit).is_some()
                }
                Cited::Fact { target, .. } => self.result_of(target).is_some(),
                _ => true,
            };
            if !is_certified {
                return Err(Obstacle::Blocked.at(&citation.place).into());
            }
        }
        Ok(())
    }

    /// The first phase. It has an allowance of its own, so that the work that the values take cannot change it.
    pub fn plan_events(&mut self, goal: &HiddenGoal, place: &Place) -> Attempt<Planned> {
        let planned = metered(self.scope().allowance(), place, || {
            let planned = self.outline.plan(goal, !self.block.has_no_values())?;
            if meter::has_run_out() { Err(out_of_work(Limit::Arithmetic, None, place)) } else { Ok(planned) }
        })?;
        self.plan = planned.plan.clone();
        Ok(planned)
    }

    /// A prover for the second phase: it sees the values, and keeps to the planned events.
    pub fn planned_prover(&self) -> Context {
        let mut prover = self.scope().prover();
        self.picks.iter().filter_map(|pick| Fact::assume(&pick.equation()).ok()).for_each(|fact| prover.add(&fact));
        if !self.block.has_no_values() {
            prover.plan = Some(self.plan.clone());
        }
        prover
    }
}
