//! Whether a table settles what `1,234` or `1.234` means.

use super::grid::Record;
use crate::data::numeral::{Mark, Numeral, Shows};

/// The decimal marks shown by the numbers that can be read in one way only.
pub struct Marks {
    columns: Vec<Seen>,
    file: Seen,
    delimiter: u8,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Seen {
    Neither,
    Only(Mark),
    Both,
}

impl Seen {
    fn add(&mut self, mark: Mark) {
        *self = if [Seen::Neither, Seen::Only(mark)].contains(self) { Seen::Only(mark) } else { Seen::Both };
    }
}

impl Marks {
    pub fn of<'a>(rows: impl Iterator<Item = Record<'a>>, width: usize, delimiter: u8) -> Marks {
        let mut marks = Marks { columns: vec![Seen::Neither; width], file: Seen::Neither, delimiter };
        for row in rows {
            for (cell, column) in row.cells().zip(&mut marks.columns) {
                // Most cells of a large table can add nothing, and need not be parsed.
                if *column == Seen::Only(Mark::Point) && !cell.contains(',') {
                    continue;
                }
                if let Ok(Numeral { shows: Shows::Decimal(mark), .. }) = Numeral::parse(cell) {
                    column.add(mark);
                    marks.file.add(mark);
                }
            }
        }
        marks
    }

    /// The decimal mark of a cell in which `mark` stands before exactly three digits.
    pub fn settle(&self, column: usize, mark: Mark) -> Option<Mark> {
        let (column, file) = (*self.columns.get(column)?, self.file);
        let (same, other) = (Seen::Only(mark), Seen::Only(mark.other()));
        // Semicolons are how spreadsheets save where the comma is decimal. Elsewhere a point is presumed to be decimal,
        // and a comma in another column may well be a list, such as layer sizes.
        let is_presumed = mark == Mark::Point && self.delimiter != b';';
        if column == same || file == same || (is_presumed && column == Seen::Neither && file != other) {
            return Some(mark);
        }
        (file == other && (column == other || !is_presumed)).then_some(mark.other())
    }
}
