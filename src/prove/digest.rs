//! Turning the comparisons that were given into simplified bounds, and equations into rewrites.

use std::rc::Rc;

use super::glue::{Sides, absurd, once, product, weighted};
use super::shape::{
    any_part, atoms, contains, is_exp, is_leaf, leaves, linear_in, negated, of_monomial, quotient, sign_statement,
};
use super::{Prover, QUICK};
use crate::kernel::{Fact, Fraction, Head, Monomial, Op, Polynomial, Sort, Term};
use crate::number::Rational;

/// A fact whose gap is a simplified polynomial.
#[derive(Debug)]
pub struct Bound {
    pub fact: Fact,
    pub gap: Polynomial,
    pub leaves: Vec<Term>,
    pub is_cited: bool,
}

impl Bound {
    pub fn new(fact: Fact, is_cited: bool) -> Option<Rc<Bound>> {
        let gap = fact.statement().gap()?.1.as_polynomial()?.clone();
        Some(Rc::new(Bound { leaves: leaves(&gap.to_term()), fact, gap, is_cited }))
    }
}

impl Prover {
    /// Brings the bounds and rewrites of the current scope up to date with its facts.
    pub(super) fn digest(&mut self) {
        let revision = self.revision();
        if self.scope().is_digesting || self.scope().digested_revision == Some(revision) {
            return;
        }
        self.scope().is_digesting = true;
        if let Some(parent) = self.scope().parent {
            self.within(parent, Prover::digest);
        }
        self.aside(|prover| {
            while prover.work.has_more() {
                prover.instantiate_at_points();
                prover.import_almosts(None);
                if prover.scope().pending.is_empty() && !prover.fire_implications() {
                    break;
                }
                while let Some((fact, is_cited)) = prover.next_pending() {
                    prover.absorb(&fact, is_cited);
                }
            }
        });
        let revision = self.revision();
        let scope = self.scope();
        (scope.is_digesting, scope.digested_revision) = (false, Some(revision));
    }

    /// The simplest first, since the signs that they give help to simplify the rest.
    fn next_pending(&mut self) -> Option<(Fact, bool)> {
        let pending = &mut self.scope().pending;
        let rank = |fact: &Fact| {
            let has_binder = any_part(fact.statement(), &|part| part.as_binder().is_some());
            let is_of_numbers = *fact.left().sort() == Sort::Number;
            (is_of_numbers, has_binder, fact.statement().size().max(4), !fact.is_equation())
        };
        let (position, _) = pending.iter().enumerate().min_by_key(|(_, (fact, _))| rank(fact))?;
        Some(pending.remove(position))
    }

    fn fire_implications(&mut self) -> bool {
        let implications = match self.scope().variable {
            Some(_) => self.scope().known.implications.clone(),
            None => self.gather(|scope| &scope.known.implications),
        };
        let before = self.scope().revision;
        for implication in implications {
            if self.stated(implication.right()).is_none()
                && let Some(conclusion) = self.detach(&implication)
            {
                self.learn(&conclusion, true);
            }
        }
        self.scope().revision > before
    }

    fn absorb(&mut self, fact: &Fact, is_cited: bool) -> Option<()> {
        let simple = self.simplify_comparison(fact)?;
        if *simple.left().sort() != Sort::Number {
            return self.absorb_identity(&simple);
        }
        let (_, gap) = simple.statement().gap()?;
        if let Some(value) = gap.as_constant() {
            let weight = if value.is_positive() && simple.is_equation() { -Rational::ONE } else { Rational::ONE };
            let falsehood = absurd(&[weighted(weight, &simple)])?;
            self.learn(&falsehood, is_cited);
            return Some(());
        }
        if simple.is_equation()
            && let Some(solved) = self.solve(&simple, &gap)
        {
            return self.add_rewrite(solved);
        }
        let bound = self.clear(&simple, is_cited)?;
        let bound = self.tighten(&bound).unwrap_or(bound);
        let balanced = self.without_exponential_factor(&bound);
        let logarithmic = self.in_logarithms(&bound);
        for bound in [bound].into_iter().chain(balanced).chain(logarithmic) {
            let is_same =
                |old: &Rc<Bound>| old.gap == bound.gap && old.fact.statement().head() == bound.fact.statement().head();
            if !self.chain().any(|scope| scope.bounds.iter().any(is_same)) {
                self.scope().bounds.push(bound);
                self.scope().revision += 1;
            }
        }
        Some(())
    }

