//! Intervals with `f64` ends, for bulk work.
//!
//! Only `+ - * /` and `sqrt` are used. IEEE 754 rounds each to nearest, and Rust neither fuses nor reorders them, so
//! every processor gives the same bits. The operations have no branches, and are inlined so that loops vectorise.

mod binomial;
mod elementary;
mod entropy_inverse;
mod normal;
mod root;
#[cfg(test)]
mod tests;

use super::order::{greater, lesser};
pub use binomial::Tail;
pub use elementary::{exp, log, log_1p};
pub use entropy_inverse::kl_inverse;
pub use normal::{tail_point, upper_tail};

/// The precision of an `f64`.
pub const BITS: u32 = f64::MANTISSA_DIGITS;
/// The least positive float. A result that underflows is off by at most half of it.
const TINY: f64 = f64::from_bits(1);

/// Either finite ends in order, or two NaNs: the value is *lost*, as it may be undefined or has overflowed.
///
/// Every operation on a lost value gives a lost value. [`lesser`] and [`greater`] pass on a NaN only from the right.
#[derive(Clone, Copy, Debug)]
pub struct FloatInterval {
    pub lo: f64,
    pub hi: f64,
}

/// At least the gap from a normal `x` to either neighbour: that gap is a float, and is at most `|x| 2^-52`.
#[inline(always)]
fn gap(x: f64) -> f64 {
    x.abs() * f64::EPSILON
}

impl FloatInterval {
    pub const LOST: FloatInterval = FloatInterval { lo: f64::NAN, hi: f64::NAN };

    /// Takes ends that are already rounded outward. It is lost unless both are finite.
    #[inline(always)]
    pub fn new(lo: f64, hi: f64) -> FloatInterval {
        FloatInterval { lo, hi }.provided((hi - lo).abs() < f64::INFINITY)
    }

    #[inline(always)]
    pub fn point(value: f64) -> FloatInterval {
        FloatInterval::new(value, value)
    }

    #[inline(always)]
    pub fn provided(self, is_defined: bool) -> FloatInterval {
        if is_defined { self } else { FloatInterval::LOST }
    }

    /// From ends rounded to nearest, by an operation whose result is exact if it is zero or subnormal.
    #[inline(always)]
    fn widened(lo: f64, hi: f64) -> FloatInterval {
        FloatInterval::new(lo - gap(lo), hi + gap(hi))
    }

    /// From ends rounded to nearest that may have underflowed. A known sign is kept, for a square root to follow.
    #[inline(always)]
    fn widened_past_underflow(lo: f64, hi: f64, is_nonnegative: bool) -> FloatInterval {
        let lo = lo - (gap(lo) + TINY);
        FloatInterval::new(if is_nonnegative { greater(0.0, lo) } else { lo }, hi + (gap(hi) + TINY))
    }

    #[inline(always)]
    pub fn integer(value: i64) -> FloatInterval {
        let nearest = value as f64;
        if value.unsigned_abs() <= 1 << BITS {
            FloatInterval::point(nearest)
        } else {
            FloatInterval::widened(nearest, nearest)
        }
    }

    /// `scale` is a power of ten that a float holds exactly. A short integer comes out as itself.
    #[inline(always)]
    pub fn decimal(units: i64, scale: f64) -> FloatInterval {
        let quotient = FloatInterval::integer(units).div(FloatInterval::point(scale));
        let whole = quotient.hi.floor();
        let is_whole = (units.unsigned_abs() < 1 << BITS) & (whole * scale == units as f64);
        if is_whole { FloatInterval::point(whole) } else { quotient }
    }

    #[inline(always)]
    pub fn add(self, other: FloatInterval) -> FloatInterval {
        FloatInterval::widened(self.lo + other.lo, self.hi + other.hi)
    }

    #[inline(always)]
    pub fn sub(self, other: FloatInterval) -> FloatInterval {
        self.add(other.neg())
    }

    #[inline(always)]
    pub fn neg(self) -> FloatInterval {
        FloatInterval { lo: -self.hi, hi: -self.lo }
    }

    /// Rounding is monotone, so the least rounded product is the least product, rounded.
    #[inline(always)]
    pub fn mul(self, other: FloatInterval) -> FloatInterval {
        let (a, b, c, d) = (self.lo * other.lo, self.lo * other.hi, self.hi * other.lo, self.hi * other.hi);
        let (lo, hi) = (lesser(lesser(a, b), lesser(c, d)), greater(greater(a, b), greater(c, d)));
        FloatInterval::widened_past_underflow(lo, hi, (self.lo >= 0.0) & (other.lo >= 0.0))
    }

    #[inline(always)]
    pub fn div(self, divisor: FloatInterval) -> FloatInterval {
        let (x, y) = if divisor.lo > 0.0 { (self, divisor) } else { (self.neg(), divisor.neg()) };
        let lo = x.lo / if x.lo >= 0.0 { y.hi } else { y.lo };
        let hi = x.hi / if x.hi >= 0.0 { y.lo } else { y.hi };
        FloatInterval::widened_past_underflow(lo, hi, x.lo >= 0.0).provided(y.lo > 0.0)
    }

    #[inline(always)]
    pub fn square(self) -> FloatInterval {
        let FloatInterval { lo, hi } = self.abs();
        FloatInterval::widened_past_underflow(lo * lo, hi * hi, true)
    }

    /// The root of a negative end is NaN.
    #[inline(always)]
    pub fn sqrt(self) -> FloatInterval {
        FloatInterval::widened(self.lo.sqrt(), self.hi.sqrt())
    }

    #[inline(always)]
    pub fn abs(self) -> FloatInterval {
        FloatInterval { lo: greater(0.0, greater(self.lo, -self.hi)), hi: greater(-self.lo, self.hi) }
    }

    /// One end takes a NaN from each operand.
    #[inline(always)]
    pub fn min(self, other: FloatInterval) -> FloatInterval {
        FloatInterval::new(lesser(self.lo, other.lo), lesser(other.hi, self.hi))
    }

    #[inline(always)]
    pub fn max(self, other: FloatInterval) -> FloatInterval {
        self.neg().min(other.neg()).neg()
    }
}
