//! A plan run in hardware floats, one step at a time over a block of indices, so that each step is a vector loop.

use std::ops::RangeInclusive;

use multiversion::multiversion;

use super::plan::Plan;
use super::runs::runs;
use super::step::indicated;
use super::{Exact, Slot, Step, Total};
use crate::number::array::by_kind;
use crate::number::hardware::{self, FloatInterval};
use crate::number::{Array, Binary, Interval, Storage};

/// The indices in a block. The blocks of a few dozen steps fit in the fastest cache.
pub const LANES: usize = 64;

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

    /// `None` unless there are `count` elements, `stride` apart, from `start` on. The elements of an array are finite.
    #[inline(always)]
    fn load(&mut self, array: &Array, (start, stride): (usize, usize), count: usize) -> Option<()> {
        by_kind!(
            array.storage(),
            values => self.gather(values, (start, stride), count, |&it| FloatInterval { lo: it.widened(), hi: it.widened() }),
            self.gather(values, (start, stride), count, |&value| FloatInterval::integer(Into::into(value))),
            places => {
                let scale = 10_i64.pow(*places) as f64;
                self.gather(values, (start, stride), count, #[inline(always)] |&units| FloatInterval::decimal(units, scale))
            },
            self.gather(values, (start, stride), count, FloatInterval::rational)
        )
    }

    #[inline(always)]
    fn gather<T>(
        &mut self,
        values: &[T],
        (start, stride): (usize, usize),
        count: usize,
        bounds: impl Fn(&T) -> FloatInterval,
    ) -> Option<()> {
        let values = values.get(start..)?.get(..=stride.checked_mul(count - 1)?)?;
        // Plain loops, as a closure that is not inlined would be compiled without the wider vectors.
        let ends = self.lo.iter_mut().zip(&mut self.hi);
        match stride {
            0 => *self = Block::all(bounds(&values[0])),
            1 => {
                for ((lo, hi), value) in ends.zip(values) {
                    FloatInterval { lo: *lo, hi: *hi } = bounds(value);
                }
            }
            _ => {
                for ((lo, hi), lane) in ends.zip(0..count) {
                    FloatInterval { lo: *lo, hi: *hi } = bounds(&values[lane * stride]);
                }
            }
        }
        Some(())
    }
}

/// The values of some steps, and of the steps in each of their folds.
struct Frame {
    blocks: Vec<Block>,
    /// The position of each step that is no constant, with its frame if it is a fold.
    varying: Vec<(usize, Option<Frame>)>,
}

impl Frame {
    fn of(steps: &[Step]) -> Frame {
        let constant = |step: &Step| {
            if let Step::Constant(value) = step { FloatInterval::around(value) } else { FloatInterval::LOST }
        };
        let inner = |step: &Step| if let Step::Fold(.., steps) = step { Some(Frame::of(steps)) } else { None };
        let varying = steps.iter().enumerate().filter(|(_, step)| !matches!(step, Step::Constant(_)));
        Frame {
            blocks: steps.iter().map(constant).map(Block::all).collect(),
            varying: varying.map(|(at, step)| (at, inner(step))).collect(),
        }
    }
}

/// Encloses the total over some indices.
pub fn total(plan: &Plan, total: Total, indices: RangeInclusive<i64>) -> Option<Interval> {
    let start = if total == Total::Sum { 0.0 } else { f64::MIN };
    let mut totals = Block::all(FloatInterval::point(start));
    run(plan, indices, |_, count, values| {
        totals.update(count, |lane, so_far| total.of_floats(so_far, values.get(lane)))
    });
    (0..LANES).map(|lane| totals.get(lane)).reduce(|a, b| total.of_floats(a, b))?.to_interval()
}

/// Fills in the value at each index from the first.
pub fn tabulate(plan: &Plan, first: i64, values: &mut [FloatInterval]) {
    run(plan, first..=first + (values.len() as i64 - 1), |start, count, block| {
        let values = &mut values[(start - first) as usize..][..count];
        values.iter_mut().enumerate().for_each(|(lane, value)| *value = block.get(lane));
    });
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
    let (mut frame, mut at) = (Frame::of(&plan.steps), vec![0]);
    for indices in runs(*indices.start(), *indices.end(), LANES) {
        let (start, count) = (*indices.start(), indices.count());
        at[0] = start;
        visit(start, count, evaluate_all(&plan.steps, &mut frame, &mut at, count));
    }
}

