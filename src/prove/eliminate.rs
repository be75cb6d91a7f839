//! Replacing one part of a polynomial by a bound on it. The coefficients may be symbolic, if their signs are known.

use std::rc::Rc;

use super::digest::Bound;
use super::glue::{Sides, once, product};
use super::shape::{exponent_of, group, is_exp, negated, quotient, sign_statement, sorted};
use super::{Depth, Prover, QUICK};
use crate::kernel::{Fact, Fraction, Monomial, Op, Polynomial, Summand, Term, is_radicand};
use crate::meter::{self, Task};
use crate::number::Rational;

/// The most steps that are followed from one polynomial.
pub const MAX_BRANCHES: usize = 8;

/// `polynomial >= residual`: the two differ by `coefficient / slope` times the bound's gap.
/// The signs of those two are only guessed, until `summand` proves them.
pub struct Step {
    pub residual: Fraction,
    coefficient: Fraction,
    slope: Fraction,
    pub bound: Rc<Bound>,
    /// -1 if the bound is an equation that is used the other way.
    orientation: Rational,
    depth: Depth,
}

/// A power of one atom, or a product of exponentials.
pub fn pivots(polynomial: &Polynomial) -> Vec<Monomial> {
    let mut found = Vec::new();
    for (monomial, _) in polynomial.terms() {
        let others = monomial.factors().iter().filter(|(atom, _)| !is_exp(atom));
        found.extend(others.map(|(atom, exponent)| Monomial::power(atom, exponent.clone())));
        found.push(monomial.filter(|atom| is_exp(atom) && atom.has_variables()));
    }
    found.retain(|pivot| pivot.factors().iter().any(|(atom, _)| atom.has_variables()));
    sorted(found)
}

pub fn coefficient_of(polynomial: &Polynomial, pivot: &Monomial) -> Option<Polynomial> {
    let (first, _) = pivot.factors().first()?;
    let is_kin = |atom: &Term| if is_exp(first) { is_exp(atom) && atom.has_variables() } else { atom == first };
    polynomial.terms().any(|(monomial, _)| !monomial.exponent(first).is_zero()).then_some(())?;
    group(polynomial, is_kin).remove(pivot)
}

/// The pivot as a function applied to its operands.
pub fn as_application(pivot: &Monomial) -> Option<Term> {
    match pivot.factors() {
        [(atom, _), ..] if is_exp(atom) => Some(exponent_of(pivot)?.exp()),
        [(atom, exponent)] if exponent.is_one() && !is_radicand(atom) => atom.as_op().map(|_| atom.clone()),
        [(atom, exponent)] if exponent.is_positive() => Some(atom.pow(exponent.clone())),
        _ => None,
    }
}

impl Prover {
    pub(super) fn by_elimination(&mut self, polynomial: &Polynomial, goal: &Term, depth: Depth) -> Option<Fact> {
        let is_strict = goal.under(Op::Less).is_some();
        let value = Fraction::from(polynomial.clone());
        for is_derived in [false, true] {
            let mut steps = self.steps(&value, is_derived, depth);
            steps.retain(|step| !meter::has_run_out() && !self.looks_negative_somewhere(&step.residual.to_term()));
            for step in steps.iter().take(MAX_BRANCHES) {
                let gives_slack = is_strict && step.bound.fact.is_strict();
                let strict_step = gives_slack.then(|| self.summand(step, true)).flatten();
                let needs_strict = is_strict && strict_step.is_none();
                if let Some(summand) = strict_step.or_else(|| self.summand(step, false))
                    && let Some(rest) = self.share(self.work.left() / 3 * 2, |prover| {
                        prover.nonnegative(&step.residual, needs_strict, depth)
                    })
                    && let Some(fact) = self.combine(goal, &[once(&rest), summand])
                {
                    return Some(fact);
                }
            }
        }
        self.by_both_ends(polynomial, goal, depth)
    }

