//! A column of a `for`, as the variable that stands for its number in each row.

use std::cell::OnceCell;
use std::convert::Infallible;
use std::rc::Rc;
use std::sync::mpsc;

use crate::data::{Address, Column, Number, Problem, collected};
use crate::kernel::{Sort, Variable};
use crate::number::{Direction, Rational, Storage};

#[derive(Clone, Debug)]
pub struct Cell {
    pub variable: Variable,
    pub(super) source: Source,
    numbers: Rc<OnceCell<CellNumbers>>,
}

/// A cell's number in each row.
#[derive(Debug)]
pub struct CellNumbers {
    /// With 0 for each of the `failed` rows, which are in order. One that is the same in all, as most tolerances are,
    /// is kept once.
    storage: Storage,
    pub failed: Vec<usize>,
}

#[derive(Clone, Debug)]
pub(super) enum Source {
    /// With what `key(row)` is an index into, if the column is not the table's.
    Column(Column, Option<Address>, Taken),
    /// A number of the one group that the table stands for.
    Group(Rational),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Taken {
    Number,
    /// Its tolerance for `~=`.
    Tolerance {
        is_rate: bool,
    },
}

/// Half a unit of the last digit written. A stored float has no digits, and stands for itself alone.
///
/// A rate was a count over a size before it became a float, perhaps of 32 bits, whose error may exceed that.
pub fn tolerance(number: &Number, is_rate: bool) -> Option<Rational> {
    let half_unit = number
        .last_digit
        .map_or(Some(Rational::ZERO), |exponent| Rational::from_decimal("5", exponent.saturating_sub(1)))?;
    if !is_rate || number.value.is_integer() {
        return Some(half_unit);
    }
    let error = number.value.abs() * Rational::from_decimal("2", -7)?;
    Some(half_unit.max(error.round_to_places(error.places_for_significant(1), Direction::Up)?))
}

impl Source {
    fn value(&self, row: usize, name: &str) -> Result<Rational, Problem> {
        let too_long = || Problem::limit(format!("row {} has too many digits for {name}", row + 1));
        match self {
            Source::Column(column, _, Taken::Number) => Ok(column.get(row)?.value),
            Source::Column(column, _, Taken::Tolerance { is_rate }) => {
                tolerance(&column.get(row)?, *is_rate).ok_or_else(too_long)
            }
            Source::Group(value) => Ok(value.clone()),
        }
    }
}

impl Cell {
    pub(super) fn new(name: &str, source: Source) -> Cell {
        Cell { variable: Variable::new(name, Sort::Number), source, numbers: Rc::default() }
    }

    /// The row counts from 0.
    pub fn value(&self, row: usize) -> Result<Rational, Problem> {
        self.source.value(row, self.variable.name())
    }

    /// They are read once.
    pub fn numbers(&self) -> &CellNumbers {
        self.numbers.get_or_init(|| {
            let (source, (failures, failed)) = (&self.source, mpsc::channel());
            let count = if let Source::Column(column, ..) = source { column.count() } else { 1 };
            let or_zero = |row| source.value(row, "").inspect_err(|_| _ = failures.send(row)).unwrap_or_default();
            let Ok(storage) = collected(count, |row| Ok::<_, Infallible>(or_zero(row)));
            let mut failed: Vec<_> = failed.try_iter().collect();
            failed.sort_unstable();
            let first = storage.get(0);
            let is_constant = (1..count).all(|row| storage.get(row) == first);
            CellNumbers { storage: if is_constant { Storage::Exact(Vec::from_iter(first)) } else { storage }, failed }
        })
    }
}

impl CellNumbers {
    pub fn get(&self, row: usize) -> Option<Rational> {
        self.failed.binary_search(&row).is_err().then(|| self.or_zero(row))
    }

    pub fn or_zero(&self, row: usize) -> Rational {
        self.storage.get(if self.storage.count() == 1 { 0 } else { row }).unwrap_or_default()
    }
}
