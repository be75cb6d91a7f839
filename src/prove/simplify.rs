//! A form in which equal things meet: the kernel's normal form, with each atom rewritten as far as the facts allow.

use super::glue::{Sides, pairs, refs};
use super::shape::{contains, is_expectation, powers, subterms};
use super::{Prover, QUICK};
use crate::kernel::{Binder, Fact, Fraction, Head, Op, Sort, Term, is_radicand};

const MAX_ROUNDS: usize = 24;

impl Prover {
    /// `term = its simplified form`, if the term can be shown defined.
    pub(super) fn simplify(&mut self, term: &Term) -> Option<Fact> {
        if term.as_number().is_some() {
            return self.defined(term);
        }
        self.digest();
        if let Some(outer) = self.outer_for(term)
            && let Some(fact) = self.within(outer, |outer| outer.simplify(term))
        {
            return Some(fact);
        }
        let start = match self.scope().memo.simplified.get(term).cloned() {
            Some(known) if !self.is_stale(known.right()) => return Some(known),
            Some(known) => known,
            None => self.defined(term)?,
        };
        let fact = self.aside(|prover| prover.nested(|prover| prover.simplify_right_side(start)))?;
        self.scope().memo.simplified.insert(term.clone(), fact.clone());
        self.learn_squares(term);
        Some(fact)
    }

    fn is_stale(&self, term: &Term) -> bool {
        self.chain().flat_map(|scope| &scope.rewrites).any(|rewrite| contains(term, rewrite.left()))
    }

    fn simplify_right_side(&mut self, mut equation: Fact) -> Option<Fact> {
        for _ in 0..MAX_ROUNDS {
            self.work.spend(3 + equation.right().size() as usize / 2)?;
            equation = equation.then(&Fact::defined(equation.right(), &[&equation]).ok()?.normalize().ok()?)?;
            self.note(&equation);
            let current = equation.right().clone();
            let steps = self.rewrites_within(&current);
            let next = current.replace(&pairs(&refs(&steps)));
            if next == current {
                break;
            }
            equation = equation.rewrite(&refs(&steps), &equation.left().equals(next)).ok()?;
        }
        Some(equation)
    }

    /// Equations for the parts of a normal form that can be simplified.
    fn rewrites_within(&mut self, term: &Term) -> Vec<Fact> {
        let Some(fraction) = term.fraction() else {
            return (*term.sort() != Sort::Number).then(|| self.rewrite_atom(term)).flatten().into_iter().collect();
        };
        let (mut steps, mut seen) = (Vec::new(), None);
        for (atom, exponent) in powers(&fraction) {
            if is_radicand(&atom) {
                steps.extend(self.rewrite_atom(&atom.pow(exponent)));
            } else if seen.replace(atom.clone()).is_none_or(|last| last != atom) {
                steps.extend(self.rewrite_atom(&atom));
            }
        }
        if steps.is_empty() {
            steps.extend(self.with_denominator_factored(term, &fraction));
        }
        steps
    }

    fn with_denominator_factored(&mut self, term: &Term, fraction: &Fraction) -> Option<Fact> {
        let mut parts = vec![fraction.numerator().to_term()];
        for (divisor, count) in fraction.denominator() {
            for (factor, power) in self.factor(divisor) {
                parts.push(factor.to_term().pow(-power * count as i64));
            }
        }
        let factored = Term::join(Op::Multiply, parts);
        (factored.normal() != *term).then(|| self.identity(term, &factored))?
    }

    /// One step of simplification for a defined atom or root.
    fn rewrite_atom(&mut self, atom: &Term) -> Option<Fact> {
        let given = self.chain().flat_map(|scope| &scope.rewrites).find(|rewrite| rewrite.left() == atom);
        if given.is_some() || atom.arguments().is_empty() {
            return given.cloned();
        }
        if let Some(outer) = self.outer_for(atom).or_else(|| self.outer_for_integral(atom))
            && self.within(outer, |outer| outer.defined(atom)).is_some()
        {
            return self.within(outer, |outer| outer.rewrite_atom(atom));
        }
        match self.scope().memo.rewritten.get(atom).cloned() {
            Some(known) if known.is_some() || !self.is_stale(atom) => return known,
            _ => self.scope().memo.rewritten.insert(atom.clone(), None),
        };
        let step = self.rewrite_parts(atom, atom.operands()).or_else(|| self.rewrite_by_head(atom));
        let step = step.filter(|step| step.right().normal() != *atom);
        self.scope().memo.rewritten.insert(atom.clone(), step.clone());
        step
    }