    /// Most steps of a proof only chain the facts that they cite, so that is tried before any wider search.
    pub(super) fn by_cited(&mut self, value: &Fraction, is_strict: bool, used: &mut Vec<Rc<Bound>>) -> Option<Fact> {
        let mut cited = self.bounds();
        cited.retain(|bound| {
            bound.is_cited && bound.gap.term_count() > 1 && !used.iter().any(|own| Rc::ptr_eq(own, bound))
        });
        let is_opaque = |pivot: &Monomial| pivot.factors().iter().all(|(atom, _)| atom.as_variable().is_none());
        let mut steps = Vec::new();
        for pivot in pivots(value.numerator()).iter().filter(|pivot| is_opaque(pivot) && !cited.is_empty()) {
            let Some(coefficient) = coefficient_of(value.numerator(), pivot).map(|own| value.with_numerator(own))
            else {
                continue;
            };
            for bound in cited.iter().filter(|bound| coefficient_of(&bound.gap, pivot).is_some()) {
                let signs = self.likely_signs(&coefficient);
                steps.extend(
                    signs
                        .into_iter()
                        .filter_map(|is_lower| self.step(value, pivot, &coefficient, is_lower, bound, QUICK)),
                );
            }
        }
        steps.sort_by_cached_key(|step| step.residual.to_term().size());
        steps.dedup_by(|a, b| a.residual == b.residual);
        steps.iter().take(MAX_BRANCHES / 2).find_map(|step| {
            let (summand, residual) = (self.summand(step, false)?, &step.residual);
            used.push(step.bound.clone());
            let rest =
                self.by_cited(residual, is_strict, used).or_else(|| self.nonnegative(residual, is_strict, QUICK));
            used.pop();
            self.combine(&sign_statement(value.to_term(), is_strict), &[once(&rest?), summand])
        })
    }

    pub(super) fn summand(&mut self, step: &Step, is_strict: bool) -> Option<Summand> {
        let coefficient = self.nonnegative(&step.coefficient, is_strict, step.depth)?;
        self.summand_with(step, &coefficient)
    }

    fn summand_with(&mut self, step: &Step, coefficient: &Fact) -> Option<Summand> {
        let slope = self.nonnegative(&step.slope, true, step.depth)?;
        let mut summand = product(&[(coefficient, 1), (&slope, -1), (&step.bound.fact, 1)]);
        summand.weight = step.orientation.clone();
        Some(summand)
    }

    /// The signs that a value may have: positive, negative, both or neither.
    fn likely_signs(&mut self, value: &Fraction) -> Vec<bool> {
        if let Some(constant) = value.as_constant() {
            return vec![constant.is_positive()];
        }
        let outer = std::mem::replace(&mut self.is_shallow, true);
        let estimates = self.estimates(&value.to_term());
        self.is_shallow = outer;
        let is_excluded = |is_positive: bool| {
            estimates.iter().any(|own| if is_positive { own.is_surely_negative() } else { own.is_surely_positive() })
        };
        [true, false].into_iter().filter(|is_positive| !is_excluded(*is_positive)).collect()
    }

    /// Ways to bound a value from below, the simplest result first. The bounds are those that are known, or with
    /// `is_derived` those that monotonicity gives.
    pub(super) fn steps(&mut self, value: &Fraction, is_derived: bool, depth: Depth) -> Vec<Step> {
        let mut steps = Vec::new();
        for pivot in pivots(value.numerator()).into_iter().take_while(|_| !meter::has_run_out()) {
            let Some(coefficient) = coefficient_of(value.numerator(), &pivot) else { continue };
            let coefficient = value.with_numerator(coefficient);
            for is_lower in self.likely_signs(&coefficient) {
                let bounds = match is_derived {
                    true => self.derived_bounds(&pivot, value.numerator(), is_lower, depth),
                    false => self.known_bounds(&pivot, value.numerator(), depth),
                };
                steps.extend(
                    bounds.iter().filter_map(|bound| self.step(value, &pivot, &coefficient, is_lower, bound, depth)),
                );
            }
        }
        steps.sort_by_cached_key(|step| {
            // A cited fact is there to be used.
            let is_main = step.bound.is_cited && !step.bound.fact.events().is_empty();
            (!is_main, step.residual.to_term().size(), !step.bound.is_cited)
        });
        steps
    }

