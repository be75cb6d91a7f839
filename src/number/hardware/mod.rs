//! Intervals with `f64` ends, for bulk work.
//!
//! Only `+ - * /` and `sqrt` are used. IEEE 754 rounds each to nearest, and Rust neither fuses nor reorders them, so
//! every processor gives the same bits. The operations have no branches, and are inlined so that loops vectorise.

mod elementary;
mod entropy_inverse;
#[cfg(test)]
mod tests;

use super::interval::{greater, lesser};
use super::{Interval, Rational};
pub use elementary::{exp, log, log_1p};
pub use entropy_inverse::kl_inverse;

/// The precision of an `f64`.
pub const BITS: u32 = f64::MANTISSA_DIGITS;
/// The least positive float. A result that underflows is off by at most half of it.
const TINY: f64 = f64::from_bits(1);

/// Either finite ends in order, or two NaNs: the value is *lost*, as it may be undefined or has overflowed.
///
/// Every operation on a lost value gives a lost value. [`lesser`] and [`greater`] pass on a NaN only from the right.
#[derive(Clone, Copy, Debug)]
pub struct Bounds {
    pub lo: f64,
    pub hi: f64,
}

/// At least the gap from a normal `x` to either neighbour: that gap is a float, and is at most `|x| 2^-52`.
#[inline(always)]
fn gap(x: f64) -> f64 {
    x.abs() * f64::EPSILON
}

impl Bounds {
    pub const LOST: Bounds = Bounds { lo: f64::NAN, hi: f64::NAN };

    /// Takes ends that are already rounded outward. It is lost unless both are finite.
    #[inline(always)]
    pub fn new(lo: f64, hi: f64) -> Bounds {
        Bounds { lo, hi }.provided((hi - lo).abs() < f64::INFINITY)
    }

    #[inline(always)]
    pub fn point(value: f64) -> Bounds {
        Bounds::new(value, value)
    }

    #[inline(always)]
    fn provided(self, is_defined: bool) -> Bounds {
        if is_defined { self } else { Bounds::LOST }
    }

    /// From ends rounded to nearest, by an operation whose result is exact if it is zero or subnormal.
    #[inline(always)]
    fn widened(lo: f64, hi: f64) -> Bounds {
        Bounds::new(lo - gap(lo), hi + gap(hi))
    }

    /// From ends rounded to nearest that may have underflowed. A known sign is kept, for a square root to follow.
    #[inline(always)]
    fn widened_past_underflow(lo: f64, hi: f64, is_nonnegative: bool) -> Bounds {
        let lo = lo - (gap(lo) + TINY);
        Bounds::new(if is_nonnegative { greater(0.0, lo) } else { lo }, hi + (gap(hi) + TINY))
    }

    #[inline(always)]
    pub fn integer(value: i64) -> Bounds {
        let nearest = value as f64;
        if value.unsigned_abs() <= 1 << BITS { Bounds::point(nearest) } else { Bounds::widened(nearest, nearest) }
    }

    pub fn rational(value: &Rational) -> Bounds {
        match value.small_parts() {
            Some((numerator, 1)) => Bounds::integer(numerator),
            Some((numerator, denominator)) => Bounds::integer(numerator).div(Bounds::integer(denominator)),
            None => Bounds::around(&Interval::point(value, BITS)),
        }
    }

    pub fn around(interval: &Interval) -> Bounds {
        Bounds::new(interval.lower_f64(), interval.upper_f64())
    }

    pub fn to_interval(self) -> Option<Interval> {
        (self.lo <= self.hi).then(|| Interval::from_f64(self.lo, self.hi))
    }

    #[inline(always)]
    pub fn add(self, other: Bounds) -> Bounds {
        Bounds::widened(self.lo + other.lo, self.hi + other.hi)
    }

    #[inline(always)]
    pub fn sub(self, other: Bounds) -> Bounds {
        self.add(other.neg())
    }

    #[inline(always)]
    pub fn neg(self) -> Bounds {
        Bounds { lo: -self.hi, hi: -self.lo }
    }

    /// Rounding is monotone, so the least rounded product is the least product, rounded.
    #[inline(always)]
    pub fn mul(self, other: Bounds) -> Bounds {
        let (a, b, c, d) = (self.lo * other.lo, self.lo * other.hi, self.hi * other.lo, self.hi * other.hi);
        let (lo, hi) = (lesser(lesser(a, b), lesser(c, d)), greater(greater(a, b), greater(c, d)));
        Bounds::widened_past_underflow(lo, hi, (self.lo >= 0.0) & (other.lo >= 0.0))
    }

    #[inline(always)]
    pub fn div(self, divisor: Bounds) -> Bounds {
        let (x, y) = if divisor.lo > 0.0 { (self, divisor) } else { (self.neg(), divisor.neg()) };
        let lo = x.lo / if x.lo >= 0.0 { y.hi } else { y.lo };
        let hi = x.hi / if x.hi >= 0.0 { y.lo } else { y.hi };
        Bounds::widened_past_underflow(lo, hi, x.lo >= 0.0).provided(y.lo > 0.0)
    }

    #[inline(always)]
    pub fn square(self) -> Bounds {
        let Bounds { lo, hi } = self.abs();
        Bounds::widened_past_underflow(lo * lo, hi * hi, true)
    }

    /// The root of a negative end is NaN.
    #[inline(always)]
    pub fn sqrt(self) -> Bounds {
        Bounds::widened(self.lo.sqrt(), self.hi.sqrt())
    }

    #[inline(always)]
    pub fn abs(self) -> Bounds {
        Bounds { lo: greater(0.0, greater(self.lo, -self.hi)), hi: greater(-self.lo, self.hi) }
    }

    /// One end takes a NaN from each operand.
    #[inline(always)]
    pub fn min(self, other: Bounds) -> Bounds {
        Bounds::new(lesser(self.lo, other.lo), lesser(other.hi, self.hi))
    }

    #[inline(always)]
    pub fn max(self, other: Bounds) -> Bounds {
        self.neg().min(other.neg()).neg()
    }
}
