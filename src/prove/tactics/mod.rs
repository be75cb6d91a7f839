//! Tactics, by subject. Each is a function of a context and a goal, and `strategy` says when it is tried.

pub mod algebra;
pub mod calculus;
#[cfg(test)]
pub mod example;
mod goal;
pub mod logic;
pub mod measure;
pub mod samples;
pub mod sums;

pub use goal::{GapGoal, SignGoal, SizeGoal};
