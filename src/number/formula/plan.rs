//! A formula cut down to what one value needs, and its meaning in MPFR intervals.

use std::borrow::Cow;

use super::step::indicated;
use super::{Slot, Step};
use crate::number::{Interval, Rational};

/// The precision of a second look at a doubtful index, and of the constants that hardware floats start from.
pub const CAREFUL_BITS: u32 = 128;

pub struct Plan {
    /// Operands come before the step that uses them, and the last step is the value.
    pub steps: Vec<Step>,
    bits: u32,
}

impl Plan {
    /// Computes what does not vary with the index. `None` if that may be undefined, or a slot is not of this formula.
    pub fn new(formula: &[Step], value: Slot, bits: u32) -> Option<Plan> {
        let mut steps = formula.get(..=value.0)?.to_vec();
        let zero = Interval::point(&Rational::ZERO, bits);
        let mut is_needed = vec![false; steps.len()];
        is_needed[value.0] = true;
        for (at, step) in steps.iter_mut().enumerate().rev() {
            if !is_needed[at] {
                *step = Step::Constant(zero.clone());
            }
            for operand in step.operands() {
                *is_needed[..at].get_mut(operand.0)? = true;
            }
        }
        for at in 0..steps.len() {
            let constant = |slot: Slot| if let Step::Constant(value) = &steps[slot.0] { Some(value) } else { None };
            let step = &steps[at];
            if !step.reads_index() && step.operands().into_iter().all(|operand| constant(operand).is_some()) {
                let value = step.enclose(&[], bits, |slot| constant(slot).unwrap_or(&zero))?;
                steps[at] = Step::Constant(value.at_precision(bits));
            }
        }
        Some(Plan { steps, bits })
    }

    pub fn enclose(&self, index: i64) -> Option<Interval> {
        enclose_last(&self.steps, &[index], self.bits)
    }
}

fn enclose_last(steps: &[Step], indices: &[i64], bits: u32) -> Option<Interval> {
    let mut values: Vec<Cow<Interval>> = Vec::with_capacity(steps.len());
    for step in steps {
        values.push(step.enclose(indices, bits, |slot| &values[slot.0])?);
    }
    values.pop().map(Cow::into_owned)
}

impl Step {
    /// An indicator does, since it settles a tie exactly at its index.
    pub(super) fn reads_index(&self) -> bool {
        use Step::*;
        matches!(
            self,
            Index | InnerIndex(_) | Entry(..) | Tabled(..) | ByPattern(..) | Fold(..) | Exact(_) | Indicator(..)
        )
    }

    pub(super) fn operands(&self) -> Vec<Slot> {
        use Step::*;
        match self {
            Constant(_) | Index | InnerIndex(_) | Entry(..) | Tabled(..) | ByPattern(..) | Fold(..) | Exact(_) => {
                vec![]
            }
            Indicator(x, _, y, _) => vec![*x, *y],
            Negate(x) | Square(x) | Sqrt(x) | Exp(x) | Log(x) | LogOnePlus(x) | Abs(x) => vec![*x],
            Add(x, y) | Subtract(x, y) | Multiply(x, y) | Divide(x, y) | Min(x, y) | Max(x, y) => vec![*x, *y],
            Other(_, operands) => operands.clone(),
        }
    }

    fn enclose<'a>(
        &self,
        indices: &[i64],
        bits: u32,
        value: impl Fn(Slot) -> &'a Interval,
    ) -> Option<Cow<'_, Interval>> {
        Some(Cow::Owned(match *self {
            Step::Constant(ref constant) => return Some(Cow::Borrowed(constant)),
            Step::Index => Interval::point(&(*indices.first()?).into(), bits),
            Step::InnerIndex(depth) => Interval::point(&(*indices.get(depth)?).into(), bits),
            Step::Entry(ref array, ref position) => Interval::point(&array.storage().get(position.at(indices)?)?, bits),
            Step::Tabled(ref table, ref position) => table.get(position.at(indices)?)?,
            // Where it loses a value, the plan that it was made from is asked.
            Step::ByPattern(..) => return None,
            Step::Fold(total, ref range, ref steps) => {
                let mut values = range.clone().map(|k| enclose_last(steps, &[indices, &[k]].concat(), bits));
                let first = values.next()??;
                values.try_fold(first, |so_far, value| Some(total.of(&so_far, &value?)))?
            }
            Step::Exact(ref exact) => Interval::point(&exact(indices)?, bits),
            Step::Indicator(x, ref wanted, y, ref exact) => {
                let gap = value(y).sub(value(x));
                let may_be = [!gap.is_nonpositive(), !gap.is_positive() && !gap.is_negative(), !gap.is_nonnegative()];
                let (least, greatest) = indicated(wanted, may_be);
                let exact = exact.as_ref().filter(|_| least != greatest).and_then(|exact| exact(indices));
                let [least, greatest] = [least, greatest].map(|end| exact.clone().unwrap_or(i64::from(end).into()));
                Interval::between(Some(&least), Some(&greatest), bits)
            }
            Step::Add(x, y) => value(x).add(value(y)),
            Step::Subtract(x, y) => value(x).sub(value(y)),
            Step::Multiply(x, y) => value(x).mul(value(y)),
            Step::Divide(x, y) => value(x).div(value(y))?,
            Step::Negate(x) => value(x).neg(),
            Step::Square(x) => value(x).powi(2)?,
            Step::Sqrt(x) => value(x).sqrt()?,
            Step::Exp(x) => value(x).exp(),
            Step::Log(x) => value(x).log()?,
            Step::LogOnePlus(x) => value(x).log_1p()?,
            Step::Abs(x) => value(x).abs(),
            Step::Min(x, y) => value(x).min(value(y)),
            Step::Max(x, y) => value(x).max(value(y)),
            Step::Other(ref function, ref operands) => {
                function(&operands.iter().map(|slot| value(*slot).clone()).collect::<Vec<_>>())?
            }
        }))
    }
}
