//! Tactics for single draws and runs.

mod means;
mod parts;
mod redraw;

pub use means::{learn_parts_of_means, mean_replaced, sum_as_mean};
pub use parts::rewrite_part;
pub use redraw::{exchanged, redrawn, rejoined};
