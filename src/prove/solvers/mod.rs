//! For each kind of sub-goal: what is remembered of it, which scope answers it, and which table of tactics is tried.

mod bounds;
mod defined;
mod integrable;
mod learn;
mod lemmas;
mod sign;
mod simplify;
mod statement;

pub use bounds::update_bounds;
pub use defined::defined_at;
pub use integrable::integrable;
pub use learn::{add_hypothesis, cite, learn};
pub use lemmas::lemmas;
pub use sign::nonnegative;
pub use simplify::simplify;
pub use statement::{by_form, establish};
