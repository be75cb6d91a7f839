//! Finite sums, series and arrays.

mod array;
mod evaluation;
mod finite;
mod series;
mod supremum;

pub use finite::MAX_WRITTEN_TERMS;
