//! A text cut into records and cells, with no view yet of what they mean.

use csv::{ReaderBuilder, StringRecord};

use crate::data::Problem;
use crate::data::limits::{MAX_ROWS, MAX_VALUES};
use crate::data::numeral::is_numeral;
use crate::data::text::Lines;

/// The delimiter of a table of one column. No text holds it.
pub const NO_DELIMITER: u8 = 0;

/// The records that are not blank, with their cells trimmed.
pub struct Grid {
    /// Every cell, one after another.
    text: String,
    /// Where each cell starts in `text`, and where the last one ends.
    bounds: Vec<u32>,
    records: Vec<Extent>,
    /// The line of a quotation mark that is never closed, and so has swallowed the lines after it.
    pub unclosed_quote: Option<u32>,
}

struct Extent {
    first_cell: u32,
    width: u32,
    line: u32,
}

#[derive(Clone, Copy)]
pub struct Record<'a> {
    text: &'a str,
    bounds: &'a [u32],
    /// The line of the file on which it starts.
    pub line: u32,
}

impl Grid {
    /// Reads no more than `most` records.
    pub fn read(source: &str, delimiter: u8, most: usize, name: &str) -> Result<Grid, Problem> {
        let mut reader =
            ReaderBuilder::new().has_headers(false).flexible(true).delimiter(delimiter).from_reader(source.as_bytes());
        let mut grid = Grid { text: String::new(), bounds: vec![0], records: Vec::new(), unclosed_quote: None };
        let (mut cells, mut lines, mut start) = (StringRecord::new(), Lines::new(source), 0);
        let unreadable = |error| Problem::new(format!("cannot read {name}: {error}"));
        while grid.records.len() < most && reader.read_record(&mut cells).map_err(unreadable)? {
            // The reader's own count of lines is of where it began to look, before any blank lines.
            let end = reader.position().byte() as usize;
            let written = source.get(start..end).unwrap_or_default().trim_start_matches(['\r', '\n']);
            let line = lines.at(end - written.len());
            start = end;
            if grid.unclosed_quote.is_none() && is_unclosed(written) {
                grid.unclosed_quote = Some(line);
            }
            // `""` alone is how a table of one column writes an empty cell.
            if cells.iter().all(|cell| cell.trim().is_empty()) && written.trim() != "\"\"" {
                continue;
            }
            if grid.bounds.len() + cells.len() > MAX_VALUES + 1 {
                return Err(Problem::too_many(name, MAX_VALUES, "cells"));
            }
            if grid.records.len() > MAX_ROWS {
                return Err(Problem::too_many(name, MAX_ROWS, "rows"));
            }
            grid.push(&cells, delimiter, line);
        }
        Ok(grid)
    }

    fn push(&mut self, cells: &StringRecord, delimiter: u8, line: u32) {
        let first_cell = self.bounds.len() - 1;
        // A run of spaces is one delimiter, and NumPy writes `# ` before the header.
        let is_header = self.records.is_empty() && !cells.iter().any(is_numeral);
        let is_padding = |cell: &str| delimiter == b' ' && (cell.is_empty() || (is_header && cell == "#"));
        for cell in cells.iter().filter(|cell| !is_padding(cell)) {
            self.text.push_str(unquoted(cell.trim()));
            self.bounds.push(self.text.len() as u32);
        }
        let width = self.bounds.len() - 1 - first_cell;
        self.records.push(Extent { first_cell: first_cell as u32, width: width as u32, line });
    }

    pub fn count(&self) -> usize {
        self.records.len()
    }

    pub fn record(&self, at: usize) -> Record<'_> {
        let Extent { first_cell, width, line } = self.records[at];
        Record { text: &self.text, bounds: &self.bounds[first_cell as usize..=(first_cell + width) as usize], line }
    }

    pub fn records(&self) -> impl Iterator<Item = Record<'_>> + Clone {
        (0..self.count()).map(|at| self.record(at))
    }
}

impl<'a> Record<'a> {
    pub fn width(self) -> usize {
        self.bounds.len() - 1
    }

    /// The width without the empty cells at the end.
    pub fn reach(self) -> usize {
        self.bounds.windows(2).rposition(|ends| ends[0] < ends[1]).map_or(0, |last| last + 1)
    }

    /// Empty past the last cell.
    pub fn cell(self, at: usize) -> &'a str {
        self.bounds.get(at..at + 2).map_or("", |ends| &self.text[ends[0] as usize..ends[1] as usize])
    }

    pub fn cells(self) -> impl Iterator<Item = &'a str> + Clone {
        (0..self.width()).map(move |at| self.cell(at))
    }
}

fn is_unclosed(written: &str) -> bool {
    written.contains('"') && written.matches('"').count() % 2 == 1 && written.trim_end().contains(['\n', '\r'])
}

/// The reader keeps the quotation marks of a cell that starts with a space.
fn unquoted(cell: &str) -> &str {
    cell.strip_prefix('"').and_then(|rest| rest.strip_suffix('"')).map_or(cell, str::trim)
}
