//! The normal form of a term: equal to it wherever the term is defined.
//!
//! It multiplies out `+ - * /` and literal powers, turns `exp` of a sum into a product, and does the same inside
//! the arguments of all else, but for what runs over an array. It uses no identity that needs more than the term's
//! being defined.

use std::rc::Rc;

use super::node::Expansion;
use super::{Fraction, Head, Monomial, Op, Polynomial, Sort, Term};
use crate::meter;
use crate::number::Rational;

/// Trial division stops here; what is left counts as one factor.
const LARGEST_TRIAL_DIVISOR: i64 = 1_500;

impl Term {
    /// `None` if the expansion is too large, or divides by something that expands to 0.
    pub fn fraction(&self) -> Option<Rc<Fraction>> {
        let expansion = match self.expansion().get() {
            Some((expansion, bill)) => meter::pay(bill).then_some(expansion)?,
            None => {
                let billed =
                    meter::billed(self.exact_hash(), || match self.expand().filter(Fraction::has_valid_atoms) {
                        Some(fraction) if fraction == Polynomial::atom(self).into() => Expansion::Atom,
                        Some(fraction) => Expansion::Fraction(Rc::new(fraction)),
                        None => Expansion::TooLarge,
                    })?;
                &self.expansion().get_or_init(|| billed).0
            }
        };
        match expansion {
            Expansion::Atom => Some(Rc::new(Polynomial::atom(self).into())),
            Expansion::Fraction(fraction) => Some(fraction.clone()),
            Expansion::TooLarge => None,
        }
    }

    /// A part that cannot be expanded stays as it is.
    pub fn normal(&self) -> Term {
        let normal = match self.sort() {
            Sort::Number => self.fraction().map_or_else(|| self.clone(), |fraction| fraction.to_term()),
            _ => self.with_normal_arguments(),
        };
        if normal == *self { self.clone() } else { normal }
    }

    /// Multiplied out, a formula in the entries of arrays would be slower to evaluate, and less exact.
    fn with_normal_arguments(&self) -> Term {
        if !self.runs_over_array() {
            return self.map_arguments(|argument, _| argument.normal());
        }
        let is_constant = |part: &Term| part.stands_alone() && *part.sort() == Sort::Number;
        let inside = |part: &Term| part.transform(&mut |inner, _| is_constant(inner).then(|| inner.normal()));
        let whole = self.without_origins().map_arguments(|argument, _| inside(argument));
        whole.exact_total().map_or(whole, Term::from)
    }

    fn expand(&self) -> Option<Fraction> {
        let parts = || self.arguments().iter().map(Term::fraction).collect::<Option<Vec<_>>>();
        match (self.head(), self.arguments()) {
            _ if *self.sort() != Sort::Number => None,
            (Head::Number(value), _) => Some(value.clone().into()),
            (Head::Op(Op::Add), _) => Fraction::sum(parts()?.iter().map(Rc::as_ref)),
            (Head::Op(Op::Multiply), _) => parts()?.iter().try_fold(Rational::ONE.into(), |a: Fraction, b| a.times(b)),
            (Head::Op(Op::Subtract), [a, b]) => a.fraction()?.minus(&*b.fraction()?),
            (Head::Op(Op::Datum), [_, a]) => Some(Fraction::clone(&*a.fraction()?)),
            (Head::Op(Op::Negate), [a]) => Some(a.fraction()?.scale(&-Rational::ONE)),
            (Head::Op(Op::Divide), [a, b]) => a.fraction()?.times(&b.expand_reciprocal()?),
            (Head::Op(Op::Exp), [a]) => expand_exp(&*a.fraction()?),
            (Head::Op(Op::Power), [a, b]) if b.fraction()?.as_constant().is_some() => {
                expand_power(a, &b.fraction()?.as_constant()?)
            }
            _ => {
                let atom = self.with_normal_arguments();
                Some(atom.as_number().map_or_else(|| Polynomial::atom(&atom).into(), |value| value.clone().into()))
            }
        }
    }

