//! One way to read a file, or a part of one, as rows.

use std::borrow::Cow;
use std::ops::Range;
use std::sync::Arc;

use super::column::Cells;
use super::{Address, Key, Problem, totals};

/// What each format implements. A `row` counts from 0, and is below `count`.
pub trait Records: Send + Sync {
    fn describe(&self) -> String;
    fn address(&self) -> Address;
    fn count(&self) -> usize;
    fn place(&self, row: usize) -> String;
    /// What these keys lead to in each of these rows. It fails only if no row has it.
    fn column(self: Arc<Self>, keys: &[Key], rows: Range<usize>) -> Result<Box<dyn Cells>, Problem>;
    /// The name and the text of each cell that may label a row.
    fn texts(&self, row: usize) -> Vec<(Cow<'_, str>, Cow<'_, str>)>;

    /// What sets this reading apart from the others, such as "`as table(header = 0)`".
    fn statement(&self) -> String {
        String::new()
    }

    /// The key of a row that is a field of an object.
    fn key(&self, _row: usize) -> Option<Cow<'_, str>> {
        None
    }

    /// Whether there are columns whose names start with this name and a dot.
    fn has_group(&self, _name: &str) -> bool {
        false
    }

    /// A line that may be no row, and so should not be counted, and why.
    fn first_stray(&self) -> Option<(usize, &'static str)> {
        None
    }

    fn empty_rows(&self) -> usize {
        0
    }
}

#[derive(Clone)]
pub struct Reading {
    pub records: Arc<dyn Records>,
    pub rows: Range<usize>,
    /// Whether the proof said which rows are data.
    pub is_picked: bool,
}

impl Reading {
    pub fn whole(records: impl Records + 'static) -> Reading {
        Reading { rows: 0..records.count(), records: Arc::new(records), is_picked: false }
    }

    /// Fails if a row may have been worked out from the others.
    pub fn check_totals(&self) -> Result<(), Problem> {
        if self.is_picked {
            return Ok(());
        }
        let found = totals::find(&*self.records);
        found.map_or(Ok(()), |(row, sign)| Err(self.doubt(row, &format!("{sign}, so it may sum up the others"))))
    }

    /// The number of rows, if each is surely one.
    pub fn length(&self) -> Result<usize, Problem> {
        self.check_totals()?;
        match self.records.first_stray() {
            Some((row, reason)) if !self.is_picked => Err(self.doubt(row, reason)),
            _ => Ok(self.rows.len()),
        }
    }

    fn doubt(&self, row: usize, reason: &str) -> Problem {
        let count = self.rows.len();
        let without = if row == 0 { format!("2..{count}") } else { format!("1..{row}") };
        Problem::new(format!("{} {reason}", self.records.place(row))).with_help(format!(
            "say which rows are data: `as table(rows = {without})` leaves it out, and `as table(rows = 1..{count})` takes all"
        ))
    }
}