    /// A shallow search has no steps left to be rid of what a much longer bound would bring in.
    pub(super) fn usable_bounds(&mut self, context: &Polynomial, depth: Depth) -> Vec<Rc<Bound>> {
        let mut bounds = self.bounds();
        bounds.retain(|bound| depth >= QUICK || bound.gap.term_count() <= context.term_count() + 2);
        bounds
    }

    fn known_bounds(&mut self, pivot: &Monomial, context: &Polynomial, depth: Depth) -> Vec<Rc<Bound>> {
        let mut bounds = self.usable_bounds(context, depth);
        let application = as_application(pivot).or_else(|| Some(pivot.factors().first()?.0.clone()));
        bounds.extend(application.map(|atom| self.lemmas(&atom)).unwrap_or_default());
        bounds
    }

    fn step(
        &mut self,
        value: &Fraction,
        pivot: &Monomial,
        coefficient: &Fraction,
        is_lower: bool,
        bound: &Rc<Bound>,
        depth: Depth,
    ) -> Option<Step> {
        let slope = Fraction::from(coefficient_of(&bound.gap, pivot)?);
        let signs = self.likely_signs(&slope);
        let is_rising =
            *signs.iter().find(|sign| **sign == is_lower).or(signs.first().filter(|_| bound.fact.is_equation()))?;
        self.work.spend(4 + bound.gap.term_count() * coefficient.numerator().term_count())?;
        // Every residual is kept until all are ranked, so this bounds the memory too.
        meter::charge(Task::Monomials(10 * value.numerator().term_count()));
        let signed = |value: &Fraction, is_positive| if is_positive { value.clone() } else { negated(value) };
        Some(Step {
            residual: value.minus(&coefficient.times(&quotient(&bound.gap, slope.numerator())?)?)?,
            coefficient: signed(coefficient, is_lower),
            slope: signed(&slope, is_rising),
            bound: bound.clone(),
            orientation: if is_rising == is_lower { Rational::ONE } else { -Rational::ONE },
            depth: depth.min(QUICK),
        })
    }

    /// A polynomial that is linear in a pivot is least at one end of the pivot's range, whichever its slope.
    fn by_both_ends(&mut self, polynomial: &Polynomial, goal: &Term, depth: Depth) -> Option<Fact> {
        let (value, is_strict) = (Fraction::from(polynomial.clone()), goal.under(Op::Less).is_some());
        pivots(polynomial).iter().take_while(|_| !meter::has_run_out()).find_map(|pivot| {
            let coefficient = Fraction::from(coefficient_of(polynomial, pivot)?);
            self.likely_signs(&coefficient).is_empty().then_some(())?;
            let bounds = self.known_bounds(pivot, polynomial, depth);
            let mut at_end = |is_lower| {
                bounds.iter().find_map(|bound| {
                    let step = self.step(&value, pivot, &coefficient, is_lower, bound, depth)?;
                    Some((self.nonnegative(&step.residual, is_strict, depth)?, step))
                })
            };
            let ends = [at_end(true)?, at_end(false)?];
            let either = self.dichotomy(&coefficient.to_term().at_least(0))?;
            let mut branches = Vec::new();
            for (case, (rest, step)) in either.statement().arguments().iter().zip(&ends) {
                let summand = self.summand_with(step, &Fact::assume(case).ok()?)?;
                branches.push(self.combine(goal, &[once(rest), summand])?);
            }
            either.cases(goal, &branches).ok()
        })
    }
}
