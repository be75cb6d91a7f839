//! Straight-line programs in one integer index, for sums over arrays.
//!
//! The indices are cut into fixed chunks, whose results are combined in order. No result depends on the threads.

mod block;
mod patterns;
mod plan;
mod runs;
mod step;
#[cfg(test)]
mod tests;

use std::ops::RangeInclusive;

use rayon::prelude::*;

use super::hardware::{self, FloatInterval};
use super::{Interval, Rational};
use crate::progress::Progress;
use plan::{CAREFUL_BITS, Plan};
use runs::runs;
pub use step::{Exact, Linear, Slot, Step, Table, Total};

/// Extra bits for the roundings of a long sum.
const SUM_GUARD_BITS: u32 = 32;
/// The indices in one task of a thread.
const HARDWARE_CHUNK: usize = 1 << 13;
const MPFR_CHUNK: usize = 1 << 8;
/// The chunks whose results are held at once.
const BATCH: usize = 64;

/// Steps that each use only earlier ones. A step plays no part in a value that does not depend on it.
#[derive(Default)]
pub struct ArrayFormula {
    steps: Vec<Step>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Method {
    Hardware,
    /// With this many bits.
    Mpfr(u32),
}

impl From<Vec<Step>> for ArrayFormula {
    fn from(steps: Vec<Step>) -> ArrayFormula {
        ArrayFormula { steps }
    }
}

impl ArrayFormula {
    pub fn push(&mut self, step: Step) -> Slot {
        self.steps.push(step);
        Slot(self.steps.len() - 1)
    }

    pub fn sum(&self, value: Slot, first: i64, last: i64, method: Method) -> Option<Interval> {
        self.total(Total::Sum, value, first, last, method)
    }

    /// Encloses the total of `value` over `first..=last`.
    ///
    /// `None` if an entry is out of range, or a step may be undefined at some index. Where hardware floats lose a
    /// value, as by overflow, MPFR does that chunk again.
    pub fn total(&self, total: Total, value: Slot, first: i64, last: i64, method: Method) -> Option<Interval> {
        let plan_bits = if let Method::Mpfr(bits) = method { bits } else { CAREFUL_BITS };
        let plan = Plan::new(&self.steps, value, plan_bits);
        let is_long_sum = total == Total::Sum && method == Method::Hardware && is_long(first, last);
        let sum = |steps: &[Step], value, indices: RangeInclusive<i64>| {
            let plan = Plan::new(steps, value, plan_bits);
            ArrayFormula::from(steps.to_vec()).in_chunks(total, plan, *indices.start(), *indices.end(), method)
        };
        let counted = is_long_sum.then(|| patterns::counted_sum(plan.as_ref()?, first..=last, sum)).flatten();
        counted.map(|sum| sum.at_precision(hardware::BITS)).or_else(|| self.in_chunks(total, plan, first, last, method))
    }

    fn in_chunks(&self, total: Total, plan: Option<Plan>, first: i64, last: i64, method: Method) -> Option<Interval> {
        let (bits, plan_bits, chunk_length) = match method {
            Method::Hardware => (hardware::BITS, CAREFUL_BITS, self.chunk_length()),
            Method::Mpfr(bits) => (bits, bits, MPFR_CHUNK),
        };
        let quicker = plan.as_ref().and_then(|plan| quicker(plan, first, last));
        let of_chunk = |chunk: RangeInclusive<i64>| {
            let plan = plan.as_ref()?;
            let in_floats = || block::total(quicker.as_ref().unwrap_or(plan), total, chunk.clone());
            let fast = (method == Method::Hardware).then(in_floats).flatten();
            fast.or_else(|| add_up(total, chunk.map(|index| plan.enclose(index)), plan_bits))
        };
        Some(add_up(total, map_chunks(first, last, chunk_length, of_chunk), bits)?.at_precision(bits))
    }

    /// `value` at each of `first..=last`, in hardware floats. With a total, that of the values up to each.
    /// In front stand `zeros` zeros, for the sums that are still empty.
    pub fn table(&self, value: Slot, (first, last): (i64, i64), running: Option<Total>, zeros: usize) -> Option<Table> {
        let (plan, length) = (Plan::new(&self.steps, value, CAREFUL_BITS)?, self.chunk_length());
        let count = usize::try_from(last.checked_sub(first)? + 1).ok()?;
        // Fresh memory costs as much as the arithmetic, so the threads share that too.
        let mut table: Vec<_> = rayon::iter::repeat_n(FloatInterval::point(0.0), zeros + count).collect();
        let values = &mut table[zeros..];
        values.par_chunks_mut(length).zip(runs(first, last, length).collect::<Vec<_>>()).for_each(|(values, chunk)| {
            block::tabulate(&plan, *chunk.start(), values);
            for (value, index) in values.iter_mut().zip(chunk).filter(|(value, _)| value.lo.is_nan()) {
                let Some(careful) = plan.enclose(index) else { break };
                *value = FloatInterval::around(&careful);
            }
        });
        if let Some(total) = running {
            accumulate(total, values);
        }
        Some(Table(table))
    }

