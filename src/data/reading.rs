//! One way to read a file, or a part of one, as rows.

use std::sync::Arc;

use super::model::{Reading, Records};
use super::{Problem, totals};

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
