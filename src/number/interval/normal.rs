//! The standard normal distribution.

use rug::float::Constant;

use super::root::{Tangent, enclose_root};
use super::{GUARD_BITS, Interval, MAX_SERIES_PRECISION};
use crate::meter::{Task, charge};
use crate::number::hardware::{self, FloatInterval};
use crate::number::order::lesser;

impl Interval {
    /// The chance that a standard normal is at most `self`.
    pub fn normal_cdf(&self) -> Option<Interval> {
        let working = self.precision().min(MAX_SERIES_PRECISION) + GUARD_BITS;
        let by_floats = Interval::by_floats(self.precision(), || {
            let x = Some(FloatInterval::around(self)).filter(|x| x.lo <= x.hi)?;
            Some(FloatInterval::new(hardware::upper_tail(-x.lo).lo, lesser(1.0, hardware::upper_tail(-x.hi).hi)))
        });
        by_floats.or_else(|| Some(upper_tail(&self.neg().at_precision(working))?.at_precision(self.precision())))
    }

    /// The inverse of [`Interval::normal_cdf`], for `self` in `(0, 1)`.
    pub fn normal_quantile(&self) -> Option<Interval> {
        if !self.is_in_open_unit() {
            return None;
        }
        let quantile = self.map_monotone(|end| {
            let p = Interval::around(end, self.precision());
            if *end < 0.5 { Some(tail_point(&p)?.neg()) } else { tail_point(&p.complement()) }
        });
        Some(quantile?.at_precision(self.precision()))
    }
}

fn upper_tail(x: &Interval) -> Option<Interval> {
    let half = Interval::around(0.5, x.precision());
    let scaled = x.mul(&half.sqrt()?);
    charge(Task::Special(x.precision()));
    Some(Interval::outward(scaled.hi.erfc_ref(), scaled.lo.erfc_ref(), x.precision()).mul(&half))
}

/// For a guess: `sqrt(-2 log(2 chance))`, a little beyond the point whose upper tail has a chance of at most 1/2.
pub(super) fn rough_tail_point(chance: &Interval) -> Option<Interval> {
    let log = chance.add(chance).log()?;
    log.add(&log).abs().sqrt()
}

/// The point whose upper tail has a chance of at most 1/2. The logarithm of that tail is concave.
fn tail_point(chance: &Interval) -> Option<Interval> {
    let precision = chance.precision().min(MAX_SERIES_PRECISION);
    if let Some(point) = Interval::by_floats(precision, || hardware::tail_point(FloatInterval::around(chance))) {
        return Some(point);
    }
    let chance = chance.at_precision(precision + 2 * GUARD_BITS);
    let [zero, half] = [0.0, 0.5].map(|value| Interval::around(value, chance.precision()));
    if chance.lo == 0.5 {
        return Some(zero);
    }
    let log_chance = chance.log()?;
    let peak = half.div(&Interval::around(Constant::Pi, chance.precision()))?.sqrt()?;
    let root = enclose_root(&rough_tail_point(&chance)?, precision, |x| {
        let (tail, density) = (upper_tail(x)?, x.mul(x).mul(&half).neg().exp().mul(&peak));
        Some(Tangent { value: log_chance.sub(&tail.log()?), slope: density.div(&tail)? })
    });
    Some(root?.max(&zero))
}
