//! A table as rows and columns.

use std::borrow::Cow;
use std::ops::Range;
use std::sync::{Arc, OnceLock};

use rayon::prelude::*;

use super::column::TableColumn;
use super::layout::Layout;
use super::reading::Table;
use crate::data::limits::ROWS_PER_TASK;
use crate::data::model::{Cells, Records};
use crate::data::{Address, Key, Problem, names};

impl Records for Table {
    fn describe(&self) -> String {
        self.text.origin.name.clone()
    }

    fn address(&self) -> Address {
        self.text.origin.whole()
    }

    fn count(&self) -> usize {
        self.rows.len()
    }

    fn place(&self, row: usize) -> String {
        format!("row {} (line {}) of {}", row + 1, self.text.line(self.row(row).start()), self.text.origin.name)
    }

    fn column(self: Arc<Self>, keys: &[Key], rows: Range<usize>) -> Result<Box<dyn Cells>, Problem> {
        let at = self.find(keys)? + self.layout.row_names;
        Ok(Box::new(TableColumn { table: self, at, rows, shown: OnceLock::new() }))
    }

    fn texts(&self, row: usize) -> Vec<(Cow<'_, str>, Cow<'_, str>)> {
        let name = |at: usize| self.layout.header.names.get(at.checked_sub(self.layout.row_names)?)?.last();
        let unescaped =
            |cell| if str::contains(cell, '"') { cell.replace("\"\"", "\"").into() } else { Cow::from(cell) };
        let cells = self.row(row).cells().enumerate();
        cells.map(|(at, cell)| (name(at).map_or("", String::as_str).into(), unescaped(cell))).collect()
    }

    fn matrix_columns(&self) -> Result<Vec<Key>, Problem> {
        let Layout { width, row_names, states_row_names, ref header, .. } = self.layout;
        if !states_row_names && header.names.first().is_some_and(Vec::is_empty) {
            return Err(Problem::new(format!(
                "the first column of {} has no name, so it may number the rows",
                self.describe()
            ))
            .with_help("leave it out with `as table(row_names = 1)`, or take it with `as table(row_names = 0)`"));
        }
        Ok((1..=width.saturating_sub(row_names)).map(Key::Position).collect())
    }

    fn statement(&self) -> String {
        let Layout { header_lines, row_names, states_row_names, .. } = self.layout;
        let row_names = if states_row_names { format!(", row_names = {row_names}") } else { String::new() };
        format!("with `as table(delimiter = \"{}\", header = {header_lines}{row_names})`", self.delimiter.name())
    }

    fn has_group(&self, group: &str) -> bool {
        self.names().any(|(_, name)| names::is_in_group(name, group))
    }

    fn first_stray(&self) -> Option<(usize, &'static str)> {
        let find = || {
            let has_numbers = (0..self.count()).any(|row| self.row(row).has_number());
            let is_at_end = |row| row == 0 || row + 1 == self.count();
            (0..self.count()).into_par_iter().with_min_len(ROWS_PER_TASK).find_map_first(|row| {
                let record = self.row(row);
                if !self.layout.admits(record) {
                    return Some((row, "has too many or too few cells, so it may be a note"));
                }
                let may_be_note = has_numbers && (is_at_end(row) || record.reach() == 1) && !record.has_number();
                may_be_note.then_some((row, "has no number, so it may be a note or units"))
            })
        };
        *self.first_stray.get_or_init(find)
    }

    fn empty_rows(&self) -> usize {
        self.empty_rows
    }
}
