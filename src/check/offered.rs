//! Paying for every event that was cited, used or not.
//!
//! The search sees the observations before it picks among the cited bounds. If only its pick were paid for, one file
//! would rest on one event for some data and on another for other data, and be wrong as often as both together.

use super::block::Run;
use crate::elaborate::{BlockKind, Content, Goal, Origin};
use crate::kernel::{Event, Fact, Refusal, Term};
use crate::syntax::GoalKind;

impl Run<'_> {
    /// Notes the facts of one citation that have events. `markov` gives one for each sample of the same law, and of these
    /// only those count whose sample the block says something about.
    pub fn offer(&mut self, facts: &[Fact], goal: &Term) {
        let stated = self.block.items.iter().filter_map(|item| match &item.content {
            Content::Hypothesis(Origin::Assumed | Origin::Observed, statement) => Some(statement),
            _ => None,
        });
        let is_spoken_of = |event: &Event| stated.clone().chain([goal]).any(|own| own.mentions(event.sample()));
        let counts = |fact: &&Fact| {
            let lacks = |other: &Fact, event: &Event| other.events().iter().all(|own| own.sample() != event.sample());
            let is_spare = |event: &Event| facts.iter().any(|other| lacks(other, event)) && !is_spoken_of(event);
            !fact.events().iter().all(is_spare)
        };
        let counted: Vec<_> = facts.iter().filter(counts).cloned().collect();
        self.offered.extend(counted);
    }

    /// The same fact, resting on the offered events too, if the block has data that could have steered the search.
    pub fn charged(&self, goal: &Goal, fact: &Fact) -> Result<Fact, Refusal> {
        // A sure result passes only if it rests on no event, whatever the data.
        let may_use_events = goal.kind == GoalKind::Step || goal.probability.is_some();
        if self.offered.is_empty() || !may_use_events || !self.has_data() {
            return Ok(fact.clone());
        }
        let bare =
            |own: &Fact| own.hypotheses().iter().try_fold(own.clone(), |own, condition| own.discharge(condition));
        let with = |fact: Fact, own: &Fact| Fact::conjunction(&[&fact, &bare(own)?])?.conjunct(0);
        self.offered.iter().try_fold(fact.clone(), with)
    }

    fn has_data(&self) -> bool {
        let is_read = |term: &Term| term.has_entries() || term.without_origins() != *term;
        let reads = |content: &Content| match content {
            Content::Hypothesis(_, statement) => is_read(statement),
            Content::Goal(goal) => is_read(&goal.statement),
            _ => false,
        };
        self.block.kind == BlockKind::Certificate
            || self.block.table.is_some()
            || self.block.items.iter().any(|item| reads(&item.content))
    }
}
