//! What parts the cells of a table.

use super::grid::{Grid, NO_DELIMITER};
use super::layout::{Layout, SAMPLE};
use crate::data::Problem;
use crate::data::numeral::is_numeral;

/// A later one wins a tie: a table with semicolons often has commas in its cells, but seldom the other way round.
const DELIMITERS: [u8; 4] = [b',', b'|', b';', b'\t'];

/// The delimiter under which the first records look most like a table of numbers.
pub fn detect(text: &str, name: &str) -> Result<u8, Problem> {
    if let Some(declared) = declared(text) {
        return Ok(declared);
    }
    let sample = |delimiter| Grid::read(text, delimiter, SAMPLE, name);
    if is_one_column(&sample(NO_DELIMITER)?) {
        return Ok(NO_DELIMITER);
    }
    let mut best = None;
    for (rank, delimiter) in DELIMITERS.into_iter().enumerate() {
        best = best.max(score(&sample(delimiter)?).map(|score| (score, rank, delimiter)));
    }
    Ok(match best {
        Some((.., delimiter)) => delimiter,
        None if is_spaced(&sample(b' ')?) => b' ',
        // Commas again rather than none, so that a row with a stray one is refused.
        None => b',',
    })
}

/// Excel's first line `sep=;`, which then passes for a title.
fn declared(text: &str) -> Option<u8> {
    let [delimiter, b'\r' | b'\n', ..] = *text.strip_prefix("sep=")?.as_bytes() else { return None };
    DELIMITERS.contains(&delimiter).then_some(delimiter)
}

/// `None` unless the rows have several cells.
fn score(grid: &Grid) -> Option<isize> {
    let layout = Layout::of(grid);
    let rows = grid.records().skip(layout.body).filter(|record| record.width() == layout.width);
    let points = |cell: &str| if is_numeral(cell) { 1 } else { -isize::from(cell.contains([';', '\t'])) };
    let header = layout.header.map_or(0, |header| grid.record(header).reach().min(layout.width));
    (layout.width > 1).then(|| rows.flat_map(|record| record.cells()).map(points).sum::<isize>() + header as isize)
}

/// Whether lines such as `0,25` are one number each. It takes a header of one name, or a fraction such as `05` that
/// nobody writes as a cell, to say so.
fn is_one_column(lines: &Grid) -> bool {
    let layout = Layout::of(lines);
    let rows = lines.records().skip(layout.body).map(|record| record.cell(0));
    let mut with_commas = rows.filter(|line| line.contains(',')).peekable();
    let has_one_name =
        layout.header.is_some_and(|header| !lines.record(header).cell(0).contains([',', ';', '\t', '|']));
    let has_padded_fraction = |line: &str| line.split(',').skip(1).any(|part| part.len() > 1 && part.starts_with('0'));
    with_commas.peek().is_some()
        && with_commas.clone().all(is_numeral)
        && (has_one_name || (layout.header.is_none() && with_commas.any(has_padded_fraction)))
}

/// As `numpy.savetxt` writes by default. Words and numbers hold spaces too, so every line must agree.
fn is_spaced(grid: &Grid) -> bool {
    let layout = Layout::of(grid);
    let numbers = |at| grid.record(at).cells().filter(|cell| is_numeral(cell)).count();
    let is_one_number = |at| is_numeral(&grid.record(at).cells().collect::<Vec<_>>().join(" "));
    grid.records().all(|record| record.width() == layout.width)
        && (layout.body..grid.count()).any(|at| numbers(at) > 1 && !is_one_number(at))
}
