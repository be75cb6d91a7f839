//! Tactics for expectations and relative entropies.

mod averages;
mod cauchy;
mod chance;
mod compare;
mod density;
mod divergence;
mod expectation;
mod jensen;
mod laws;
mod linearity;
mod listed;
mod lumps;
mod pointwise;
mod product;
mod range;
mod size;
mod swap;
mod tails;
#[cfg(test)]
mod tests;
mod whole;

pub use averages::{has_binders, is_past_indicators};
pub use cauchy::{cauchy_schwarz_instances, roots_of_products};
pub use chance::{by_chances, learn_vanishing};
pub use compare::{averaged_instances, compare_averages};
pub use density::{by_density, learn_variational, reweighted_mean};
pub use divergence::{divergence_range, finite_divergence, learn_change_of_measure, rewrite_divergence};
pub use expectation::{learn_squares, rewrite_expectation, split_expectation};
pub use jensen::{jensen_instances, readings};
pub use laws::{known_mean, learn_law, restated_law, use_laws_of};
pub use linearity::{average_comparison, known_integrable, mean_of_constant};
pub use listed::{by_listing, learn_at_listed_points, mass_range, written_mass};
pub use pointwise::{by_pointwise, by_pointwise_as_written, by_pointwise_with_given};
pub use product::finite_product_mean;
pub use range::{average_range, chords, uniform_bounds};
pub use size::{
    absolute_factor, absolute_value, between_integrable, bounded_multiple, constant_size, mean_size, sum_of_sizes,
};
pub use swap::{swap_averages, swapped_averages};
pub use tails::{markov_instances, union_instances};
pub use whole::is_always_left_whole;
