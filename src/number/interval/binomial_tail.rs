//! The binomial distribution function, and the Clopper-Pearson limits that invert it.

use std::cell::Cell;

use rug::Float;
use rug::float::Round::{Down, Up};
use rug::ops::{AddAssignRound, DivAssignRound, MulAssignRound};

use super::counting::log_binomial;
use super::normal::rough_tail_point;
use super::root::{Tangent, enclose_root};
use super::{Interval, MAX_SERIES_PRECISION};
use crate::meter::{Task, charge};
use crate::number::hardware::{FloatInterval, Tail};

/// Terms summed in one call, weighted by their length. It is about a second's work, and enough for `n = 10^9`.
const MAX_WORK: u64 = 30_000_000;
/// Extra bits, for the logarithms of size `n` that cancel and for the roundings of a long sum.
const TAIL_GUARD_BITS: u32 = 60;
/// A tail from hardware floats that is wider than this part of itself is worked out again.
const MAX_FLOAT_WIDTH: f64 = 1e-9;
/// A sum stops at terms this many bits below the precision sought.
const NEGLIGIBLE_BITS: u32 = 32;

impl Interval {
    /// `P(Bin(n, p) <= self)`, for single integers `0 <= self <= n` and `p` in `[0, 1]`.
    ///
    /// This and its inverses also return `None` if `n` passes `i64`, or if the sum is too long.
    pub fn binom_cdf(&self, n: &Interval, p: &Interval) -> Option<Interval> {
        let precision = self.joint_precision(n).max(p.precision());
        let (k, trials) = Trials::with_count(self, n, precision).filter(|_| p.is_in_closed_unit())?;
        let cdf = p.map_monotone(|p| {
            if k == trials.n || p.is_zero() {
                Some(trials.number(1))
            } else if *p == 1 {
                Some(trials.number(0))
            } else {
                let logit = || Interval::around(p, trials.working().max(precision)).logit();
                trials.cdf_by_floats(k, p, precision).or_else(|| trials.cdf(k, &logit()?))
            }
        });
        cdf?.at_precision(precision).intersect(&Interval::outward(0, 1, precision))
    }

    /// The greatest `p` with `P(Bin(n, p) <= self) >= d`, for `0 <= self <= n`, `n >= 1` and `d` in `(0, 1)`.
    pub fn binom_upper(&self, n: &Interval, d: &Interval) -> Option<Interval> {
        let (k, trials, precision) = self.limit_arguments(n, d)?;
        let careful = || if k == trials.n { Some(trials.number(1)) } else { trials.upper_logit(k, d)?.logistic() };
        Some(trials.limit_by_floats(k, d, false).or_else(careful)?.at_precision(precision))
    }

    /// The least `p` with `P(Bin(n, p) >= self) >= d`, on the same domain.
    pub fn binom_lower(&self, n: &Interval, d: &Interval) -> Option<Interval> {
        let (k, trials, precision) = self.limit_arguments(n, d)?;
        let failures = trials.n - k;
        let careful =
            || if k == 0 { Some(trials.number(0)) } else { trials.upper_logit(failures, d)?.neg().logistic() };
        Some(trials.limit_by_floats(failures, d, true).or_else(careful)?.at_precision(precision))
    }

    fn limit_arguments(&self, n: &Interval, d: &Interval) -> Option<(u64, Trials, u32)> {
        let precision = self.joint_precision(n).max(d.precision());
        let (k, trials) = Trials::with_count(self, n, precision)?;
        (trials.n >= 1 && d.is_in_open_unit()).then_some((k, trials, precision))
    }
}

/// `n` trials whose successes number `X`. In its methods `k < n`, and `logit` is the log odds of a success.
struct Trials {
    n: u64,
    precision: u32,
    work_left: Cell<u64>,
}

impl Trials {
    fn with_count(k: &Interval, n: &Interval, precision: u32) -> Option<(u64, Trials)> {
        let count = |value: &Interval| value.single_natural().and_then(|_| value.lower()?.to_i64()?.try_into().ok());
        let (k, n): (u64, u64) = (count(k)?, count(n)?);
        (k <= n).then(|| (k, Trials { n, precision: precision.min(MAX_SERIES_PRECISION), work_left: MAX_WORK.into() }))
    }

    /// The side that lies away from the mode is summed.
    fn cdf_by_floats(&self, k: u64, p: &Float, precision: u32) -> Option<Interval> {
        Interval::by_floats(precision, || {
            let p = Some(p.to_f64_round(Down)).filter(|float| p == float)?;
            self.charge_floats(k);
            let above = || Some(FloatInterval::point(1.0).sub(Tail::new(self.n - k - 1, self.n)?.chance(p, true)));
            let chance = if p * self.n as f64 >= k as f64 { Tail::new(k, self.n)?.chance(p, false) } else { above()? };
            Some(chance).filter(|it| it.hi - it.lo < MAX_FLOAT_WIDTH * it.lo)
        })
    }

    fn limit_by_floats(&self, k: u64, d: &Interval, counts_failures: bool) -> Option<Interval> {
        Interval::by_floats(self.precision, || {
            self.charge_floats(k);
            Tail::new(k, self.n)?.limit(Some(FloatInterval::around(d)).filter(|d| d.hi <= 0.5)?, counts_failures)
        })
    }

    fn charge_floats(&self, k: u64) {
        charge(Task::Floats(10 * k.min(self.n - k).isqrt().min(1 << 20) as usize));
    }

    /// At least 64 bits, so that every count is exact.
    fn working(&self) -> u32 {
        (self.precision + TAIL_GUARD_BITS).max(u64::BITS)
    }

    fn number(&self, value: u64) -> Interval {
        Interval::around(value, self.working())
    }

