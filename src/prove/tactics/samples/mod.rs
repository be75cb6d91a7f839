//! Tactics for single draws and runs.

mod columns;
mod counts;
mod means;
mod observed;
mod parts;
mod redraw;

pub use columns::{Column, columns, has_columns, matches};
pub use counts::whole_count;
pub use means::{learn_parts_of_means, mean_replaced, sum_as_mean};
pub use observed::{by_observed_values, in_arrays, is_aggregate, observed_parts, round_trip};
pub use parts::rewrite_part;
pub use redraw::{exchanged, redrawn, rejoined};
