//! The sign of a simplified quotient of polynomials.

use super::glue::{Sides, product};
use super::shape::{exponent_of, is_numeric, negated, sign_statement};
use super::{Depth, Prover, QUICK, THOROUGH};
use crate::kernel::{Fact, Fraction, Monomial, Op, Polynomial, Summand, Term};
use crate::number::Rational;

/// Where the facts have no models, nothing else stops a quick search from wandering.
const QUICK_ALLOWANCE: u64 = 1_500;

/// A value's sign. The gap of the fact is the value's absolute value.
pub struct Sign {
    pub is_positive: bool,
    pub fact: Fact,
}

impl Sign {
    pub fn unit(&self) -> Rational {
        if self.is_positive { Rational::ONE } else { -Rational::ONE }
    }
}

impl Prover {
    pub(super) fn sign(&mut self, value: &Fraction, is_strict: bool, depth: Depth) -> Option<Sign> {
        let as_sign = |is_positive| move |fact| Sign { is_positive, fact };
        let positive = self.nonnegative(value, is_strict, depth).map(as_sign(true));
        positive.or_else(|| self.nonnegative(&negated(value), is_strict, depth).map(as_sign(false)))
    }

    /// `0 <= value`, or `0 < value`.
    pub(super) fn nonnegative(&mut self, value: &Fraction, is_strict: bool, depth: Depth) -> Option<Fact> {
        let term = value.to_term();
        let goal = sign_statement(term.clone(), is_strict);
        if term.as_number().is_some() {
            return Fact::combine(&goal, &[], &[]).ok();
        }
        if let Some(outer) = self.outer_for(&term)
            && self.within(outer, |outer| outer.defined(&term)).is_some()
        {
            return self.within(outer, |outer| outer.nonnegative(value, is_strict, depth));
        }
        if depth <= QUICK && self.derivatives > 0 {
            return self.with_derivatives(0, |prover| prover.nonnegative(value, is_strict, depth));
        }
        self.digest();
        self.work.spend(3 + term.size() as usize / 3)?;
        self.remember(&goal, depth, |prover| {
            if is_numeric(&term)
                && let Some(fact) = prover.sign_by_enclosure(&term, is_strict)
            {
                return Some(fact);
            }
            let outer = std::mem::replace(&mut prover.is_shallow, depth <= QUICK);
            let allowance =
                if depth <= QUICK { QUICK_ALLOWANCE + 20 * u64::from(term.size()) } else { u32::MAX.into() };
            let fact = prover.stage(allowance, |prover| {
                prover.monomial_sign(value, &goal, depth).or_else(|| {
                    let is_small = value.numerator().term_count() == 1 && depth == 0;
                    (is_small || !prover.looks_negative_somewhere(&term))
                        .then(|| prover.search_sign(value, &goal, depth))?
                })
            });
            prover.is_shallow = outer;
            fact
        })
    }

    /// By the signs of the factors alone.
    fn monomial_sign(&mut self, value: &Fraction, goal: &Term, depth: Depth) -> Option<Fact> {
        let (monomial, coefficient) = value.as_polynomial()?.as_single()?;
        let is_product = !matches!(monomial.factors(), [(_, exponent)] if exponent.is_one());
        self.exponential_sign(monomial, coefficient, goal)
            .or_else(|| self.root_sign(monomial, coefficient, goal, depth))
            .or_else(|| is_product.then(|| self.by_factors(value, goal, depth.min(1)))?)
    }

    fn search_sign(&mut self, value: &Fraction, goal: &Term, depth: Depth) -> Option<Fact> {
        let is_strict = goal.under(Op::Less).is_some();
        let Some(polynomial) = value.as_polynomial() else { return self.by_factors(value, goal, depth) };
        let plain = self.linear(polynomial, is_strict).or_else(|| self.sign_by_enclosure(&value.to_term(), is_strict));
        if plain.is_some() {
            return plain;
        }
        if let Some(fact) = self.by_factors(value, goal, depth) {
            return Some(fact);
        }
        let has_reciprocals =
            super::shape::powers(value).iter().any(|(atom, k)| k.is_negative() && !super::shape::is_exp(atom));
        let depth = depth.checked_sub(1)?;
        if is_strict && depth < THOROUGH - 1 && self.derivatives == 0 && self.looks_zero_somewhere(&value.to_term()) {
            return None;
        }
        if is_strict && self.estimates(&value.to_term()).iter().any(|own| own.value == 0.0 && own.error < 1e-200) {
            return None;
        }
        let by_bounds = |prover: &mut Prover| prover.by_elimination(polynomial, goal, depth);
        if has_reciprocals {
            return by_bounds(self);
        }
        if self.derivatives > 0 {
            return self.by_analysis(polynomial, goal, depth);
        }
        let by_logarithms =
            (polynomial.term_count() == 2).then(|| self.by_logarithms(polynomial, goal, depth)).flatten();
        by_logarithms.or_else(|| by_bounds(self)).or_else(|| self.by_identities(polynomial, goal, depth))
    }

    fn exponential_sign(&mut self, monomial: &Monomial, coefficient: &Rational, goal: &Term) -> Option<Fact> {
        let exponential = exponent_of(monomial).filter(|_| coefficient.is_positive())?.exp();
        let positive = self.meet(Fact::property(&exponential), &[])?.conjunct(0).ok()?;
        self.combine(goal, &[super::glue::weighted(coefficient.clone(), &positive)])
    }

