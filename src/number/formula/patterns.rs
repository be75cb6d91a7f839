//! A float of 16 bits has few values, so over a long array a slow function of one is worked out once for each.

use std::ops::RangeInclusive;
use std::sync::Arc;

use half::slice::HalfFloatSliceExt;
use half::{bf16, f16};
use rayon::prelude::*;

use super::plan::{CAREFUL_BITS, Plan};
use super::{Slot, Step, block};
use crate::number::hardware::FloatInterval;
use crate::number::{Array, Interval, Rational, Storage};

/// Over fewer indices, the tables cost more than they save.
pub const MIN_INDICES: i64 = 1 << 19;

/// A sum of more parts than this is not taken apart.
const MAX_PARTS: usize = 16;
const PATTERNS: usize = 1 << 16;
/// The elements in one task of a thread.
pub const COUNTED_AT_ONCE: usize = 1 << 21;

#[derive(Clone, Copy, PartialEq, Eq)]
enum Source {
    Nothing,
    /// The step of one entry, and whether a slow function lies on the way from it.
    Entry(usize, bool),
    Several,
}

fn sources(plan: &Plan) -> Vec<Source> {
    let mut sources: Vec<Source> = Vec::new();
    for (at, step) in plan.steps.iter().enumerate() {
        let own = match step {
            Step::Entry(array, _) if matches!(array.storage(), Storage::F16(_) | Storage::Bf16(_)) => {
                Source::Entry(at, false)
            }
            _ if step.reads_index() => Source::Several,
            _ => Source::Nothing,
        };
        let is_slow = matches!(step, Step::Exp(_) | Step::Log(_) | Step::LogOnePlus(_) | Step::Other(..));
        sources.push(step.operands().iter().fold(own, |so_far, slot| match (so_far, sources[slot.0]) {
            (_, Source::Nothing) => so_far,
            (Source::Nothing, Source::Entry(entry, was_slow)) => Source::Entry(entry, was_slow || is_slow),
            (Source::Entry(a, one), Source::Entry(b, other)) if a == b => Source::Entry(a, one || other),
            _ => Source::Several,
        }));
    }
    sources
}

/// Constants and steps whose products add up to the value of a plan.
fn summands(plan: &Plan, sources: &[Source]) -> Option<Vec<(Interval, Slot)>> {
    let constant = |slot: Slot| if let Step::Constant(value) = &plan.steps[slot.0] { Some(value) } else { None };
    let mut open = vec![(Interval::point(&Rational::ONE, CAREFUL_BITS), Slot(plan.steps.len() - 1))];
    let mut parts = Vec::new();
    while let Some((weight, slot)) = open.pop() {
        match plan.steps[slot.0] {
            _ if parts.len() == MAX_PARTS => return None,
            _ if sources[slot.0] != Source::Several => parts.push((weight, slot)),
            Step::Add(x, y) => open.extend([(weight.clone(), x), (weight, y)]),
            Step::Subtract(x, y) => open.extend([(weight.clone(), x), (weight.neg(), y)]),
            Step::Multiply(x, y) | Step::Multiply(y, x) if constant(x).is_some() => {
                open.push((weight.mul(constant(x)?), y))
            }
            Step::Divide(x, y) if constant(y).is_some() => open.push((weight.div(constant(y)?)?, x)),
            _ => parts.push((weight, slot)),
        }
    }
    Some(parts)
}

