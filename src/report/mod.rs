//! Outcomes as text: for snapshots, for a terminal, and as JSON.

pub mod audit;
mod escape;
mod excerpt;
mod json;
mod lines;
mod listing;
mod spreadsheet;
mod stable;
mod terminal;
#[cfg(test)]
mod tests;

pub use escape::escaped;
pub use json::json;
pub use listing::VERDICTS;
pub use spreadsheet::csv;
pub use stable::stable;
pub use terminal::{Colour, diagnostic, terminal};

use crate::check::{FileOutcome, ItemOutcome};

/// The items of all these files, in order.
pub fn items(files: &[FileOutcome]) -> impl Iterator<Item = &ItemOutcome> {
    files.iter().flat_map(|file| &file.blocks).flat_map(|block| &block.items)
}
