//! The first phase: every event of a goal, made with the values hidden.
//!
//! Planning sees an [`Outline`] and a [`HiddenGoal`], and nothing else. So a plan depends on the text and the fixed data
//! alone, and it is the same whatever was drawn. What it takes for granted stays as hypotheses, for `evaluate` to prove.

mod derive;
mod knowledge;
mod outline;
mod planner;

use std::collections::BTreeMap;

pub use outline::{HiddenGoal, Outline};
pub use planner::{Derivation, starting_point};

use super::cite::{Cite, Obstacle, Position, refused, theorem_instance, union_range};
use crate::elaborate::{Block, Citation, Cited, Target};
use crate::kernel::{Fact, Plan, Refusal};
use outline::Stated;
use planner::Planner;

#[derive(Default)]
pub struct Planned {
    pub plan: Plan,
    /// For each `markov` and `nested`, by where it is written.
    derivations: BTreeMap<usize, Derivation>,
}

impl Planned {
    pub fn derivation(&self, citation: &Citation) -> Option<&Derivation> {
        self.derivations.get(&citation.place.span.start)
    }
}

impl Outline {
    /// The events that the goal's citations make. `wants_null_events` adds those that cost nothing.
    pub fn plan(&self, HiddenGoal(goal): &HiddenGoal, wants_null_events: bool) -> Cite<Planned> {
        let (guards, body) = knowledge::opened(goal);
        let position = Position::new(&self.names, goal, &body);
        let mut planner = Planner { outline: self, position, guards, derivations: BTreeMap::new() };
        let mut plan = Plan::default();
        for citation in &goal.by {
            plan.add(&planner.events(citation)?);
        }
        if wants_null_events {
            plan.add(&planner.null_events());
        }
        Ok(Planned { plan, derivations: planner.derivations })
    }
}

impl<'a> Planner<'a> {
    /// All the events in a citation, even those that a rule around them will drop.
    fn events(&mut self, citation: &Citation) -> Cite<Plan> {
        let refused = refused(&citation.place);
        match &citation.cited {
            Cited::Fact { target, .. } => match self.stated(target) {
                Some(stated) => changed(&stated.plan, |events| self.position.at_indices(events)).map_err(refused),
                None => Ok(Plan::default()),
            },
            Cited::Theorem { theorem, substitution } => {
                let stated = self.result(theorem).ok_or_else(|| Obstacle::Blocked.at(&citation.place))?;
                changed(&stated.plan, |events| theorem_instance(theorem, &events, substitution)).map_err(refused)
            }
            Cited::Union { chosen, index, indices, item } => {
                let at_index = self.under_union(citation, |planner| planner.events(item))?;
                changed(&at_index, |events| events.union(index, indices, &chosen.into())).map_err(refused)
            }
            _ if citation.makes_event() => {
                let Derivation { facts, steps, is_theorem_applied, .. } = self.made_events(citation)?;
                let taken = starting_point(citation).filter(|_| !is_theorem_applied);
                let mut plan = taken.map(|premise| self.events(premise)).transpose()?.unwrap_or_default();
                for fact in facts.iter().chain(&steps) {
                    plan.add(&Plan::of(fact).map_err(&refused)?);
                }
                Ok(plan)
            }
            _ => citation.premise().map_or_else(|| Ok(Plan::default()), |premise| self.events(premise)),
        }
    }

    fn under_union<T>(&mut self, union: &Citation, task: impl FnOnce(&mut Self) -> T) -> T {
        let Cited::Union { chosen, index, indices, .. } = &union.cited else { return task(self) };
        let outer = self.guards.len();
        self.position.indices.push((chosen.clone(), index.clone()));
        self.guards.extend(union_range(indices, &index.into()));
        let result = task(self);
        self.guards.truncate(outer);
        self.position.indices.pop();
        result
    }

    /// `None` for an observation.
    fn stated(&self, target: &Target) -> Option<&'a Stated> {
        match target {
            Target::Local(position) => self.outline.items.get(*position)?.as_ref(),
            Target::Loose(block) => self.result(block),
        }
    }

    fn result(&self, block: &Block) -> Option<&'a Stated> {
        self.outline.results.get(&std::ptr::from_ref(block))
    }
}

/// The events that a rule turns those of a plan into.
fn changed(plan: &Plan, rule: impl FnOnce(Fact) -> Result<Fact, Refusal>) -> Result<Plan, Refusal> {
    if plan.events().is_empty() { Ok(Plan::default()) } else { Plan::of(&rule(plan.as_fact()?)?) }
}
