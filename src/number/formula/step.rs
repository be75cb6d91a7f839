//! The steps that a formula is made of.

use std::cmp::Ordering;
use std::ops::RangeInclusive;
use std::sync::Arc;

use crate::number::hardware::FloatInterval;
use crate::number::{Array, Interval, Rational};

/// The value of a step, in the formula that gave it.
#[derive(Clone, Copy, Debug)]
pub struct Slot(pub(super) usize);

impl Slot {
    /// The value of the step at this position, which counts from 0.
    pub fn at(position: usize) -> Slot {
        Slot(position)
    }
}

/// Encloses a function at every member of its arguments, or gives `None` if it may be undefined at one.
type Function = dyn Fn(&[Interval]) -> Option<Interval> + Send + Sync;

/// The exact value of something at the indices: the formula's own, and then that of each enclosing fold.
pub type Exact = Arc<dyn Fn(&[i64]) -> Option<Rational> + Send + Sync>;

/// An integer: the offset, plus each index times its stride.
#[derive(Clone, Debug)]
pub struct Linear {
    pub offset: i64,
    pub strides: Vec<i64>,
}

/// How many values are made into one.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Total {
    Sum,
    Maximum,
}

/// Enclosures that were worked out beforehand, one for each position from 0.
pub struct Table(pub(super) Vec<FloatInterval>);

#[derive(Clone)]
pub enum Step {
    Constant(Interval),
    Index,
    /// The index of an enclosing fold. The outermost is 1.
    InnerIndex(usize),
    /// The element at this position, counting from 0.
    Entry(Arc<Array>, Linear),
    Tabled(Arc<Table>, Linear),
    /// A function of an element of 16 bits, from its enclosure at each pattern of them.
    ByPattern(Arc<Array>, Linear, Arc<[FloatInterval; 1 << 16]>),
    /// The total of the last of these steps, over a nonempty range of one more index.
    Fold(Total, RangeInclusive<i64>, Vec<Step>),
    Exact(Exact),
    /// 1 if the two compare in one of these ways, and else 0. Where intervals cannot tell, its exact value may.
    Indicator(Slot, RangeInclusive<Ordering>, Slot, Option<Exact>),
    Add(Slot, Slot),
    Subtract(Slot, Slot),
    Multiply(Slot, Slot),
    Divide(Slot, Slot),
    Negate(Slot),
    Square(Slot),
    Sqrt(Slot),
    Exp(Slot),
    Log(Slot),
    LogOnePlus(Slot),
    Abs(Slot),
    Min(Slot, Slot),
    Max(Slot, Slot),
    /// Any other function. It runs on MPFR intervals, by either method.
    Other(Arc<Function>, Vec<Slot>),
}

/// The formula's own index, plus an offset.
impl From<i64> for Linear {
    fn from(offset: i64) -> Linear {
        Linear { offset, strides: vec![1] }
    }
}

impl Linear {
    pub(super) fn at(&self, indices: &[i64]) -> Option<usize> {
        let mut terms = self.strides.iter().zip(indices);
        terms
            .try_fold(self.offset, |sum, (stride, index)| sum.checked_add(stride.checked_mul(*index)?))?
            .try_into()
            .ok()
    }
}

impl Total {
    pub fn of(self, a: &Interval, b: &Interval) -> Interval {
        if self == Total::Sum { a.add(b) } else { a.max(b) }
    }

    #[inline(always)]
    pub(super) fn of_floats(self, a: FloatInterval, b: FloatInterval) -> FloatInterval {
        if self == Total::Sum { a.add(b) } else { a.max(b) }
    }
}

/// The ends of an indicator, from whether its first operand may be below, equal to and above its second.
#[inline(always)]
pub(super) fn indicated(wanted: &RangeInclusive<Ordering>, may_be: [bool; 3]) -> (bool, bool) {
    let (mut may_fail, mut may_hold) = (false, false);
    for (order, is_possible) in [Ordering::Less, Ordering::Equal, Ordering::Greater].iter().zip(may_be) {
        may_hold |= is_possible & wanted.contains(order);
        may_fail |= is_possible & !wanted.contains(order);
    }
    (!may_fail, may_hold)
}
