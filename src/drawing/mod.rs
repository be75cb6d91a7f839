//! The figures that a report draws. They are estimates, made after the verdicts, and no verdict rests on them.

mod certificate;
mod curve;
mod estimate;
mod links;
mod parts;
mod spending;
mod summands;
mod temperature;

pub use certificate::{Drawings, DrawnBound, drawings};
pub use curve::Curve;
pub use parts::{Meaning, Summand};
pub use spending::Spending;
