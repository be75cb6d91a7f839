//! The steps that a formula is made of.

use std::sync::Arc;

use crate::number::{Array, Interval};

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

#[derive(Clone)]
pub enum Step {
    Constant(Interval),
    Index,
    /// The element at the index plus this offset, counting from 0.
    Entry(Arc<Array>, i64),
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
