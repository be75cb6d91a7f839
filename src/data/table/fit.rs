//! Whether each cell of a row is surely in its own column.

use super::grid::{Grid, Record};
use super::layout::{Layout, has_number};

pub struct Fit {
    pub columns: usize,
    /// How many cells a row has, with the empty ones at its end. `None` if the rows leave that in doubt.
    width: Option<usize>,
}

impl Fit {
    /// `None` for a table that has no header, and no width that most of its rows share.
    pub fn of(grid: &Grid, layout: Layout) -> Option<Fit> {
        let mut rows = grid.records().skip(layout.body);
        let Some(header) = layout.header.map(|header| grid.record(header)) else {
            let agreeing = rows.clone().filter(|row| row.width() == layout.width).count();
            let others = rows.filter(|&row| row.width() != layout.width && has_number(row)).count();
            return (agreeing > others || others == 0)
                .then_some(Fit { columns: layout.width, width: Some(layout.width) });
        };
        let columns = header.reach().max(layout.reach.min(header.width()));
        let width = if layout.width < columns || layout.reach > columns {
            Some(header.width())
        } else if layout.width <= header.width() {
            Some(layout.width)
        } else {
            // A delimiter at the end of every row is a habit. At the end of some, it may have pushed a cell along.
            rows.all(|row| row.width() >= layout.width || !has_number(row)).then_some(layout.width)
        };
        Some(Fit { columns, width })
    }

    pub fn admits(&self, row: Record) -> bool {
        let is_full = row.width() == self.columns && row.reach() == self.columns;
        is_full || (Some(row.width()) == self.width && row.reach() <= self.columns)
    }
}
