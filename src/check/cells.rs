//! The numbers that the blocks of a `for` read, in each row.

use std::collections::BTreeMap;

use crate::data::Problem;
use crate::elaborate::Cell;
use crate::kernel::Term;
use crate::number::Rational;

pub struct Cells(pub Vec<Cell>);

impl Cells {
    /// Each cell with its number. One that has none is left out.
    pub fn values(&self, row: usize) -> Vec<(Term, Term)> {
        self.0.iter().filter_map(|cell| Some((Term::from(&cell.variable), cell.numbers().get(row)?.into()))).collect()
    }

    /// Each cell, and its numbers in these rows.
    pub fn columns<'a>(&'a self, rows: &'a [usize]) -> impl Iterator<Item = (Term, impl Iterator<Item = Rational>)> {
        let numbers = |cell: &'a Cell| rows.iter().map(|row| cell.numbers().or_zero(*row));
        self.0.iter().map(move |cell| (Term::from(&cell.variable), numbers(cell)))
    }

    /// For each row with a cell that is no number, what is wrong with the first.
    pub fn problems(&self) -> impl Iterator<Item = (usize, Problem)> {
        let failed = self.0.iter().rev().flat_map(|cell| cell.numbers().failed.iter().map(move |row| (*row, cell)));
        failed.collect::<BTreeMap<_, _>>().into_iter().filter_map(|(row, cell)| Some((row, cell.value(row).err()?)))
    }
}
