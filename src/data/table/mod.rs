//! CSV and its relatives, as scripts and spreadsheets save them.

mod column;
mod delimiter;
mod grid;
mod header;
mod layout;

use std::borrow::Cow;
use std::fs::File;
use std::ops::{Range, RangeInclusive};
use std::sync::{Arc, OnceLock};

use column::TableColumn;
pub use grid::Delimiter;
use grid::{Grid, Record};
use layout::Layout;

use super::column::Cells;
use super::limits::MAX_ROWS;
use super::names;
use super::node::index;
use super::origin::Origin;
use super::reading::Records;
use super::text::Text;
use super::{Address, Key, Mark, Node, Problem, Rows};

/// The records from which the delimiter and the header are found.
const SAMPLE_RECORDS: usize = 200;

/// The arguments of `as table(...)`.
#[derive(Clone, Debug, Default)]
pub struct Stated {
    pub delimiter: Option<Delimiter>,
    pub decimal: Option<Mark>,
    /// How many lines stand above the rows.
    pub header: Option<usize>,
    /// How many cells of each row stand before the one that the header names first.
    pub row_names: Option<usize>,
    /// Which rows are data, counting from 1.
    pub rows: Option<RangeInclusive<usize>>,
}

/// One reading of a text.
struct Table {
    text: Arc<Text>,
    grid: Arc<Grid>,
    delimiter: Delimiter,
    decimal: Option<Mark>,
    layout: Layout,
    /// The records that are rows.
    rows: Vec<u32>,
    empty_rows: usize,
    first_stray: OnceLock<Option<(usize, &'static str)>>,
    has_only_decimal_commas: OnceLock<bool>,
}

impl Stated {
    /// Whether it says anything that only a text table has.
    pub fn cuts_text(&self) -> bool {
        self.delimiter.is_some() || self.decimal.is_some() || self.header.is_some() || self.row_names.is_some()
    }
}

pub fn open(file: File, origin: Origin, stated: &Stated) -> Result<Node, Problem> {
    let text = Arc::new(Text::read(file, origin)?);
    let mut readings = Vec::new();
    for candidate in delimiter::candidates(&text, stated)? {
        let grid = Arc::new(Grid::read(&text, candidate.cut, usize::MAX)?);
        for layout in candidate.layouts {
            readings.push(Table::new(text.clone(), grid.clone(), candidate.cut.delimiter, stated.decimal, layout)?);
        }
    }
    Rows::new(readings).map(|rows| rows.node()).ok_or_else(|| {
        Problem::new(format!("{} has no header, and its rows differ in their number of cells", text.origin.name))
    })
}

impl Table {
    fn new(
        text: Arc<Text>,
        grid: Arc<Grid>,
        delimiter: Delimiter,
        decimal: Option<Mark>,
        layout: Layout,
    ) -> Result<Table, Problem> {
        let above: Vec<Record> =
            grid.records(&text).take_while(|record| text.line(record.start()) <= layout.header_lines).collect();
        let header = above.iter().rfind(|line| !line.is_empty()).filter(|line| !line.has_number());
        let (mut rows, mut empty_rows) = (Vec::new(), 0);
        for (at, record) in grid.records(&text).enumerate().skip(above.len()) {
            let is_header_again = header.is_some_and(|header| record.cells().eq(header.cells()));
            if record.is_empty() {
                // A blank line above the first row of a lone column only parts it from the header.
                empty_rows += usize::from(!rows.is_empty() || record.width() > 1);
            } else if !(is_header_again || (record.is_comment() && !record.has_number())) {
                rows.push(at as u32);
            }
        }
        if rows.len() > MAX_ROWS {
            return Err(Problem::too_many(&text.origin.name, MAX_ROWS, "rows"));
        }
        let (first_stray, has_only_decimal_commas) = (OnceLock::new(), OnceLock::new());
        Ok(Table { text, grid, delimiter, decimal, layout, rows, empty_rows, first_stray, has_only_decimal_commas })
    }

