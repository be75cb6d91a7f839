//! What the rows of a table have in common.

use super::cells::Cells;
use crate::kernel::Term;

/// On how many rows bounds are compared, besides those with the least and the greatest of each cell.
pub const MAX_PROBES: usize = 16;

/// The rows that are being derived together.
#[derive(Default)]
pub struct Rows {
    pub cells: Vec<Term>,
    /// The cells that are not the same on all these rows.
    pub varying: Vec<Term>,
    /// What is true of the cells on each of them.
    pub readings: Vec<Term>,
    /// The values on some of them.
    pub probes: Vec<Vec<(Term, Term)>>,
    /// What the derivation has left for each row to show.
    pub guards: Vec<Term>,
}

impl Rows {
    pub fn of(cells: &Cells, rows: &[usize]) -> Rows {
        let probes = rows.iter().step_by(rows.len().div_ceil(MAX_PROBES).max(1)).map(|row| cells.values(*row));
        let mut all = Rows { probes: probes.collect(), ..Rows::default() };
        for (cell, numbers) in cells.columns(rows) {
            let mut numbers = numbers.zip(rows);
            let Some(first) = numbers.next() else { continue };
            let (mut are_whole, mut least, mut greatest) = (first.0.is_integer(), first.clone(), first);
            for next in numbers {
                are_whole &= next.0.is_integer();
                if next.0 < least.0 {
                    least = next;
                } else if next.0 > greatest.0 {
                    greatest = next;
                }
            }
            all.cells.push(cell.clone());
            if least.0 == greatest.0 {
                all.readings.push(cell.equals(least.0));
                continue;
            }
            all.varying.push(cell.clone());
            all.probes.extend([least.1, greatest.1].map(|row| cells.values(*row)));
            all.readings.extend([cell.at_least(least.0), cell.at_most(greatest.0)]);
            all.readings.extend(are_whole.then(|| cell.integer()));
        }
        all
    }
}
