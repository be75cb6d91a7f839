//! The ordinary ways to see the first records of a table as a header and rows.

use std::cmp::Reverse;
use std::collections::HashSet;

use super::Stated;
use super::grid::{Delimiter, Record};
use super::header::{Header, names_each_column, repeats_a_name};
use crate::data::names::{LABELS, are_alike};
use crate::data::numeral::{is_numeral, is_word};
use crate::data::text::Text;

/// The records from which the delimiter and the header are found.
pub const SAMPLE_RECORDS: usize = 200;

/// The names of a column that counts rows.
const COUNTERS: [&str; 11] = ["id", "idx", "index", "i", "epoch", "step", "iter", "iteration", "seed", "run", "fold"];

#[derive(Clone)]
pub struct Layout {
    /// The lines above the rows, which is what a proof states as `header`.
    pub header_lines: usize,
    /// The first row among the records of the sample.
    pub body: usize,
    pub header: Header,
    /// How many cells a row has.
    pub width: usize,
    /// How many cells stand before the first one that the header names.
    pub row_names: usize,
    /// Whether `row_names` is as a proof has stated it, or as one must. Then cells past the named ones raise no doubt.
    pub states_row_names: bool,
}

/// The first records that are not empty, and what most of those with numbers are like.
pub struct Sample<'a> {
    text: &'a Text,
    delimiter: Delimiter,
    stated: &'a Stated,
    records: &'a [Record<'a>],
    width: usize,
    reach: usize,
    /// For each column, whether some row has a number in it.
    is_numeric: Vec<bool>,
}

impl Layout {
    /// Whether each cell of the row is surely in its own column.
    pub fn admits(&self, row: Record) -> bool {
        let named = self.row_names + self.header.names.len();
        let is_covered =
            self.states_row_names || self.header.names.is_empty() || named >= self.width || row.reach() <= named;
        row.width() == self.width && is_covered && !row.is_comment()
    }
}