/// The sum of a plan over some indices, one summand at a time. One in a single entry is added up by how often that
/// entry has each value. `None` unless a slow function is saved so, and the sum is seen to be defined.
pub fn counted_sum(
    plan: &Plan,
    indices: RangeInclusive<i64>,
    sum: impl Fn(&[Step], Slot, RangeInclusive<i64>) -> Option<Interval>,
) -> Option<Interval> {
    let sources = sources(plan);
    let parts = summands(plan, &sources)?;
    parts.iter().find(|(_, slot)| matches!(sources[slot.0], Source::Entry(_, true)))?;
    let length = Rational::from(*indices.end()) - Rational::from(*indices.start()) + Rational::ONE;
    let (mut tallies, mut total) = (vec![None; sources.len()], Interval::point(&Rational::ZERO, CAREFUL_BITS));
    for (weight, slot) in parts {
        let part = match (sources[slot.0], &plan.steps[slot.0]) {
            (_, Step::Constant(value)) => value.mul(&Interval::point(&length, CAREFUL_BITS)),
            (Source::Entry(entry, _), _) => {
                let [values, counts] =
                    tallies[entry].get_or_insert_with(|| tally(&plan.steps[entry], &indices)).clone()?;
                let (mut steps, last) = (plan.steps.clone(), values.storage().count() as i64 - 1);
                steps[entry] = Step::Entry(values, 0.into());
                steps.extend([Step::Entry(counts, 0.into()), Step::Multiply(slot, Slot(plan.steps.len()))]);
                sum(&steps, Slot(steps.len() - 1), 0..=last)?
            }
            _ => sum(&plan.steps, slot, indices.clone())?,
        };
        total = total.add(&weight.mul(&part));
    }
    Some(total).filter(Interval::is_bounded)
}

/// The values that an entry has at some indices, and how often it has each. It must read one run of its array.
fn tally(entry: &Step, indices: &RangeInclusive<i64>) -> Option<[Arc<Array>; 2]> {
    let Step::Entry(array, position) = entry else { return None };
    let run = position.at(&[*indices.start()])?..=position.at(&[*indices.end()])?;
    let patterns = match array.storage() {
        Storage::F16(values) => values.reinterpret_cast(),
        Storage::Bf16(values) => values.reinterpret_cast(),
        _ => return None,
    };
    let count = |patterns: &[u16]| {
        let mut counts = vec![0_i64; PATTERNS];
        let each = &mut counts[..PATTERNS];
        patterns.iter().for_each(|pattern| each[usize::from(*pattern)] += 1);
        counts
    };
    let runs = patterns.get(run).filter(|_| position.strides == [1])?.par_chunks(COUNTED_AT_ONCE);
    let counts = runs.map(count).reduce_with(|a, b| a.iter().zip(b).map(|(a, b)| a + b).collect())?;
    let (seen, counts): (Vec<_>, _) = (0..=u16::MAX).zip(counts).filter(|(_, count)| *count > 0).unzip();
    Some([with_patterns(array, seen.into_iter())?, Array::new(Storage::I64(counts)).ok()?.into()])
}

/// The same function, with each slow part in one entry looked up.
pub fn looked_up(plan: &Plan) -> Option<Plan> {
    let (sources, mut steps, last) = (sources(plan), plan.steps.clone(), plan.steps.len() - 1);
    let mixed = plan.steps.iter().zip(&sources).filter(|(_, source)| **source == Source::Several);
    for slot in mixed.flat_map(|(step, _)| step.operands()).chain([Slot(last)]) {
        let Source::Entry(entry, true) = sources[slot.0] else { continue };
        let Step::Entry(array, position) = &plan.steps[entry] else { continue };
        let mut at_each = plan.steps.clone();
        at_each[entry] = Step::Entry(with_patterns(array, 0..=u16::MAX)?, 0.into());
        let mut table = vec![FloatInterval::LOST; PATTERNS];
        block::tabulate(&Plan::new(&at_each, slot, CAREFUL_BITS)?, 0, &mut table);
        steps[slot.0] = Step::ByPattern(array.clone(), position.clone(), Arc::<[_]>::from(table).try_into().ok()?);
    }
    Plan::new(&steps, Slot(last), CAREFUL_BITS)
}

/// An array of the same kind as another. No array has a pattern that is not finite, so 0 may stand in its place.
fn with_patterns(like: &Array, patterns: impl Iterator<Item = u16>) -> Option<Arc<Array>> {
    macro_rules! finite {
        ($kind:ident) => {
            patterns.map($kind::from_bits).map(|it| if it.is_finite() { it } else { $kind::ZERO }).collect()
        };
    }
    let is_half = matches!(like.storage(), Storage::F16(_));
    Array::new(if is_half { Storage::F16(finite!(f16)) } else { Storage::Bf16(finite!(bf16)) }).ok().map(Arc::new)
}
