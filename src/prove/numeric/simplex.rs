//! Exact linear programming: a nonnegative solution of a system of equations.

use crate::meter::{self, Task};
use crate::number::Rational;

const MAX_PIVOTS: usize = 400;

/// Each row ends with its right side, which is nonnegative. The count of operations is added to `cost`.
pub fn nonnegative_solution(mut rows: Vec<Vec<Rational>>, unknowns: usize, cost: &mut usize) -> Option<Vec<Rational>> {
    // Each row starts with an artificial variable, and the last row is their sum, to be driven to 0.
    let mut basis: Vec<usize> = (unknowns..unknowns + rows.len()).collect();
    let column_sum = |column: usize| rows.iter().fold(Rational::ZERO, |sum, row| sum + &row[column]);
    rows.push((0..=unknowns).map(column_sum).collect());
    for _ in (0..MAX_PIVOTS).take_while(|_| !meter::has_run_out()) {
        let cost_before = *cost;
        let (objective, constraints) = rows.split_last()?;
        if objective[unknowns].is_zero() {
            let value = |unknown| {
                basis.iter().position(|basic_unknown| *basic_unknown == unknown).map(|row| rows[row][unknowns].clone())
            };
            return Some((0..unknowns).map(|unknown| value(unknown).unwrap_or_default()).collect());
        }
        // Bland's rule, which cannot cycle.
        let column = objective[..unknowns].iter().position(Rational::is_positive)?;
        let ratios = constraints.iter().enumerate().filter(|(_, row)| row[column].is_positive());
        let ratios = ratios.filter_map(|(at, row)| Some((row[unknowns].checked_div(&row[column])?, basis[at], at)));
        let (_, _, leaving) = ratios.min()?;
        let inverse = rows[leaving][column].recip()?;
        let pivot: Vec<Rational> = rows[leaving].iter().map(|entry| entry * &inverse).collect();
        for row in rows.iter_mut().filter(|row| !row[column].is_zero()) {
            let factor = row[column].clone();
            for (entry, scaled) in row.iter_mut().zip(&pivot).filter(|(_, scaled)| !scaled.is_zero()) {
                *entry = &*entry - scaled * &factor;
                *cost += 1 + entry.bits() as usize / 32;
            }
        }
        meter::charge(Task::Entries(*cost - cost_before + unknowns));
        (rows[leaving], basis[leaving]) = (pivot, column);
    }
    None
}
