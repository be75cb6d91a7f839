//! Deduction, substitution and definedness.

mod deduction;
mod defined;
mod instantiate;

pub(super) use defined::Evidence;
pub use instantiate::{SpaceMap, Substitution, Value};
