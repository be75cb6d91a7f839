//! What a proof says of how a table is laid out.

use std::ops::RangeInclusive;

use super::Delimiter;
use crate::data::Mark;

/// The arguments of `as table(...)`.
#[derive(Clone, Debug, Default)]
pub struct Stated {
    pub delimiter: Option<Delimiter>,
    pub decimal: Option<Mark>,
    /// How many lines stand above the rows.
    pub header: Option<usize>,
    /// How many cells of each row stand before the one that the header names first.
    pub row_names: Option<usize>,
    /// Which rows are data, counting from 1.
    pub rows: Option<RangeInclusive<usize>>,
}

impl Stated {
    /// Whether it says anything that only a text table has.
    pub fn cuts_text(&self) -> bool {
        self.delimiter.is_some() || self.decimal.is_some() || self.header.is_some() || self.row_names.is_some()
    }
}
