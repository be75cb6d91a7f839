//! Exponentials, logarithms and powers. MPFR rounds each correctly, so a monotone one needs only its ends.

use rug::Float;
use rug::float::Round::{self, Down, Up};
use rug::ops::Pow;

use super::{Interval, Unrounded, greater, lesser};
use crate::meter::{Task, charge};

impl Interval {
    pub(super) fn map_increasing<'a, T: Unrounded>(&'a self, function: impl Fn(&'a Float) -> T) -> Interval {
        let function = |end| {
            charge(Task::Elementary(self.precision()));
            function(end)
        };
        if self.lo == self.hi {
            return Interval::around(function(&self.lo), self.precision());
        }
        Interval::outward(function(&self.lo), function(&self.hi), self.precision())
    }

    pub fn exp(&self) -> Interval {
        self.map_increasing(Float::exp_ref)
    }

    pub fn sinh(&self) -> Interval {
        self.map_increasing(Float::sinh_ref)
    }

    pub fn cosh(&self) -> Interval {
        self.abs().map_increasing(Float::cosh_ref)
    }

    pub fn tanh(&self) -> Interval {
        self.map_increasing(Float::tanh_ref)
    }

    pub fn log(&self) -> Option<Interval> {
        self.is_positive().then(|| self.map_increasing(Float::ln_ref))
    }

    /// `log(1 + self)`, accurate near zero.
    pub(in crate::number) fn log_1p(&self) -> Option<Interval> {
        (self.lo > -1).then(|| self.map_increasing(Float::ln_1p_ref))
    }

    pub fn sqrt(&self) -> Option<Interval> {
        self.is_nonnegative().then(|| self.map_increasing(Float::sqrt_ref))
    }

    /// Any base, but nonzero if the exponent is negative. `0^0` is 1.
    pub fn powi(&self, exponent: i64) -> Option<Interval> {
        let power = |base: &Float, round| base.pow(exponent).rounded(self.precision(), round);
        self.integer_power(exponent < 0, exponent % 2 == 0, power)
    }

    /// As [`Interval::powi`] for a single integer. Otherwise the base is positive, or zero with a positive exponent.
    pub fn pow(&self, exponent: &Interval) -> Option<Interval> {
        let precision = self.joint_precision(exponent);
        let power = |x: &Float, y: &Float, round| x.pow(y).rounded(precision, round);
        if let Some(integer) = exponent.single_integer() {
            let is_even = (integer >> 1u32).rounded(integer.prec(), Down).is_integer();
            return self.integer_power(*integer < 0, is_even, |base, round| power(base, integer, round));
        }
        if !(self.is_positive() || self.is_nonnegative() && exponent.is_positive()) {
            return None;
        }
        charge(Task::Special(precision));
        // The extremes of self^y, for one number y. For each base, the power is monotone in y.
        let least = |y: &Float| power(if *y >= 0 { &self.lo } else { &self.hi }, y, Down);
        let greatest = |y: &Float| power(if *y >= 0 { &self.hi } else { &self.lo }, y, Up);
        let Interval { lo, hi } = exponent;
        Some(Interval::new(lesser(least(lo), least(hi)), greater(greatest(lo), greatest(hi))))
    }

    fn integer_power(&self, inverts: bool, is_even: bool, power: impl Fn(&Float, Round) -> Float) -> Option<Interval> {
        if inverts && self.contains_zero() {
            return None;
        }
        let base = if is_even && !self.is_nonnegative() { &self.abs() } else { self };
        let (for_lo, for_hi) = if inverts { (&base.hi, &base.lo) } else { (&base.lo, &base.hi) };
        Some(Interval::new(power(for_lo, Down), power(for_hi, Up)))
    }
}
