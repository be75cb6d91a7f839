//! Polynomials over opaque atoms, with rational exponents.
//!
//! Wherever one is used, an atom with a negative exponent is nonzero and one with a fractional exponent is
//! nonnegative. Under those conditions exponents add.

use std::cmp::Ordering;
use std::collections::btree_map::Entry;

use super::operation::modest;
use super::{Monomial, Op, Polynomial, Term};
use crate::meter::{self, Task};
use crate::number::{MAX_BITS, Rational};

/// The most monomials in a polynomial.
pub const MAX_MONOMIALS: usize = 4_000;
/// The most products of monomials in one multiplication.
const MAX_PRODUCTS: usize = 40_000;

impl Monomial {
    pub fn power(atom: &Term, exponent: Rational) -> Monomial {
        Monomial(if exponent.is_zero() { Vec::new() } else { vec![(atom.clone(), exponent)] })
    }

    pub fn factors(&self) -> &[(Term, Rational)] {
        &self.0
    }

    pub fn is_one(&self) -> bool {
        self.0.is_empty()
    }

    pub fn exponent(&self, atom: &Term) -> Rational {
        self.0.iter().find(|(base, _)| base == atom).map(|(_, exponent)| exponent.clone()).unwrap_or_default()
    }

    /// Each atom of either, from the least, with its exponent in both.
    fn align<'a>(&'a self, other: &'a Monomial) -> impl Iterator<Item = (&'a Term, &'a Rational, &'a Rational)> {
        const ABSENT: &Rational = &Rational::ZERO;
        let (mut left, mut right) = (self.0.iter().peekable(), other.0.iter().peekable());
        std::iter::from_fn(move || {
            let order = match (left.peek(), right.peek()) {
                (Some(a), Some(b)) => a.0.cmp(&b.0),
                (Some(_), None) => Ordering::Less,
                (None, _) => Ordering::Greater,
            };
            match order {
                Ordering::Less => left.next().map(|(atom, a)| (atom, a, ABSENT)),
                Ordering::Greater => right.next().map(|(atom, b)| (atom, ABSENT, b)),
                Ordering::Equal => left.next().zip(right.next()).map(|((atom, a), (_, b))| (atom, a, b)),
            }
        })
    }

    fn merge(&self, other: &Monomial, exponent: impl Fn(&Rational, &Rational) -> Rational) -> Monomial {
        let merged = self.align(other).map(|(atom, a, b)| (atom.clone(), exponent(a, b)));
        Monomial(merged.filter(|(_, exponent)| !exponent.is_zero()).collect())
    }

    pub fn times(&self, other: &Monomial) -> Monomial {
        self.merge(other, |a, b| a + b)
    }

    pub fn over(&self, other: &Monomial) -> Monomial {
        self.merge(other, |a, b| a - b)
    }

    pub fn to_term(&self, coefficient: &Rational) -> Term {
        let factors = self.0.iter().map(|(atom, k)| if k.is_one() { atom.clone() } else { atom.pow(k.clone()) });
        let coefficient = (!coefficient.is_one()).then(|| Term::from(coefficient.clone()));
        Term::join(Op::Multiply, coefficient.into_iter().chain(factors))
    }
}

/// Lexicographic, so that multiplication keeps the order.
impl Ord for Monomial {
    fn cmp(&self, other: &Monomial) -> Ordering {
        self.align(other).map(|(_, a, b)| a.cmp(b)).find(|order| order.is_ne()).unwrap_or(Ordering::Equal)
    }
}

impl PartialOrd for Monomial {
    fn partial_cmp(&self, other: &Monomial) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl FromIterator<(Monomial, Rational)> for Polynomial {
    fn from_iter<I: IntoIterator<Item = (Monomial, Rational)>>(terms: I) -> Polynomial {
        let mut sum = Polynomial::default();
        terms.into_iter().for_each(|(monomial, coefficient)| sum.add_term(monomial, coefficient));
        sum
    }
}

impl Polynomial {
    pub fn single(monomial: Monomial, coefficient: Rational) -> Polynomial {
        [(monomial, coefficient)].into_iter().collect()
    }

    pub fn constant(value: Rational) -> Polynomial {
        Polynomial::single(Monomial::default(), value)
    }

    pub fn atom(atom: &Term) -> Polynomial {
        Polynomial::single(Monomial::power(atom, Rational::ONE), Rational::ONE)
    }

    pub fn terms(&self) -> impl DoubleEndedIterator<Item = (&Monomial, &Rational)> + Clone {
        self.0.iter()
    }

    pub fn term_count(&self) -> usize {
        self.0.len()
    }

    pub fn is_zero(&self) -> bool {
        self.0.is_empty()
    }

