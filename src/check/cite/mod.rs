//! The items of a `by`, and what stops them. `plan` works them out with the values hidden, and `evaluate` with them.

mod context;
mod obstacle;

pub use context::{Context, Names, apply, theorem_conditions, theorem_instance, union_range};
pub use obstacle::{Cite, Condition, Obstacle, Stopped, Unmet, refused};