    fn log_ways(&self, k: u64) -> Interval {
        log_binomial(&self.number(self.n).lo, &self.number(k).lo, self.precision)
    }

    /// The log odds at which `k` and `k + 1` successes are equally likely.
    fn balance(&self, k: u64) -> Option<Interval> {
        self.number(k + 1).div(&self.number(self.n - k))?.log()
    }

    /// `P(X <= k)`. Either formula is right; the one that sums away from the mode is short.
    fn cdf(&self, k: u64, logit: &Interval) -> Option<Interval> {
        let tail = |k, logit: &Interval| Some(self.log_tail(k, &self.log_ways(k), logit)?.value.exp());
        if logit.lo >= self.balance(k)?.lo {
            tail(k, logit)
        } else {
            Some(tail(self.n - k - 1, &logit.neg())?.complement())
        }
    }

    /// The log odds at which `P(X <= k) = d`.
    fn upper_logit(&self, k: u64, d: &Interval) -> Option<Interval> {
        d.map_monotone(|end| {
            let d = Interval::around(end, self.working().max(end.prec()));
            // X > k says that the failures number at most n - k - 1.
            if *end <= 0.5 {
                self.solve_tail(k, &d)
            } else {
                Some(self.solve_tail(self.n - k - 1, &d.complement())?.neg())
            }
        })
    }

    /// As `upper_logit`, for one `d <= 1/2`. The logarithm of the tail is concave.
    fn solve_tail(&self, k: u64, d: &Interval) -> Option<Interval> {
        let d = d.at_precision(self.working());
        let (log_ways, log_d) = (self.log_ways(k), d.log()?);
        let variance = self.number(self.n + 1).div(&self.number(k + 1).mul(&self.number(self.n - k)))?;
        let start = self.balance(k)?.add(&rough_tail_point(&d)?.mul(&variance.sqrt()?).logit_shift()?);
        enclose_root(&start, self.precision, |logit| {
            let Tangent { value, slope } = self.log_tail(k, &log_ways, logit)?;
            Some(Tangent { value: log_d.sub(&value), slope: slope.neg() })
        })
    }

    /// `log P(X <= k)`, as a function of the log odds.
    fn log_tail(&self, k: u64, log_ways: &Interval, logit: &Interval) -> Option<Tangent> {
        let logit = logit.at_precision(self.working());
        let (successes, failures) = (self.number(k), self.number(self.n - k));
        let (minus_log_p, minus_log_not_p) = logit.softplus_both_ways()?;
        let log_mass = log_ways.sub(&successes.mul(&minus_log_p)).sub(&failures.mul(&minus_log_not_p));
        let sum = self.relative_sum(k, &logit.neg().exp())?;
        Some(Tangent { value: log_mass.add(&sum.log()?), slope: failures.mul(&logit.logistic()?).div(&sum)?.neg() })
    }

    /// `P(X <= k) / P(X = k)`, by `P(X = j - 1) / P(X = j) = odds_against * j / (n - j + 1)`.
    fn relative_sum(&self, k: u64, odds_against: &Interval) -> Option<Interval> {
        let (mut term, mut sum) = (self.number(1), self.number(1));
        let cost = u64::from(self.working().div_ceil(u64::BITS)) + 2;
        for j in (1..=k).rev() {
            if sum.hi.get_exp()?.abs_diff(term.hi.get_exp()?) > self.precision + NEGLIGIBLE_BITS {
                // The ratio only falls from here, so a geometric series bounds the rest.
                let ratio = odds_against.mul(&self.number(j)).div(&self.number(self.n - j + 1))?;
                let rest = term.mul(&ratio).div(&ratio.complement()).filter(|_| ratio.hi < 1)?;
                return Some(sum.hull(&sum.add(&rest)));
            }
            self.work_left.set(self.work_left.get().checked_sub(cost)?);
            charge(Task::TailTerm(self.working()));
            // Nothing is negative, so each end needs only the same end of the others. In place, as this loop is hot.
            let lower = (&mut term.lo, &mut sum.lo, &odds_against.lo, Down);
            let upper = (&mut term.hi, &mut sum.hi, &odds_against.hi, Up);
            for (term, sum, odds_against, round) in [lower, upper] {
                term.mul_assign_round(j, round);
                term.div_assign_round(self.n - j + 1, round);
                term.mul_assign_round(odds_against, round);
                sum.add_assign_round(&*term, round);
            }
        }
        Some(sum)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::number::Rational;
    use crate::number::interval::tests::{contains, point};

    /// At a precision of 0 the terms that are left out are large enough to see.
    #[test]
    fn a_sum_stops_early_and_bounds_the_rest() {
        let trials = Trials { n: 1_000, precision: 0, work_left: 1_000.into() };
        let sum = trials.relative_sum(400, &point("1")).unwrap();
        let ways = |k: i64| Rational::from(1_000).binomial(&k.into()).unwrap();
        let share =
            |first: i64| (first..=400).fold(Rational::ZERO, |sum, k| sum + ways(k)).checked_div(&ways(400)).unwrap();
        assert!(contains(&sum, &share(0)));
        // The last term is the first whose binary exponent is more than 32 below that of the sum, which is 2.
        let last = (0..400).rev().find(|k| ways(*k) * Rational::from(1 << 31) < ways(400)).unwrap();
        assert_eq!(trials.work_left.get(), 1_000 - 3 * (400 - last as u64));
        let ratio = Rational::ratio(last, 1_001 - last).unwrap();
        let rest = (ways(last) * &ratio).checked_div(&(ways(400) * (Rational::ONE - &ratio))).unwrap();
        let error = sum.upper().unwrap() - share(last) - rest;
        assert!(error.abs() < Rational::HALF.checked_pow(50).unwrap());
    }
}
