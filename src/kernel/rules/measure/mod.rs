//! Distributions and expectations.

mod expectation;
mod gaussian;
mod laws;
mod listed;
mod product;

pub use laws::MAX_MOMENT;
