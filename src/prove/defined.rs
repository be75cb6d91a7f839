//! Showing that terms are defined. This comes before any rearranging, since cancelling erases poles.

use super::glue::{Sides, conjuncts, product, refs};
use super::shape::{negated, sign_statement};
use super::{Depth, Prover, QUICK};
use crate::kernel::{Binder, Fact, Head, Op, Polynomial, Term, Variable};

/// A term that could not be shown defined, though its operands could.
pub struct Gap {
    pub term: Term,
    /// The part of its domain that was not shown.
    pub condition: Option<Term>,
    /// In a sum or product over arrays: the index, its value, and the term as it stands for every index.
    pub index: Option<(Variable, i64, Term)>,
}

impl Prover {
    /// `term = term`
    pub(super) fn defined(&mut self, term: &Term) -> Option<Fact> {
        self.defined_at(term, QUICK)
    }

    pub(super) fn defined_at(&mut self, term: &Term, depth: Depth) -> Option<Fact> {
        if term.is_total() {
            return Fact::defined(term, &[]).ok();
        }
        let mut evidence = Vec::new();
        self.collect_evidence(term, depth, &mut evidence)?;
        Fact::defined(term, &refs(&evidence)).ok()
    }

    pub(super) fn occurrence(&self, term: &Term) -> Option<Fact> {
        self.chain().find_map(|scope| scope.known.occurrences.get(term)).cloned()
    }

    fn collect_evidence(&mut self, term: &Term, depth: Depth, evidence: &mut Vec<Fact>) -> Option<()> {
        if term.is_total() {
            return Some(());
        }
        let fact = match self.occurrence(term) {
            Some(fact) => fact,
            None if term.is_total_step() => {
                return term.operands().iter().try_for_each(|part| self.collect_evidence(part, depth, evidence));
            }
            None => self.partial_step(term, depth)?,
        };
        if evidence.iter().all(|known| known.statement() != fact.statement()) {
            evidence.push(fact);
        }
        Some(())
    }

    /// A fact that shows a partial operation to be defined.
    fn partial_step(&mut self, term: &Term, depth: Depth) -> Option<Fact> {
        self.digest();
        let outside = self.outer_for(term).and_then(|outer| self.within(outer, |outer| outer.defined_at(term, depth)));
        if let Some(fact) = outside.or_else(|| self.occurrence(term)) {
            return Some(fact);
        }
        let fact = self.remember(&term.defined(), depth, |prover| {
            let mut evidence = Vec::new();
            term.operands().iter().try_for_each(|part| prover.collect_evidence(part, depth, &mut evidence))?;
            evidence.push(prover.in_domain(term, depth)?);
            Fact::defined(term, &refs(&evidence)).ok()
        })?;
        self.note(&fact);
        Some(fact)
    }

    /// The term's domain condition, or a relation in which it occurs.
    fn in_domain(&mut self, term: &Term, depth: Depth) -> Option<Fact> {
        match (term.head(), term.operands()) {
            (Head::Variable(_), _) => {
                self.instantiate_for(term, false);
                self.digest();
                self.occurrence(term).or_else(|| self.defined_when_simplified(term))
            }
            (Head::Binder(Binder::Expectation, ..), _) => self.split_expectation(term, depth),
            (Head::Op(Op::Kl), [q, p]) if p.under(Op::KlUpper).is_some_and(|own| own.first() == Some(q)) => {
                self.inverse_attained(p)
            }
            (Head::Binder(Binder::Series, ..), _) => self.series_value(term, depth),
            (Head::Binder(Binder::Derivative, ..), _) => self.derivative_value(term, depth),
            (Head::Op(Op::RelativeEntropy), [q, prior]) => {
                let own = self.same_value(q, prior).and_then(|same| {
                    self.meet(Fact::own_relative_entropy(q), &[])?.rewrite(&[&same], &term.equals(0)).ok().or_else(
                        || self.meet(Fact::own_relative_entropy(prior), &[])?.rewrite(&[&same], &term.equals(0)).ok(),
                    )
                });
                own.or_else(|| self.meet(Fact::product_relative_entropy(term), &[]))
                    .or_else(|| self.defined_when_simplified(term))
                    .or_else(|| self.relative_entropy_in_closed_form(term))
                    .or_else(|| self.establish(&term.domain()?, depth))
            }
            _ => {
                let domain = term.domain()?;
                let quick =
                    self.by_enclosure(&term.defined(), false).or_else(|| self.establish(&domain, depth.min(QUICK)));
                // What took a deep search is kept, since the quick ones that follow will need it in other forms.
                quick.or_else(|| {
                    (depth > QUICK).then(|| self.establish(&domain, depth))?.inspect(|fact| self.learn_hard_won(fact))
                })
            }
        }
    }

    fn learn_hard_won(&mut self, domain: &Fact) {
        let cases = domain.statement().under(Op::Or).unwrap_or_default();
        let case = cases.iter().find_map(|case| self.establish(case, QUICK));
        self.learn(case.as_ref().unwrap_or(domain), false);
    }

