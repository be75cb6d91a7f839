//! Outcomes as text: for snapshots, for a terminal, as JSON, for GitHub, and beside a stored snapshot.

pub mod audit;
mod escape;
mod excerpt;
mod github;
mod json;
mod lines;
mod listing;
mod review;
mod spreadsheet;
mod stable;
mod terminal;
#[cfg(test)]
mod tests;

pub use escape::escaped;
pub use github::github;
pub use json::json;
pub use listing::VERDICTS;
pub use review::review;
pub use spreadsheet::csv;
pub use stable::stable;
pub use terminal::{Colour, diagnostic, terminal};

use crate::present::{FileReport, ItemReport};

/// The items of all these files, in order.
pub fn items(files: &[FileReport]) -> impl Iterator<Item = &ItemReport> {
    files.iter().flat_map(|file| &file.blocks).flat_map(|block| &block.items)
}
