//! Tactics for the sign of a polynomial in opaque atoms.

mod abstraction;
mod asymptotic;
mod chains;
mod constraints;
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
mod powers;
mod replacement;
mod special;
mod squares;
#[cfg(test)]
mod tests;

pub use abstraction::{by_abstraction, by_both_inequalities, in_isolation};
pub use asymptotic::{by_asymptotic_bound, has_tail_or_factorial};
pub use chains::{Chain, SEARCH_ALLOWANCE, chained, extreme, walk};
pub use constraints::{by_clearing_equation, by_multiplier, by_quadratic_formula};
pub use eliminate::{by_cited, by_cited_then_calculus, by_elimination};
pub use ends::{numeric_end, symbolic_end};
pub use equivalent::{by_discriminant, by_dividing_out, by_exponentials, by_logarithms, by_squaring};
pub use factors::{by_factoring, by_factors, monomial_sign};
pub use functions::{function_properties, rewrite_function};
pub use inverses::{
    by_relaxing_kl, instantiate_at_inverses, inverse_attained, is_kl, is_kl_at_its_inverse, kl_at_its_inverse,
    kl_between_inverses, learn_kl_between, learn_kl_inverses,
};
pub use linear::{by_linear_arithmetic, linear_from};
pub use orthant::{by_ordering, by_orthant};
pub use plain::{by_difference, by_interval_arithmetic, by_sign, has_reciprocals, may_be_strict, through_gap};
pub use powers::{by_sign_of_exponent, by_zero_exponent, is_symbolic_power, power_of_nonnegatives};
pub use replacement::{Replacement, known_bounds, replacements};
pub use special::{by_inverting_quantile, closed_form, has_quantile, learn_identities, may_have_closed_form};
pub use squares::{by_binomial_squares, by_quadratic_cases};
