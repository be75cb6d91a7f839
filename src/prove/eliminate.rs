//! Replacing one part of a polynomial by a bound on it. The coefficients may be symbolic, if their signs are known.

use std::rc::Rc;

use super::digest::Bound;
use super::glue::{Sides, once, product};
use super::shape::{
    contains, exponent_of, group, is_exp, negated, of_monomial, order, quotient, sign_statement, sorted,
};
use super::{Depth, Prover, QUICK};
use crate::kernel::{Fact, Fraction, Monomial, Op, Polynomial, Summand, Term, is_radicand};
use crate::number::Rational;

/// The most steps that are followed from one polynomial.
const MAX_BRANCHES: usize = 8;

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
fn as_application(pivot: &Monomial) -> Option<Term> {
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
            steps.retain(|step| !self.looks_negative_somewhere(&step.residual.to_term()));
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
        for pivot in pivots(value.numerator()) {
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
    fn usable_bounds(&mut self, context: &Polynomial, depth: Depth) -> Vec<Rc<Bound>> {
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
        pivots(polynomial).iter().find_map(|pivot| {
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

    /// Bounds on a function from bounds on its operands, and on an operand from bounds on a function of it.
    fn derived_bounds(
        &mut self,
        pivot: &Monomial,
        context: &Polynomial,
        is_lower: bool,
        depth: Depth,
    ) -> Vec<Rc<Bound>> {
        let mut derived = Vec::new();
        let bounds = self.usable_bounds(context, depth);
        let own = pivot.to_term(&Rational::ONE);
        for bound in &bounds {
            let root = (depth > 0).then(|| self.between_roots(bound, pivot, is_lower)).flatten();
            let root = root.and_then(|root| self.bound_from(&root));
            derived.extend(root.and_then(|root| Bound::new(root.fact.clone(), bound.is_cited)));
            for other in pivots(&bound.gap).iter().filter(|other| *other != pivot) {
                let is_around = as_application(other).is_some_and(|outer| contains(&outer, &own));
                if is_around
                    && depth > 0
                    && bound
                        .gap
                        .terms()
                        .filter(|(monomial, _)| contains(&monomial.to_term(&Rational::ONE), &own))
                        .all(|(monomial, _)| other.factors().iter().all(|(atom, k)| monomial.exponent(atom) == *k))
                {
                    derived.extend(self.inverted(bound, other));
                }
            }
        }
        let Some(application) = as_application(pivot) else { return derived };
        let Some((op, operands)) = application.as_op() else { return derived };
        let is_relevant = |bound: &&Rc<Bound>| bound.leaves.len() > 1 || bound.gap.term_count() > 2 || bound.is_cited;
        let others = bounds.iter().filter(is_relevant).map(|bound| &bound.gap).chain([context]).flat_map(pivots);
        let kin = sorted(others.filter_map(|other| as_application(&other)).collect());
        for (position, operand) in operands.iter().enumerate() {
            let Some((rises, _)) = op.trend(position).filter(|_| operand.has_variables() || op == Op::Log) else {
                continue;
            };
            let Some(value) = operand.fraction() else { continue };
            let goes_down = rises == is_lower;
            let oriented = |value: &Fraction| if goes_down { value.clone() } else { negated(value) };
            let mut moves = Vec::new();
            for other in kin.iter().filter(|other| other.head() == application.head() && **other != application) {
                let (Some(target), true) =
                    (other.arguments().get(position), op != Op::Power || other.arguments().last() == operands.last())
                else {
                    continue;
                };
                let Some(distance) = target.fraction().and_then(|target| value.minus(&target)) else { continue };
                let strict = self.nonnegative(&oriented(&distance), true, 0);
                let fact = strict.or_else(|| self.nonnegative(&oriented(&distance), false, depth.min(QUICK + 1)));
                moves.extend(
                    fact.filter(|_| target != operand)
                        .map(|fact| (target.clone(), once(&fact), fact.is_strict(), false)),
                );
            }
            let mut steps = self.steps(&oriented(&value), false, depth.min(QUICK));
            steps.extend(
                self.nested(|prover| Some(prover.steps(&oriented(&value), true, depth.min(QUICK)))).unwrap_or_default(),
            );
            for step in steps.iter().take(MAX_BRANCHES) {
                let target = oriented(&step.residual).to_term();
                let strict = step.bound.fact.is_strict().then(|| self.summand(step, true)).flatten();
                let is_strict = strict.is_some();
                let summand = strict.or_else(|| self.summand(step, false));
                moves.extend(summand.map(|summand| (target, summand, is_strict, step.bound.is_cited)));
            }
            for (target, summand, is_strict, is_cited) in moves {
                let fact = self.moved(&application, position, &target, goes_down, summand, is_strict);
                let bound = fact.and_then(|fact| self.bound_from(&fact));
                derived.extend(bound.and_then(|bound| Bound::new(bound.fact.clone(), is_cited)));
            }
        }
        derived
    }

    /// How an application compares with the one that has `target` for an operand. The summand is their distance.
    fn moved(
        &mut self,
        application: &Term,
        position: usize,
        target: &Term,
        goes_down: bool,
        summand: Summand,
        is_strict: bool,
    ) -> Option<Fact> {
        let (op, operands) = application.as_op()?;
        let is_strict = is_strict && op.trend(position)?.1;
        let mut changed = operands.to_vec();
        let operand = std::mem::replace(changed.get_mut(position)?, target.clone());
        let changed = Term::op(op, changed);
        let (low, high) = if goes_down { (target, &operand) } else { (&operand, target) };
        let distance = self.combine(&low.with(order(is_strict), high), &[summand])?;
        let law = Fact::monotone(op, operands, position, low, high, is_strict);
        self.defined(&changed)?;
        self.meet(law, &[&distance])
    }

    /// From a bound on `log(u)`, `exp(u)` or a power of `u`: a bound on `u`.
    fn inverted(&mut self, bound: &Rc<Bound>, pivot: &Monomial) -> Option<Rc<Bound>> {
        let application = as_application(pivot)?;
        let slope = coefficient_of(&bound.gap, pivot)?;
        let sign = self.sign(&slope.clone().into(), true, QUICK)?;
        let end = Fraction::from(of_monomial(pivot)).minus(&quotient(&bound.gap, &slope)?)?.to_term();
        let (low, high) = if sign.is_positive { (&end, &application) } else { (&application, &end) };
        let (is_strict, summand) = (bound.fact.is_strict(), product(&[(&bound.fact, 1), (&sign.fact, -1)]));
        let isolated = self.combine(&low.with(order(is_strict), high), &[summand])?;
        let (inverse, operands) = match application.as_op()? {
            (Op::Log, _) => (Op::Exp, vec![low.clone()]),
            (Op::Exp, _) => (Op::Log, vec![low.clone()]),
            (Op::Power, [_, exponent]) => (Op::Power, vec![low.clone(), Term::from(1) / exponent]),
            _ => return None,
        };
        if !sign.is_positive && inverse != Op::Exp {
            // The upper end is in the inverse's domain because it is above the pivot.
            let own = self.establish(&Term::from(0).with(order(inverse == Op::Log), low), QUICK)?;
            let above =
                self.combine(&Term::from(0).with(order(inverse == Op::Log), high), &[once(&own), once(&isolated)])?;
            self.scope().memo.proved.insert(above.statement().clone(), above);
        }
        let fact = self.meet(Fact::monotone(inverse, &operands, 0, low, high, is_strict), &[&isolated])?;
        Bound::new(self.bound_from(&fact)?.fact.clone(), bound.is_cited)
    }
}
