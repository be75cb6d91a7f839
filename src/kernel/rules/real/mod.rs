//! The real numbers, and functions of them.

mod arithmetic;
mod calculus;
mod cover;
mod enclose;
mod functions;
mod special;

pub use arithmetic::Summand;
pub use cover::{Cut, Side, Stuck};
