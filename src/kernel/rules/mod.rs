//! The primitive rules, by subject. The kernel's own page lists them.

mod logic;
mod measure;
mod probability;
mod real;
mod samples;
mod sums;

pub use logic::{SpaceMap, Substitution, Value};
pub use measure::{Convex, MAX_MOMENT};
pub use probability::Indices;
pub use real::{Cut, Side, Stuck, Summand};
pub use samples::Process;
pub use sums::MAX_WRITTEN_TERMS;
