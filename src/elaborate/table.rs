//! The table of a `for`. Its items are read once, with a variable for each cell that they use.

use std::cell::RefCell;
use std::rc::Rc;

use super::cell::{Cell, Source, Taken};
use super::datum::{DataFile, Opened};
use crate::data::{Address, Key, Labels, Node, Problem, Rows};
use crate::number::Rational;

pub struct Table {
    /// As it was written.
    pub name: String,
    pub(super) rows: Rows,
    /// Under `by`, each group has a table of its own, with one row.
    pub group: Option<Group>,
    cells: RefCell<Vec<Cell>>,
    files: RefCell<Vec<(Rc<DataFile>, Rc<Opened>)>>,
}

pub struct Group {
    /// The column after `by`, as it was written.
    pub column: String,
    pub label: String,
    /// Among the groups of the `for`, counting from 0.
    pub position: usize,
    /// Of the group's own rows.
    pub(super) opened: Rc<Opened>,
}

impl Table {
    pub fn new(name: String, rows: Rows, group: Option<Group>) -> Table {
        Table { name, rows, group, cells: RefCell::default(), files: RefCell::default() }
    }

    pub fn count(&self) -> usize {
        if self.group.is_some() { 1 } else { self.rows.count() }
    }

    pub fn label(&self, row: usize) -> Option<String> {
        self.group.as_ref().map_or_else(|| self.rows.label(row), |group| Some(group.label.clone()))
    }

    pub fn labels(&self) -> Labels {
        self.rows.labels()
    }

    pub fn empty_rows(&self) -> usize {
        self.rows.empty_rows()
    }

    /// A variable for a number of the group, so that one ledger serves all groups.
    pub(super) fn group_cell(&self, name: &str, value: Rational) -> Cell {
        let cell = Cell::new(name, Source::Group(value));
        self.cells.borrow_mut().push(cell.clone());
        cell
    }

    /// The cells that the items use.
    pub fn cells(&self) -> Vec<Cell> {
        self.cells.borrow().clone()
    }

    /// The record of what the rows take from a file. Two tables may spell that alike, so each keeps its own.
    pub(super) fn opened(&self, file: &Rc<DataFile>) -> Rc<Opened> {
        let mut files = self.files.borrow_mut();
        if let Some((_, opened)) = files.iter().find(|(known, _)| Rc::ptr_eq(known, file)) {
            return opened.clone();
        }
        let opened = Opened::new(&file.name, file.contents.clone());
        files.push((file.clone(), opened.clone()));
        opened
    }

    /// The one variable of a column, however its name is spelt. The keys lead on from each row, or from the part of
    /// `joined` that has its key.
    pub(super) fn cell(
        &self,
        joined: Option<&Node>,
        keys: &[Key],
        text: &str,
        taken: Taken,
    ) -> Result<(Address, Cell), Problem> {
        let column = match joined {
            Some(other) => self.rows.joined(other, keys)?,
            None => self.rows.column(keys)?,
        };
        // An address does not say which row a number is joined to.
        let join = joined.map(Node::address);
        let mut cells = self.cells.borrow_mut();
        let is_same = |cell: &&Cell| matches!(&cell.source, Source::Column(known, its_join, its) if (known.address(), its_join, *its) == (column.address(), &join, taken));
        if let Some(known) = cells.iter().find(is_same) {
            return Ok((column.address(), known.clone()));
        }
        let name = if taken == Taken::Number { text.to_owned() } else { format!("rounding({text})") };
        let (address, source) = (column.address(), Source::Column(column, join, taken));
        let cell = Cell::new(&name, source);
        cells.push(cell.clone());
        Ok((address, cell))
    }
}

impl std::fmt::Debug for Table {
    fn fmt(&self, out: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        out.write_str(&self.name)
    }
}
