//! Closed intervals of reals. Every operation returns an interval that contains its value at every member.
//!
//! A partial operation returns `None` unless all of its operands lie in its domain: it never clips them.

mod arithmetic;
mod binomial_tail;
mod convert;
mod counting;
#[cfg(test)]
mod edge_tests;
mod elementary;
mod entropy;
mod entropy_inverse;
mod logit;
mod normal;
mod root;
#[cfg(test)]
mod statistics_tests;
#[cfg(test)]
pub(super) mod tests;

use std::cmp::Ordering;

use rug::Float;
use rug::float::Round::{self, Down, Up};
use rug::float::{Constant, Special};
use rug::ops::{AssignRound, NegAssign};

use super::order::{greater, lesser};
use crate::meter::{Task, charge};
use crate::number::hardware::{self, FloatInterval};

/// The most bits that the ends of an interval carry.
pub const MAX_PRECISION: u32 = 1 << 14;
const MIN_PRECISION: u32 = 2;
/// Extra bits for the steps of a compound formula, so that only the last rounding shows.
const GUARD_BITS: u32 = 32;
/// The most accuracy sought from a long sum, such as `lngamma` or `erfc`, which takes seconds at [`MAX_PRECISION`].
const MAX_SERIES_PRECISION: u32 = 1 << 11;

/// A nonempty closed set of reals. Its members are finite: an infinite end only says that it is unbounded.
#[derive(Clone, Debug)]
pub struct Interval {
    /// Never NaN, plus infinity or minus zero. At most `hi`, and of the same precision.
    lo: Float,
    /// Never NaN, minus infinity or minus zero.
    hi: Float,
}

/// A number, or an MPFR operation that has not yet been rounded.
trait Unrounded {
    fn rounded(self, precision: u32, round: Round) -> Float;

    /// With whether that is exact.
    fn rounded_down(self, precision: u32) -> (Float, bool);
}

impl<T> Unrounded for T
where
    Float: AssignRound<T, Round = Round, Ordering = Ordering>,
{
    fn rounded(self, precision: u32, round: Round) -> Float {
        Float::with_val_round(precision, self, round).0
    }

    fn rounded_down(self, precision: u32) -> (Float, bool) {
        let (value, side) = Float::with_val_round(precision, self, Down);
        (value, side == Ordering::Equal)
    }
}

impl Interval {
    /// Takes ends that are already rounded outward, and gives up on one that bounds nothing.
    fn new(mut lo: Float, mut hi: Float) -> Interval {
        charge(Task::Arithmetic(lo.prec()));
        for (end, unbounded) in [(&mut lo, Special::NegInfinity), (&mut hi, Special::Infinity)] {
            if !end.is_finite() {
                end.assign_round(unbounded, Down);
            } else if end.is_zero() && end.is_sign_negative() {
                end.neg_assign();
            }
        }
        Interval { lo, hi }
    }

    fn outward(lo: impl Unrounded, hi: impl Unrounded, precision: u32) -> Interval {
        Interval::new(lo.rounded(precision, Down), hi.rounded(precision, Up))
    }

    /// Encloses one finite number. Rounding is correct, so one evaluation gives both ends.
    fn around(value: impl Unrounded, precision: u32) -> Interval {
        let (lo, is_exact) = value.rounded_down(precision);
        let mut hi = lo.clone();
        if !is_exact {
            hi.next_up();
        }
        Interval::new(lo, hi)
    }

    pub(super) fn at_precision(&self, precision: u32) -> Interval {
        Interval::outward(&self.lo, &self.hi, precision.clamp(MIN_PRECISION, MAX_PRECISION))
    }

    /// Encloses a monotone function, given a way to enclose it at one number.
    fn map_monotone(&self, mut at: impl FnMut(&Float) -> Option<Interval>) -> Option<Interval> {
        let first = at(&self.lo)?;
        Some(if self.lo == self.hi { first } else { first.hull(&at(&self.hi)?) })
    }

    /// What hardware floats find, if they are precise enough and do not lose it.
    fn by_floats(precision: u32, find: impl FnOnce() -> Option<FloatInterval>) -> Option<Interval> {
        let found = (precision <= hardware::BITS).then(find)??;
        charge(Task::Elementary(precision));
        (found.lo <= found.hi).then(|| Interval::outward(found.lo, found.hi, precision))
    }

    pub fn pi(precision: u32) -> Interval {
        Interval::around(Constant::Pi, precision.clamp(MIN_PRECISION, MAX_PRECISION))
    }

    pub fn precision(&self) -> u32 {
        self.lo.prec()
    }

    fn joint_precision(&self, other: &Interval) -> u32 {
        self.precision().max(other.precision())
    }

    /// Whether every member is positive.
    pub fn is_positive(&self) -> bool {
        self.lo > 0
    }

    /// Whether every member is positive or zero.
    pub fn is_nonnegative(&self) -> bool {
        self.lo >= 0
    }

    /// Whether every member is negative.
    pub fn is_negative(&self) -> bool {
        self.hi < 0
    }

    /// Whether every member is negative or zero.
    pub fn is_nonpositive(&self) -> bool {
        self.hi <= 0
    }

    pub(super) fn is_bounded(&self) -> bool {
        self.lo.is_finite() && self.hi.is_finite()
    }

    fn contains_zero(&self) -> bool {
        !self.is_positive() && !self.is_negative()
    }

    fn is_exactly(&self, value: i32) -> bool {
        self.lo == value && self.hi == value
    }

    fn is_in_closed_unit(&self) -> bool {
        self.lo >= 0 && self.hi <= 1
    }

    fn is_in_open_unit(&self) -> bool {
        self.lo > 0 && self.hi < 1
    }

    fn single_integer(&self) -> Option<&Float> {
        (self.lo == self.hi && self.lo.is_integer()).then_some(&self.lo)
    }

    pub fn hull(&self, other: &Interval) -> Interval {
        Interval::outward(lesser(&self.lo, &other.lo), greater(&self.hi, &other.hi), self.joint_precision(other))
    }

    /// `None` if they have no member in common.
    pub fn intersect(&self, other: &Interval) -> Option<Interval> {
        let (lo, hi) = (greater(&self.lo, &other.lo), lesser(&self.hi, &other.hi));
        (lo <= hi).then(|| Interval::outward(lo, hi, self.joint_precision(other)))
    }
}
