//! A float of 16 bits has few values, so over a long array a slow function of one is worked out once for each.

use std::sync::Arc;

use half::{bf16, f16};

use super::plan::{CAREFUL_BITS, Plan};
use super::{Slot, Step, block};
use crate::number::hardware::FloatInterval;
use crate::number::{Array, Interval, Rational, Storage};

/// Over fewer indices, the tables cost more than they save.
pub const MIN_INDICES: u64 = 1 << 19;

/// A sum of more parts than this is not regrouped.
const MAX_PARTS: usize = 64;

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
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

/// A plan and a constant whose product is the same function. Its summands in one entry come together, so that they
/// are looked up as one, and the constant is taken out of the others.
pub fn regrouped(plan: &Plan) -> Option<(Plan, Interval)> {
    let (sources, mut steps) = (sources(plan), plan.steps.clone());
    let constant = |slot: Slot| if let Step::Constant(value) = &plan.steps[slot.0] { Some(value) } else { None };
    let mut open = vec![(Interval::point(&Rational::ONE, CAREFUL_BITS), Slot(steps.len() - 1))];
    let mut parts = Vec::new();
    while let Some((weight, slot)) = open.pop().filter(|_| parts.len() < MAX_PARTS) {
        match plan.steps[slot.0] {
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
    let has_table = parts.iter().any(|(_, slot)| matches!(sources[slot.0], Source::Entry(_, true)));
    (has_table && parts.len() < MAX_PARTS).then_some(())?;
    parts.sort_by_key(|(_, slot)| sources[slot.0]);
    let (factor, mixed) = parts.pop().filter(|(_, slot)| sources[slot.0] == Source::Several)?;
    let mut push = |step| {
        steps.push(step);
        Slot(steps.len() - 1)
    };
    let mut others = None;
    for (weight, slot) in parts {
        let share = push(Step::Constant(weight.div(&factor)?));
        let part = push(Step::Multiply(share, slot));
        others = Some(others.map_or(part, |others| push(Step::Add(others, part))));
    }
    let sum = push(Step::Add(others?, mixed));
    Some((Plan::new(&steps, sum, CAREFUL_BITS)?, factor))
}

/// The same function, with each slow part in one entry looked up.
pub fn looked_up(plan: &Plan) -> Option<Plan> {
    let (sources, mut steps, last) = (sources(plan), plan.steps.clone(), plan.steps.len() - 1);
    let mixed = plan.steps.iter().zip(&sources).filter(|(_, source)| **source == Source::Several);
    for slot in mixed.flat_map(|(step, _)| step.operands()).chain([Slot(last)]) {
        let Source::Entry(entry, true) = sources[slot.0] else { continue };
        let Step::Entry(array, position) = &plan.steps[entry] else { continue };
        let mut at_each = plan.steps.clone();
        at_each[entry] = Step::Entry(Arc::new(every_pattern(array)?), 0.into());
        let mut table = vec![FloatInterval::LOST; 1 << 16];
        block::tabulate(&Plan::new(&at_each, slot, CAREFUL_BITS)?, 0, &mut table);
        steps[slot.0] = Step::ByPattern(array.clone(), position.clone(), Arc::<[_]>::from(table).try_into().ok()?);
    }
    Plan::new(&steps, Slot(last), CAREFUL_BITS)
}

/// No array has a pattern that is not finite, so 0 may stand in its place.
fn every_pattern(like: &Array) -> Option<Array> {
    macro_rules! finite {
        ($kind:ident) => {
            (0..=u16::MAX).map($kind::from_bits).map(|it| if it.is_finite() { it } else { $kind::ZERO }).collect()
        };
    }
    let is_half = matches!(like.storage(), Storage::F16(_));
    Array::new(if is_half { Storage::F16(finite!(f16)) } else { Storage::Bf16(finite!(bf16)) }).ok()
}
