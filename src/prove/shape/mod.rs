//! Terms, polynomials and facts, looked at without any context.

mod curve;
mod divisors;
mod facts;
mod matching;
mod polynomials;
mod simplest;
mod terms;

pub use curve::Curve;
pub use divisors::{monic, proper_divisor};
pub use facts::{Sides, absurd, conjuncts, once, pairs, product, refs, weighted};
pub use matching::{breeds_instances, is_recurrence, last_draws, values_for};
pub use polynomials::{
    as_application, atoms, coefficient_of, exponent_of, group, in_powers_of, linear_in, negated, of_monomial, pivots,
    powers, quotient, solutions, varying_pieces, weighted_pieces,
};
pub use simplest::simplest_between;
pub use terms::{
    any_part, contains, distinct, draws_of, ends_in_step, guarded, has_inverse, has_partial_integrand, have_same_frame,
    holds_almost_everywhere, in_frame, is_application, is_derivative, is_divergence, is_exp, is_expectation,
    is_indexed_product, is_indicator, is_inverse, is_leaf, is_listed_divergence, is_numeric, is_piecewise,
    is_reweighted, is_sample_part, is_series, is_sum, is_supremum, is_total, leaves, opposite, order, quantifiers,
    sign_statement, sorted, states_law, subterms,
};