impl<'a> Sample<'a> {
    pub fn new(text: &'a Text, delimiter: Delimiter, stated: &'a Stated, records: &'a [Record<'a>]) -> Sample<'a> {
        let width = commonest(records, Record::width);
        let rows = records.iter().filter(|record| record.width() == width && !record.is_comment());
        let is_numeric = (0..width).map(|at| rows.clone().any(|row| is_numeral(row.cell(at)))).collect();
        Sample { text, delimiter, stated, records, width, reach: commonest(records, Record::reach), is_numeric }
    }

    pub fn layouts(&self) -> Vec<Layout> {
        let line = |at: usize| self.records.get(at).map_or(usize::MAX, |record| self.text.line(record.start()));
        let bodies = match self.stated.header {
            Some(lines) => vec![(0..self.records.len()).take_while(|&at| line(at) <= lines).count()],
            None => self.bodies(),
        };
        let mut layouts = Vec::new();
        for mut body in bodies {
            let is_title = |record| {
                self.is_title(record) && self.reach > 2 && self.stated.row_names.is_none_or(|count| count == 0)
            };
            let header = Header::of(&self.records[..body], self.width, is_title);
            // Under two header lines, pandas gives the name of the index a line of its own.
            let is_unnamed = |at: usize| header.names.get(at).is_some_and(Vec::is_empty);
            let is_index_name = |record: &Record| !record.has_number() && (1..record.reach()).all(is_unnamed);
            body += usize::from(header.leaves_index_unnamed && self.records.get(body).is_some_and(is_index_name));
            let header_lines = body.checked_sub(1).map_or(0, line).max(self.stated.header.unwrap_or(0));
            let width = if header.names.len() > self.width { header.width } else { self.width };
            let counts = self.row_names(&header, &self.records[body..]);
            let states_row_names = self.stated.row_names.is_some() || counts.len() > 1;
            let layout =
                |row_names| Layout { header_lines, body, header: header.clone(), width, row_names, states_row_names };
            layouts.extend(counts.into_iter().map(layout));
        }
        layouts
    }

    /// Each record at which the rows may start, from the last.
    fn bodies(&self) -> Vec<usize> {
        let Some(top) = self.line_of_names() else { return self.bodies_without_names() };
        // More words above the numbers are more of the header, or else rows that have failed.
        let is_more = |record: &&Record| !record.has_number() && !record.is_comment() && self.heads_numbers(**record);
        let end = top + 1 + self.records[top + 1..].iter().take_while(is_more).count();
        let may_end_header = |&body: &usize| {
            let (last, next) = (self.records[body - 1], self.records[body]);
            let share_corner = last.cell(0).is_empty() && next.cell(0).is_empty();
            names_each_column(last) && last.reach() + 1 >= self.reach && !share_corner && !last.cells().eq(next.cells())
        };
        // Under names that repeat, pandas' second header line may have numbers, such as the values of a setting.
        let last = self.records[end - 1];
        let may_go_on = last.cell(0).is_empty() && repeats_a_name(last) && end == top + 1 && end < self.records.len();
        let mut bodies = if may_go_on { vec![end + 1, end] } else { vec![end] };
        bodies.extend((top + 1..end).rev().filter(may_end_header));
        bodies.extend(self.find(|record| self.is_row(record)).filter(|&at| at < top));
        bodies
    }

    /// The first record without numbers that names most columns, above the first full row.
    fn line_of_names(&self) -> Option<usize> {
        let first_full = self.find(|record| self.is_row(record) && record.reach() >= self.reach);
        let first_row = first_full.or_else(|| self.find(|record| self.is_row(record)));
        let above = self.records[..first_row.unwrap_or(self.records.len())].iter().copied().enumerate();
        let words = above.filter(|(_, line)| !line.is_comment() && !line.has_number() && line.cells().any(is_word));
        // An index column often has no name.
        let named =
            |line: Record| line.cells().filter(|cell| is_word(cell)).count() + usize::from(line.cell(0).is_empty());
        let (at, line) = words.max_by_key(|&(at, line)| (named(line), Reverse(at)))?;
        // A header with a number in it passes for the first row, and then the words above it are a title.
        let is_header = |row: Record| row.reach() > line.reach() && self.heads_numbers(row);
        if first_row.is_some_and(|row| is_header(self.records[row])) || (self.is_title(line) && self.reach > 2) {
            return None;
        }
        Some(at)
    }

    fn bodies_without_names(&self) -> Vec<usize> {
        let start = self.find(|record| !self.is_title(record)).unwrap_or(self.records.len());
        match self.find(|record| record.width() == self.width && !self.is_title(record)) {
            Some(at) if self.records[at].cell(0).is_empty() && self.counts_columns(self.records[at]) => vec![at + 1],
            Some(at) if self.may_be_header(self.records[at]) => vec![at + 1, start],
            _ => vec![start],
        }
    }

    fn find(&self, test: impl Fn(Record) -> bool) -> Option<usize> {
        self.records.iter().position(|&record| !record.is_comment() && test(record))
    }

    fn is_row(&self, record: Record) -> bool {
        record.has_number() && record.width() == self.width
    }

    fn is_title(&self, record: Record) -> bool {
        self.reach > 1 && record.reach() == 1 && is_word(record.cell(0))
    }

    fn heads_numbers(&self, record: Record) -> bool {
        record.cells().zip(&self.is_numeric).any(|(cell, &is_numeric)| is_numeric && is_word(cell))
    }

    /// Whether its numbers are `0,1,2`, as pandas calls columns that were never named.
    fn counts_columns(&self, record: Record) -> bool {
        record.has_number() && counts_from(0, record.cells().filter(|cell| is_numeral(cell)))
    }

    /// Whether a first record with numbers could name the columns all the same.
    fn may_be_header(&self, record: Record) -> bool {
        // A pivot table has the name of its index, and then the values of a setting in order.
        let settings: Vec<f64> = record.cells().filter_map(|cell| cell.replace(',', ".").parse().ok()).collect();
        let is_pivot =
            !is_numeral(record.cell(0)) && settings.len() > 1 && settings.is_sorted_by(|left, right| left < right);
        let has_label = record.cells().any(|cell| is_among(&LABELS, cell));
        let has_corner = record.cell(0).is_empty() && self.records.iter().any(|row| !row.cell(0).is_empty());
        self.heads_numbers(record) || self.counts_columns(record) || is_pivot || has_label || has_corner
    }

    /// Rows with one cell more than the header has names may start with a name of their own, as R writes them.
    fn row_names(&self, header: &Header, below: &[Record]) -> Vec<usize> {
        if let Some(count) = self.stated.row_names {
            return vec![count.min(self.width)];
        }
        let named = header.names.len();
        let rows: Vec<Record> =
            below.iter().copied().filter(|row| row.width() == self.width && !row.is_comment()).collect();
        let firsts = rows.iter().map(|row| row.cell(0));
        let is_quoted = header.is_quoted && rows.iter().all(|row| row.is_quoted(0));
        let mut seen = HashSet::new();
        let is_name = |cell: &str| is_quoted || is_word(cell) || cell.parse::<u64>().is_ok();
        if named == 0 || self.width != named + 1 || !firsts.clone().all(|cell| is_name(cell) && seen.insert(cell)) {
            return vec![0];
        }
        let is_counted = counts_from(0, firsts.clone()) || counts_from(1, firsts);
        let fitting_names: &[&str] = if is_counted { &COUNTERS } else { &LABELS };
        let names_first_cell = !is_quoted && header.names[0].iter().any(|name| is_among(fitting_names, name));
        let (fills_last, is_padded) = (rows.iter().any(|row| row.reach() > named), header.width > named);
        // Commas also make an extra cell by splitting a number, but not in a file that has decimal points.
        let has_point = rows.iter().flat_map(|row| row.cells()).any(|cell| cell.contains('.') && is_numeral(cell));
        let may_be_split = self.delimiter == Delimiter::Comma && self.stated.delimiter.is_none() && !has_point;
        if names_first_cell || (is_padded && !fills_last && !is_counted) {
            vec![0]
        } else if fills_last && !is_padded && (is_quoted || (is_counted && !may_be_split)) {
            vec![1]
        } else {
            vec![1, 0]
        }
    }
}

/// The size of most records that have numbers. Among equals it is that of most others, and then the smallest.
fn commonest<'a>(records: &[Record<'a>], size: fn(Record<'a>) -> usize) -> usize {
    let plain = records.iter().filter(|record| !record.is_comment());
    let mut sizes: Vec<(usize, bool)> = plain.map(|&record| (size(record), record.has_number())).collect();
    sizes.sort_unstable();
    let rank = |run: &&[(usize, bool)]| {
        (run.iter().filter(|(_, has_number)| *has_number).count(), run.len(), Reverse(run[0].0))
    };
    sizes.chunk_by(|left, right| left.0 == right.0).max_by_key(rank).map_or(0, |run| run[0].0)
}

fn counts_from<'a>(first: usize, cells: impl Iterator<Item = &'a str>) -> bool {
    cells.zip(first..).all(|(cell, count)| cell == count.to_string())
}

fn is_among(names: &[&str], name: &str) -> bool {
    names.iter().any(|known| are_alike(known, name))
}
