//! The texts that name the rows of a table, packed together.

use rayon::prelude::*;

use super::Rows;
use super::limits::ROWS_PER_TASK;

/// For each run of rows, their labels one after another, and where each ends.
#[derive(Debug, Default)]
pub struct Labels(Vec<(String, Vec<u32>)>);

impl Rows {
    pub fn labels(&self) -> Labels {
        let run = |start: usize| {
            let (mut text, rows) = (String::new(), start..self.count().min(start + ROWS_PER_TASK));
            let add = |row| {
                text.extend(self.label(row));
                text.len() as u32
            };
            let ends = rows.map(add).collect();
            (text, ends)
        };
        Labels((0..self.count()).into_par_iter().step_by(ROWS_PER_TASK).map(run).collect())
    }
}

impl Labels {
    /// The row counts from 0.
    pub fn get(&self, row: usize) -> Option<&str> {
        let ((text, ends), at) = (self.0.get(row / ROWS_PER_TASK)?, row % ROWS_PER_TASK);
        let start = at.checked_sub(1).map_or(Some(&0), |before| ends.get(before))?;
        text.get(*start as usize..*ends.get(at)? as usize).filter(|label| !label.is_empty())
    }
}