    /// A cited bound between two positive products with exponentials, as Markov's inequality gives, is most often
    /// wanted between their logarithms.
    fn in_logarithms(&mut self, bound: &Bound) -> Option<Rc<Bound>> {
        let has_exponential = atoms(&bound.gap).iter().any(|atom| is_exp(atom) && atom.has_variables());
        let mut terms: Vec<_> = bound.gap.terms().collect();
        terms.sort_by_key(|(_, weight)| weight.is_positive());
        let [low, high] = terms.as_slice() else { return None };
        (bound.is_cited && has_exponential && low.1.is_negative() && high.1.is_positive() && !bound.fact.is_equation())
            .then_some(())?;
        let (low, high, is_strict) = (low.0.to_term(&-low.1), high.0.to_term(high.1), bound.fact.is_strict());
        let ordered = self.restate(&bound.fact, &low.with(super::shape::order(is_strict), &high))?;
        let logs =
            self.meet(Fact::monotone(Op::Log, std::slice::from_ref(&low), 0, &low, &high, is_strict), &[&ordered])?;
        Bound::new(self.bound_from(&logs)?.fact.clone(), true)
    }

    /// The bound with no negative power of an exponential, as a goal is once it is factored.
    fn without_exponential_factor(&mut self, bound: &Bound) -> Option<Rc<Bound>> {
        let common = bound.gap.primitive()?.1.filter(|atom| is_exp(atom) && atom.has_variables());
        let factor = Some(Monomial::default().over(&common)).filter(|factor| !factor.is_one())?;
        let positive = self.nonnegative(&of_monomial(&factor).into(), true, 0)?;
        let goal = Term::from(0)
            .with(bound.fact.statement().as_op()?.0, bound.gap.times_term(&factor, &Rational::ONE).to_term());
        Bound::new(self.combine(&goal, &[product(&[(&bound.fact, 1), (&positive, 1)])])?, bound.is_cited)
    }

    /// An equation between points or distributions.
    fn absorb_identity(&mut self, equation: &Fact) -> Option<()> {
        let (a, b) = (equation.left(), equation.right());
        if let Some(falsehood) = self.meet(Fact::distinct_points(a, b), &[equation]) {
            self.learn(&falsehood, false);
            return Some(());
        }
        let is_free = |side: &Term, other| matches!(side.head(), Head::Variable(_)) && !contains(other, side);
        match (is_free(a, b), is_free(b, a)) {
            (true, true) if a.head() < b.head() => self.add_rewrite(equation.flipped()?),
            (true, _) => self.add_rewrite(equation.clone()),
            (_, true) => self.add_rewrite(equation.flipped()?),
            _ => None,
        }
    }

    /// The equation as `atom = value`.
    fn solve(&mut self, equation: &Fact, gap: &Fraction) -> Option<Fact> {
        let is_own = |atom: &Term| self.outer_for(atom).is_none();
        let is_defining =
            |atom: &Term| atom == equation.left() && atom.has_variables() && atom.under(Op::Exp).is_none();
        let mut candidates = atoms(gap.numerator());
        candidates.retain(|atom| is_own(atom) && (is_leaf(atom) || is_defining(atom)));
        // A sum over an array and a cell of a table are values, in terms of which the rest is wanted.
        let is_value = |atom: &Term| atom.runs_over_array() && !atom.has_variables() || self.cells.contains(atom);
        candidates.retain(|atom| !is_value(atom));
        candidates.sort_by_key(|atom| !is_leaf(atom));
        for atom in candidates.iter().rev() {
            let is_in_divisor = gap.denominator().any(|(factor, _)| contains(&factor.to_term(), atom));
            let Some((slope, rest)) = linear_in(gap.numerator(), atom).filter(|_| !is_in_divisor) else { continue };
            let Some(sign) = self.sign(&gap.with_numerator(slope.clone()), true, QUICK) else { continue };
            let value = negated(&quotient(&rest, &slope)?).to_term();
            let mut summand = product(&[(equation, 1), (&sign.fact, -1)]);
            summand.weight = -sign.unit();
            if let Some(solved) = self.combine(&atom.equals(value), &[summand]) {
                return Some(solved);
            }
        }
        None
    }

    fn add_rewrite(&mut self, equation: Fact) -> Option<()> {
        let atom = equation.left().clone();
        // All that is known of the atom now speaks of its value.
        let mut affected = self.gather(|scope| &scope.bounds);
        affected.retain(|bound| contains(bound.fact.statement(), &atom));
        affected.extend(self.lemmas(&atom));
        let mut rewrites = self.gather(|scope| &scope.rewrites);
        rewrites.retain(|rewrite| contains(rewrite.left(), &atom));
        let scope = self.scope();
        scope.bounds.retain(|bound| !contains(bound.fact.statement(), &atom));
        scope.pending.extend(affected.iter().map(|bound| (bound.fact.clone(), bound.is_cited)));
        scope.pending.extend(rewrites.into_iter().map(|rewrite| (rewrite, false)));
        scope.rewrites.push(equation);
        scope.revision += 1;
        Some(())
    }

