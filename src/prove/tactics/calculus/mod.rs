//! Tactics that differentiate, or cut a range into pieces.

mod anchors;
mod boxes;
mod cascade;
mod change;
mod growth;
mod infinity;
mod landmarks;
mod taylor;
#[cfg(test)]
mod tests;

pub use anchors::{range_ends, stationary_anchors};
pub use boxes::{by_boxes, by_few_boxes, by_many_boxes};
pub use cascade::{
    by_cutting, by_derivative, by_sign_of_coefficient, has_root_of_logarithms, has_steep_exponential, suits_calculus,
};
pub use change::{by_naming_product, by_reciprocal, by_symmetry};
pub use growth::derivative_value;
pub use infinity::by_limit_at_infinity;
pub use landmarks::by_turning_points;
pub use taylor::{by_taylor_polynomial, is_transcendental_surface};