    /// How many values of inner indices are gone through for each index, or 1 if there is no fold.
    pub fn weight(&self) -> u64 {
        weight(&self.steps)
    }

    fn chunk_length(&self) -> usize {
        let has_slow_step = self.steps.iter().any(|step| matches!(step, Step::Other(..)));
        let longest = if has_slow_step { MPFR_CHUNK } else { HARDWARE_CHUNK };
        (longest / self.weight().min(longest as u64) as usize).next_multiple_of(block::LANES)
    }

    /// The first indices, at most `limit`, at which `value` was not shown to be defined and `>= 0`, or `> 0` if strict.
    ///
    /// Hardware floats look at every index, and MPFR again at those that they leave in doubt.
    pub fn doubtful(&self, value: Slot, is_strict: bool, first: i64, last: i64, limit: usize) -> Vec<i64> {
        let Some(plan) = Plan::new(&self.steps, value, CAREFUL_BITS) else {
            return (first..=last).take(limit).collect();
        };
        let has_sign = if is_strict { Interval::is_positive } else { Interval::is_nonnegative };
        let is_doubtful = |index: &i64| !plan.enclose(*index).as_ref().is_some_and(has_sign);
        let quicker = quicker(&plan, first, last);
        let search = |chunk: RangeInclusive<i64>| {
            let suspects =
                block::below(quicker.as_ref().unwrap_or(&plan), chunk, if is_strict { 0f64.next_up() } else { 0.0 });
            suspects.into_iter().filter(is_doubtful).take(limit).collect::<Vec<_>>()
        };
        map_chunks(first, last, self.chunk_length(), search).flatten().take(limit).collect()
    }
}

fn is_long(first: i64, last: i64) -> bool {
    last.saturating_sub(first) >= patterns::MIN_INDICES
}

fn quicker(plan: &Plan, first: i64, last: i64) -> Option<Plan> {
    is_long(first, last).then(|| patterns::looked_up(plan))?
}

fn weight(steps: &[Step]) -> u64 {
    let of_fold = |step: &Step| match step {
        Step::Fold(_, range, inner) => {
            range.end().abs_diff(*range.start()).saturating_add(1).saturating_mul(weight(inner))
        }
        _ => 0,
    };
    steps.iter().map(of_fold).fold(0, u64::saturating_add).max(1)
}

fn add_up(total: Total, mut terms: impl Iterator<Item = Option<Interval>>, bits: u32) -> Option<Interval> {
    let zero = Interval::point(&Rational::ZERO, bits.saturating_add(SUM_GUARD_BITS));
    let start = if total == Total::Sum { zero } else { terms.next()?? };
    terms.try_fold(start, |so_far, term| Some(total.of(&so_far, &term?)).filter(Interval::is_bounded))
}

/// Replaces each value by the total up to it: first within its chunk, and then with the chunks before.
fn accumulate(total: Total, values: &mut [FloatInterval]) {
    let in_turn = |values: &mut [FloatInterval]| {
        (1..values.len()).for_each(|at| values[at] = total.of_floats(values[at - 1], values[at]));
    };
    values.par_chunks_mut(HARDWARE_CHUNK).for_each(in_turn);
    let mut ends: Vec<_> = values.chunks_exact(HARDWARE_CHUNK).map(|chunk| chunk[HARDWARE_CHUNK - 1]).collect();
    in_turn(&mut ends);
    values.par_chunks_mut(HARDWARE_CHUNK).skip(1).zip(ends).for_each(|(chunk, before)| {
        chunk.iter_mut().for_each(|value| *value = total.of_floats(before, *value));
    });
}

impl Table {
    /// `None` where the value was lost.
    pub fn get(&self, position: usize) -> Option<Interval> {
        self.0.get(position)?.to_interval()
    }
}

/// The result for each chunk, in order. The threads work one batch ahead of the reader.
fn map_chunks<T: Send>(
    first: i64,
    last: i64,
    length: usize,
    work: impl Fn(RangeInclusive<i64>) -> T + Sync,
) -> impl Iterator<Item = T> {
    let progress = Progress::begin(last.abs_diff(first).saturating_add(1));
    runs(first, last, length * BATCH).flat_map(move |batch| {
        let chunks: Vec<_> = runs(*batch.start(), *batch.end(), length).collect();
        let counted_work = |chunk: RangeInclusive<i64>| {
            let result = work(chunk.clone());
            progress.advance(chunk.count() as u64);
            result
        };
        chunks.into_par_iter().map(counted_work).collect::<Vec<_>>()
    })
}
