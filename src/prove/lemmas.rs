//! What is known of an atom without being cited.

use std::rc::Rc;

use super::Prover;
use super::digest::Bound;
use super::glue::{Sides, conjuncts};
use super::shape::is_expectation;
use crate::kernel::{Binder, Fact, Head, Op, Term};

impl Prover {
    /// Bounds on a defined atom: its sign and range, and the tangents of `log` and `exp`.
    pub(super) fn lemmas(&mut self, atom: &Term) -> Vec<Rc<Bound>> {
        if atom.arguments().is_empty() {
            return Vec::new();
        }
        if let Some(outer) = self.outer_for(atom).or_else(|| self.outer_for_integral(atom))
            && self.within(outer, |outer| outer.defined(atom)).is_some()
        {
            return self.within(outer, |outer| outer.lemmas(atom));
        }
        if let Some(known) = self.scope().memo.lemmas.get(atom) {
            return known.clone();
        }
        self.scope().memo.lemmas.insert(atom.clone(), Vec::new());
        let mut lemmas = Vec::new();
        for fact in self.aside(|prover| prover.facts_about(atom)) {
            self.note(&fact);
            // The plainest come first, and help with the signs that the others need.
            let plain = Bound::new(fact.clone(), false).filter(|_| fact.statement().size() <= atom.size() + 2);
            lemmas.extend(plain.or_else(|| self.aside(|prover| prover.bound_from(&fact))));
            self.scope().memo.lemmas.insert(atom.clone(), lemmas.clone());
        }
        lemmas
    }

    fn facts_about(&mut self, atom: &Term) -> Vec<Fact> {
        let mut facts = match (atom.head(), atom.operands()) {
            _ if is_expectation(atom) => self.average_range(atom),
            (Head::Binder(Binder::Sum, ..), _) => self.sum_range(atom),
            (Head::Binder(Binder::Series, ..), _) => {
                self.meet(Fact::series_terms(atom), &[]).map(|all| conjuncts(&all)).unwrap_or_default()
            }
            (Head::Variable(function), _) if !function.is_total() => {
                self.instantiate_for(atom, false);
                Vec::new()
            }
            (Head::Op(Op::Mass), [q, _]) => self.mass_facts(q),
            (Head::Op(Op::Kl), [_, p]) => self.property(atom).into_iter().chain(self.inverse_attained(p)).collect(),
            (Head::Op(Op::KlUpper), _) => self.property(atom).into_iter().take(2).collect(),
            _ => self.property(atom),
        };
        facts.retain(|fact| matches!(fact.statement().as_op(), Some((Op::AtMost | Op::Less | Op::Equal, _))));
        facts
    }

    /// The masses are nonnegative, and add up to 1.
    pub(super) fn mass_facts(&mut self, q: &Term) -> Vec<Fact> {
        let facts = self.meet(Fact::masses(q), &[]).filter(Sides::is_equation).and_then(|listed| {
            self.note(&listed);
            self.meet(Fact::in_domain(listed.right()), &[])
        });
        facts.map(|all| conjuncts(&all)).unwrap_or_default()
    }
}
