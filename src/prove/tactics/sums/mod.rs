//! Tactics for finite and infinite sums.

mod arrays;
mod finite;
mod series;
mod supremum;
mod termwise;
#[cfg(test)]
mod tests;

pub use arrays::{
    MAX_SUSPECTS, at_each_index, failing_indices, relative_entropy_in_closed_form, rewrite_constants, whole_total,
};
pub use finite::{learn_last_terms, learn_swapped_sums, rewrite_sum, sum_range};
pub use series::{series_range, series_value};
pub use supremum::{
    at_stationary_point, by_attainment, by_each_value, finite_supremum, supremum_range, values_at, values_below,
    written_out_maximum,
};
pub use termwise::{compare_sums, learn_about_sums, termwise};
