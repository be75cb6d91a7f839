//! Finite sums, series and arrays.

mod array;
mod finite;
mod series;
mod supremum;

pub use finite::MAX_WRITTEN_TERMS;
