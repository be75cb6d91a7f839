//! Distributions and expectations.

mod convexity;
mod density;
mod expectation;
mod gaussian;
mod laws;
mod listed;
mod product;

pub use convexity::Convex;
pub use laws::MAX_MOMENT;
