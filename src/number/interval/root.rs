//! Roots of monotone functions: Newton's method guesses, and a change of sign proves.

use rug::float::Special;

use super::Interval;

/// Far more than a convex function needs from a fair start.
const MAX_NEWTON_STEPS: usize = 60;
/// How much narrower than `2^-precision` the first bracket is.
const SPARE_BITS: u32 = 12;

/// A function at one point.
pub(super) struct Tangent {
    pub value: Interval,
    /// Only guides the guess: a wrong slope costs accuracy, never truth.
    pub slope: Interval,
}

/// Encloses the root of a nondecreasing function, working at the precision of `start`.
///
/// A side that cannot be proved is left unbounded. `None` only if the function returns it.
pub(super) fn enclose_root(
    start: &Interval,
    precision: u32,
    mut function: impl FnMut(&Interval) -> Option<Tangent>,
) -> Option<Interval> {
    let working = start.precision();
    let tolerance = |guess: &Interval, bits: u32| {
        let scale = guess.abs().max(&Interval::around(1, working));
        scale.map_increasing(|end| end >> bits)
    };
    let mut guess = Interval::around(&start.lo, working);
    for _ in 0..MAX_NEWTON_STEPS {
        let Tangent { value, slope } = function(&guess)?;
        let Some(step) = value.div(&slope).filter(|step| !step.contains_zero()) else { break };
        guess = Interval::around(&guess.sub(&step).lo, working);
        if step.abs().hi < tolerance(&guess, precision + SPARE_BITS).lo {
            break;
        }
    }
    let (mut below, mut above) = (None, None);
    for bits in [precision + SPARE_BITS, precision, precision / 2, 0] {
        let margin = tolerance(&guess, bits);
        let (left, right) = (guess.sub(&margin), guess.add(&margin));
        if below.is_none() && function(&left)?.value.is_negative() {
            below = Some(left);
        }
        if above.is_none() && function(&right)?.value.is_positive() {
            above = Some(right);
        }
    }
    let line = || Interval::outward(Special::NegInfinity, Special::Infinity, working);
    Some(Interval::outward(&below.unwrap_or_else(line).lo, &above.unwrap_or_else(line).hi, working))
}
