//! The items of a `by`, and what stops them. `plan` works them out with the values hidden, and `evaluate` with them.

mod obstacle;
mod position;

pub use obstacle::{Cite, Condition, Obstacle, Stopped, Unmet, refused};
pub use position::{Names, Position, apply, theorem_conditions, theorem_instance, union_range};
