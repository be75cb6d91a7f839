//! A text cut into records and cells, with no view yet of what they mean.

use crate::data::Problem;
use crate::data::limits::{MAX_ROWS, MAX_VALUES};
use crate::data::numeral::is_numeral;
use crate::data::text::Text;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Delimiter {
    Tab,
    Semicolon,
    Bar,
    Comma,
    Space,
    /// The table has one column.
    None,
}

/// How a text is cut.
#[derive(Clone, Copy)]
pub struct Cut {
    pub delimiter: Delimiter,
    /// Whether a run of spaces is one delimiter, as in aligned columns.
    pub merges_spaces: bool,
}

/// The `csv` crate does not say whether a cell was quoted, which is what tells R's row names from numbers.
pub struct Grid {
    /// For each record, where each of its cells starts, and then one past its end.
    bounds: Vec<u32>,
    /// Where each record starts in `bounds`, and where the last one ends.
    records: Vec<u32>,
}

#[derive(Clone, Copy)]
pub struct Record<'a> {
    text: &'a str,
    bounds: &'a [u32],
}

impl Delimiter {
    /// The earlier ones are rarer inside a cell.
    pub const ALL: [Delimiter; 6] =
        [Delimiter::Tab, Delimiter::Semicolon, Delimiter::Bar, Delimiter::Comma, Delimiter::Space, Delimiter::None];

    /// As a proof writes it.
    pub fn name(self) -> &'static str {
        ["tab", ";", "|", ",", "space", "none"][self as usize]
    }

    /// No text holds a NUL.
    pub(super) fn byte(self) -> u8 {
        b"\t;|, \0"[self as usize]
    }
}

impl Grid {
    /// Reads no more than `most` records. A blank line is one only where it could be an empty cell.
    pub fn read(text: &Text, cut: Cut, most: usize) -> Result<Grid, Problem> {
        let (bytes, delimiter) = (text.content.trim_end_matches(['\r', '\n']).as_bytes(), cut.delimiter.byte());
        let (mut grid, mut at) = (Grid { bounds: Vec::new(), records: vec![0] }, 0);
        if most == usize::MAX {
            // Growing by doubling would take three times the memory.
            let count = |wanted: u8| memchr::memchr_iter(wanted, bytes).count();
            let lines = count(b'\n').min(MAX_ROWS) + 2;
            grid.bounds.reserve(count(delimiter).min(MAX_VALUES) + 2 * lines);
            grid.records.reserve(lines);
        }
        let padding = |at: usize| bytes[at..].iter().take_while(|&&byte| byte == b' ' && cut.merges_spaces).count();
        while at < bytes.len() && grid.count() < most {
            let first = grid.bounds.len();
            at += padding(at);
            loop {
                if grid.bounds.len() - grid.count() >= MAX_VALUES {
                    return Err(Problem::too_many(&text.origin.name, MAX_VALUES, "cells"));
                }
                grid.bounds.push(at as u32);
                at += cell_length(&bytes[at..], delimiter);
                at += padding(at).saturating_sub(1);
                if bytes.get(at) != Some(&delimiter) {
                    break;
                }
                at += 1;
                if cut.merges_spaces && matches!(bytes.get(at), None | Some(b'\r' | b'\n')) {
                    break;
                }
            }
            let is_blank =
                grid.bounds.len() == first + 1 && bytes[grid.bounds[first] as usize..at].trim_ascii().is_empty();
            if is_blank && cut.delimiter != Delimiter::None {
                grid.bounds.pop();
            } else {
                grid.bounds.push(at as u32 + 1);
                grid.records.push(grid.bounds.len() as u32);
            }
            // The header and the empty rows may be as many again.
            if grid.count() > 2 * MAX_ROWS {
                return Err(Problem::too_many(&text.origin.name, MAX_ROWS, "rows"));
            }
            // Python's `csv` module writes the longest of these on Windows.
            at += [&b"\r\r\n"[..], b"\r\n"].iter().find(|end| bytes[at..].starts_with(end)).map_or(1, |end| end.len());
        }
        Ok(grid)
    }

