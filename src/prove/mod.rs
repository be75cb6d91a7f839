//! Search. Nothing here is trusted: it may guess and fail, and every step that it keeps goes through the kernel.
//!
//! A goal is taken apart, shown defined, and simplified until equal things look equal. What is left is the sign of a
//! quotient of polynomials. `strategy` lists the tactics that are tried at each of those points.

mod compute;
mod context;
mod numeric;
mod refusal;
mod refute;
mod rules;
mod shape;
mod solvers;
mod start;
mod steps;
mod strategy;
mod table;
mod tactics;

pub use compute::{
    Computed, DEFAULT_DIGITS, RowBound, by_direct_bound, by_whole_series, compute, conditions_on_cells,
    direct_row_bound, has_long_sum, last_place, left_to_prove, looks_false, outward_unit, row_bound, show,
    through_bound,
};
pub use context::Context;
pub use refusal::{UnexpectedRefusal, take_unexpected_refusals};
pub use refute::{Gap, Refutation, gap_in, inconsistency, infinite_part, is_false, refute, witnesses};
pub use rules::{
    Application, Failure, MARKOV, Parameter, RULES, Rule, VILLE, apply_rule, by_induction, facts_at_each_draw,
    for_all_at_once, for_each_value, instance_at, with_index,
};
pub use shape::{
    Sides, conjuncts, draws_of, holds_almost_everywhere, leaves, opposite, quantifiers, simplest_between, states_law,
};
pub use steps::{Opening, close_goal, open_goal, simplest_form};
pub use tactics::measure::is_always_left_whole;
pub use tactics::measure::use_laws_of;
pub use tactics::samples::{Column, columns, has_columns, in_arrays, matches};
