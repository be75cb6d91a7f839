//! Finite sums, series and arrays.

mod array;
mod finite;
mod series;

pub use finite::MAX_WRITTEN_TERMS;
