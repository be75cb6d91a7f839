//! Events: hypotheses with a price.

use super::{Label, Op, Refusal, Sort, Term, Variable};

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
    pub(super) origin: Label,
}

impl Event {
    pub(super) fn new(sample: &Variable, statement: Term, cost: Term, origin: &str) -> Result<Event, Refusal> {
        Refusal::Shape.unless(sample.is_drawn() && *statement.sort() == Sort::Truth && *cost.sort() == Sort::Number)?;
        check_free(sample, &cost)?;
        let others = statement.variables().into_iter().filter(|variable| variable != sample);
        check_variables(sample, others)?;
        Ok(Event { sample: sample.clone(), statement, cost, origin: Label(origin.into()) })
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

    /// The rule that made it, and where. This is for the ledger, and is no part of the event's identity.
    pub fn origin(&self) -> &str {
        &self.origin.0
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
