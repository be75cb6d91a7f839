//! The table of a `for`. Its items are read once, with a variable for each cell that they use.

use std::cell::RefCell;
use std::rc::Rc;

use super::Cell;
use super::datum::{DataFile, Opened};
use crate::data::{Key, Node, Problem, Rows};
use crate::kernel::{Sort, Variable};

pub struct Table {
    /// As it was written.
    pub name: String,
    pub rows: Rows,
    cells: RefCell<Vec<Cell>>,
    files: RefCell<Vec<(Rc<DataFile>, Rc<Opened>)>>,
}

impl Table {
    pub fn new(name: String, rows: Rows) -> Table {
        Table { name, rows, cells: RefCell::default(), files: RefCell::default() }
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
        is_tolerance: bool,
    ) -> Result<Cell, Problem> {
        let column = match joined {
            Some(other) => self.rows.joined(other, keys)?,
            None => self.rows.column(keys)?,
        };
        // An address does not say which row a number is joined to.
        let join = joined.map(Node::address);
        let mut cells = self.cells.borrow_mut();
        let is_same =
            |cell: &&Cell| cell.address() == column.address() && cell.join == join && cell.is_tolerance == is_tolerance;
        if let Some(known) = cells.iter().find(is_same) {
            return Ok(known.clone());
        }
        let name = if is_tolerance { format!("rounding({text})") } else { text.to_owned() };
        let cell = Cell { variable: Variable::new(&name, Sort::Number), column, join, is_tolerance };
        cells.push(cell.clone());
        Ok(cell)
    }
}

impl std::fmt::Debug for Table {
    fn fmt(&self, out: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        out.write_str(&self.name)
    }
}
