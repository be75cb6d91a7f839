//! Straight-line programs in one integer index, for sums over arrays.
//!
//! The indices are cut into fixed chunks, whose results are combined in order. No result depends on the threads.

mod block;
mod plan;
mod runs;
mod step;
#[cfg(test)]
mod tests;

use std::ops::RangeInclusive;

use rayon::prelude::*;

use super::{Interval, Rational, hardware};
use crate::progress::Progress;
use plan::Plan;
use runs::runs;
pub use step::{Slot, Step};

/// The precision of a second look at a doubtful index, and of the constants that hardware floats start from.
const CAREFUL_BITS: u32 = 128;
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

    /// Encloses the sum of `value` over `first..=last`.
    ///
    /// `None` if an entry is out of range, or a step may be undefined at some index. Where hardware floats lose a
    /// value, as by overflow, MPFR does that chunk again.
    pub fn sum(&self, value: Slot, first: i64, last: i64, method: Method) -> Option<Interval> {
        let (bits, plan_bits, chunk_length) = match method {
            Method::Hardware => (hardware::BITS, CAREFUL_BITS, HARDWARE_CHUNK),
            Method::Mpfr(bits) => (bits, bits, MPFR_CHUNK),
        };
        let plan = Plan::new(&self.steps, value, plan_bits);
        let sum_of = |chunk: RangeInclusive<i64>| {
            let plan = plan.as_ref()?;
            let fast = (method == Method::Hardware).then(|| block::sum(plan, chunk.clone())).flatten();
            fast.or_else(|| add_up(chunk.map(|index| plan.enclose(index)), plan_bits))
        };
        Some(add_up(map_chunks(first, last, chunk_length, sum_of), bits)?.at_precision(bits))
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
        let search = |chunk: RangeInclusive<i64>| {
            let suspects = block::below(&plan, chunk, if is_strict { 0f64.next_up() } else { 0.0 });
            suspects.into_iter().filter(is_doubtful).take(limit).collect::<Vec<_>>()
        };
        map_chunks(first, last, HARDWARE_CHUNK, search).flatten().take(limit).collect()
    }
}

fn add_up(mut terms: impl Iterator<Item = Option<Interval>>, bits: u32) -> Option<Interval> {
    let zero = Interval::point(&Rational::ZERO, bits.saturating_add(SUM_GUARD_BITS));
    terms.try_fold(zero, |sum, term| Some(sum.add(&term?)).filter(Interval::is_bounded))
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
