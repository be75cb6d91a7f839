//! Data files, read exactly.
//!
//! One contract holds throughout: a number that comes out is the one that the file states. Where a file could mean two
//! numbers, or none, the answer is a [`Problem`] that names the place, and only whoever asks for that place gets it.
//!
//! No reader picks the likeliest way to cut a file into rows. It lists each ordinary reading, and [`Rows`] gives a
//! column only if all the readings that have it agree.

mod address;
mod binary;
mod column;
mod format;
mod groups;
mod join;
mod json;
mod key;
mod labels;
mod limits;
mod model;
mod names;
mod node;
mod numeral;
mod origin;
mod parquet;
mod problem;
mod reading;
mod rows;
mod sorted;
mod storage;
mod table;
#[cfg(test)]
mod tests;
mod text;
mod totals;

pub use address::Address;
pub use format::{Format, open};
pub use key::Key;
pub use labels::Labels;
pub use model::{Arrangement, Column, Node, Rows};
pub use numeral::{Mark, Number};
pub use problem::{Problem, counted};
pub use storage::collected;
pub use table::{Delimiter, Stated};