    pub fn leading(&self) -> Option<(&Monomial, &Rational)> {
        self.0.last_key_value()
    }

    pub fn coefficient(&self, monomial: &Monomial) -> Rational {
        self.0.get(monomial).cloned().unwrap_or_default()
    }

    pub fn as_constant(&self) -> Option<Rational> {
        self.0.keys().all(Monomial::is_one).then(|| self.coefficient(&Monomial::default()))
    }

    /// The count of terms, those with long coefficients counting for more.
    pub fn weight(&self) -> usize {
        self.0.values().map(|coefficient| 1 + coefficient.bits() as usize / 1_024).sum()
    }

    pub fn add_term(&mut self, monomial: Monomial, coefficient: Rational) {
        self.add_modestly(monomial, coefficient);
    }

    /// Adds the term, and gives `None` if that leaves a coefficient too large to go on with.
    pub(super) fn add_modestly(&mut self, monomial: Monomial, coefficient: Rational) -> Option<()> {
        let bits = match self.0.entry(monomial) {
            Entry::Vacant(_) if coefficient.is_zero() => 0,
            Entry::Vacant(place) => place.insert(coefficient).bits(),
            Entry::Occupied(mut place) => {
                *place.get_mut() = place.get() + coefficient;
                if place.get().is_zero() { place.remove().bits() } else { place.get().bits() }
            }
        };
        meter::charge(Task::Monomials(1));
        (bits <= MAX_BITS).then_some(())
    }

    pub fn scale(&self, factor: &Rational) -> Polynomial {
        self.times_term(&Monomial::default(), factor)
    }

    pub fn times_term(&self, monomial: &Monomial, factor: &Rational) -> Polynomial {
        meter::charge(Task::Monomials(self.weight()));
        let products = self.terms().map(|(term, coefficient)| (term.times(monomial), coefficient * factor));
        Polynomial(products.filter(|_| !factor.is_zero()).collect())
    }

    /// `None` if the result is too large.
    pub fn times(&self, other: &Polynomial) -> Option<Polynomial> {
        if self.weight() * other.weight() > MAX_PRODUCTS || meter::has_run_out() {
            return None;
        }
        let mut product = Polynomial::default();
        for (a, left) in self.terms() {
            for (b, right) in other.terms() {
                product.add_modestly(a.times(b), left * right)?;
            }
        }
        (product.0.len() <= MAX_MONOMIALS).then_some(product)
    }

    pub fn pow(&self, exponent: u64) -> Option<Polynomial> {
        match exponent {
            0 => Some(Polynomial::constant(Rational::ONE)),
            1 => Some(self.clone()),
            _ => {
                let half = self.pow(exponent / 2)?;
                half.times(&half)?.times(&self.pow(exponent % 2)?)
            }
        }
    }

    /// `(c, m, p)` with `self = c * m * p`, where `p` leads with 1 and each atom's least exponent in it is 0.
    pub fn primitive(&self) -> Option<(Rational, Monomial, Polynomial)> {
        let (first, scale) = self.leading()?;
        let common = self.0.keys().fold(first.clone(), |common, next| common.merge(next, |a, b| a.min(b).clone()));
        let rest = self.times_term(&Monomial::default().over(&common), &scale.recip()?);
        Some((scale.clone(), common, rest))
    }

    /// `(q, r)` with `self = q * divisor + r`. It lowers no exponent below 0.
    pub fn divide(&self, divisor: &Polynomial) -> Option<(Polynomial, Polynomial)> {
        let (lead, scale) = divisor.leading()?;
        let (mut quotient, mut remainder, mut rest) = (Polynomial::default(), Polynomial::default(), self.clone());
        for _ in 0..MAX_MONOMIALS {
            let Some((monomial, coefficient)) = rest.0.pop_last() else { return Some((quotient, remainder)) };
            if lead.0.iter().all(|(atom, exponent)| monomial.exponent(atom) >= *exponent) {
                let (ratio, factor) = (monomial.over(lead), modest(coefficient.checked_div(scale)?)?);
                for (lower, lower_coefficient) in divisor.terms().rev().skip(1) {
                    rest.add_term(lower.times(&ratio), -(lower_coefficient * &factor));
                }
                quotient.add_term(ratio, factor);
            } else {
                remainder.add_term(monomial, coefficient);
            }
        }
        None
    }

    pub fn divide_exactly(&self, divisor: &Polynomial) -> Option<Polynomial> {
        self.divide(divisor).filter(|(_, remainder)| remainder.is_zero()).map(|(quotient, _)| quotient)
    }

    pub fn to_term(&self) -> Term {
        Term::join(Op::Add, self.terms().rev().map(|(monomial, coefficient)| monomial.to_term(coefficient)))
    }
}
