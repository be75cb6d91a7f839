//! Outcomes as text: for snapshots, for a terminal, as JSON, for GitHub, and beside a stored snapshot.

pub mod audit;
mod escape;
mod excerpt;
mod form;
mod github;
mod json;
mod lines;
mod listing;
mod plan;
mod review;
mod spreadsheet;
mod stable;
mod tally;
mod terminal;
#[cfg(test)]
mod tests;

pub use escape::escaped;
pub use form::{Form, Section};
pub use github::{annotated_findings, error as annotated_error};
pub use listing::VERDICTS;
pub use plan::plan;
pub use review::{closing_count as count_findings, review};
pub use stable::stable;
pub use tally::Tally;
pub use terminal::{Colour, diagnostic};

use crate::present::{FileReport, ItemReport};

/// The outcomes of all these files, in order. Under `for`, one may stand for many rows.
pub fn items(files: &[FileReport]) -> impl Iterator<Item = &ItemReport> + Clone {
    files.iter().flat_map(|file| &file.blocks).flat_map(|block| &block.items)
}