    /// The fact, simplified, as a bound.
    pub(super) fn bound_from(&mut self, fact: &Fact) -> Option<Rc<Bound>> {
        let simple = self.simplify_comparison(fact)?;
        self.clear(&simple, false)
    }

    /// Multiplies a simplified comparison by its denominators, and divides it by a common factor of known sign.
    fn clear(&mut self, fact: &Fact, is_cited: bool) -> Option<Rc<Bound>> {
        let (relation, gap) = fact.statement().gap()?;
        let (mut summand, mut cleared) = (once(fact), gap.numerator().clone());
        for (factor, count) in gap.denominator() {
            let (positive, power) = match self.sign(&factor.clone().into(), true, QUICK) {
                Some(sign) => {
                    cleared = cleared.scale(&sign.unit().checked_pow(count as i64)?);
                    (sign.fact, count)
                }
                None => {
                    cleared = cleared.times(&factor.pow(count)?)?;
                    (self.positive_square(&factor.to_term())?, count)
                }
            };
            summand.gaps.push((positive, power as i64));
        }
        let common = cleared.primitive().map(|(_, common, _)| common).unwrap_or_default();
        for (atom, exponent) in common.factors() {
            let power = Monomial::power(atom, exponent.clone());
            if exponent.is_positive()
                && (cleared.term_count() > 1 || common.factors().len() > 1)
                && let Some(sign) = self.sign(&Polynomial::single(power.clone(), Rational::ONE).into(), true, 0)
                && cleared.as_single().is_none_or(|(monomial, _)| *monomial != power)
            {
                cleared = cleared.times_term(&Monomial::default().over(&power), &sign.unit());
                summand.gaps.push((sign.fact, -1));
            }
        }
        let goal = Term::from(0).with(relation, cleared.to_term());
        Bound::new(self.combine(&goal, &[summand])?, is_cited)
    }

    /// Rounds a bound on integers.
    fn tighten(&mut self, bound: &Bound) -> Option<Rc<Bound>> {
        let constant = bound.gap.coefficient(&Monomial::default());
        let varying = bound.gap.minus(&Polynomial::constant(constant.clone()));
        let unit = varying.terms().fold(Rational::ZERO, |unit, (_, coefficient)| unit.gcd(coefficient)).recip()?;
        let least = -(constant * &unit);
        let is_tight = bound.fact.is_equation() || least.is_integer() && !bound.fact.is_strict();
        if is_tight || !atoms(&varying).iter().all(|atom| self.stated(&atom.integer()).is_some()) {
            return None;
        }
        let term = varying.scale(&unit).to_term();
        let floor = if bound.fact.is_strict() { least } else { least.floor() };
        let above = self.combine(&term.above(floor.clone()), &[weighted(unit, &bound.fact)])?;
        let rounded = self.meet(Fact::discrete(&term, &floor), &[&above])?;
        let goal = sign_statement(rounded.statement().gap()?.1.to_term(), false);
        Bound::new(self.restate(&rounded, &goal)?, bound.is_cited)
    }

    /// The bounds in force: those about an atom that has since been given a value are left out.
    pub(super) fn bounds(&mut self) -> Vec<Rc<Bound>> {
        self.digest();
        let revision = self.revision();
        if let Some((_, known)) = self.scopes[self.at].memo.bounds.as_ref().filter(|(own, _)| *own == revision) {
            self.work.spend(known.len() / 8);
            return known.clone();
        }
        let mut replaced: Vec<&Term> = Vec::new();
        let mut bounds = Vec::new();
        for scope in self.chain() {
            let is_current = |bound: &&Rc<Bound>| !replaced.iter().any(|atom| contains(bound.fact.statement(), atom));
            bounds.extend(scope.bounds.iter().filter(is_current).cloned());
            replaced.extend(scope.rewrites.iter().map(Sides::left));
        }
        bounds.retain(|bound| self.chain().all(|scope| scope.hidden.as_ref() != Some(bound.fact.statement())));
        self.work.spend(bounds.len() * (1 + replaced.len()) / 2);
        self.scope().memo.bounds = Some((revision, bounds.clone()));
        bounds
    }
}
