//! Factorials and binomial coefficients, of any size.

use rug::Float;

use super::{GUARD_BITS, Interval, MAX_SERIES_PRECISION};
use crate::meter::{Task, charge};

impl Interval {
    /// `None` unless `self` is a single natural number.
    pub fn factorial(&self) -> Option<Interval> {
        let n = self.single_natural()?;
        let logarithm = Interval::around(n, working_precision(n, self.precision())).log_factorial();
        Some(integer_from_log(&logarithm, self.precision()))
    }

    /// The ways to choose `k` of `self`. `None` unless each is a single natural number.
    pub fn binomial(&self, k: &Interval) -> Option<Interval> {
        let precision = self.joint_precision(k);
        let (n, k) = (self.single_natural()?, k.single_natural()?);
        Some(if k > n {
            Interval::around(0, precision)
        } else {
            integer_from_log(&log_binomial(n, k, precision), precision)
        })
    }

    pub(super) fn single_natural(&self) -> Option<&Float> {
        self.single_integer().filter(|&value| *value >= 0)
    }

    /// The ends must be natural numbers, as a rounded natural number is: `lngamma` dips between 1 and 2.
    fn log_factorial(&self) -> Interval {
        charge(Task::Special(self.precision()));
        Interval::outward(&self.lo + 1, &self.hi + 1, self.precision()).map_increasing(Float::ln_gamma_ref)
    }
}

/// For natural numbers `k <= n`, with an absolute error well below `2^-precision`.
pub(super) fn log_binomial(n: &Float, k: &Float, precision: u32) -> Interval {
    let working = working_precision(n, precision);
    let log_factorial = |value| Interval::around(value, working).log_factorial();
    log_factorial(n).sub(&log_factorial(k)).sub(&Interval::outward(n - k, n - k, working).log_factorial())
}

/// The integer part of `log(n!)` takes about as many bits as `n`.
fn working_precision(n: &Float, precision: u32) -> u32 {
    let length = n.get_exp().unwrap_or(0).unsigned_abs();
    precision.min(MAX_SERIES_PRECISION) + length.min(MAX_SERIES_PRECISION) + 2 * GUARD_BITS
}

/// Shrinks to the integers inside, so that a small result is exact.
fn integer_from_log(logarithm: &Interval, precision: u32) -> Interval {
    let value = logarithm.exp();
    Interval::outward(value.lo.ceil_ref(), value.hi.floor_ref(), precision)
}
