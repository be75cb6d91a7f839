//! Floats that guide the search, and intervals that prove.

mod dice;
mod estimate;
mod model;
mod range;
mod sampler;
mod simplex;

pub use dice::Dice;
pub use estimate::{FloatProgram, middle_of};
pub use model::{connected, estimates, looks_negative_somewhere, looks_zero_somewhere, models, sampler_for};
pub use range::{by_enclosure, enclosed, entries_cost, interval, literal_end, ranges_within, sign_by_enclosure};
pub use sampler::Sampler;
pub use simplex::nonnegative_solution;
