//! A column of a `for`, as the variable that stands for its number in each row.

use crate::data::{Address, Column, Problem};
use crate::kernel::Variable;
use crate::number::Rational;

#[derive(Clone, Debug)]
pub struct Cell {
    pub variable: Variable,
    pub(super) column: Column,
    /// What `key(row)` is an index into, if the column is not the table's.
    pub(super) join: Option<Address>,
    /// It stands for half a unit of the last digit in the cell, and not for its number.
    pub(super) is_tolerance: bool,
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
            Problem::limit(message)
        };
        if self.is_tolerance { tolerance(number.last_digit).ok_or_else(too_long) } else { Ok(number.value) }
    }
}
