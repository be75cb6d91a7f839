//! The numbers in a column of a table.

use std::borrow::Cow;
use std::ops::Range;
use std::sync::{Arc, OnceLock};

use super::Delimiter;
use super::layout::SAMPLE_RECORDS;
use super::reading::Table;
use crate::data::address::places;
use crate::data::model::{Cells, Records};
use crate::data::numeral::{self, Fault, Mark, is_placeholder};
use crate::data::problem::{counted, quoted};
use crate::data::{Address, Number, Problem};

pub struct TableColumn {
    pub table: Arc<Table>,
    /// Among the cells of a row.
    pub at: usize,
    pub rows: Range<usize>,
    pub shown: OnceLock<Shown>,
}

/// What the cells of a column show of its decimal mark.
#[derive(Default)]
pub struct Shown {
    point: bool,
    comma: bool,
    /// As in `950` beside `1.200`, or in `20.000` throughout, which no writer of decimals would leave so.
    thousands: bool,
}

impl TableColumn {
    fn read(&self, text: &str) -> Result<Number, Fault> {
        match self.table.decimal {
            Some(stated) if numeral::decimal_mark(text) == Some(stated.other()) => Err(Fault::NoNumber),
            stated => numeral::read(text, |seen| stated.or_else(|| self.decimal_mark(seen))),
        }
    }

    /// The decimal mark of a cell such as `1,234`. Only its own column can settle that: another may hold `64,32`.
    fn decimal_mark(&self, seen: Mark) -> Option<Mark> {
        match self.shown.get_or_init(|| self.survey()) {
            Shown { point: true, comma: false, .. } => Some(Mark::Point),
            Shown { point: false, comma: true, .. } => Some(Mark::Comma),
            Shown { point: false, thousands: false, .. }
                if seen == Mark::Point && !self.table.may_group_with_points() =>
            {
                Some(seen)
            }
            _ => None,
        }
    }

    fn survey(&self) -> Shown {
        let (mut shown, mut has_bare, mut has_padded, mut has_fraction) = (Shown::default(), false, false, false);
        for row in self.rows.clone().map(|row| self.table.row(row)).filter(|&row| self.table.layout.admits(row)) {
            let cell = row.cell(self.at);
            let mark = numeral::decimal_mark(cell);
            shown.point |= mark == Some(Mark::Point);
            shown.comma |= mark == Some(Mark::Comma);
            if mark.is_some() {
                continue;
            }
            has_bare |= cell.parse::<u64>().is_ok_and(|whole| whole > 0);
            has_padded |= cell.contains('.') && cell.ends_with('0');
            has_fraction |= cell.contains('.') && !cell.ends_with(".000");
        }
        Shown { thousands: (has_bare && has_padded) || !has_fraction, ..shown }
    }

    fn misfit(&self, row: usize) -> Problem {
        let (record, layout, place) = (self.table.row(row), &self.table.layout, self.table.place(row));
        if record.is_comment() {
            return Problem::new(format!("{place} starts with `#`, so it may be a comment"));
        }
        let named = layout.row_names + layout.header.names.len();
        let columns = if record.width() == layout.width { named } else { layout.width };
        let help = if record.width() < columns {
            "write an empty cell for each missing value"
        } else if record.width() == layout.width {
            "put quotation marks around a cell that holds the delimiter, or say how many cells stand before the named \
             ones: `as table(row_names = 0)`"
        } else {
            "put quotation marks around a cell that holds the delimiter"
        };
        let (cells, columns) = (counted(record.width(), "cell"), counted(columns, "column"));
        let heading = self.heading();
        Problem::new(format!(
            "{place} has {cells} where the table has {columns}, so {heading} cannot be told from its neighbours"
        ))
        .with_help(help)
    }
}

impl Table {
    /// Spreadsheets save with semicolons where the comma is decimal, and the point groups thousands.
    fn may_group_with_points(&self) -> bool {
        let cells = || (0..self.count()).flat_map(|row| self.row(row).cells());
        let shows_comma = || cells().any(|cell| cell.contains(',') && numeral::decimal_mark(cell) == Some(Mark::Comma));
        let shows_point = || cells().any(|cell| numeral::decimal_mark(cell) == Some(Mark::Point));
        self.delimiter == Delimiter::Semicolon
            || *self.has_only_decimal_commas.get_or_init(|| shows_comma() && !shows_point())
    }
}

impl Cells for TableColumn {
    /// A row goes by its offset in the text, which is the same whichever lines are taken for the header.
    fn address(&self, rows: Range<usize>) -> Address {
        let offset = |row| self.table.row(row).start() as u64;
        let run = rows.clone().next_back().map(|last| places(self.at, offset(rows.start)..offset(last) + 1));
        self.table.text.origin.address(run)
    }

    fn heading(&self) -> String {
        let Table { layout, .. } = &*self.table;
        let names = self.at.checked_sub(layout.row_names).and_then(|at| layout.header.names.get(at));
        format!(
            "column {}",
            names.and_then(|names| names.first()).map_or((self.at + 1).to_string(), |name| quoted(name))
        )
    }

    fn get(&self, row: usize) -> Result<Number, Problem> {
        let record = self.table.row(row);
        if !self.table.layout.admits(record) {
            return Err(self.misfit(row));
        }
        let text = record.cell(self.at);
        self.read(text).map_err(|fault| {
            let problem = fault.explain(&format!("{} in {}", self.heading(), self.table.place(row)), text);
            match fault {
                Fault::Ambiguous => problem
                    .with_help("state the decimal mark: `as table(decimal = \".\")` or `as table(decimal = \",\")`"),
                _ => problem,
            }
        })
    }

    fn text(&self, row: usize) -> Option<Cow<'_, str>> {
        Some(self.table.row(row))
            .filter(|record| self.table.layout.admits(*record))
            .map(|record| record.cell(self.at).into())
    }

    fn is_words(&self) -> bool {
        let rows = self.rows.clone().take(SAMPLE_RECORDS).map(|row| self.table.row(row));
        let mut cells = rows.filter(|&row| self.table.layout.admits(row)).map(|row| row.cell(self.at));
        cells.all(|cell| !is_placeholder(cell) && self.read(cell) == Err(Fault::NoNumber))
    }
}
