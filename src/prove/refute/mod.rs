//! Showing that a statement is false, or finding why it is not defined.

mod disproof;
mod hunt;
mod undefined;
mod witness;

pub use disproof::{Refutation, inconsistency, infinite_part, is_false, refute};
pub use undefined::{Gap, gap_in};
pub use witness::witnesses;