    fn row(&self, row: usize) -> Record<'_> {
        self.grid.record(&self.text, self.rows[row] as usize)
    }

    /// Each name of each column, with the column's place among the named ones.
    fn names(&self) -> impl Iterator<Item = (usize, &str)> + Clone {
        let columns = self.layout.header.names.iter().enumerate();
        columns.flat_map(|(at, names)| names.iter().map(move |name| (at, name.as_str())))
    }

    /// The place of a column among the named ones.
    fn find(&self, keys: &[Key]) -> Result<usize, Problem> {
        let (file, width, row_names) = (self.describe(), self.layout.width, self.layout.row_names);
        let names = self.names().map(|(_, name)| name);
        match keys {
            [Key::Position(_)] if row_names > 0 && !self.layout.states_row_names => {
                Err(Problem::ambiguous(format!("{file} is ambiguous: its row names may count as column 1, or not"))
                    .with_help("ask for the column by name, or count the named columns with `as table(row_names = 1)`"))
            }
            [Key::Position(position)] => index(*position, width.saturating_sub(row_names), "column", || file),
            _ if self.layout.header.names.is_empty() => {
                Err(Problem::new(format!("{file} has no header, so its columns have no names"))
                    .with_help(format!("pick one from [1] to [{width}], or state a header: `as table(header = 1)`")))
            }
            _ => names::column(names, keys, &file).map(|found| self.names().nth(found).map_or(0, |(at, _)| at)),
        }
    }
}

impl Records for Table {
    fn describe(&self) -> String {
        self.text.origin.name.clone()
    }

    fn address(&self) -> Address {
        self.text.origin.whole()
    }

    fn count(&self) -> usize {
        self.rows.len()
    }

    fn place(&self, row: usize) -> String {
        format!("row {} (line {}) of {}", row + 1, self.text.line(self.row(row).start()), self.text.origin.name)
    }

    fn column(self: Arc<Self>, keys: &[Key], rows: Range<usize>) -> Result<Box<dyn Cells>, Problem> {
        let at = self.find(keys)? + self.layout.row_names;
        Ok(Box::new(TableColumn { table: self, at, rows, shown: OnceLock::new() }))
    }

    fn texts(&self, row: usize) -> Vec<(Cow<'_, str>, Cow<'_, str>)> {
        let name = |at: usize| self.layout.header.names.get(at.checked_sub(self.layout.row_names)?)?.last();
        let unescaped =
            |cell| if str::contains(cell, '"') { cell.replace("\"\"", "\"").into() } else { Cow::from(cell) };
        let cells = self.row(row).cells().enumerate();
        cells.map(|(at, cell)| (name(at).map_or("", String::as_str).into(), unescaped(cell))).collect()
    }

    fn statement(&self) -> String {
        let Layout { header_lines, row_names, states_row_names, .. } = self.layout;
        let row_names = if states_row_names { format!(", row_names = {row_names}") } else { String::new() };
        format!("with `as table(delimiter = \"{}\", header = {header_lines}{row_names})`", self.delimiter.name())
    }

    fn has_group(&self, group: &str) -> bool {
        self.names().any(|(_, name)| names::is_in_group(name, group))
    }

    fn first_stray(&self) -> Option<(usize, &'static str)> {
        let find = || {
            let has_numbers = (0..self.count()).any(|row| self.row(row).has_number());
            let is_at_end = |row| row == 0 || row + 1 == self.count();
            (0..self.count()).find_map(|row| {
                let record = self.row(row);
                if !self.layout.admits(record) {
                    return Some((row, "has too many or too few cells, so it may be a note"));
                }
                let may_be_note = has_numbers && (is_at_end(row) || record.reach() == 1) && !record.has_number();
                may_be_note.then_some((row, "has no number, so it may be a note or units"))
            })
        };
        *self.first_stray.get_or_init(find)
    }

    fn empty_rows(&self) -> usize {
        self.empty_rows
    }
}
