//! Events: hypotheses with a price.

use std::cmp::Ordering;
use std::rc::Rc;

use super::{Op, Refusal, Sort, Term, Variable};

/// A statement about one sample. Its other variables cannot depend on that sample, and whatever their values,
/// it fails with chance at most `max(cost, 0)`. Its conditions are written inside it.
///
/// Once terms are put for those variables, the event is read as holding wherever one of the terms is undefined.
/// They are free of the sample, so the price stands.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Event {
    sample: Variable,
    statement: Term,
    cost: Term,
    origin: Credit,
}

/// Where an event came from. This is for the ledger.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct EventOrigin {
    /// The rule or the axiom that made it.
    pub rule: String,
    /// The block in which the rule was cited, or the theorem through which it was.
    pub block: Option<String>,
    /// The indices of the unions that it went through, innermost first.
    pub indices: Vec<String>,
}

impl EventOrigin {
    pub(super) fn of(rule: &str) -> EventOrigin {
        EventOrigin { rule: rule.to_owned(), block: None, indices: Vec::new() }
    }
}

/// An origin is no part of an event's identity, so all credits are equal.
#[derive(Clone, Debug)]
struct Credit(Rc<EventOrigin>);

impl Ord for Credit {
    fn cmp(&self, _: &Credit) -> Ordering {
        Ordering::Equal
    }
}

impl PartialOrd for Credit {
    fn partial_cmp(&self, other: &Credit) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl PartialEq for Credit {
    fn eq(&self, _: &Credit) -> bool {
        true
    }
}

impl Eq for Credit {}

impl Event {
    pub(super) fn new(sample: &Variable, statement: Term, cost: Term, origin: EventOrigin) -> Result<Event, Refusal> {
        Refusal::Shape.unless(sample.is_drawn() && *statement.sort() == Sort::Truth && *cost.sort() == Sort::Number)?;
        check_free(sample, &cost)?;
        let others = statement.variables().into_iter().filter(|variable| variable != sample);
        check_variables(sample, others)?;
        Ok(Event { sample: sample.clone(), statement, cost, origin: Credit(origin.into()) })
    }

    pub fn sample(&self) -> &Variable {
        &self.sample
    }

    pub fn statement(&self) -> &Term {
        &self.statement
    }

    pub fn cost(&self) -> &Term {
        &self.cost
    }

    pub fn origin(&self) -> &EventOrigin {
        &self.origin.0
    }

    pub(super) fn origin_mut(&mut self) -> &mut EventOrigin {
        Rc::make_mut(&mut self.origin.0)
    }

    pub fn mentions(&self, variable: &Variable) -> bool {
        self.sample == *variable || self.statement.mentions(variable) || self.cost.mentions(variable)
    }

    pub(super) fn hidden(&self) -> Event {
        Event { statement: self.statement.hidden(), cost: self.cost.hidden(), ..self.clone() }
    }

    /// What the events cost together, each cost taken as at least 0.
    pub fn total_cost(events: &[Event]) -> Term {
        Term::join(Op::Add, events.iter().map(|event| event.cost.with(Op::Max, 0)))
    }
}

fn check_variables(sample: &Variable, variables: impl IntoIterator<Item = Variable>) -> Result<(), Refusal> {
    match variables.into_iter().find(|variable| variable.depends_on(sample)) {
        Some(variable) => Err(Refusal::DependsOnSample { variable, sample: sample.clone() }),
        None => Ok(()),
    }
}

pub(super) fn check_free(sample: &Variable, term: &Term) -> Result<(), Refusal> {
    check_variables(sample, term.variables())
}
