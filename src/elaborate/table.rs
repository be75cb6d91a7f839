//! The table of a `for`. Its items are read once, with a variable for each cell that they use.

use std::cell::RefCell;

use crate::data::{Address, Column, Key, Problem, Rows};
use crate::kernel::{Sort, Variable};
use crate::number::Rational;

pub struct Table {
    /// As it was written.
    pub name: String,
    pub rows: Rows,
    cells: RefCell<Vec<Cell>>,
}

#[derive(Clone, Debug)]
pub struct Cell {
    pub variable: Variable,
    column: std::rc::Rc<Column>,
    /// It stands for half a unit of the last digit in the cell, and not for its number.
    is_tolerance: bool,
}

/// Half a unit of the last digit written. A stored float has no digits, and stands for itself alone.
pub fn tolerance(last_digit: Option<i64>) -> Option<Rational> {
    last_digit.map_or(Some(Rational::ZERO), |exponent| Rational::from_decimal("5", exponent.saturating_sub(1)))
}

impl Cell {
    pub fn address(&self) -> Address {
        self.column.address()
    }

    /// The row counts from 0.
    pub fn value(&self, row: usize) -> Result<Rational, Problem> {
        let number = self.column.get(row)?;
        let too_long = || {
            let message = format!("row {} has too many digits for {}", row + 1, self.variable.name());
            Problem { message, help: None, is_limit: true }
        };
        if self.is_tolerance { tolerance(number.last_digit).ok_or_else(too_long) } else { Ok(number.value) }
    }
}

impl Table {
    pub fn new(name: String, rows: Rows) -> Table {
        Table { name, rows, cells: RefCell::default() }
    }

    /// Those that the items use.
    pub fn cells(&self) -> Vec<Cell> {
        self.cells.borrow().clone()
    }

    /// The one variable of a column, however its name is spelt.
    pub(super) fn cell(&self, keys: &[Key], text: &str, is_tolerance: bool) -> Result<Cell, Problem> {
        let (column, mut cells) = (self.rows.column(keys)?, self.cells.borrow_mut());
        let is_same = |cell: &&Cell| cell.column.identity() == column.identity() && cell.is_tolerance == is_tolerance;
        if let Some(known) = cells.iter().find(is_same) {
            return Ok(known.clone());
        }
        let name = if is_tolerance { format!("rounding({text})") } else { text.to_owned() };
        let cell = Cell { variable: Variable::new(&name, Sort::Number), column: column.into(), is_tolerance };
        cells.push(cell.clone());
        Ok(cell)
    }
}

impl std::fmt::Debug for Table {
    fn fmt(&self, out: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        out.write_str(&self.name)
    }
}