    /// Inverts factor by factor, to keep the denominator factored.
    fn expand_reciprocal(&self) -> Option<Fraction> {
        match self.as_op() {
            Some((Op::Multiply, factors)) => {
                factors.iter().try_fold(Rational::ONE.into(), |a: Fraction, b| a.times(&b.expand_reciprocal()?))
            }
            Some((Op::Power, [base, k])) if k.as_number().is_some_and(|k| k.is_integer() && k.is_positive()) => {
                base.expand_reciprocal()?.pow(k.as_number()?.to_i64()?)
            }
            _ => self.fraction()?.recip(),
        }
    }
}

fn expand_power(base: &Term, exponent: &Rational) -> Option<Fraction> {
    let value = base.fraction()?;
    let power = |atom: &Term, k: Rational| Fraction::from(Polynomial::single(Monomial::power(atom, k), Rational::ONE));
    match value.as_constant() {
        Some(constant) if constant.is_positive() => {
            let mut primes = small_factors(&constant).into_iter();
            let product = primes.try_fold(Rational::ONE.into(), |product: Fraction, (prime, count)| {
                let k = exponent * Rational::from(count);
                let exact = Op::Power.exact(&[&prime, &k]);
                product.times(&exact.map_or_else(|| power(&prime.into(), k), Fraction::from))
            });
            // Too many digits to write out.
            product.or_else(|| Some(power(&Term::from(constant).log().exp(), exponent.clone())))
        }
        _ if exponent.is_integer() && exponent.is_negative() => base.expand_reciprocal()?.pow((-exponent).to_i64()?),
        _ if exponent.is_integer() => value.pow(exponent.to_i64()?),
        Some(constant) => (constant.is_zero() && exponent.is_positive()).then(Fraction::default),
        None => power(&value.to_term(), exponent.clone()).settle(),
    }
}

/// `exp(a + b) = exp(a) * exp(b)`, over partial fractions so that the split does not depend on the spelling.
fn expand_exp(argument: &Fraction) -> Option<Fraction> {
    let mut pieces = Vec::new();
    let mut rest = argument.clone();
    let first_factor = |fraction: &Fraction| fraction.denominator().next().map(|(factor, _)| factor.clone());
    while let Some(factor) = first_factor(&rest) {
        let remainder = rest.with_numerator(rest.numerator().divide(&factor)?.1);
        let lower = rest.minus(&remainder)?;
        let degree = |fraction: &Fraction| fraction.denominator().map(|(_, count)| count).sum::<u64>();
        if degree(&lower) >= degree(&rest) {
            break;
        }
        pieces.push(remainder);
        rest = lower;
    }
    pieces.push(rest);
    let mut product = Monomial::default();
    for piece in &pieces {
        for (monomial, coefficient) in piece.numerator().terms() {
            let unit = piece.with_numerator(Polynomial::single(monomial.clone(), Rational::ONE));
            let atom = Some(unit.to_term().exp()).filter(|atom| *atom.sort() == Sort::Number)?;
            product = product.times(&Monomial::power(&atom, coefficient.clone()));
        }
    }
    Some(Polynomial::single(product, Rational::ONE).into())
}

/// Integers above 1, with exponents, whose product is this positive number.
pub fn small_factors(value: &Rational) -> Vec<(Rational, i64)> {
    let mut factors = Vec::new();
    for (mut rest, sign) in [(value.numerator(), 1), (value.denominator(), -1)] {
        let divisors = (2..=LARGEST_TRIAL_DIVISOR).filter(|divisor| *divisor == 2 || divisor % 2 == 1);
        for divisor in divisors.map(Rational::from) {
            if &divisor * &divisor > rest || rest.bits() > 4_096 {
                break;
            }
            let mut count = 0;
            while let Some(quotient) = rest.checked_div(&divisor).filter(Rational::is_integer) {
                (rest, count) = (quotient, count + sign);
            }
            factors.extend((count != 0).then_some((divisor, count)));
        }
        factors.extend((!rest.is_one()).then_some((rest, sign)));
    }
    factors
}