    /// For a fractional power of one atom.
    fn root_sign(&mut self, monomial: &Monomial, coefficient: &Rational, goal: &Term, depth: Depth) -> Option<Fact> {
        let [(atom, exponent)] = monomial.factors() else { return None };
        if exponent.is_integer() || !coefficient.is_positive() {
            return None;
        }
        let power = atom.pow(exponent.clone());
        let laws = self.property(&power);
        let sign = match goal.under(Op::Less) {
            None => self.detach(laws.first()?)?,
            Some(_) => {
                let base = self.nonnegative(&*atom.fraction()?, true, depth)?;
                let as_exp = laws.get(1)?.modus_ponens(&self.restate(&base, &atom.above(0))?).ok()?;
                self.note(&as_exp);
                self.property(as_exp.right()).first()?.rewrite(&[&as_exp], &power.above(0)).ok()?
            }
        };
        self.combine(goal, &[super::glue::weighted(coefficient.clone(), &sign)])
    }

    /// From the signs of the factors. The hardest is left for last, when the sign that it needs is known.
    fn by_factors(&mut self, value: &Fraction, goal: &Term, depth: Depth) -> Option<Fact> {
        let is_strict = goal.under(Op::Less).is_some();
        let (scale, mut factors) = self.factorize(value)?;
        if let [(_, 1)] = factors.as_slice() {
            return None;
        }
        // Exponentials are positive together, at the cost of one.
        let is_exponential =
            |(factor, _): &mut (Polynomial, i64)| factor.as_single().is_some_and(|(own, _)| exponent_of(own).is_some());
        let exponentials: Vec<_> = factors.extract_if(.., is_exponential).collect();
        let joined = exponentials.iter().try_fold(Fraction::from(Rational::ONE), |all, (own, power)| {
            all.times(&Fraction::from(own.clone()).pow(*power)?)
        })?;
        factors.sort_by_key(|(factor, power)| (*power > 0, factor.to_term().size()));
        let mut summand = Summand { weight: scale.abs(), gaps: Vec::new() };
        if !exponentials.is_empty() {
            (!factors.is_empty()).then_some(())?;
            summand.gaps.push((self.nonnegative(&joined, true, 0)?, 1));
        }
        let mut rest = Polynomial::constant(if scale.is_positive() { Rational::ONE } else { -Rational::ONE });
        let mut unsigned = Vec::new();
        for (position, (factor, power)) in factors.iter().enumerate() {
            let is_strict = is_strict || *power < 0;
            let is_last = position + 1 == factors.len() && *power == 1;
            let effort = if *power < 0 || self.derivatives > 0 { depth } else { depth.min(QUICK) };
            let is_even = power % 2 == 0;
            if is_even && !is_strict {
                summand.gaps.push((self.square(&factor.to_term())?, power / 2));
            } else if !is_last && let Some(sign) = self.sign(&factor.clone().into(), is_strict, effort) {
                rest = rest.scale(&sign.unit().checked_pow(*power)?);
                summand.gaps.push((sign.fact, *power));
            } else {
                let squares = power.div_euclid(2);
                if squares != 0 {
                    let term = factor.to_term();
                    let square = if is_strict { self.positive_square(&term) } else { self.square(&term) };
                    summand.gaps.push((square?, squares));
                }
                if !is_even {
                    rest = rest.times(factor)?;
                    unsigned.push(factor.clone());
                }
            }
        }
        let rest = Fraction::from(rest);
        let direct = (!summand.gaps.is_empty()).then(|| self.nonnegative(&rest, is_strict, depth)).flatten();
        let core = direct
            .or_else(|| self.by_sign_of(unsigned.first().filter(|_| unsigned.len() > 1)?, &rest, is_strict, depth))?;
        summand.gaps.push((core, 1));
        self.combine(goal, &[summand])
    }

    /// For a product whose factors change sign together.
    fn by_sign_of(&mut self, factor: &Polynomial, whole: &Fraction, is_strict: bool, depth: Depth) -> Option<Fact> {
        let depth = depth.checked_sub(1).filter(|depth| *depth >= QUICK)?;
        let goal = sign_statement(whole.to_term(), is_strict);
        let either = self.meet(Fact::trichotomy(&factor.to_term(), &0.into()), &[])?;
        let cofactor = Fraction::from(whole.numerator().divide_exactly(factor)?);
        let mut cases = either.statement().arguments().iter();
        let mut branches = Vec::new();
        for is_positive in [Some(false), None, Some(true)] {
            let case = Fact::assume(cases.next()?).ok()?;
            branches.push(self.supposing(&[&case], |inner| {
                let direct = match is_positive {
                    Some(is_positive) => {
                        let wanted = if is_positive { cofactor.clone() } else { negated(&cofactor) };
                        let sign = inner.nonnegative(&wanted, is_strict, depth);
                        sign.and_then(|sign| inner.combine(&goal, &[product(&[(&sign, 1), (&case, 1)])]))
                    }
                    None => inner.vanishing(&case, &cofactor, &goal),
                };
                direct.or_else(|| inner.contradiction()?.cases(&goal, &[]).ok())
            })?);
        }
        either.cases(&goal, &branches).ok()
    }

    /// `0 <= a * b`, from `a = 0`.
    fn vanishing(&mut self, is_zero: &Fact, cofactor: &Fraction, goal: &Term) -> Option<Fact> {
        let whole = is_zero.left() * cofactor.to_term();
        let zero = self
            .defined(&whole)?
            .rewrite(&[is_zero], &whole.equals(whole.replace(&super::glue::pairs(&[is_zero]))))
            .ok()?;
        self.linear_from(goal, &[zero])
    }
}
