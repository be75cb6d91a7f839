//! Intervals that contain the value of a term. Nothing here makes a fact.

mod encloser;
mod layout;
mod memory;
mod operation;
mod taylor;

pub use encloser::{Encloser, MAX_SUMMANDS};
pub use operation::apply_to_intervals;
pub use taylor::TaylorProgram;