    /// A case that says nothing of the inside of an expectation need not open it again.
    pub(super) fn outer_for_integral(&self, atom: &Term) -> Option<usize> {
        let scope = self.scopes.get(self.at)?;
        let known = &scope.known;
        let is_silent = known.universals.is_empty() && known.almosts.is_empty() && known.laws.is_empty();
        let is_untouched = !scope.rewrites.iter().any(|rewrite| contains(atom, rewrite.left()));
        scope.parent.filter(|_| is_expectation(atom) && scope.variable.is_none() && is_silent && is_untouched)
    }

    /// The atom with these parts of it simplified, if that changes it.
    pub(super) fn rewrite_parts(&mut self, atom: &Term, parts: &[Term]) -> Option<Fact> {
        let mut steps = parts.iter().filter_map(|part| self.simplify(part)).collect::<Vec<_>>();
        steps.retain(|step| step.left() != step.right());
        let next = atom.replace(&pairs(&refs(&steps)));
        (next != *atom).then(|| self.defined(atom)?.rewrite(&refs(&steps), &atom.equals(next)).ok())?
    }

    fn rewrite_by_head(&mut self, atom: &Term) -> Option<Fact> {
        match atom.head() {
            Head::Binder(Binder::Expectation, ..) => self.rewrite_expectation(atom),
            Head::Binder(Binder::Product, ..) => self.rewrite_constants(atom),
            Head::Binder(Binder::Sum, ..) => self.rewrite_sum(atom),
            Head::Binder(Binder::Series, ..) => self.series_value(atom, QUICK),
            Head::Binder(Binder::Derivative, ..) => self.derivative_value(atom, QUICK),
            Head::Op(op) => self.rewrite_function(atom, *op),
            _ => None,
        }
    }

    /// Multiplying out a square loses its sign, so the sign of its average is recorded first.
    fn learn_squares(&mut self, term: &Term) {
        fn is_mean_square(term: &Term) -> bool {
            let is_square = |body: &Term| match body.under(Op::Power) {
                Some([base, k]) => *k == 2.into() && matches!(base.as_op(), Some((Op::Add | Op::Subtract, _))),
                _ => is_mean_square(body),
            };
            is_expectation(term) && term.arguments().last().is_some_and(is_square)
        }
        for average in subterms(term, is_mean_square) {
            if self.stated(&average.at_least(0)).is_none()
                && let Some(sign) = self.average_bound(&average, &|prover, body| prover.establish(&body.at_least(0), 0))
            {
                self.learn(&sign, false);
            }
        }
    }

    pub(super) fn simplify_comparison(&mut self, fact: &Fact) -> Option<Fact> {
        self.note(fact);
        let (left, right) = (self.simplify(fact.left())?, self.simplify(fact.right())?);
        let half = fact.then(&right)?;
        half.rewrite(&[&left], &left.right().with(fact.statement().as_op()?.0, right.right())).ok()
    }

    pub(super) fn simplified_statement(&mut self, statement: &Term) -> Option<Term> {
        let (relation, [a, b]) = statement.as_op().filter(|(op, _)| op.is_relation())? else { return None };
        Some(self.simplify(a)?.right().with(relation, self.simplify(b)?.right()))
    }

    /// `a = b`, if they simplify to the same term.
    pub(super) fn same_value(&mut self, a: &Term, b: &Term) -> Option<Fact> {
        let (left, right) = (self.simplify(a)?, self.simplify(b)?);
        (left.right() == right.right()).then(|| left.then(&right.flipped()?))?
    }

    /// The simplified value of a defined number.
    pub(super) fn value(&mut self, term: &Term) -> Option<Fraction> {
        Some(Fraction::clone(&*self.simplify(term)?.right().fraction()?))
    }
}
