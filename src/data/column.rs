//! A value in each row, whatever the format.

use std::borrow::Cow;
use std::fmt;
use std::sync::{Arc, OnceLock};

use super::key::index;
use super::model::{Cells, Part, Reading, Shared};
use super::origin::{Loaded, checked_array};
use super::storage::collected;
use super::{Address, Column, Node, Number, Problem};

struct Cell {
    column: Column,
    /// Among all the rows of the file.
    row: usize,
}

impl Column {
    pub(super) fn new(reading: Reading, cells: Box<dyn Cells>) -> Column {
        Column(Arc::new(Shared { reading, cells, address: OnceLock::new(), array: OnceLock::new() }))
    }

    pub fn address(&self) -> Address {
        self.0.address.get_or_init(|| self.0.cells.address(self.0.reading.rows.clone())).clone()
    }

    /// For messages, such as "column `kl` of runs.csv".
    pub fn describe(&self) -> String {
        format!("{} of {}", self.0.cells.heading(), self.0.reading.records.describe())
    }

    pub fn get(&self, row: usize) -> Result<Number, Problem> {
        let row = index(row.saturating_add(1), self.count(), "row", || self.describe())?;
        self.0.cells.get(self.0.reading.rows.start + row)
    }

    pub(super) fn text(&self, row: usize) -> Option<Cow<'_, str>> {
        self.0.cells.text(self.0.reading.rows.start + row)
    }

    pub fn count(&self) -> usize {
        self.0.reading.rows.len()
    }

    pub(super) fn length(&self) -> Result<usize, Problem> {
        self.0.reading.length()
    }

    pub(super) fn is_words(&self) -> bool {
        self.0.cells.is_words()
    }

    pub(super) fn node(&self, row: usize) -> Result<Node, Problem> {
        let row = self.0.reading.rows.start + row;
        self.0.cells.node(row).unwrap_or_else(|| Ok(Node::new(Cell { column: self.clone(), row })))
    }

    pub(super) fn array(&self) -> Loaded {
        let Shared { reading, cells, array, .. } = &*self.0;
        let load = || {
            reading.check_totals()?;
            if let Some(storage) = cells.stored(reading.rows.clone()) {
                return checked_array(storage, &self.describe());
            }
            let number = |row| Ok::<_, Problem>(cells.get(reading.rows.start + row)?.value);
            checked_array(collected(reading.rows.len(), number)?, &self.describe())
        };
        array.get_or_init(load).clone()
    }
}

impl fmt::Debug for Column {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.write_str(&self.describe())
    }
}

impl Part for Cell {
    fn address(&self) -> Address {
        self.column.0.cells.address(self.row..self.row + 1)
    }

    fn describe(&self) -> String {
        format!("{} in {}", self.column.0.cells.heading(), self.column.0.reading.records.place(self.row))
    }

    fn number(&self) -> Result<Number, Problem> {
        self.column.0.cells.get(self.row)
    }
}
