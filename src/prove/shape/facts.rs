//! Taking facts apart, and putting them together, with no search.

use crate::kernel::{Fact, Op, Summand, Term};
use crate::number::Rational;
use crate::prove::refusal::Refusable;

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
        self.rewrite(&[self], &self.right().equals(self.left())).attempted()
    }

    fn then(&self, equation: &Fact) -> Option<Fact> {
        if equation.left() == equation.right() {
            return Some(self.clone());
        }
        self.rewrite(&[equation], &self.left().with(self.statement().as_op()?.0, equation.right())).expected()
    }

    fn rewritten(&self, equations: &[&Fact]) -> Option<Fact> {
        self.rewrite(equations, &self.statement().replace(&pairs(equations))).expected()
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
#[track_caller]
pub fn absurd(summands: &[Summand]) -> Option<Fact> {
    let impossible = Fact::combine(&Term::from(0).below(0), summands, &[]).expected()?;
    Fact::irreflexivity().expected()?.given(&[&impossible]).expected()
}

pub fn conjuncts(fact: &Fact) -> Vec<Fact> {
    match fact.statement().under(Op::And) {
        Some(parts) => {
            (0..parts.len()).filter_map(|at| fact.conjunct(at).expected()).flat_map(|f| conjuncts(&f)).collect()
        }
        None => vec![fact.clone()],
    }
}
