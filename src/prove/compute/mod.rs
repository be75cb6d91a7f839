//! Finding a bound rather than checking one: for `?`, for `show`, and for the rows of a table.

mod bound;
mod remainder;
mod round;
mod rows;

pub use bound::compute;
pub use remainder::{left_to_prove, looks_false};
pub use round::{Computed, DEFAULT_DIGITS, last_place, outward_unit, show};
pub use rows::{RowBound, conditions_on_cells, row_bound, through_bound};