    /// An opaque term is defined if it is known to be so with its operands written another way.
    fn defined_when_simplified(&mut self, term: &Term) -> Option<Fact> {
        let equations = term.operands().iter().map(|part| self.simplify(part)).collect::<Option<Vec<_>>>()?;
        let simple = term.replace(&super::glue::pairs(&refs(&equations)));
        let known = (simple != *term).then(|| self.defined(&simple))??;
        known.rewrite(&refs(&equations), &term.defined()).ok()
    }

    /// `term != 0`, as a product of factors that are each known to be nonzero.
    pub(super) fn nonzero(&mut self, term: &Term) -> Option<Fact> {
        let goal = term.differs(0);
        self.remember(&goal.clone(), QUICK, |prover| {
            let square = prover.positive_square(term)?;
            let three = prover.meet(Fact::trichotomy(term, &0.into()), &[])?;
            let branch = |case: &Term| {
                let case = Fact::assume(case).ok()?;
                let mut vanishing = product(&[(&case, 2)]);
                vanishing.weight = -vanishing.weight;
                let excluded = || super::glue::absurd(&[super::glue::once(&square), vanishing])?.cases(&goal, &[]).ok();
                case.weaken(&goal).ok().or_else(excluded)
            };
            three.cases(&goal, &three.statement().arguments().iter().map(branch).collect::<Option<Vec<_>>>()?).ok()
        })
    }

    /// `0 < term^2`
    pub(super) fn positive_square(&mut self, term: &Term) -> Option<Fact> {
        let simple = self.simplify(term)?;
        let value = simple.right().fraction()?;
        let (scale, factors) = self.factorize(&value)?;
        let mut summand = product(&[]);
        summand.weight = &scale * &scale;
        for (factor, power) in factors {
            summand.gaps.push((self.irreducible_square(&factor)?, power));
        }
        let square = self.combine(&simple.right().pow(2).above(0), &[summand])?;
        square.rewrite(&[&simple], &term.pow(2).above(0)).ok()
    }

    fn irreducible_square(&mut self, factor: &Polynomial) -> Option<Fact> {
        let (value, term) = (factor.clone().into(), factor.to_term());
        let goal = sign_statement(term.pow(2), true);
        let by_sign = |prover: &mut Prover| {
            let sign = prover
                .nonnegative(&value, true, QUICK)
                .or_else(|| prover.nonnegative(&negated(&value), true, QUICK))?;
            prover.combine(&goal, &[product(&[(&sign, 2)])])
        };
        by_sign(self).or_else(|| {
            // A known `a != b` whose gap has this factor: if the factor were 0, so would the gap be.
            let mut known = self.gather(|scope| &scope.known.disjunctions).into_iter();
            known.find_map(|either| self.square_from_disjunction(&either, factor, &goal))
        })
    }

    fn square_from_disjunction(&mut self, either: &Fact, factor: &Polynomial, goal: &Term) -> Option<Fact> {
        let mut branches = Vec::new();
        for case in either.statement().arguments() {
            let case = Fact::assume(case).ok().filter(Sides::is_strict)?;
            let case = self.supposing(&[], |inner| {
                inner.note(&case);
                inner.simplify_comparison(&case)
            })?;
            let gap = case.statement().gap()?.1;
            let cofactor = gap.with_numerator(gap.numerator().divide_exactly(factor)?).to_term();
            branches.push(self.by_refuting(goal, |prover, contrary| {
                let square = prover.square(&cofactor)?;
                super::glue::absurd(&[product(&[(&case, 2)]), product(&[(contrary, 1), (&square, 1)])])
            })?);
        }
        either.cases(goal, &branches).ok()
    }

    /// The first term of a statement that cannot be shown defined.
    pub fn gap_in(&mut self, statement: &Term) -> Option<Gap> {
        if let Some((Op::And | Op::Or, parts)) = statement.as_op() {
            return parts.iter().find_map(|part| self.gap_in(part));
        }
        statement.presupposed().iter().find_map(|side| self.gap_in_term(side))
    }

    pub(super) fn gap_in_term(&mut self, term: &Term) -> Option<Gap> {
        if self.defined_at(term, super::THOROUGH).is_some() {
            return None;
        }
        let inside = term.operands().iter().find_map(|part| self.gap_in_term(part)).or_else(|| {
            let (under, integrand) = super::shape::is_expectation(term).then(|| self.enter(term))??;
            self.within(under.scope, |inner| inner.gap_in_term(&integrand))
        });
        inside.or_else(|| self.gap_at_index(term)).or_else(|| {
            let parts = term.domain().and_then(|domain| Fact::assume(&domain).ok()).map(|all| conjuncts(&all));
            let mut conditions = parts.iter().flatten().map(|part| part.statement().clone());
            let condition = conditions.find(|part| self.establish(part, QUICK).is_none());
            Some(Gap { term: term.clone(), condition, index: None })
        })
    }
}
