//! Exact rational numbers: their one representation, and what can be read off it.

mod arithmetic;
mod decimal;
mod functions;
pub(super) mod gmp;
#[cfg(test)]
pub(crate) mod tests;

use std::borrow::Cow;
use std::cmp::Ordering;
use std::fmt;
use std::hash::{Hash, Hasher};
use std::sync::Arc;

use num_bigint::BigInt;
use num_rational::BigRational;
use num_traits::float::FloatCore;
use num_traits::{One, Signed, ToPrimitive};

pub use decimal::SHORT_PLACES;
pub(crate) use decimal::power_of_ten;

/// The largest size, by [`Rational::bits`], of a result that can be far larger than its arguments.
pub const MAX_BITS: u64 = 1 << 17;

/// An exact rational number.
#[derive(Clone, PartialEq, Eq, Hash)]
pub struct Rational(Repr);

/// Always in lowest terms with a positive denominator, and `Small` whenever it fits, so that equality is structural.
#[derive(Clone)]
enum Repr {
    Small(i64, i64),
    Big(Arc<BigRational>),
}

use Repr::{Big, Small};

// `BigRational` compares and hashes by a recursive continued fraction, which a long number takes past the stack.
impl PartialEq for Repr {
    fn eq(&self, other: &Repr) -> bool {
        match (self, other) {
            (Small(a, b), Small(c, d)) => a == c && b == d,
            (Big(left), Big(right)) => left.numer() == right.numer() && left.denom() == right.denom(),
            _ => false,
        }
    }
}

impl Eq for Repr {}

impl Hash for Repr {
    fn hash<H: Hasher>(&self, state: &mut H) {
        match self {
            Small(numerator, denominator) => (numerator, denominator).hash(state),
            Big(value) => (value.numer(), value.denom()).hash(state),
        }
    }
}

impl Rational {
    pub const ZERO: Rational = Rational(Small(0, 1));
    pub const ONE: Rational = Rational(Small(1, 1));
    pub const HALF: Rational = Rational(Small(1, 2));

    pub fn ratio(numerator: i64, denominator: i64) -> Option<Rational> {
        Rational::from(numerator).checked_div(&Rational::from(denominator))
    }

    /// The exact value of a finite float.
    pub fn from_f64(value: f64) -> Option<Rational> {
        let (mantissa, exponent, sign) = value.integer_decode();
        let zeros = mantissa.trailing_zeros();
        if let (1.., Ok(shift @ 0..63)) = (mantissa, u32::try_from(-i32::from(exponent) - zeros as i32)) {
            return Some(Rational(Small((mantissa >> zeros) as i64 * i64::from(sign), 1 << shift)));
        }
        value.is_finite().then(|| Rational::dyadic(BigInt::from(mantissa) * sign, exponent.into()))
    }

    /// `mantissa * 2^exponent`. The caller bounds the exponent.
    pub(super) fn dyadic(mantissa: BigInt, exponent: i64) -> Rational {
        let Some(zeros) = mantissa.trailing_zeros() else { return Rational::ZERO };
        let shift = exponent.unsigned_abs();
        if exponent >= 0 {
            return Rational::from_integer(mantissa << shift);
        }
        let common = zeros.min(shift);
        Rational::from_coprime(mantissa >> common, BigInt::one() << (shift - common))
    }

    fn from_integer(value: BigInt) -> Rational {
        Rational::from_coprime(value, BigInt::one())
    }

    /// The parts must be in lowest terms, with a positive denominator.
    fn from_coprime(numerator: BigInt, denominator: BigInt) -> Rational {
        match (numerator.to_i64(), denominator.to_i64()) {
            (Some(numerator), Some(denominator)) => Rational(Small(numerator, denominator)),
            _ => Rational(Big(Arc::new(BigRational::new_raw(numerator, denominator)))),
        }
    }

    /// The numerator and the denominator.
    pub(crate) fn parts(&self) -> (Cow<'_, BigInt>, Cow<'_, BigInt>) {
        match &self.0 {
            Small(numerator, denominator) => (Cow::Owned((*numerator).into()), Cow::Owned((*denominator).into())),
            Big(value) => (Cow::Borrowed(value.numer()), Cow::Borrowed(value.denom())),
        }
    }

    /// The numerator and the denominator, if both fit.
    pub(crate) fn small_parts(&self) -> Option<(i64, i64)> {
        if let Small(numerator, denominator) = self.0 { Some((numerator, denominator)) } else { None }
    }

    pub fn numerator(&self) -> Rational {
        match &self.0 {
            Small(numerator, _) => Rational::from(*numerator),
            Big(value) => Rational::from_integer(value.numer().clone()),
        }
    }

    pub fn denominator(&self) -> Rational {
        match &self.0 {
            Small(_, denominator) => Rational::from(*denominator),
            Big(value) => Rational::from_integer(value.denom().clone()),
        }
    }

    pub fn is_zero(&self) -> bool {
        matches!(self.0, Small(0, _))
    }

    pub fn is_one(&self) -> bool {
        matches!(self.0, Small(1, 1))
    }

    pub fn is_integer(&self) -> bool {
        match &self.0 {
            Small(_, denominator) => *denominator == 1,
            Big(value) => value.is_integer(),
        }
    }

    pub fn is_positive(&self) -> bool {
        !self.is_zero() && !self.is_negative()
    }

    pub fn is_negative(&self) -> bool {
        match &self.0 {
            Small(numerator, _) => *numerator < 0,
            Big(value) => value.numer().is_negative(),
        }
    }

    /// The value, if it is an integer that fits.
    pub fn to_i64(&self) -> Option<i64> {
        match self.0 {
            Small(value, 1) => Some(value),
            _ => None,
        }
    }

    /// The binary digits of the numerator and the denominator together.
    pub fn bits(&self) -> u64 {
        let length = |part: &i64| u64::from(u64::BITS - part.unsigned_abs().leading_zeros());
        match &self.0 {
            Small(numerator, denominator) => length(numerator) + length(denominator),
            Big(value) => value.numer().bits() + value.denom().bits(),
        }
    }

    pub(super) fn within_limit(self) -> Option<Rational> {
        (self.bits() <= MAX_BITS).then_some(self)
    }
}

impl From<i64> for Rational {
    fn from(value: i64) -> Rational {
        Rational(Small(value, 1))
    }
}

impl Default for Rational {
    fn default() -> Rational {
        Rational::ZERO
    }
}

impl Ord for Rational {
    fn cmp(&self, other: &Rational) -> Ordering {
        if let (&Small(a, b), &Small(c, d)) = (&self.0, &other.0) {
            return (i128::from(a) * i128::from(d)).cmp(&(i128::from(c) * i128::from(b)));
        }
        let ((a, b), (c, d)) = (self.parts(), other.parts());
        a.sign().cmp(&c.sign()).then_with(|| if b == d { a.cmp(&c) } else { (&*a * &*d).cmp(&(&*c * &*b)) })
    }
}

impl PartialOrd for Rational {
    fn partial_cmp(&self, other: &Rational) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl fmt::Display for Rational {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (numerator, denominator) = self.parts();
        formatter.pad(&if self.is_integer() { numerator.to_string() } else { format!("{numerator}/{denominator}") })
    }
}

impl fmt::Debug for Rational {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, formatter)
    }
}
