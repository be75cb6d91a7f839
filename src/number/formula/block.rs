//! A plan run in hardware floats, one step at a time over a block of indices, so that each step is a vector loop.

use std::ops::RangeInclusive;

use multiversion::multiversion;

use super::plan::Plan;
use super::runs::runs;
use super::{Slot, Step};
use crate::number::array::by_kind;
use crate::number::hardware::{self, FloatInterval};
use crate::number::{Array, Interval, Storage};

/// The indices in a block. The blocks of a few dozen steps fit in the fastest cache.
const LANES: usize = 64;

#[derive(Clone)]
#[repr(align(64))]
struct Block {
    lo: [f64; LANES],
    hi: [f64; LANES],
}

impl Block {
    fn all(value: FloatInterval) -> Block {
        Block { lo: [value.lo; LANES], hi: [value.hi; LANES] }
    }

    #[inline(always)]
    fn get(&self, lane: usize) -> FloatInterval {
        FloatInterval { lo: self.lo[lane], hi: self.hi[lane] }
    }

    /// Sets the first `count` lanes, from their numbers and their present values.
    #[inline(always)]
    fn update(&mut self, count: usize, value: impl Fn(usize, FloatInterval) -> FloatInterval) {
        for lane in 0..count.min(LANES) {
            FloatInterval { lo: self.lo[lane], hi: self.hi[lane] } = value(lane, self.get(lane));
        }
    }

    /// `None` unless there are `count` elements from `start` on. The elements of an array are finite.
    #[inline(always)]
    fn load(&mut self, array: &Array, start: usize, count: usize) -> Option<()> {
        macro_rules! convert {
            ($values:ident, $bounds:expr) => {{
                let values = $values.get(start..)?.get(..count)?;
                self.update(values.len(), |lane, _| $bounds(&values[lane]))
            }};
        }
        by_kind!(
            array.storage(),
            values => convert!(values, |&value| FloatInterval { lo: Into::into(value), hi: Into::into(value) }),
            convert!(values, |&value| FloatInterval::integer(Into::into(value))),
            convert!(values, FloatInterval::rational)
        );
        Some(())
    }
}

/// Encloses the sum over some indices.
pub fn sum(plan: &Plan, indices: RangeInclusive<i64>) -> Option<Interval> {
    let mut sums = Block::all(FloatInterval::point(0.0));
    run(plan, indices, |_, count, values| sums.update(count, |lane, sum| sum.add(values.get(lane))));
    (0..LANES).map(|lane| sums.get(lane)).reduce(FloatInterval::add)?.to_interval()
}

/// The indices at which the value is lost, or its lower end is below `floor`.
pub fn below(plan: &Plan, indices: RangeInclusive<i64>, floor: f64) -> Vec<i64> {
    let mut found = Vec::new();
    run(plan, indices, |start, count, values| {
        let is_above = |lane: usize| values.lo[lane] >= floor;
        if !(0..LANES).fold(true, |all, lane| all & is_above(lane)) {
            found.extend((0..count).filter(|lane| !is_above(*lane)).map(|lane| start + lane as i64));
        }
    });
    found
}

/// Shows `visit` each block of values, with its first index and the number of its lanes that count.
#[multiversion(targets("x86_64+avx512f+avx512dq+avx512vl", "x86_64+avx2"))]
fn run(plan: &Plan, indices: RangeInclusive<i64>, mut visit: impl FnMut(i64, usize, &Block)) {
    let constant =
        |step: &Step| if let Step::Constant(value) = step { FloatInterval::around(value) } else { FloatInterval::LOST };
    let mut blocks: Vec<Block> = plan.steps.iter().map(constant).map(Block::all).collect();
    for indices in runs(*indices.start(), *indices.end(), LANES) {
        let (start, count) = (*indices.start(), indices.count());
        for (at, step) in plan.steps.iter().enumerate() {
            let (earlier, later) = blocks.split_at_mut(at);
            evaluate(step, start, count, earlier, &mut later[0]);
        }
        visit(start, count, &blocks[blocks.len() - 1]);
    }
}

#[inline(always)]
fn evaluate(step: &Step, start: i64, count: usize, earlier: &[Block], result: &mut Block) {
    // Macros, as a closure that is not inlined would be compiled without the wider vectors.
    macro_rules! apply {
        ($operation:ident, $($operand:ident),+) => {{
            $(let $operand = &earlier[$operand.0];)+
            for lane in 0..LANES {
                FloatInterval { lo: result.lo[lane], hi: result.hi[lane] } = FloatInterval::$operation($($operand.get(lane)),+);
            }
        }};
    }
    macro_rules! series {
        ($function:path, $operand:ident) => {{
            let Block { lo, hi } = &earlier[$operand.0];
            for lane in 0..LANES {
                result.lo[lane] = $function(lo[lane]);
            }
            // The entries of most arrays are single floats.
            if (0..LANES).fold(true, |are_points, lane| are_points & (lo[lane] == hi[lane])) {
                result.hi = result.lo;
            } else {
                for lane in 0..LANES {
                    result.hi[lane] = $function(hi[lane]);
                }
            }
            result.update(LANES, |_, ends| FloatInterval::from_series(ends.lo, ends.hi))
        }};
    }
    match step {
        Step::Constant(_) => {}
        Step::Index => result.update(count, |lane, _| FloatInterval::integer(start + lane as i64)),
        Step::Entry(array, offset) => {
            let start = start.checked_add(*offset).and_then(|start| start.try_into().ok());
            if result.load(array, start.unwrap_or(usize::MAX), count).is_none() {
                *result = Block::all(FloatInterval::LOST);
            }
        }
        Step::Add(x, y) => apply!(add, x, y),
        Step::Subtract(x, y) => apply!(sub, x, y),
        Step::Multiply(x, y) => apply!(mul, x, y),
        Step::Divide(x, y) => apply!(div, x, y),
        Step::Negate(x) => apply!(neg, x),
        Step::Square(x) => apply!(square, x),
        Step::Sqrt(x) => apply!(sqrt, x),
        Step::Exp(x) => series!(hardware::exp, x),
        Step::Log(x) => series!(hardware::log, x),
        Step::LogOnePlus(x) => series!(hardware::log_1p, x),
        Step::Abs(x) => apply!(abs, x),
        Step::Min(x, y) => apply!(min, x, y),
        Step::Max(x, y) => apply!(max, x, y),
        Step::Other(function, operands) => result.update(count, |lane, _| {
            let argument = |slot: &Slot| earlier[slot.0].get(lane).to_interval();
            let arguments: Option<Vec<_>> = operands.iter().map(argument).collect();
            arguments
                .and_then(|arguments| function(&arguments))
                .map_or(FloatInterval::LOST, |value| FloatInterval::around(&value))
        }),
    }
}
