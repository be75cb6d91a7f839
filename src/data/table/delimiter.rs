//! The delimiters under which a text is a table.

use super::Stated;
use super::grid::{Cut, Delimiter, Grid, Record};
use super::layout::{Layout, SAMPLE_RECORDS, Sample};
use crate::data::numeral::is_numeral;
use crate::data::text::Text;
use crate::data::{Mark, Problem};

/// The layouts of a text under one delimiter, and how well its first records bear them out.
pub struct Candidate {
    pub cut: Cut,
    pub layouts: Vec<Layout>,
    /// Whether some row gives a number.
    gives_numbers: bool,
    /// Whether a header also names several columns.
    is_named: bool,
}

/// Each ordinary reading. If none gives a number there is still one, so that messages can say what is wrong with it.
pub fn candidates(text: &Text, stated: &Stated) -> Result<Vec<Candidate>, Problem> {
    let known = stated.delimiter.or_else(|| declared(&text.content));
    let (mut found, mut is_parted) = (Vec::<Candidate>::new(), false);
    for delimiter in Delimiter::ALL.into_iter().filter(|&delimiter| known.is_none_or(|known| known == delimiter)) {
        let cut = Cut { delimiter, merges_spaces: delimiter == Delimiter::Space && !has_single_spaces(text)? };
        let grid = Grid::read(text, cut, SAMPLE_RECORDS)?;
        let records: Vec<Record> = grid.records(text).filter(|record| !record.is_empty()).collect();
        let mut layouts = Sample::new(text, delimiter, stated, &records).layouts();
        let rows = |layout: &Layout| records[layout.body..].iter().copied().filter(|record| !record.is_comment());

        if delimiter != Delimiter::None && known.is_none() {
            layouts.retain(|layout| layout.width > 1 && !shows_another(delimiter, layout, &records));
            is_parted |= !layouts.is_empty();
            layouts.retain(|layout| !layout.header.names.is_empty() || are_even(rows(layout), layout.width));
        }
        let Some(first) = layouts.first() else { continue };
        let gives_numbers = layouts.iter().any(|layout| rows(layout).any(|row| layout.admits(row) && row.has_number()));
        let is_named = gives_numbers && first.header.names.len() > 1;
        if delimiter == Delimiter::None && is_parted {
            // Lines such as `0,5` and `31 500` may each be one number.
            let mut parted =
                rows(first).map(|line| line.cell(0)).filter(|line| line.contains(['\t', ';', '|', ',', ' ']));
            let has_several_names =
                first.header.names.iter().flatten().any(|name| name.contains(['\t', ';', '|', ',']));
            if has_several_names || !parted.clone().all(is_numeral) {
                continue;
            }
            // Nobody writes `05` as a cell.
            if parted.any(|line| line.split([',', ' ']).skip(1).any(|piece| piece.len() > 1 && piece.starts_with('0')))
            {
                found.clear();
            }
            found.retain(|other| other.cut.delimiter != Delimiter::Comma || stated.decimal != Some(Mark::Comma));
        } else if !is_named && found.iter().any(|rarer| rarer.is_named) {
            continue;
        }
        found.push(Candidate { cut, layouts, gives_numbers, is_named });
    }
    found.sort_by_key(|candidate| (!candidate.gives_numbers, !candidate.is_named));
    found.truncate(found.iter().filter(|candidate| candidate.gives_numbers).count().max(1));
    Ok(found)
}

/// Excel's first line `sep=;`.
fn declared(content: &str) -> Option<Delimiter> {
    let [byte, b'\r' | b'\n', ..] = *content.strip_prefix("sep=")?.as_bytes() else { return None };
    Delimiter::ALL.into_iter().find(|delimiter| delimiter.byte() == byte)
}

/// pandas parts cells with one space each, so that two stand around an empty cell.
fn has_single_spaces(text: &Text) -> Result<bool, Problem> {
    let grid = Grid::read(text, Cut { delimiter: Delimiter::Space, merges_spaces: false }, SAMPLE_RECORDS)?;
    let mut rows = grid.records(text);
    let Some(header) = rows.next() else { return Ok(false) };
    // R leaves out the header's first cell where the rows have names.
    let has_width = |width| rows.clone().all(|row| row.width() == width);
    let is_even = has_width(header.width()) || (has_width(header.width() + 1) && !header.has_number());
    let is_indented = header.cell(0).is_empty() && rows.clone().any(|row| row.cell(0).is_empty());
    Ok(is_even && !is_indented && !header.cells().skip(1).any(str::is_empty))
}

/// Whether each line of the table shows that another delimiter is at work, outside quotation marks.
fn shows_another(delimiter: Delimiter, layout: &Layout, records: &[Record]) -> bool {
    let is_sign = |cell: &str| match delimiter {
        Delimiter::Comma | Delimiter::Space => cell.contains(['\t', ';', '|']),
        _ => cell.ends_with(','),
    };
    // A header of one name may be a title.
    let first = layout.body.saturating_sub(usize::from(layout.header.names.len() > 1));
    let mut lines = records[first..].iter().filter(|line| !line.is_comment());
    lines.all(|line| (0..line.width()).any(|at| !line.is_quoted(at) && is_sign(line.cell(at))))
}

/// With no header, only the other rows can say how many cells a row should have.
fn are_even<'a>(rows: impl Iterator<Item = Record<'a>>, width: usize) -> bool {
    let (even, uneven): (Vec<_>, Vec<_>) = rows.filter(|row| row.has_number()).partition(|row| row.width() == width);
    even.len() > uneven.len()
}
