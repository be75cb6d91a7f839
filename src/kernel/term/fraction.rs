//! Quotients of polynomials. Nothing here checks a divisor: only terms known to be defined are expanded.

use std::collections::BTreeMap;

use super::{Fraction, Head, Monomial, Op, Polynomial, Sort, Term};
use crate::number::Rational;

impl From<Polynomial> for Fraction {
    fn from(numerator: Polynomial) -> Fraction {
        Fraction { numerator, denominator: BTreeMap::new() }
    }
}

impl From<Rational> for Fraction {
    fn from(value: Rational) -> Fraction {
        Polynomial::constant(value).into()
    }
}

/// The highest power that is multiplied out.
const MAX_EXPONENT: u64 = 1 << 20;

impl Fraction {
    pub fn numerator(&self) -> &Polynomial {
        &self.numerator
    }

    pub fn denominator(&self) -> impl Iterator<Item = (&Polynomial, u64)> {
        self.denominator.iter().map(|(factor, count)| (factor, *count))
    }

    pub fn as_polynomial(&self) -> Option<&Polynomial> {
        self.denominator.is_empty().then_some(&self.numerator)
    }

    pub fn as_constant(&self) -> Option<Rational> {
        self.as_polynomial()?.as_constant()
    }

    /// An oversized atom has lost its arguments, and might pass for another.
    pub(super) fn has_valid_atoms(&self) -> bool {
        let polynomials = self.denominator.keys().chain([&self.numerator]);
        let mut factors = polynomials.flat_map(Polynomial::terms).flat_map(|(monomial, _)| monomial.factors());
        factors.all(|(atom, _)| *atom.sort() == Sort::Number)
    }

    /// This fraction's denominator under another numerator.
    pub fn with_numerator(&self, numerator: Polynomial) -> Fraction {
        Fraction { numerator, denominator: self.denominator.clone() }.cancel()
    }

    fn cancel(mut self) -> Fraction {
        for (factor, count) in &mut self.denominator {
            while *count > 0
                && let Some((scale, common, rest)) = self.numerator.primitive()
                && let Some(quotient) = rest.divide_exactly(factor)
            {
                self.numerator = quotient.times_term(&common, &scale);
                *count -= 1;
            }
        }
        self.denominator.retain(|_, count| *count > 0 && !self.numerator.is_zero());
        self
    }

    pub fn scale(&self, factor: &Rational) -> Fraction {
        let denominator = if factor.is_zero() { BTreeMap::new() } else { self.denominator.clone() };
        Fraction { numerator: self.numerator.scale(factor), denominator }
    }

    pub fn sum<'a>(parts: impl Iterator<Item = &'a Fraction> + Clone) -> Option<Fraction> {
        let mut sum = Fraction::default();
        for (factor, count) in parts.clone().flat_map(Fraction::denominator) {
            let common = sum.denominator.entry(factor.clone()).or_default();
            *common = count.max(*common);
        }
        for part in parts {
            let mut raised = part.numerator.clone();
            for (factor, count) in &sum.denominator {
                let missing = count - part.denominator.get(factor).unwrap_or(&0);
                if missing > 0 {
                    raised = raised.times(&factor.pow(missing)?)?;
                }
            }
            raised
                .terms()
                .try_for_each(|(monomial, value)| sum.numerator.add_modestly(monomial.clone(), value.clone()))?;
        }
        sum.settle()
    }

    pub fn plus(&self, other: &Fraction) -> Option<Fraction> {
        Fraction::sum([self, other].into_iter())
    }

    pub fn minus(&self, other: &Fraction) -> Option<Fraction> {
        self.plus(&other.scale(&-Rational::ONE))
    }

    pub fn times(&self, other: &Fraction) -> Option<Fraction> {
        let mut denominator = self.denominator.clone();
        for (factor, count) in other.denominator() {
            let total = denominator.entry(factor.clone()).or_default();
            *total = Some(*total + count).filter(|total| *total <= MAX_EXPONENT)?;
        }
        Fraction { numerator: self.numerator.times(&other.numerator)?, denominator }.settle()
    }

    pub fn recip(&self) -> Option<Fraction> {
        let (scale, common, rest) = self.numerator.primitive()?;
        let mut numerator = Polynomial::single(Monomial::default().over(&common), scale.recip()?);
        for (factor, count) in self.denominator() {
            numerator = numerator.times(&factor.pow(count)?)?;
        }
        let denominator = (rest.term_count() > 1).then_some((rest, 1)).into_iter().collect();
        Fraction { numerator, denominator }.settle()
    }

    pub fn pow(&self, exponent: i64) -> Option<Fraction> {
        match exponent {
            _ if exponent.unsigned_abs() > MAX_EXPONENT => None,
            0 => Some(Rational::ONE.into()),
            1 => Some(self.clone()),
            ..0 => self.recip()?.pow(-exponent),
            _ => {
                let half = self.pow(exponent / 2)?;
                half.times(&half)?.times(&self.pow(exponent % 2)?)
            }
        }
    }

    /// Multiplies out the whole part of each power of a radicand, so that `sqrt(1 + x)^2` is `1 + x`.
    pub(super) fn settle(self) -> Option<Fraction> {
        let overflows = |(atom, k): &&(Term, Rational)| is_radicand(atom) && !k.floor().is_zero();
        let found = self.numerator.terms().flat_map(|(monomial, _)| monomial.factors()).rfind(overflows);
        let Some((radicand, _)) = found else { return Some(self.cancel()) };
        let mut by_whole_part: BTreeMap<i64, Polynomial> = BTreeMap::new();
        for (monomial, coefficient) in self.numerator.terms() {
            let whole = monomial.exponent(radicand).floor();
            let rest = monomial.over(&Monomial::power(radicand, whole.clone()));
            by_whole_part.entry(whole.to_i64()?).or_default().add_term(rest, coefficient.clone());
        }
        let value = radicand.fraction()?;
        let parts = by_whole_part.into_iter().map(|(whole, numerator)| {
            Fraction { numerator, denominator: self.denominator.clone() }.settle()?.times(&value.pow(whole)?)
        });
        Fraction::sum(parts.collect::<Option<Vec<_>>>()?.iter())
    }

    pub fn to_term(&self) -> Term {
        let divisors = self.denominator().map(|(factor, count)| factor.to_term().pow(-(count as i64)));
        Term::join(Op::Multiply, std::iter::once(self.numerator.to_term()).chain(divisors))
    }
}

/// Whether an atom is a number or a piece of arithmetic, which is an atom only under a root.
pub fn is_radicand(atom: &Term) -> bool {
    match (atom.head(), atom.arguments()) {
        (Head::Op(Op::Power), [_, exponent]) => exponent.as_number().is_some(),
        (head, _) => matches!(head, Head::Number(_) | Head::Op(Op::Add | Op::Multiply)),
    }
}
