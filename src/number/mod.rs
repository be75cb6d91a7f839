//! Exact rationals, and intervals that enclose what is not rational. This module is trusted.
//!
//! One contract holds throughout: a [`Rational`] result is exact, an [`Interval`] result contains the true value, and
//! a decimal lies on the side that was asked for. Only [`Rational::to_f64`] approximates, and it is for search.

mod array;
mod direction;
mod formula;
mod hardware;
mod interval;
mod rational;

pub use array::{Array, Flaw, Storage};
pub use direction::Direction;
pub use formula::{Formula, Method, Slot, Step};
pub use interval::{Interval, MAX_PRECISION};
pub use rational::{MAX_BITS, Rational};