    pub fn count(&self) -> usize {
        self.records.len() - 1
    }

    pub fn record<'a>(&'a self, text: &'a Text, at: usize) -> Record<'a> {
        Record { text: &text.content, bounds: &self.bounds[self.records[at] as usize..self.records[at + 1] as usize] }
    }

    pub fn records<'a>(&'a self, text: &'a Text) -> impl Iterator<Item = Record<'a>> + Clone {
        (0..self.count()).map(|at| self.record(text, at))
    }
}

/// A quotation mark that is not closed at the end of a cell is a letter like any other, and so swallows no rows.
fn cell_length(rest: &[u8], delimiter: u8) -> usize {
    let ends_cell = |byte: &u8| *byte == delimiter || *byte == b'\n' || *byte == b'\r';
    if !matches!(rest.first(), Some(b'"' | b' ' | b'\t')) {
        return rest.iter().position(ends_cell).unwrap_or(rest.len());
    }
    let skip_blanks =
        |at: usize| at + rest[at..].iter().take_while(|byte| b" \t".contains(byte) && !ends_cell(byte)).count();
    let opening = skip_blanks(0);
    // A quotation mark inside is doubled, or in R's files has a backslash before it.
    let quoted = |escape: u8| {
        let mut at = opening + 1;
        loop {
            match rest.get(at..)? {
                [first, b'"', ..] if *first == escape => at += 2,
                [b'"', ..] => return Some(skip_blanks(at + 1)).filter(|&end| rest.get(end).is_none_or(ends_cell)),
                _ => at += 1,
            }
        }
    };
    let closed = if rest.get(opening) == Some(&b'"') { quoted(b'"').or_else(|| quoted(b'\\')) } else { None };
    closed.or_else(|| rest.iter().position(ends_cell)).unwrap_or(rest.len())
}

/// Most cells have nothing to trim, which two bytes tell.
#[inline]
fn trimmed(cell: &str) -> &str {
    let is_bare = |byte: Option<&u8>| byte.is_some_and(u8::is_ascii_graphic);
    if is_bare(cell.as_bytes().first()) && is_bare(cell.as_bytes().last()) { cell } else { cell.trim() }
}

impl<'a> Record<'a> {
    /// The offset of its first cell in the text.
    pub fn start(self) -> usize {
        self.bounds[0] as usize
    }

    pub fn width(self) -> usize {
        self.bounds.len() - 1
    }

    /// The width without the empty cells at the end.
    pub fn reach(self) -> usize {
        (0..self.width()).rfind(|&at| !self.cell(at).is_empty()).map_or(0, |last| last + 1)
    }

    /// With its quotation marks. Empty past the last cell.
    pub fn written(self, at: usize) -> &'a str {
        self.bounds.get(at..at + 2).map_or("", |ends| trimmed(&self.text[ends[0] as usize..ends[1] as usize - 1]))
    }

    pub fn is_quoted(self, at: usize) -> bool {
        self.written(at).len() > self.cell(at).len()
    }

    pub fn cell(self, at: usize) -> &'a str {
        let written = self.written(at);
        written.strip_prefix('"').and_then(|rest| rest.strip_suffix('"')).map_or(written, str::trim)
    }

    pub fn cells(self) -> impl Iterator<Item = &'a str> + Clone {
        (0..self.width()).map(move |at| self.cell(at))
    }

    pub fn has_number(self) -> bool {
        self.cells().any(is_numeral)
    }

    /// `""` alone is how a table of one column writes a missing value, so that is not an empty row.
    pub fn is_empty(self) -> bool {
        self.cells().all(str::is_empty) && (self.width() > 1 || !self.is_quoted(0))
    }

    /// Excel's first line `sep=;` counts as one.
    pub fn is_comment(self) -> bool {
        let rest = &self.text[self.start()..];
        rest.starts_with("# ") || (self.start() == 0 && rest.starts_with("sep="))
    }
}
