//! Rows and their columns, whether from a table or from JSON records.

use std::fmt;
use std::sync::Arc;

use super::node::{Part, index, no_part, not_one_number};
use super::origin::{Loaded, Origin, checked_array};
use super::problem::counted;
use super::{Address, Key, Node, Number, Problem};
use crate::number::Storage;

/// Rows count from 0 here, and from 1 in messages.
#[derive(Clone)]
pub struct Rows(pub(super) Arc<dyn Records>);

#[derive(Clone)]
pub struct Column(pub(super) Arc<dyn Cells>);

pub(super) trait Records: Send + Sync {
    fn count(&self) -> usize;
    fn column(self: Arc<Self>, keys: &[Key]) -> Result<Column, Problem>;
    fn label(&self, row: usize) -> Option<String>;
}

/// A `row` is always below `count`.
pub(super) trait Cells: Send + Sync {
    fn origin(&self) -> &Origin;
    fn identity(&self) -> String;
    fn address(&self) -> Address;
    fn describe(&self) -> String;
    fn count(&self) -> usize;
    fn get(&self, row: usize) -> Result<Number, Problem>;
    fn node(&self, row: usize) -> Result<Node, Problem>;

    /// Fails if the rows are not all of a kind, so that a sum or a count of them would mislead.
    fn check_list(&self) -> Result<(), Problem> {
        Ok(())
    }
}

impl Rows {
    pub fn count(&self) -> usize {
        self.0.count()
    }

    /// What these keys lead to in each row. It fails only if no row has it.
    pub fn column(&self, keys: &[Key]) -> Result<Column, Problem> {
        self.0.clone().column(keys)
    }

    /// The text that names a row, such as its `model` cell. It is the file's own, so it may hold anything.
    pub fn label(&self, row: usize) -> Option<String> {
        (row < self.count()).then(|| self.0.label(row))?
    }
}

impl Column {
    /// Equal for two columns of one opened file just when they are the same, however their names were spelt.
    pub fn identity(&self) -> String {
        self.0.identity()
    }

    pub fn address(&self) -> Address {
        self.0.address()
    }

    /// For messages, such as "column `kl` of runs.csv".
    pub fn describe(&self) -> String {
        self.0.describe()
    }

    pub fn get(&self, row: usize) -> Result<Number, Problem> {
        self.0.get(self.row_at(row.saturating_add(1))?)
    }

    fn row_at(&self, position: usize) -> Result<usize, Problem> {
        index(position, self.0.count(), "row", || self.0.describe())
    }
}

impl fmt::Debug for Rows {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.write_str(&counted(self.count(), "row"))
    }
}

impl fmt::Debug for Column {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.write_str(&self.describe())
    }
}

/// A column is also the list of its numbers.
impl Part for Column {
    fn address(&self) -> Address {
        self.0.address()
    }

    fn identity(&self) -> String {
        self.0.identity()
    }

    fn describe(&self) -> String {
        self.0.describe()
    }

    fn number(&self) -> Result<Number, Problem> {
        match self.0.count() {
            1 => self.0.get(0),
            count => Err(not_one_number(&self.0.describe(), count)),
        }
    }

    fn child(&self, key: &Key) -> Result<Node, Problem> {
        match key {
            Key::Position(position) => self.0.node(self.row_at(*position)?),
            Key::Name(_) => Err(no_part(&self.0.describe(), key)),
        }
    }

    fn is_list(&self) -> bool {
        self.0.count() != 1
    }

    fn array(&self) -> Loaded {
        self.0.origin().array(self.0.identity(), || {
            self.0.check_list()?;
            let values = (0..self.0.count()).map(|row| self.0.get(row).map(|number| number.value));
            checked_array(Storage::Exact(values.collect::<Result<_, _>>()?), &self.0.describe())
        })
    }

    fn count(&self) -> Result<usize, Problem> {
        self.0.check_list().map(|()| self.0.count())
    }
}
