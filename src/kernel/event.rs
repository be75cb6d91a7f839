//! Events: hypotheses with a price.

use std::cmp::Ordering;
use std::rc::Rc;

use serde::{Deserialize, Serialize};

use super::{Op, Refusal, Sort, Span, Term, Variable};

/// A statement about some draws, its scope. Given all that does not depend on those draws, it fails with chance at most
/// `max(cost, 0)`, whatever its other variables are, if each depends on no more than it is declared to. None of them
/// sees all of a sample of the scope. Its conditions are written inside it.
///
/// Once terms are put for those variables, the event is read as holding wherever one of the terms is undefined.
/// They see no more than the variables could, so the price stands.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Event {
    /// That of the first part of the scope.
    sample: Variable,
    /// Drawn samples, or runs of them.
    scope: Vec<Term>,
    statement: Term,
    cost: Term,
    origin: Credit,
}

/// Where an event came from. This is for the ledger.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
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
    pub(super) fn new(scope: Vec<Term>, statement: Term, cost: Term, origin: EventOrigin) -> Result<Event, Refusal> {
        let samples: Vec<Variable> = spans(&scope)?.into_iter().map(|span| span.sample).collect();
        Refusal::Shape.unless(*statement.sort() == Sort::Truth && *cost.sort() == Sort::Number)?;
        for sample in &samples {
            check_free(sample, &cost)?;
            let is_other = |variable: &Variable| !samples.contains(variable);
            check_variables(sample, scope.iter().flat_map(Term::variables).filter(is_other))?;
            let others = statement.variables().into_iter().filter(is_other);
            check_variables(sample, others.filter(|variable| variable.sees_all_of(sample)))?;
        }
        let sample = samples.first().ok_or(Refusal::Shape)?.clone();
        Ok(Event { sample, scope, statement, cost, origin: Credit(origin.into()) })
    }

    pub fn scope(&self) -> &[Term] {
        &self.scope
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
        self.scope.iter().chain([&self.statement, &self.cost]).any(|term| term.mentions(variable))
    }

    /// Refuses a variable whose value settles which draws another may see. It cannot vary while that other stays.
    pub(super) fn check_varies_alone(&self, variable: &Variable) -> Result<(), Refusal> {
        let runs = self.statement.variables().into_iter().flat_map(|other| other.runs_at(&[]));
        Refusal::NotFree.unless(!runs.into_iter().any(|run| run.mentions(variable)))
    }

    pub(super) fn hidden(&self) -> Event {
        let scope = self.scope.iter().map(Term::hidden).collect();
        Event { scope, statement: self.statement.hidden(), cost: self.cost.hidden(), ..self.clone() }
    }

    /// What the events cost together, each cost taken as at least 0.
    pub fn total_cost(events: &[Event]) -> Term {
        Term::join(Op::Add, events.iter().map(|event| event.cost.with(Op::Max, 0)))
    }
}

/// The draws of each part of a scope. The ends of a run must not depend on its sample.
pub(super) fn spans(scope: &[Term]) -> Result<Vec<Span>, Refusal> {
    let span = |part: &Term| {
        let sample = part.whole_sample().filter(|sample| sample.is_drawn()).ok_or(Refusal::Shape)?;
        let culprit = || part.sight(sample).err().unwrap_or_else(|| sample.clone());
        part.span().ok_or_else(|| Refusal::DependsOnSample { variable: culprit(), sample: sample.clone() })
    };
    scope.iter().map(span).collect()
}

/// What it takes for the two to share no draw: nothing, or one condition.
pub(super) fn apart(seen: &Span, scope: &Span, variable: &Variable) -> Result<Option<Term>, Refusal> {
    let condition = seen.apart_from(scope);
    if condition == Term::falsehood() {
        return Err(Refusal::DependsOnSample { variable: variable.clone(), sample: scope.sample.clone() });
    }
    Ok((condition != Term::truth()).then_some(condition))
}

/// What it takes for the parts of a scope to be drawn one after another, with no draw in common.
pub(super) fn in_order(scope: &[Span]) -> Result<Vec<Term>, Refusal> {
    let mut conditions = Vec::new();
    for (position, later) in scope.iter().enumerate() {
        for earlier in &scope[..position] {
            match earlier.sample == later.sample {
                true => conditions.extend(apart(earlier, later, &earlier.sample)?),
                false => check_variables(&later.sample, [earlier.sample.clone()])?,
            }
        }
    }
    Ok(conditions)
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
