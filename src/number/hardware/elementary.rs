//! Exponentials and logarithms by Taylor series, since no platform's library promises a bound on its error.
//!
//! Errors are relative, in units of `u = 2^-53`, the most that one rounding costs. Horner's rule with rounded
//! coefficients puts at most `2j + 2` roundings on the term of degree `j`. Each figure is rounded up by far more than
//! the products of errors that it leaves out.

use std::f64::consts::{FRAC_1_SQRT_2, LN_2, LOG2_E};

use super::{Bounds, TINY, greater};

/// `16u`: the `11u` of the worst function below, `u` for adding this margin, and the rest to spare.
const MARGIN: f64 = 8.0 * f64::EPSILON;
const FRACTION_BITS: u32 = 52;
/// A number below `2^51` in size that is added to this is rounded to an integer, which the low bits then hold.
const ROUNDER: f64 = (3u64 << (FRACTION_BITS - 1)) as f64;
/// The first 32 bits of `log 2`, so that its product with an exponent is exact.
pub(super) const LN_2_HEAD: f64 = f64::from_bits(LN_2.to_bits() >> 21 << 21);
/// The rest of `log 2`, to within `2^-84`.
pub(super) const LN_2_TAIL: f64 = (LN_2 - LN_2_HEAD) + 2.319_046_813_846_299_6e-17;
/// Between these, an exponential is a normal float.
const LEAST_EXPONENT: f64 = -708.0;
const GREATEST_EXPONENT: f64 = 709.0;

/// `1/j!`, from the highest degree down. Each factorial is exact.
const EXP_SERIES: [f64; 14] = {
    let (mut series, mut factorial, mut j) = ([1.0; 14], 1.0, 1);
    while j < series.len() {
        factorial *= j as f64;
        series[series.len() - 1 - j] = 1.0 / factorial;
        j += 1;
    }
    series
};

/// `(atanh(s)/s - 1) / s^2` in powers of `s^2`, from the highest degree down.
const ATANH_SERIES: [f64; 9] =
    [1.0 / 19.0, 1.0 / 17.0, 1.0 / 15.0, 1.0 / 13.0, 1.0 / 11.0, 1.0 / 9.0, 1.0 / 7.0, 1.0 / 5.0, 1.0 / 3.0];

#[inline(always)]
fn horner<const N: usize>(series: [f64; N], x: f64) -> f64 {
    let mut sum = series[0];
    for coefficient in &series[1..] {
        sum = sum * x + coefficient;
    }
    sum
}

/// Within `6u`, from [`LEAST_EXPONENT`] to [`GREATEST_EXPONENT`].
///
/// `exp x = 2^k exp r`, with `r = x - k log 2` and `|r| < 0.347`. The first subtraction is exact: unless `k = 0`, its
/// result is a multiple of `2^-54` below `1/2`. So `r` is off by under `0.4u` absolutely. The terms left out cost
/// `0.1u`, and Horner's rule `(2 + 2|r|) exp(2|r|) u < 5.4u`. Scaling is exact.
#[inline(always)]
pub(super) fn exp(x: f64) -> f64 {
    let rounded = x * LOG2_E + ROUNDER;
    let k = rounded - ROUNDER;
    let r = (x - k * LN_2_HEAD) - k * LN_2_TAIL;
    horner(EXP_SERIES, r) * f64::from_bits((rounded.to_bits() << FRACTION_BITS).wrapping_add(1f64.to_bits()))
}

/// Exactly `(k, f)` with `x = 2^k (1 + f)` and `0.707 < 1 + f < 1.415`, for a positive normal `x`.
#[inline(always)]
fn split(x: f64) -> (f64, f64) {
    // The offset carries into the exponent just when the significand reaches sqrt(2).
    let biased = x.to_bits().wrapping_add(1f64.to_bits() - FRAC_1_SQRT_2.to_bits()) >> FRACTION_BITS;
    let scaled = f64::from_bits(x.to_bits().wrapping_sub(biased << FRACTION_BITS).wrapping_add(1f64.to_bits()));
    (f64::from_bits(ROUNDER.to_bits() + biased) - (ROUNDER + 1023.0), scaled - 1.0)
}

/// `k log 2 + log(1 + f)` within `8u` and [`TINY`], for `k` and `f` as from [`split`].
///
/// `log(1 + f) = 2 atanh(t/2)` with `t = 2f / (2 + f)`, and `t` is off by `2u`. As `(t/2)^2 < 0.0295`, the later terms
/// are under 0.011 of the first, so their `30u` cost `0.4u`. Those left out cost `0.3u`, and adding `u`: `3.7u` in all.
/// `k LN_2` is off by `1.4u`. The result is at least `log(1 + f)` in size, and about half of `k log 2` or more, so with
/// the last addition it is off by `(3.7 + 2.8 + 1) u`. Only the later terms can underflow, since a tiny `t` equals `f`.
#[inline(always)]
fn log_of_parts(k: f64, f: f64) -> f64 {
    let t = (f + f) / (2.0 + f);
    let z = 0.25 * (t * t);
    k * LN_2 + (t + t * z * horner(ATANH_SERIES, z))
}

/// Within `8u`, for `x > 0`.
#[inline(always)]
pub(super) fn log(x: f64) -> f64 {
    let (scale, shift) = if x < f64::MIN_POSITIVE { ((1u64 << FRACTION_BITS) as f64, 52.0) } else { (1.0, 0.0) };
    let (k, f) = split(x * scale);
    log_of_parts(k - shift, f)
}

/// Within `11u` and [`TINY`], for `x > -1`.
///
/// Near zero, `x` itself is the `f`. Elsewhere the result passes 0.346 in size, so rounding `1 + x` costs under `3u`.
#[inline(always)]
pub(super) fn log_1p(x: f64) -> f64 {
    let (k, f) = split(1.0 + x);
    log_of_parts(k, if k == 0.0 { x } else { f })
}

/// The most that a result of these functions is off by. A logarithm that comes out as zero is exact.
#[inline(always)]
fn error(y: f64) -> f64 {
    if y == 0.0 { 0.0 } else { y.abs() * MARGIN + TINY }
}

impl Bounds {
    #[inline(always)]
    fn with_error(lo: f64, hi: f64) -> Bounds {
        Bounds::new(lo - error(lo), hi + error(hi))
    }

    #[inline(always)]
    pub fn exp(self) -> Bounds {
        let lo = if self.lo < LEAST_EXPONENT { 0.0 } else { exp(self.lo) };
        Bounds::with_error(lo, exp(greater(LEAST_EXPONENT, self.hi))).provided(self.hi <= GREATEST_EXPONENT)
    }

    #[inline(always)]
    pub fn log(self) -> Bounds {
        Bounds::with_error(log(self.lo), log(self.hi)).provided(self.lo > 0.0)
    }

    #[inline(always)]
    pub fn log_1p(self) -> Bounds {
        Bounds::with_error(log_1p(self.lo), log_1p(self.hi)).provided(self.lo > -1.0)
    }
}
