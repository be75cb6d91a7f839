//! Small derived rules that tactics and cited rules are built from.

mod basic;
mod bounds;
mod draws;
mod factor;
mod instances;
mod nonzero;
mod opening;
mod samples;
mod signs;
mod simplified;

pub use basic::{
    antisymmetry, by_refuting, clash, combine, detach, dichotomy, identity, if_rule_fits, meet_conditions, property,
    prove_conditions, restate, specialize, square_sign, try_combine,
};
pub use bounds::{bound_from, without_denominators};
pub use draws::{
    almost_surely, at_every_index, close_almost, close_draw, declare_draw, enter_expectation, import_almosts,
    import_at_draws, learn_of_fresh_sample, under_distribution,
};
pub use factor::{factorize, factors_of};
pub use instances::{instantiate_at_points, instantiate_for, instantiate_those, is_deep};
pub use nonzero::{nonzero, positive_square};
pub use opening::{Opening, assume_guard, close_goal, open_goal};
pub use samples::{drawing, size_of};
pub use signs::find_sign;
pub use simplified::{
    prove_ordered, rewrite_parts, same_value, simplest_form, simplified_statement, simplified_value,
    simplify_comparison,
};
