//! Natural deduction, and equality.

use crate::kernel::{Binder, Fact, Op, Refusal, Sort, Term, Variable};

impl Fact {
    /// `A`, with `A` as a hypothesis.
    pub fn assume(statement: &Term) -> Result<Fact, Refusal> {
        Fact::schema(vec![statement.clone()], statement.clone())
    }

    /// Replaces each hypothesis that one of the proofs states by what that proof rests on.
    pub fn given(&self, proofs: &[&Fact]) -> Result<Fact, Refusal> {
        let mut support = self.support();
        let used: Vec<_> = proofs.iter().filter(|proof| self.hypotheses().contains(proof.statement())).collect();
        support.hypotheses.retain(|hypothesis| used.iter().all(|proof| proof.statement() != hypothesis));
        used.iter().for_each(|proof| support.add(&proof.support()));
        Fact::new(self.statement().clone(), support)
    }

    /// From `B`: `A implies B`, without the hypothesis `A`.
    pub fn discharge(&self, condition: &Term) -> Result<Fact, Refusal> {
        let mut support = self.support();
        support.hypotheses.retain(|hypothesis| hypothesis != condition);
        Fact::new(condition.implies(self.statement().clone()), support)
    }

    /// From `A implies B` and `A`: `B`.
    pub fn modus_ponens(&self, condition: &Fact) -> Result<Fact, Refusal> {
        match self.statement().under(Op::Implies) {
            Some([a, b]) if a == condition.statement() => Fact::derive(b.clone(), &[self, condition]),
            _ => Err(Refusal::Shape),
        }
    }

    pub fn conjunction(parts: &[&Fact]) -> Result<Fact, Refusal> {
        Fact::derive(Term::op(Op::And, parts.iter().map(|part| part.statement().clone()).collect()), parts)
    }

    pub fn conjunct(&self, position: usize) -> Result<Fact, Refusal> {
        let part = self.statement().under(Op::And).and_then(|parts| parts.get(position)).ok_or(Refusal::Shape)?;
        Fact::derive(part.clone(), &[self])
    }

    /// From one of its cases: a disjunction.
    pub fn weaken(&self, disjunction: &Term) -> Result<Fact, Refusal> {
        Refusal::Shape.unless(disjunction.under(Op::Or).is_some_and(|cases| cases.contains(self.statement())))?;
        Fact::derive(disjunction.clone(), &[self])
    }

    /// From a disjunction, and the goal with each case in turn as a hypothesis: the goal.
    /// Falsehood has no cases, and gives any goal.
    pub fn cases(&self, goal: &Term, branches: &[Fact]) -> Result<Fact, Refusal> {
        let cases = self.statement().under(Op::Or).ok_or(Refusal::Shape)?;
        Refusal::Shape.unless(cases.len() == branches.len() && branches.iter().all(|each| each.statement() == goal))?;
        let mut support = self.support();
        for (case, branch) in cases.iter().zip(branches) {
            support.add(&branch.discharge(case)?.support());
        }
        Fact::new(goal.clone(), support)
    }

    /// From `A`, where `x` is in no hypothesis and no event: `forall x: A`.
    pub fn generalize(&self, variable: &Variable) -> Result<Fact, Refusal> {
        self.check_arbitrary(variable)?;
        Fact::derive(self.statement().forall(variable), &[self])
    }

    pub(in crate::kernel::rules) fn check_arbitrary(&self, variable: &Variable) -> Result<(), Refusal> {
        Refusal::Shape.unless(!variable.is_drawn() && variable.parameters().is_empty())?;
        if let Some(event) = self.events().iter().find(|event| event.mentions(variable)) {
            return Err(Refusal::NotUniform { variable: variable.clone(), sample: event.sample().clone() });
        }
        Refusal::NotFree.unless(!self.hypotheses().iter().any(|hypothesis| hypothesis.mentions(variable)))
    }

    /// From `forall x: A` and `t = t`: `A` with `t` for `x`.
    pub fn specialize(&self, defined: &Fact) -> Result<Fact, Refusal> {
        match (self.statement().as_binder(), defined.statement().under(Op::Equal)) {
            (Some((Binder::Forall, _)), Some([value, _])) => {
                Fact::derive(self.statement().open(value), &[self, defined])
            }
            _ => Err(Refusal::Shape),
        }
    }

    /// From equations `a = b` and a statement: a target that differs from it by `b` for `a`, or `a` for `b`,
    /// throughout or in some of its arguments. Where it is said how a sample was drawn, no sample is rewritten:
    /// there its identity matters.
    pub fn rewrite(&self, equations: &[&Fact], target: &Term) -> Result<Fact, Refusal> {
        let sides = |equation: &&Fact| match equation.statement().under(Op::Equal) {
            Some([a, _]) if matches!(a.sort(), Sort::Sample(_)) && self.statement().speaks_of_drawing() => {
                Err(Refusal::Shape)
            }
            Some([a, b]) => Ok((a.clone(), b.clone())),
            _ => Err(Refusal::Shape),
        };
        let pairs = equations.iter().map(sides).collect::<Result<Vec<_>, _>>()?;
        let related = |(s, t): (&Term, &Term)| s == t || s.replace(&pairs) == *t || t.replace(&pairs) == *s;
        let (old, new) = (self.statement().arguments(), target.arguments());
        let by_argument = self.statement().head() == target.head() && old.len() == new.len();
        Refusal::Mismatch.unless(by_argument && old.iter().zip(new).all(related))?;
        Fact::derive(target.clone(), &[&[self], equations].concat())
    }
}
