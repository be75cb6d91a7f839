//! Exact rationals, and intervals that enclose what is not rational. This module is trusted.
//!
//! One contract holds throughout: a [`Rational`] result is exact, and an [`Interval`] result contains the true value.

mod array;
mod direction;
mod formula;
mod hardware;
mod interval;
mod order;
mod rational;

pub use array::{Array, Binary, Flaw, Storage};
pub use direction::Direction;
pub use formula::{ArrayFormula, Exact, Linear, Method, Slot, Step, Table, Total};
pub use hardware::BITS as FLOAT_BITS;
pub use interval::{Interval, MAX_PRECISION};
pub(crate) use rational::power_of_ten;
#[cfg(test)]
pub(crate) use rational::tests as rational_tests;
pub use rational::{MAX_BITS, Rational, SHORT_PLACES};
