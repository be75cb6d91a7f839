//! From rationals and hardware floats to intervals, and back.

use num_bigint::BigInt;
use rug::Float;
use rug::float::Round::{self, Down, Up};
use rug::float::{MiniFloat, Special};

use super::{Interval, MAX_PRECISION, MIN_PRECISION, Unrounded};
use crate::meter::{Task, charge};
use crate::number::hardware::{self, FloatInterval};
use crate::number::rational::gmp::{from_gmp, to_gmp};
use crate::number::{MAX_BITS, Rational};

/// The largest `k` for which `2^k` and `2^-k` are within [`MAX_BITS`].
const MAX_EXPONENT: i64 = MAX_BITS as i64 - 2;

impl Interval {
    pub fn point(value: &Rational, precision: u32) -> Interval {
        let precision = precision.clamp(MIN_PRECISION, MAX_PRECISION);
        match value.small_parts() {
            Some((integer, 1)) => Interval::around(integer, precision),
            Some((numerator, denominator)) => {
                let [numerator, denominator] = [numerator, denominator].map(MiniFloat::from);
                Interval::around(&*numerator.borrow() / &*denominator.borrow(), precision)
            }
            None => Interval::around(to_gmp_rational(value), precision),
        }
    }

    /// The ends must be in order.
    pub(in crate::number) fn from_f64(lo: f64, hi: f64) -> Interval {
        Interval::outward(lo, hi, f64::MANTISSA_DIGITS)
    }

    /// `None` leaves that side unbounded. Ends in the wrong order are swapped.
    pub fn between(lo: Option<&Rational>, hi: Option<&Rational>, precision: u32) -> Interval {
        let precision = precision.clamp(MIN_PRECISION, MAX_PRECISION);
        let (lo, hi) = if hi.is_some() && lo > hi { (hi, lo) } else { (lo, hi) };
        let end = |value: Option<&Rational>, unbounded: Special, round| match value {
            Some(value) => match value.small_parts().map(|(above, below)| [above, below].map(MiniFloat::from)) {
                Some([above, below]) => (&*above.borrow() / &*below.borrow()).rounded(precision, round),
                None => to_gmp_rational(value).rounded(precision, round),
            },
            None => unbounded.rounded(precision, round),
        };
        Interval::new(end(lo, Special::NegInfinity, Down), end(hi, Special::Infinity, Up))
    }

    /// The lower end; or, if that would pass [`MAX_BITS`], a lower number that does not.
    pub fn lower(&self) -> Option<Rational> {
        to_rational(&self.lo, Down)
    }

    /// The upper end; or, if that would pass [`MAX_BITS`], a higher number that does not.
    pub fn upper(&self) -> Option<Rational> {
        to_rational(&self.hi, Up)
    }

    pub fn lower_f64(&self) -> f64 {
        self.lo.to_f64_round(Down)
    }

    pub fn upper_f64(&self) -> f64 {
        self.hi.to_f64_round(Up)
    }
}

impl FloatInterval {
    pub fn rational(value: &Rational) -> FloatInterval {
        match value.small_parts() {
            Some((numerator, 1)) => FloatInterval::integer(numerator),
            Some((numerator, denominator)) => {
                FloatInterval::integer(numerator).div(FloatInterval::integer(denominator))
            }
            None => FloatInterval::around(&Interval::point(value, hardware::BITS)),
        }
    }

    pub fn around(interval: &Interval) -> FloatInterval {
        FloatInterval::new(interval.lower_f64(), interval.upper_f64())
    }

    pub fn to_interval(self) -> Option<Interval> {
        (self.lo <= self.hi).then(|| Interval::from_f64(self.lo, self.hi))
    }
}

fn to_gmp_rational(value: &Rational) -> rug::Rational {
    charge(Task::LongNumber(value.bits()));
    let (numerator, denominator) = value.parts();
    rug::Rational::from((to_gmp(&numerator), to_gmp(&denominator)))
}

fn to_rational(end: &Float, round: Round) -> Option<Rational> {
    if end.is_zero() {
        return Some(Rational::ZERO);
    }
    if end.prec() <= hardware::BITS && end.get_exp().is_some_and(|exponent| exponent.abs() < f64::MAX_EXP - 4) {
        return Rational::from_f64(end.to_f64_round(round));
    }
    // 2^(exponent - 1) <= |end| < 2^exponent
    let exponent = i64::from(end.get_exp()?);
    if exponent.unsigned_abs() <= MAX_BITS {
        let (mantissa, shift) = end.to_integer_exp()?;
        let exact = Rational::dyadic(from_gmp(&mantissa), shift.into());
        if exact.bits() <= MAX_BITS {
            return Some(exact);
        }
    }
    let signed_power = |exponent| Rational::dyadic(BigInt::from(if *end < 0 { -1 } else { 1 }), exponent);
    let is_away_from_zero = (round == Up) == (*end > 0);
    if is_away_from_zero {
        (exponent <= MAX_EXPONENT).then(|| signed_power(exponent.max(-MAX_EXPONENT)))
    } else if exponent > -MAX_EXPONENT {
        Some(signed_power((exponent - 1).min(MAX_EXPONENT)))
    } else {
        Some(Rational::ZERO)
    }
}
