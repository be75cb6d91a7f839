//! The lower tail of a binomial distribution, and the limits that invert it. Counts are floats below `2^53`.

use std::f64::consts::TAU;

use super::root::{bracket, halley};
use super::{FloatInterval, exp, log};

/// A sum stops at a term that is this small a part of it.
const NEGLIGIBLE: f64 = f64::EPSILON / 64.0;
/// Enough for `n = 10^10`. It keeps the roundings of a sum under `2^-30` of it.
const MAX_TERMS: f64 = 1e6;
/// From here on, five terms of Stirling's series are within `2^-46`.
const FIRST_OF_SERIES: f64 = 16.0;

fn point(value: f64) -> FloatInterval {
    FloatInterval::point(value)
}

/// `log(m!) - (m log m - m)`, for `m >= 1`.
fn beyond_stirling(m: f64) -> FloatInterval {
    if m < FIRST_OF_SERIES {
        let factorial = (1..=m as u64).product::<u64>() as f64;
        return point(factorial).log().add(point(m)).sub(point(m).mul(point(m).log()));
    }
    // The series alternates around the true value, so a part of its last term is the remainder.
    let (square, last) = (point(m).square(), FloatInterval::new(0.0, 1.0).div(point(1188.0)));
    let inward = |inner: FloatInterval, divisor: f64| point(1.0).div(point(divisor)).sub(inner.div(square));
    let series = [1680.0, 1260.0, 360.0, 12.0].into_iter().fold(last, inward).div(point(m));
    FloatInterval::widened(TAU, TAU).mul(point(m)).log().mul(point(0.5)).add(series)
}

/// At most `k < n` successes in `n` trials.
#[derive(Clone, Copy)]
pub struct Tail {
    k: f64,
    n: f64,
    /// `log P(X = k)`, at `p = k / n`.
    log_peak: FloatInterval,
}

impl Tail {
    pub fn new(k: u64, n: u64) -> Option<Tail> {
        let (k, n) = (k < n && n < 1 << 53).then_some((k as f64, n as f64))?;
        let log_peak =
            if k == 0.0 { point(0.0) } else { beyond_stirling(n).sub(beyond_stirling(k)).sub(beyond_stirling(n - k)) };
        Some(Tail { k, n, log_peak })
    }

    /// `P(X <= k) / P(X = k)`, by `P(X = j - 1) / P(X = j) = odds * j / (n - j + 1)`.
    ///
    /// Term `m` has met `3m` roundings, and `M` additions of positive numbers cost `M` more. So `4M` roundings, of
    /// `u = 2^-53` each, bound the error of the sum and of its last term. `6Mu` leaves room for their products. A term
    /// that underflows is the last, and is far below what is added for the rest.
    ///
    /// The sum is taken at the greatest odds. At `1 - s` times those, term `m` is at least `1 - ms` times as large.
    pub(super) fn relative_sum(self, all_odds: FloatInterval) -> FloatInterval {
        let odds = all_odds.hi;
        let (mut j, mut term, mut sum) = (self.k, 1.0, 1.0);
        let ratio = |j: f64| odds * (j / (self.n - j + 1.0));
        while j > 0.0 && term > NEGLIGIBLE * sum && self.k - j < MAX_TERMS {
            term *= ratio(j);
            (sum, j) = (sum + term, j - 1.0);
        }
        let error = 3.0 * f64::EPSILON * (self.k - j);
        // The ratio only falls from here, so a geometric series bounds the rest.
        let room = point(1.0).sub(point(odds).mul(point(j)).div(point(self.n - j + 1.0)));
        let rest = FloatInterval::new(0.0, term.max(NEGLIGIBLE)).div(room).provided(room.lo > 0.0);
        let shrinkage = point(1.0).add(point(self.k - j).mul(all_odds.sub(point(odds)).div(point(odds))));
        let rounding = FloatInterval::new(1.0 - error, 1.0 + error);
        point(sum).add(if j > 0.0 { rest } else { point(0.0) }).mul(rounding).mul(shrinkage)
    }

    /// `log P(X <= k)` and the relative sum, where a success has the chance `p` and a failure `q = 1 - p`.
    fn log_and_sum(self, p: FloatInterval, q: FloatInterval) -> (FloatInterval, FloatInterval) {
        let (k, others, n) = (point(self.k), point(self.n - self.k), point(self.n));
        // The excess of the mean over `k`, from the chance that is known the more closely.
        let excess = if p.hi < q.hi { n.mul(p).sub(k) } else { others.sub(n.mul(q)) };
        let gain = if self.k == 0.0 { k } else { k.mul(excess.div(k).log_1p()) };
        let log_mass = self.log_peak.add(gain).add(others.mul(excess.neg().div(others).log_1p()));
        let odds = q.div(p).provided(p.lo > 0.0 && q.lo > 0.0);
        let sum = self.relative_sum(odds);
        (log_mass.add(sum.log()), sum)
    }

    /// `P(X <= k)`, or with `counts_failures` that at most `k` trials fail.
    pub fn chance(self, p: f64, counts_failures: bool) -> FloatInterval {
        self.log_chance(p, counts_failures).exp()
    }

    fn log_chance(self, p: f64, counts_failures: bool) -> FloatInterval {
        let (p, q) = (point(p), point(1.0).sub(point(p)));
        if counts_failures { self.log_and_sum(q, p).0 } else { self.log_and_sum(p, q).0 }
    }

    /// The `p` at which that chance is `d`.
    pub fn limit(self, d: FloatInterval, counts_failures: bool) -> Option<FloatInterval> {
        let (Tail { k, n, .. }, log_d, chance) = (self, d.log(), |logit: f64| 1.0 / (1.0 + exp(-logit)));
        let spread = ((n + 1.0) / ((k + 1.0) * (n - k))).sqrt();
        let start = log((k + 1.0) / (n - k)) + log(1.0 + spread * super::normal::rough_point(d.hi));
        let logit = halley(start, spread, |logit| {
            let p = chance(logit);
            let (value, sum) = self.log_and_sum(point(p), point(chance(-logit)));
            let fall = (n - k) * p / sum.hi;
            ((log_d.hi - value.hi) / fall, fall + (k + 1.0) - (n + 1.0) * p)
        })?;
        let guess = chance(if counts_failures { -logit } else { logit });
        let excess = |p| self.log_chance(p, counts_failures).sub(log_d);
        bracket(guess, guess, |p| if counts_failures { excess(p) } else { excess(p).neg() })
    }
}
