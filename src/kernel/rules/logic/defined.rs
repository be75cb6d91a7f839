//! Showing that a term is defined, and what follows if it is.

use std::collections::HashSet;

use crate::kernel::{Fact, Refusal, Term};

/// What some facts show to be defined.
pub(in crate::kernel::rules) struct Evidence<'a> {
    facts: &'a [&'a Fact],
    defined: HashSet<Term>,
}

impl<'a> Evidence<'a> {
    pub fn of(facts: &'a [&'a Fact]) -> Evidence<'a> {
        let mut defined = HashSet::new();
        for term in facts.iter().flat_map(|fact| fact.statement().presupposed()) {
            term.visit_needed(&mut |part| defined.insert(part.clone()));
        }
        Evidence { facts, defined }
    }

    pub fn shows_defined(&self, term: &Term) -> bool {
        let is_stated = |domain: Term| self.facts.iter().any(|fact| *fact.statement() == domain);
        term.is_total()
            || self.defined.contains(term)
            || term.operands().iter().all(|operand| self.shows_defined(operand))
                && (term.is_total_step() || term.domain().is_some_and(is_stated))
    }
}

impl Fact {
    /// A term is defined if it occurs in a true relation, or if its operands are defined and lie in its domain.
    pub fn defined(term: &Term, premises: &[&Fact]) -> Result<Fact, Refusal> {
        Refusal::Undefined.unless(Evidence::of(premises).shows_defined(term))?;
        Fact::derive(term.defined(), premises)
    }

    /// The operands of a defined term lie in its domain.
    pub fn in_domain(term: &Term) -> Result<Fact, Refusal> {
        Fact::schema(vec![term.defined()], term.domain().ok_or(Refusal::Shape)?)
    }
}