/// The values of the last step. `indices` are those of the first lane.
#[inline(always)]
fn evaluate_all<'f>(steps: &[Step], frame: &'f mut Frame, indices: &mut Vec<i64>, count: usize) -> &'f Block {
    for (at, inner) in &mut frame.varying {
        let (earlier, later) = frame.blocks.split_at_mut(*at);
        match (&steps[*at], inner) {
            (Step::Fold(total, range, steps), Some(inner)) => {
                fold((*total, range.clone(), steps), inner, indices, count, &mut later[0]);
            }
            (step, _) => evaluate(step, indices, count, earlier, &mut later[0]),
        }
    }
    &frame.blocks[steps.len() - 1]
}

#[multiversion(targets("x86_64+avx512f+avx512dq+avx512vl", "x86_64+avx2"))]
fn fold(
    over: (Total, RangeInclusive<i64>, &[Step]),
    frame: &mut Frame,
    indices: &mut Vec<i64>,
    count: usize,
    result: &mut Block,
) {
    let (total, range, steps) = over;
    for k in range.clone() {
        indices.push(k);
        let values = evaluate_all(steps, frame, indices, count);
        match total {
            _ if k == *range.start() => result.clone_from(values),
            Total::Sum => result.update(LANES, |lane, sum| sum.add(values.get(lane))),
            Total::Maximum => result.update(LANES, |lane, greatest| greatest.max(values.get(lane))),
        }
        indices.pop();
    }
}

fn exact_in_lane(exact: &Exact, indices: &[i64], lane: usize) -> Option<FloatInterval> {
    let mut indices = indices.to_vec();
    indices[0] += lane as i64;
    exact(&indices).map(|value| FloatInterval::rational(&value))
}

#[inline(always)]
fn evaluate(step: &Step, indices: &[i64], count: usize, earlier: &[Block], result: &mut Block) {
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
    macro_rules! load {
        ($position:ident, $spacing:ident => $load:expr) => {{
            let stride = $position.strides.first().and_then(|stride| usize::try_from(*stride).ok());
            let loaded = if let Some($spacing) = $position.at(indices).zip(stride) { $load } else { None };
            if loaded.is_none() {
                *result = Block::all(FloatInterval::LOST);
            }
        }};
    }
    match step {
        Step::Constant(_) | Step::Fold(..) => {}
        Step::Index => result.update(count, |lane, _| FloatInterval::integer(indices[0] + lane as i64)),
        Step::InnerIndex(depth) => {
            *result = Block::all(indices.get(*depth).map_or(FloatInterval::LOST, |k| FloatInterval::integer(*k)));
        }
        Step::Entry(array, position) => load!(position, spacing => result.load(array, spacing, count)),
        Step::Tabled(table, position) => load!(position, spacing => result.gather(&table.0, spacing, count, |it| *it)),
        Step::ByPattern(array, position, table) => load!(position, spacing => match array.storage() {
            Storage::F16(values) => result.gather(values, spacing, count, |it| table[usize::from(it.to_bits())]),
            Storage::Bf16(values) => result.gather(values, spacing, count, |it| table[usize::from(it.to_bits())]),
            _ => None,
        }),
        Step::Exact(exact) => {
            result.update(count, |lane, _| exact_in_lane(exact, indices, lane).unwrap_or(FloatInterval::LOST));
        }
        Step::Indicator(x, wanted, y, exact) => {
            result.update(LANES, |lane, _| {
                let (x, y) = (earlier[x.0].get(lane), earlier[y.0].get(lane));
                let (least, greatest) = indicated(wanted, [x.lo < y.hi, (x.lo <= y.hi) & (y.lo <= x.hi), y.lo < x.hi]);
                // A lost operand compares in no way, which leaves the ends out of order.
                FloatInterval { lo: least.into(), hi: greatest.into() }.provided(least <= greatest)
            });
            if let Some(exact) = exact
                && (0..LANES).fold(false, |has_tie, lane| has_tie | (result.lo[lane] < result.hi[lane]))
            {
                let decided =
                    |lane, value: FloatInterval| (value.lo < value.hi).then(|| exact_in_lane(exact, indices, lane))?;
                result.update(count, |lane, value| decided(lane, value).unwrap_or(value));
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
