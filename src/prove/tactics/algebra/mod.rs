//! Tactics for the sign of a polynomial in opaque atoms.

mod abstraction;
mod chains;
mod eliminate;
mod ends;
mod equivalent;
mod factors;
mod functions;
mod inverses;
mod linear;
mod monotone;
mod orthant;
mod plain;
mod replacement;
mod squares;
#[cfg(test)]
mod tests;

pub use abstraction::{by_abstraction, by_both_inequalities};
pub use chains::{Chain, SEARCH_ALLOWANCE, chained, extreme, walk};
pub use eliminate::{by_cited, by_elimination};
pub use ends::{numeric_end, symbolic_end};
pub use equivalent::{by_discriminant, by_dividing_out, by_exponentials, by_logarithms, by_squaring};
pub use factors::{by_factoring, by_factors, monomial_sign};
pub use functions::{function_properties, rewrite_function};
pub use inverses::{inverse_attained, is_kl_at_its_inverse, kl_at_its_inverse, learn_kl_inverses};
pub use linear::{by_linear_arithmetic, linear_from};
pub use orthant::{by_ordering, by_orthant};
pub use plain::{by_difference, by_interval_arithmetic, by_sign, has_reciprocals, may_be_strict};
pub use replacement::{Replacement, known_bounds, replacements};
pub use squares::{by_binomial_squares, by_quadratic_cases};
