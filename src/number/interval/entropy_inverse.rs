//! The ends of the set of `p` with `kl(q, p) <= c`.

use rug::Float;

use super::root::{Tangent, enclose_root};
use super::{GUARD_BITS, Interval};
use crate::number::Direction;
use crate::number::hardware::{self, FloatInterval};

impl Interval {
    /// The greatest `p` with `kl(self, p) <= c`, for `self` in `[0, 1]` and `c >= 0`. It rises with both.
    pub fn kl_upper(&self, c: &Interval) -> Option<Interval> {
        self.in_hardware(c, Direction::Up).or_else(|| self.between_corners(c, (&c.lo, &c.hi), upper_at))
    }

    /// The least `p` with `kl(self, p) <= c`, on the same domain. It rises with `self`, and falls with `c`.
    pub fn kl_lower(&self, c: &Interval) -> Option<Interval> {
        self.in_hardware(c, Direction::Down).or_else(|| self.between_corners(c, (&c.hi, &c.lo), lower_at))
    }

    fn in_hardware(&self, c: &Interval, direction: Direction) -> Option<Interval> {
        let find = || hardware::kl_inverse(FloatInterval::around(self), FloatInterval::around(c), direction);
        Interval::by_floats(self.joint_precision(c), find)
    }

    fn between_corners(
        &self,
        c: &Interval,
        (for_lo, for_hi): (&Float, &Float),
        at: fn(&Interval, &Float, u32) -> Option<Interval>,
    ) -> Option<Interval> {
        if !self.is_in_closed_unit() || !c.is_nonnegative() {
            return None;
        }
        let precision = self.joint_precision(c);
        let corner = |q: &Float, c: &Float| {
            // The terms of kl are about sqrt(c), and cancel down to c.
            let cancelled = (c.get_exp().unwrap_or(0).min(0).unsigned_abs() / 2).min(precision);
            at(&Interval::around(q, precision + 2 * GUARD_BITS + cancelled), c, precision)
        };
        let least = corner(&self.lo, for_lo)?;
        let greatest = if self.lo == self.hi && c.lo == c.hi { &least } else { &corner(&self.hi, for_hi)? };
        Some(Interval::outward(&least.lo, &greatest.hi, precision))
    }
}

fn upper_at(q: &Interval, c: &Float, precision: u32) -> Option<Interval> {
    if c.is_infinite() || q.is_exactly(1) {
        return Some(Interval::around(1, precision));
    }
    let c = Interval::around(c, q.precision());
    if c.is_exactly(0) {
        Some(q.clone())
    } else if q.is_exactly(0) {
        Some(c.neg().map_increasing(Float::exp_m1_ref).neg())
    } else {
        Some(upper_logit(&q.logit()?, &c, precision)?.logistic()?.max(q))
    }
}

/// The mirror image, by `kl(q, p) = kl(1 - q, 1 - p)`.
fn lower_at(q: &Interval, c: &Float, precision: u32) -> Option<Interval> {
    if c.is_infinite() || q.is_exactly(0) {
        return Some(Interval::around(0, precision));
    }
    let c = Interval::around(c, q.precision());
    if c.is_exactly(0) {
        Some(q.clone())
    } else if q.is_exactly(1) {
        Some(c.neg().exp())
    } else {
        Some(upper_logit(&q.logit()?.neg(), &c, precision)?.neg().logistic()?.min(q))
    }
}

/// The log odds of the `p > q` with `kl(q, p) = c > 0`, from the log odds of `q`. In these terms `kl` is convex.
fn upper_logit(center: &Interval, c: &Interval, precision: u32) -> Option<Interval> {
    let (q, not_q) = (center.logistic()?, center.neg().logistic()?);
    let (minus_log_q, minus_log_not_q) = center.softplus_both_ways()?;
    let rough = hardware::kl_inverse(FloatInterval::around(&q), FloatInterval::around(c), Direction::Up);
    let start = rough.and_then(|rough| Interval::around(rough.hi, center.precision()).logit()).unwrap_or_else(|| {
        let shift = c.add(c).div(&q.mul(&not_q)).and_then(|squared_errors| squared_errors.sqrt()?.logit_shift());
        center.add(shift.as_ref().unwrap_or(c))
    });
    enclose_root(&start, precision, |t| {
        // Left of q, kl rises again toward the other root. Holding it at 0 there keeps the function monotone.
        if t.hi <= center.lo {
            return Some(Tangent { value: c.neg(), slope: Interval::around(0, precision) });
        }
        let t = t.max(center);
        let (minus_log_p, minus_log_not_p) = t.softplus_both_ways()?;
        let kl = q.mul(&minus_log_p.sub(&minus_log_q)).add(&not_q.mul(&minus_log_not_p.sub(&minus_log_not_q)));
        Some(Tangent { value: kl.sub(c), slope: t.logistic()?.mul(&not_q).sub(&t.neg().logistic()?.mul(&q)) })
    })
}
