//! What the rows of a table have in common.

use super::figures::Values;
use crate::kernel::Term;
use crate::number::Rational;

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
    pub fn of(rows: &[&Values]) -> Rows {
        let probes = rows.iter().step_by(rows.len().div_ceil(MAX_PROBES).max(1)).map(|row| row.to_vec());
        let mut all = Rows { probes: probes.collect(), ..Rows::default() };
        for (position, (cell, _)) in rows.first().copied().unwrap_or_default().iter().enumerate() {
            let numbers = || rows.iter().filter_map(|row| row[position].1.as_number());
            let (Some(least), Some(greatest)) = (numbers().min(), numbers().max()) else { continue };
            all.cells.push(cell.clone());
            if least == greatest {
                all.readings.push(cell.equals(least.clone()));
                continue;
            }
            all.varying.push(cell.clone());
            let with = |end| rows.iter().find(|row| row[position].1.as_number() == Some(end)).map(|row| row.to_vec());
            all.probes.extend([least, greatest].into_iter().filter_map(with));
            all.readings.extend([cell.at_least(least.clone()), cell.at_most(greatest.clone())]);
            all.readings.extend(numbers().all(Rational::is_integer).then(|| cell.integer()));
        }
        all
    }
}
