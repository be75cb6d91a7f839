//! Proving a statement false, with an exact witness if it is quantified.

use super::glue::conjuncts;
use super::opening::guarded;
use super::{Prover, QUICK, THOROUGH};
use crate::kernel::{Binder, Fact, Head, Op, Term};

pub struct Refutation {
    /// `not goal`
    pub fact: Fact,
    /// The comparison that is false, at the witness.
    pub culprit: Term,
}

impl Prover {
    /// `not goal`, with these values for its leading quantifiers.
    pub fn refute(&mut self, goal: &Term, values: &[Term], is_thorough: bool) -> Option<Refutation> {
        let (mut instance, mut values) = (Fact::assume(goal).ok()?, values.iter());
        loop {
            instance = match (guarded(instance.statement()), instance.statement().head()) {
                (Some((guard, _)), _) => instance.modus_ponens(&self.establish(guard, QUICK)?).ok()?,
                (_, Head::Binder(Binder::Forall, ..)) => self.specialize(&instance, values.next()?)?,
                _ => break,
            };
        }
        let parts = conjuncts(&instance);
        let mut attempts = [QUICK, THOROUGH]
            .into_iter()
            .take(1 + usize::from(is_thorough))
            .flat_map(|depth| parts.iter().map(move |part| (part, depth)));
        attempts.find_map(|(part, depth)| {
            let falsehood = self.stage(200_000, |prover| prover.contradict(part, depth))?;
            Some(Refutation { fact: falsehood.discharge(goal).ok()?, culprit: part.statement().clone() })
        })
    }

    /// Whether a statement can be seen to contradict what is known. This only words a message.
    pub fn is_false(&mut self, statement: &Term) -> bool {
        Fact::assume(statement).is_ok_and(|fact| self.supposing(&[&fact], Prover::inconsistency).is_some())
    }

    /// An expectation or relative entropy that the statement needs, and that is known to be infinite.
    pub fn infinite_part(&mut self, statement: &Term) -> Option<Term> {
        match statement.head() {
            Head::Binder(Binder::Forall | Binder::Almost, sort, _) => {
                let points = sort.space().map(Term::points).unwrap_or_default();
                points.iter().take(8).find_map(|point| self.infinite_part(&statement.open(point)))
            }
            _ => {
                let mut parts =
                    statement.presupposed().iter().flat_map(super::shape::leaves).filter(|leaf| !leaf.is_total());
                parts.find(|leaf| self.prove_quickly(&leaf.defined().negation()).is_some())
            }
        }
    }

    fn contradict(&mut self, fact: &Fact, depth: u32) -> Option<Fact> {
        match fact.statement().as_op()? {
            (Op::Or, cases) => {
                let excluded = |case: &Term| self.contradict(&Fact::assume(case).ok()?, depth);
                fact.cases(&Term::falsehood(), &cases.iter().map(excluded).collect::<Option<Vec<_>>>()?).ok()
            }
            (Op::Implies, [condition, _]) if guarded(fact.statement()).is_none() => {
                fact.modus_ponens(&self.establish(condition, depth)?).ok()
            }
            (Op::Equal, [a, b]) if a == b => None,
            _ => self.clash(fact, depth),
        }
    }
}
