//! A proved statement, with all that it rests on.

use std::rc::Rc;

use serde::{Deserialize, Serialize};

use super::{Event, Refusal, Sort, Term};

/// The statement is true wherever the hypotheses and events are, given the axioms.
#[derive(Clone, Debug)]
pub struct Fact {
    statement: Term,
    support: Rc<Support>,
}

/// A theorem taken on trust.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct Axiom {
    pub name: String,
    pub source: String,
    pub is_built_in: bool,
}

/// Three sets, each sorted.
#[derive(Clone, Debug, Default)]
pub(super) struct Support {
    pub hypotheses: Vec<Term>,
    pub events: Vec<Event>,
    /// Each with all that it asserts, so that its name cannot be borrowed.
    pub axioms: Vec<(Axiom, Term)>,
}

fn tidy<T: Ord>(set: &mut Vec<T>) {
    set.sort();
    set.dedup();
}

impl Support {
    fn includes(&self, other: &Support) -> bool {
        fn subset<T: Ord>(small: &[T], large: &[T]) -> bool {
            small.iter().all(|member| large.binary_search(member).is_ok())
        }
        subset(&other.hypotheses, &self.hypotheses)
            && subset(&other.events, &self.events)
            && subset(&other.axioms, &self.axioms)
    }

    pub fn add(&mut self, other: &Support) {
        self.hypotheses.extend_from_slice(&other.hypotheses);
        self.events.extend_from_slice(&other.events);
        self.axioms.extend_from_slice(&other.axioms);
    }
}

fn check_statement(statement: &Term) -> Result<(), Refusal> {
    Refusal::TooLarge.unless(!statement.is_oversized())?;
    Refusal::Shape.unless(*statement.sort() == Sort::Truth && statement.stands_alone())
}

impl Fact {
    pub fn statement(&self) -> &Term {
        &self.statement
    }

    pub fn hypotheses(&self) -> &[Term] {
        &self.support.hypotheses
    }

    pub fn events(&self) -> &[Event] {
        &self.support.events
    }

    pub fn axioms(&self) -> Vec<Axiom> {
        self.support.axioms.iter().map(|(axiom, _)| axiom.clone()).collect()
    }

    pub(super) fn support(&self) -> Support {
        Support::clone(&self.support)
    }

    pub(super) fn new(statement: Term, mut support: Support) -> Result<Fact, Refusal> {
        check_statement(&statement)?;
        support.hypotheses.iter().try_for_each(check_statement)?;
        tidy(&mut support.hypotheses);
        tidy(&mut support.events);
        tidy(&mut support.axioms);
        Ok(Fact { statement, support: Rc::new(support) })
    }

    /// The result of a rule: it rests on all that its premises do.
    pub(super) fn derive(statement: Term, premises: &[&Fact]) -> Result<Fact, Refusal> {
        check_statement(&statement)?;
        let widest = premises.iter().max_by_key(|premise| premise.hypotheses().len());
        if let Some(widest) = widest.filter(|widest| premises.iter().all(|each| widest.support.includes(&each.support)))
        {
            return Ok(Fact { statement, support: widest.support.clone() });
        }
        let mut support = Support::default();
        premises.iter().for_each(|premise| support.add(&premise.support));
        Fact::new(statement, support)
    }

    /// An instance of a general truth. Its conditions become hypotheses, for `given` to remove.
    pub(super) fn schema(conditions: Vec<Term>, conclusion: Term) -> Result<Fact, Refusal> {
        Fact::new(conclusion, Support { hypotheses: conditions, ..Support::default() })
    }
}
