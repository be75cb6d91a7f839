//! Finding a bound rather than checking one: for `?`, for `show`, and for the rows of a table.

mod bound;
mod direct;
mod ends;
mod long_sum;
mod remainder;
mod round;
mod rows;

pub use bound::compute;
pub use direct::by_direct_bound;
pub use long_sum::{by_whole_series, has_long_sum};
pub use remainder::{left_to_prove, looks_false};
pub use round::{Computed, DEFAULT_DIGITS, last_place, outward_unit, show};
pub use rows::{RowBound, conditions_on_cells, direct_row_bound, row_bound, through_bound};
