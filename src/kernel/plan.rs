//! The events that a goal may rest on. They are settled with the values hidden, and all of them are paid for.

use super::fact::Support;
use super::{Event, Fact, Refusal, Term};

/// No event of a plan holds the value of a datum, so one plan serves whatever the files turn out to say.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Plan {
    /// Sorted.
    events: Vec<Event>,
}

impl Plan {
    /// The events that a fact rests on.
    pub fn of(fact: &Fact) -> Result<Plan, Refusal> {
        Refusal::Unplanned.unless(fact.events().iter().all(|event| event.hidden() == *event))?;
        Ok(Plan { events: fact.events().to_vec() })
    }

    pub fn events(&self) -> &[Event] {
        &self.events
    }

    pub fn add(&mut self, other: &Plan) {
        for event in &other.events {
            if let Err(position) = self.events.binary_search(event) {
                self.events.insert(position, event.clone());
            }
        }
    }

    pub fn retain(&mut self, is_kept: impl FnMut(&Event) -> bool) {
        self.events.retain(is_kept);
    }

    /// Whether the event is a planned one, with values put in for its data. Those depend on no more than their
    /// names do, so its price stands.
    pub fn covers(&self, event: &Event) -> bool {
        self.events.binary_search(&event.hidden()).is_ok()
    }

    /// Truth, resting on these events. A rule that changes events can be applied to it.
    pub fn as_fact(&self) -> Result<Fact, Refusal> {
        Fact::new(Term::truth(), Support { events: self.events.clone(), ..Support::default() })
    }

    /// The statement that these events cost at most `1 - p`.
    pub fn budget(&self, p: &Term) -> Term {
        Event::total_cost(&self.events).at_most(Term::from(1) - p)
    }
}
