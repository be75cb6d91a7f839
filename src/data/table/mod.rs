//! CSV and its relatives, as scripts and spreadsheets save them.

mod column;
mod delimiter;
mod fit;
mod grid;
mod layout;
mod marks;

use std::fs::File;
use std::sync::{Arc, OnceLock};

use column::TableColumn;
use fit::Fit;
use grid::{Grid, NO_DELIMITER, Record};
use layout::{Layout, has_number, is_comment, is_pandas_default, is_word};
use marks::Marks;

use super::names::{self, LABELS, Miss};
use super::node::{Part, index};
use super::origin::{Loaded, Origin};
use super::problem::{counted, quoted};
use super::rows::Records;
use super::{Address, Column, Key, Node, Number, Problem, Rows, text};

pub struct Table {
    origin: Origin,
    grid: Grid,
    delimiter: u8,
    header: Option<usize>,
    /// Empty without a header.
    names: Vec<String>,
    /// The records that are rows.
    rows: Vec<u32>,
    fit: Fit,
    label_column: Option<usize>,
    marks: OnceLock<Marks>,
}

pub fn open(file: File, origin: Origin) -> Result<Node, Problem> {
    let (text, name) = (text::read(file, &origin)?, &origin.name);
    let delimiter = delimiter::detect(&text, name)?;
    let grid = Grid::read(&text, delimiter, usize::MAX, name)?;
    if let Some(line) = grid.unclosed_quote {
        return Err(Problem::new(format!("the quotation mark on line {line} of {name} is never closed")));
    }
    Ok(Node::new(Arc::new(Table::new(origin, grid, delimiter)?)))
}

impl Table {
    fn new(origin: Origin, grid: Grid, delimiter: u8) -> Result<Table, Problem> {
        let layout = Layout::of(&grid);
        let header = layout.header.map(|header| grid.record(header));
        let names: Vec<String> = header.iter().flat_map(|header| header.cells()).map(str::to_owned).collect();
        let fit = Fit::of(&grid, layout).ok_or_else(|| {
            Problem::new(format!("{} has no header, and its rows differ in their number of cells", origin.name))
        })?;
        let is_row = |&at: &usize| {
            let record = grid.record(at);
            let is_header_again = header.is_some_and(|header| record.cells().eq(header.cells()) && !has_number(header));
            !(is_header_again || (is_comment(record) && !has_number(record)))
        };
        let rows = (layout.body..grid.count()).filter(is_row).map(|at| at as u32).collect();
        let label_column = LABELS.iter().find_map(|label| names::find(names.iter(), label).ok());
        let (header, marks) = (layout.header, OnceLock::new());
        Ok(Table { origin, grid, delimiter, header, names, rows, fit, label_column, marks })
    }

    fn row(&self, row: usize) -> Record<'_> {
        self.grid.record(self.rows[row] as usize)
    }

    fn marks(&self) -> &Marks {
        let rows = (0..self.rows.len()).map(|row| self.row(row)).filter(|&record| self.fit.admits(record));
        self.marks.get_or_init(|| Marks::of(rows, self.fit.columns, self.delimiter))
    }

    fn named(&self, wanted: &str) -> Result<usize, Problem> {
        let name = &self.origin.name;
        if self.header.is_none() {
            return Err(Problem::new(format!("{name} has no header, so no column {}", quoted(wanted)))
                .with_help(format!("its columns go by position, from [1] to [{}]", self.fit.columns)));
        }
        // NumPy writes `# ` before the header.
        let uncommented = self.names.iter().map(|name| name.strip_prefix('#').unwrap_or(name)).take(1);
        match names::find(self.names.iter(), wanted) {
            Err(Miss::Absent) => names::find(uncommented, wanted),
            found => found,
        }
        .map_err(|miss| miss.explain(name, "column", wanted, self.names.iter()))
    }

    /// Whoever asks for a name confirms the header. A position does not, so the header must be beyond doubt.
    fn positioned(&self, position: usize) -> Result<usize, Problem> {
        let name = &self.origin.name;
        if let Some(header) = self.header.map(|header| self.grid.record(header)) {
            let may_be_row = has_number(header) && !is_pandas_default(header);
            if may_be_row || self.delimiter == NO_DELIMITER {
                let (line, other) = (header.line, if may_be_row { "a row" } else { "a title above two columns" });
                return Err(Problem::new(format!(
                    "line {line} of {name} is ambiguous: it may be the header or {other}"
                ))
                .with_help("ask for the column by name, or give every column a name that is not a number"));
            }
        }
        index(position, self.fit.columns, "column", || name.clone())
    }

    fn needs_column(&self) -> Problem {
        let help = match self.header {
            Some(_) => format!("name a column, such as {}", names::listed(self.names.iter().map(String::as_str))),
            None => "pick a column by its position, such as [1]".to_owned(),
        };
        Problem::new(format!("{} is a whole table, where a column is needed", self.origin.name)).with_help(help)
    }
}

impl Records for Table {
    fn count(&self) -> usize {
        self.rows.len()
    }

    fn column(self: Arc<Self>, keys: &[Key]) -> Result<Column, Problem> {
        let at = match keys {
            [] => return Err(self.needs_column()),
            [Key::Position(position)] => self.positioned(*position)?,
            // Flattened records have columns such as `train.loss`.
            _ => {
                let parts = keys.iter().map(|key| match key {
                    Key::Name(name) => Ok(name.as_str()),
                    Key::Position(_) => Err(Problem::new(format!("a cell of {} is not a list", self.origin.name))),
                });
                self.named(&parts.collect::<Result<Vec<_>, _>>()?.join("."))?
            }
        };
        Ok(Column(Arc::new(TableColumn { table: self, at })))
    }

    fn label(&self, row: usize) -> Option<String> {
        let record = self.row(row);
        let named = self.label_column.map(|at| record.cell(at)).filter(|cell| !cell.is_empty());
        named.or_else(|| record.cells().find(|cell| is_word(cell))).map(str::to_owned)
    }
}

impl Part for Arc<Table> {
    fn address(&self) -> Address {
        self.origin.address(std::iter::once(0..u64::MAX))
    }

    fn identity(&self) -> String {
        self.origin.name.clone()
    }

    fn describe(&self) -> String {
        self.origin.name.clone()
    }

    fn number(&self) -> Result<Number, Problem> {
        Err(self.needs_column())
    }

    fn child(&self, key: &Key) -> Result<Node, Problem> {
        self.clone().column(std::slice::from_ref(key)).map(Node::new)
    }

    fn array(&self) -> Loaded {
        Err(self.needs_column())
    }

    fn count(&self) -> Result<usize, Problem> {
        Ok(self.rows.len())
    }

    fn summary(&self) -> Option<String> {
        Some(counted(self.rows.len(), "row"))
    }

    fn rows(&self) -> Result<Rows, Problem> {
        Ok(Rows(self.clone()))
    }
}
