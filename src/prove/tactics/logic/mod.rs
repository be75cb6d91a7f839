//! Tactics for connectives, quantifiers, cases and domains.

mod cases;
mod connectives;
mod domains;
mod indicators;
mod indirect;
mod integers;
mod learning;
mod splits;
#[cfg(test)]
mod tests;

pub use cases::{contradiction, in_each_case};
pub use connectives::{disjunction, prove_almost, prove_implication, prove_universal};
pub use domains::{
    by_domain_condition, defined_by_instance, defined_in_universal, defined_like_known, defined_when_simplified,
};
pub use indicators::{decided_indicator, plain_power};
pub use indirect::{by_contraposition, by_implicit_bound, by_negation};
pub use integers::is_whole_number;
pub use learning::{
    Learner, after_learning, instances_about, instantiate_for_cited, instantiate_for_goal, with_each_found, with_found,
};
pub use splits::{at_each_value, by_stated_cases, next_split};
