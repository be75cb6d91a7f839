//! The field and order operations.

use rug::Float;
use rug::float::Round::{Down, Up};

use super::{Interval, Unrounded, greater, lesser};

impl Interval {
    pub fn add(&self, other: &Interval) -> Interval {
        Interval::outward(&self.lo + &other.lo, &self.hi + &other.hi, self.joint_precision(other))
    }

    pub fn sub(&self, other: &Interval) -> Interval {
        Interval::outward(&self.lo - &other.hi, &self.hi - &other.lo, self.joint_precision(other))
    }

    pub fn neg(&self) -> Interval {
        Interval::outward(-&self.hi, -&self.lo, self.precision())
    }

    pub fn mul(&self, other: &Interval) -> Interval {
        let precision = self.joint_precision(other);
        let product = |x: &Float, y: &Float, round| {
            // Members are finite, so zero times an unbounded end is zero.
            if x.is_zero() || y.is_zero() { Float::new(precision) } else { (x * y).rounded(precision, round) }
        };
        // The extremes of x * other, for one number x.
        let least = |x: &Float| product(x, if *x >= 0 { &other.lo } else { &other.hi }, Down);
        let greatest = |x: &Float| product(x, if *x >= 0 { &other.hi } else { &other.lo }, Up);
        if other.is_nonnegative() {
            Interval::new(least(&self.lo), greatest(&self.hi))
        } else if other.is_nonpositive() {
            Interval::new(least(&self.hi), greatest(&self.lo))
        } else {
            Interval::new(lesser(least(&self.lo), least(&self.hi)), greater(greatest(&self.lo), greatest(&self.hi)))
        }
    }

    /// `None` if the divisor contains zero.
    pub fn div(&self, divisor: &Interval) -> Option<Interval> {
        if divisor.contains_zero() {
            return None;
        }
        let (for_lo, for_hi) = if divisor.is_positive() { (&self.lo, &self.hi) } else { (&self.hi, &self.lo) };
        // On either side of zero, x/y falls with y if x is positive, and rises if x is negative.
        let lo = for_lo / if *for_lo >= 0 { &divisor.hi } else { &divisor.lo };
        let hi = for_hi / if *for_hi >= 0 { &divisor.lo } else { &divisor.hi };
        Some(Interval::outward(lo, hi, self.joint_precision(divisor)))
    }

    pub fn min(&self, other: &Interval) -> Interval {
        Interval::outward(lesser(&self.lo, &other.lo), lesser(&self.hi, &other.hi), self.joint_precision(other))
    }

    pub fn max(&self, other: &Interval) -> Interval {
        Interval::outward(greater(&self.lo, &other.lo), greater(&self.hi, &other.hi), self.joint_precision(other))
    }

    pub fn abs(&self) -> Interval {
        if self.is_nonnegative() {
            self.clone()
        } else if self.is_nonpositive() {
            self.neg()
        } else {
            Interval::outward(0, greater(&*self.lo.as_neg(), &self.hi), self.precision())
        }
    }

    pub fn floor(&self) -> Interval {
        Interval::outward(self.lo.floor_ref(), self.hi.floor_ref(), self.precision())
    }

    pub fn ceil(&self) -> Interval {
        Interval::outward(self.lo.ceil_ref(), self.hi.ceil_ref(), self.precision())
    }

    /// `1 - self`.
    pub(super) fn complement(&self) -> Interval {
        Interval::outward(1 - &self.hi, 1 - &self.lo, self.precision())
    }
}
