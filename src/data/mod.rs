//! Data files, read exactly.
//!
//! One contract holds throughout: a number that comes out is the one that the file states. Where a file could mean two
//! numbers, or none, the answer is a [`Problem`] that names the place, and only whoever asks for that place gets it.

mod address;
mod binary;
mod format;
mod json;
mod limits;
mod names;
mod node;
mod numeral;
mod origin;
mod problem;
mod rows;
mod table;
#[cfg(test)]
mod tests;
mod text;

pub use address::Address;
pub use format::open;
pub use node::{Key, Node};
pub use numeral::Number;
pub use problem::Problem;
pub use rows::{Column, Rows};
