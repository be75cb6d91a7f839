//! The rules that users cite, one to a file.

mod all;
mod apply;
mod change_of_measure;
mod each_draw;
mod independence;
mod induction;
mod integrate;
mod jensen;
mod law;
mod markov;
mod monotone;
mod nested;
mod one_step;
mod premise;
mod rule;
mod tail_integral;
mod tonelli;
mod union;
mod ville;

pub use all::RULES;
pub use apply::apply_rule;
pub use each_draw::facts_at_each_draw;
pub use induction::by_induction;
pub use markov::MARKOV;
pub use nested::for_all_at_once;
pub use premise::{for_each_value, instance_at};
pub use rule::{Application, Failure, Parameter, Rule};
pub use union::with_index;
pub use ville::VILLE;
