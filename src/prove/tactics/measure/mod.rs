//! Tactics for expectations and relative entropies.

mod averages;
mod compare;
mod divergence;
mod expectation;
mod jensen;
mod laws;
mod linearity;
mod listed;
mod range;
mod size;
mod swap;
#[cfg(test)]
mod tests;

pub use compare::{by_pointwise, compare_averages};
pub use divergence::{finite_divergence, rewrite_divergence};
pub use expectation::{learn_squares, rewrite_expectation, split_expectation};
pub use jensen::learn_jensen;
pub use laws::{known_mean, learn_law, restated_law, use_laws_of};
pub use linearity::{average_comparison, known_integrable, mean_of_constant};
pub use listed::{by_listing, learn_at_listed_points, mass_range, written_mass};
pub use range::average_range;
pub use size::{between_integrable, bounded_multiple, constant_size, mean_size};
pub use swap::swap_averages;
