//! Bounds that monotonicity gives: on a function from its operands, and on an operand from a function of it.

use super::digest::Bound;
use super::eliminate::{MAX_BRANCHES, as_application, coefficient_of, pivots};
use super::glue::{Sides, once, product};
use super::shape::{contains, negated, of_monomial, order, quotient, sorted};
use super::{Depth, Prover, QUICK};
use crate::kernel::{Fact, Fraction, Monomial, Op, Polynomial, Summand, Term};
use crate::number::Rational;
use std::rc::Rc;

impl Prover {
    /// Bounds on a function from bounds on its operands, and on an operand from bounds on a function of it.
    pub(super) fn derived_bounds(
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
    pub(super) fn moved(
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
    pub(super) fn inverted(&mut self, bound: &Rc<Bound>, pivot: &Monomial) -> Option<Rc<Bound>> {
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
