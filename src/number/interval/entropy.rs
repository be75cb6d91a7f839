//! Binary relative entropy.

use rug::Float;

use super::{GUARD_BITS, Interval, greater};

impl Interval {
    /// `kl(self, p)` for `self` in `[0, 1]` and `p` in `(0, 1)`, and for both 0 or both 1. `0 log 0` is 0.
    pub fn kl(&self, p: &Interval) -> Option<Interval> {
        let (q, precision) = (self, self.joint_precision(p));
        if [0, 1].into_iter().any(|end| q.is_exactly(end) && p.is_exactly(end)) {
            return Some(Interval::around(0, precision));
        }
        if !q.is_in_closed_unit() || !p.is_in_open_unit() {
            return None;
        }
        // It grows as either argument moves away from the other, so only two corners matter.
        let first = kl_at(&q.lo, &p.hi, precision + GUARD_BITS)?;
        let second = kl_at(&q.hi, &p.lo, precision + GUARD_BITS)?;
        let zero = Float::new(precision);
        let least = if q.hi < p.lo {
            &second.lo
        } else if q.lo > p.hi {
            &first.lo
        } else {
            &zero
        };
        Some(Interval::outward(greater(least, &zero), greater(&first.hi, &second.hi), precision))
    }
}

fn kl_at(q: &Float, p: &Float, precision: u32) -> Option<Interval> {
    let (q, p) = (Interval::around(q, precision), Interval::around(p, precision));
    let gap = q.sub(&p);
    Some(weighted_log_ratio(&q, &p, &gap)?.add(&weighted_log_ratio(&q.complement(), &p.complement(), &gap.neg())?))
}

/// `a log(a/b)`. Given `gap = a - b`, it stays accurate where `a/b` would round to 1.
fn weighted_log_ratio(a: &Interval, b: &Interval, gap: &Interval) -> Option<Interval> {
    if a.is_exactly(0) {
        return Some(a.clone());
    }
    let excess = gap.div(b)?;
    Some(a.mul(&if excess.lo > -0.5 { excess.log_1p()? } else { a.div(b)?.log()? }))
}
