//! One reading of a text as a table: which records are its rows, and which names its columns have.

use std::sync::{Arc, OnceLock};

use rayon::prelude::*;

use super::grid::{Delimiter, Grid, Record};
use super::layout::Layout;
use crate::data::key::index;
use crate::data::limits::{MAX_ROWS, ROWS_PER_TASK};
use crate::data::model::Records;
use crate::data::text::Text;
use crate::data::{Key, Mark, Problem, names};

/// One reading of a text.
pub(super) struct Table {
    pub(super) text: Arc<Text>,
    pub(super) grid: Arc<Grid>,
    pub(super) delimiter: Delimiter,
    pub(super) decimal: Option<Mark>,
    pub(super) layout: Layout,
    /// The records that are rows.
    pub(super) rows: Vec<u32>,
    pub(super) empty_rows: usize,
    pub(super) first_stray: OnceLock<Option<(usize, &'static str)>>,
    pub(super) has_only_decimal_commas: OnceLock<bool>,
}

impl Table {
    pub(super) fn new(
        text: Arc<Text>,
        grid: Arc<Grid>,
        delimiter: Delimiter,
        decimal: Option<Mark>,
        layout: Layout,
    ) -> Result<Table, Problem> {
        let above: Vec<Record> =
            grid.records(&text).take_while(|record| text.line(record.start()) <= layout.header_lines).collect();
        let header = above.iter().rfind(|line| !line.is_empty()).filter(|line| !line.has_number());
        let is_listed = |record: Record| {
            let is_header_again = header.is_some_and(|header| record.cells().eq(header.cells()));
            !(record.is_empty() || is_header_again || (record.is_comment() && !record.has_number()))
        };
        let below = above.len() as u32..grid.count() as u32;
        let is_other = |at: &u32| !is_listed(grid.record(&text, *at as usize));
        let others: Vec<u32> = below.clone().into_par_iter().with_min_len(ROWS_PER_TASK).filter(is_other).collect();
        let (mut rows, mut skipped) = (Vec::with_capacity(below.len()), others.iter().peekable());
        rows.extend(below.filter(|at| skipped.next_if_eq(&at).is_none()));
        // A blank line above the first row of a lone column only parts it from the header.
        let is_empty_row = |at: &&u32| {
            let record = grid.record(&text, **at as usize);
            record.is_empty() && (rows.first().is_some_and(|first| first < *at) || record.width() > 1)
        };
        let empty_rows = others.iter().filter(is_empty_row).count();
        if rows.len() > MAX_ROWS {
            return Err(Problem::too_many(&text.origin.name, MAX_ROWS, "rows"));
        }
        let (first_stray, has_only_decimal_commas) = (OnceLock::new(), OnceLock::new());
        Ok(Table { text, grid, delimiter, decimal, layout, rows, empty_rows, first_stray, has_only_decimal_commas })
    }

    pub(super) fn row(&self, row: usize) -> Record<'_> {
        self.grid.record(&self.text, self.rows[row] as usize)
    }

    /// Each name of each column, with the column's place among the named ones.
    pub(super) fn names(&self) -> impl Iterator<Item = (usize, &str)> + Clone {
        let columns = self.layout.header.names.iter().enumerate();
        columns.flat_map(|(at, names)| names.iter().map(move |name| (at, name.as_str())))
    }

    /// The place of a column among the named ones.
    pub(super) fn find(&self, keys: &[Key]) -> Result<usize, Problem> {
        let (file, width, row_names) = (self.describe(), self.layout.width, self.layout.row_names);
        let names = self.names().map(|(_, name)| name);
        match keys {
            [Key::Position(_)] if row_names > 0 && !self.layout.states_row_names => {
                Err(Problem::ambiguous(format!("{file} is ambiguous: its row names may count as column 1, or not"))
                    .with_help("ask for the column by name, or count the named columns with `as table(row_names = 1)`"))
            }
            [Key::Position(position)] => index(*position, width.saturating_sub(row_names), "column", || file),
            _ if self.layout.header.names.is_empty() => {
                Err(Problem::new(format!("{file} has no header, so its columns have no names"))
                    .with_help(format!("pick one from [1] to [{width}], or state a header: `as table(header = 1)`")))
            }
            _ => names::column(names, keys, &file).map(|found| self.names().nth(found).map_or(0, |(at, _)| at)),
        }
    }
}
