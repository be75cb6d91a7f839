//! Small derived rules that need no search.

use super::shape::opposite;
use super::{Prover, QUICK};
use crate::kernel::{Fact, Op, Refusal, Summand, Term};
use crate::number::Rational;

/// For a fact that relates two terms.
pub trait Sides {
    fn left(&self) -> &Term;
    fn right(&self) -> &Term;
    fn is_strict(&self) -> bool;
    fn is_equation(&self) -> bool;
    /// From `a = b`: `b = a`.
    fn flipped(&self) -> Option<Fact>;
    /// From `a ~ b` and `b = c`: `a ~ c`.
    fn then(&self, equation: &Fact) -> Option<Fact>;
    /// The statement with the right side of each equation in place of the left.
    fn rewritten(&self, equations: &[&Fact]) -> Option<Fact>;
}

impl Sides for Fact {
    fn left(&self) -> &Term {
        self.statement().arguments().first().unwrap_or(self.statement())
    }

    fn right(&self) -> &Term {
        self.statement().arguments().last().unwrap_or(self.statement())
    }

    fn is_strict(&self) -> bool {
        self.statement().under(Op::Less).is_some()
    }

    fn is_equation(&self) -> bool {
        self.statement().under(Op::Equal).is_some()
    }

    fn flipped(&self) -> Option<Fact> {
        self.rewrite(&[self], &self.right().equals(self.left())).ok()
    }

    fn then(&self, equation: &Fact) -> Option<Fact> {
        if equation.left() == equation.right() {
            return Some(self.clone());
        }
        self.rewrite(&[equation], &self.left().with(self.statement().as_op()?.0, equation.right())).ok()
    }

    fn rewritten(&self, equations: &[&Fact]) -> Option<Fact> {
        self.rewrite(equations, &self.statement().replace(&pairs(equations))).ok()
    }
}

pub fn pairs(equations: &[&Fact]) -> Vec<(Term, Term)> {
    equations.iter().map(|equation| (equation.left().clone(), equation.right().clone())).collect()
}

pub fn refs(facts: &[Fact]) -> Vec<&Fact> {
    facts.iter().collect()
}

pub fn weighted(weight: Rational, fact: &Fact) -> Summand {
    Summand { weight, gaps: vec![(fact.clone(), 1)] }
}

pub fn once(fact: &Fact) -> Summand {
    weighted(Rational::ONE, fact)
}

pub fn product(gaps: &[(&Fact, i64)]) -> Summand {
    Summand { weight: Rational::ONE, gaps: gaps.iter().map(|(fact, power)| ((*fact).clone(), *power)).collect() }
}

/// Falsehood, from summands that add up to less than they must.
pub fn absurd(summands: &[Summand]) -> Option<Fact> {
    let impossible = Fact::combine(&Term::from(0).below(0), summands, &[]).ok()?;
    Fact::irreflexivity().ok()?.given(&[&impossible]).ok()
}

pub fn conjuncts(fact: &Fact) -> Vec<Fact> {
    match fact.statement().under(Op::And) {
        Some(parts) => (0..parts.len()).filter_map(|at| fact.conjunct(at).ok()).flat_map(|f| conjuncts(&f)).collect(),
        None => vec![fact.clone()],
    }
}

impl Prover {
    /// Removes a rule's conditions, by the facts at hand or else by a quick search.
    pub(super) fn meet(&mut self, rule: Result<Fact, Refusal>, at_hand: &[&Fact]) -> Option<Fact> {
        let rule = rule.ok()?;
        self.work.spend(rule.statement().size() as usize / 16);
        let mut proofs = Vec::new();
        for condition in rule.hypotheses() {
            proofs.push(match at_hand.iter().find(|fact| fact.statement() == condition) {
                Some(fact) => (*fact).clone(),
                None => self.establish(condition, QUICK)?,
            });
        }
        rule.given(&refs(&proofs)).ok()
    }

    /// The kernel's `combine`, with the goal's sides shown defined.
    pub(super) fn combine(&mut self, goal: &Term, summands: &[Summand]) -> Option<Fact> {
        self.work.spend(4 + goal.size() as usize / 2);
        let sides = goal.arguments().iter().filter(|side| !side.is_total());
        let defined = sides.map(|side| self.defined(side)).collect::<Option<Vec<_>>>()?;
        Fact::combine(goal, summands, &refs(&defined)).ok()
    }

    /// A comparison with the same gap as the fact's.
    pub(super) fn restate(&mut self, fact: &Fact, goal: &Term) -> Option<Fact> {
        if fact.statement() == goal { Some(fact.clone()) } else { self.combine(goal, &[once(fact)]) }
    }

    /// `a = b`, by multiplying out.
    pub(super) fn identity(&mut self, a: &Term, b: &Term) -> Option<Fact> {
        self.combine(&a.equals(b), &[])
    }

    /// `0 <= term^2`
    pub(super) fn square(&mut self, term: &Term) -> Option<Fact> {
        let square = term.pow(2);
        match square.as_number() {
            Some(_) => self.combine(&square.at_least(0), &[]),
            None => self.meet(Fact::property(&square), &[])?.conjunct(0).ok(),
        }
    }

    /// `comparison or its opposite`, for an inequality.
    pub(super) fn dichotomy(&mut self, comparison: &Term) -> Option<Fact> {
        let [a, b] = comparison.arguments() else { return None };
        let either = comparison.or(opposite(comparison)?);
        let three = self.meet(Fact::trichotomy(a, b), &[])?;
        let mut branches = Vec::new();
        for case in three.statement().arguments() {
            let case = Fact::assume(case).ok()?;
            let sign = |side: &Term| [Rational::ONE, -Rational::ONE].map(|weight| (side.clone(), weight));
            let mut attempts = either.arguments().iter().flat_map(sign);
            let side =
                attempts.find_map(|(side, weight)| Fact::combine(&side, &[weighted(weight, &case)], &[]).ok())?;
            branches.push(side.weaken(&either).ok()?);
        }
        three.cases(&either, &branches).ok()
    }

    /// An inequality, from a refutation of its opposite.
    pub(super) fn by_refuting(
        &mut self,
        goal: &Term,
        refute: impl FnOnce(&mut Prover, &Fact) -> Option<Fact>,
    ) -> Option<Fact> {
        let either = self.dichotomy(goal)?;
        let falsehood = refute(self, &Fact::assume(either.right()).ok()?)?;
        either.cases(goal, &[Fact::assume(goal).ok()?, falsehood.cases(goal, &[]).ok()?]).ok()
    }

    /// From `a <= b` and `b <= a`: `a = b`.
    pub(super) fn antisymmetry(&mut self, below: &Fact, above: &Fact) -> Option<Fact> {
        let (a, b) = (below.left(), below.right());
        let goal = a.equals(b);
        let excluded =
            |case: Term, other: &Fact| absurd(&[once(&Fact::assume(&case).ok()?), once(other)])?.cases(&goal, &[]).ok();
        let branches = [excluded(a.below(b), above)?, Fact::assume(&goal).ok()?, excluded(a.above(b), below)?];
        self.meet(Fact::trichotomy(a, b), &[])?.cases(&goal, &branches).ok()
    }

    /// From `A implies B`: `B`, if a quick search shows `A`.
    pub(super) fn detach(&mut self, implication: &Fact) -> Option<Fact> {
        implication.modus_ponens(&self.establish(implication.left(), QUICK)?).ok()
    }

    pub(super) fn property(&mut self, term: &Term) -> Vec<Fact> {
        self.meet(Fact::property(term), &[]).map(|all| conjuncts(&all)).unwrap_or_default()
    }
}
