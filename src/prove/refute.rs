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
