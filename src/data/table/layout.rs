//! Which records of a table are its title, its header and its rows.

use std::cmp::Reverse;
use std::collections::HashMap;

use super::grid::{Grid, Record};
use crate::data::names::{LABELS, are_alike};
use crate::data::numeral::{is_numeral, is_placeholder};

/// The records from which the delimiter and the header are found.
pub const SAMPLE: usize = 200;

#[derive(Clone, Copy)]
pub struct Layout {
    pub header: Option<usize>,
    /// The first record after the title and the header.
    pub body: usize,
    /// How many cells a typical row has, with and without the empty ones at its end.
    pub width: usize,
    pub reach: usize,
}

impl Layout {
    pub fn of(grid: &Grid) -> Layout {
        let sample: Vec<Record> = grid.records().take(SAMPLE).collect();
        let numeric: Vec<Record> = sample.iter().copied().filter(|&record| has_number(record)).collect();
        let typical = if numeric.is_empty() { &sample } else { &numeric };
        let width = commonest(typical.iter().map(|record| record.width()));
        let reach = commonest(typical.iter().map(|record| record.reach()));

        let is_row = |record: Record| has_number(record) && record.width() >= width && filled(record) * 2 > reach;
        let first_row = sample.iter().position(|&record| is_row(record)).unwrap_or(sample.len());
        let start = sample.iter().position(|&record| !is_title(record, reach)).unwrap_or(0);
        // A header that holds a number passes for the first row, so the words above it are only a title.
        let outranks = |words: usize| sample.get(first_row).is_some_and(|row| row.reach() > sample[words].reach());
        let header = match header_above(&sample[..first_row], reach) {
            Some(words) if outranks(words) && heads_numbers(&sample[first_row..]) => Some(first_row),
            Some(words) => Some(words),
            None => heads_numbers(&sample[start..]).then_some(start),
        };
        Layout { header, body: header.map_or(start, |header| header + 1), width, reach }
    }
}

/// The record of words that names most columns. Among equals it is the first of the last paragraph, so that a row of
/// units, or a first row that has no numbers, is rejected as a row and not taken for the header.
fn header_above(records: &[Record], reach: usize) -> Option<usize> {
    let mut paragraph = 0;
    let mut best = None;
    for (at, &record) in records.iter().enumerate() {
        paragraph += usize::from(at > 0 && record.line > records[at - 1].line + 1);
        // An index column often has no name.
        let named = record.cells().filter(|cell| is_word(cell)).count();
        let covered = named + usize::from(record.cell(0).is_empty());
        if named > 0 && !has_number(record) && covered >= reach.min(2) {
            best = best.max(Some((covered, !is_comment(record), paragraph, Reverse(at))));
        }
    }
    best.map(|(.., Reverse(at))| at)
}

/// Whether a first record that holds numbers is a header all the same, as in `model,kl,2024`.
fn heads_numbers(records: &[Record]) -> bool {
    let [first, below @ ..] = records else { return false };
    let is_above_numbers = |at| below.iter().filter(|record| is_numeral(record.cell(at))).count() * 2 > below.len();
    let is_name = |(at, cell): (usize, &str)| {
        is_word(cell) && (is_above_numbers(at) || LABELS.iter().any(|label| are_alike(label, cell)))
    };
    is_pandas_default(*first) || first.cells().enumerate().any(is_name)
}

/// `,0,1,2`: an unnamed index, and columns that were never named.
pub fn is_pandas_default(record: Record) -> bool {
    let are_counted = record.cells().skip(1).enumerate().all(|(at, cell)| cell.parse() == Ok(at));
    record.width() > 1 && record.cell(0).is_empty() && are_counted
}

fn is_title(record: Record, reach: usize) -> bool {
    is_comment(record) || (reach > 1 && filled(record) == 1 && record.cells().any(is_word))
}

pub fn is_comment(record: Record) -> bool {
    record.cell(0).starts_with("# ")
}

pub fn has_number(record: Record) -> bool {
    record.cells().any(is_numeral)
}

pub fn is_word(cell: &str) -> bool {
    !is_placeholder(cell) && !is_numeral(cell)
}

fn filled(record: Record) -> usize {
    record.cells().filter(|cell| !cell.is_empty()).count()
}

/// Among equally common sizes, the last to be seen: titles come first.
fn commonest(sizes: impl Iterator<Item = usize>) -> usize {
    let mut seen = HashMap::new();
    for (at, size) in sizes.enumerate() {
        let (count, last) = seen.entry(size).or_insert((0, 0));
        (*count, *last) = (*count + 1, at);
    }
    seen.into_iter().max_by_key(|&(_, rank)| rank).map_or(0, |(size, _)| size)
}
