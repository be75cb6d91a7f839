//! Exponentials and logarithms by Taylor series, since no platform's library promises a bound on its error.
//!
//! Each function is off by at most a stated part of its value, plus [`TINY`], and gives NaN outside its domain. Parts
//! are in units of `u = 2^-53`, the most that one rounding costs. Each figure is rounded up by far more than the
//! products of errors that it leaves out.

use std::f64::consts::{FRAC_1_SQRT_2, LN_2, LOG2_E};

use super::{FloatInterval, TINY, greater, lesser};

/// `16u`: the `11u` of the worst function below, `u` for adding this margin, and the rest to spare.
const MARGIN: f64 = 8.0 * f64::EPSILON;
const FRACTION_BITS: u32 = 52;
/// A number below `2^51` in size that is added to this is rounded to an integer, which the low bits then hold.
const ROUNDER: f64 = (3u64 << (FRACTION_BITS - 1)) as f64;
/// The first 32 bits of `log 2`, so that its product with an exponent is exact.
pub(super) const LN_2_HEAD: f64 = f64::from_bits(LN_2.to_bits() >> 21 << 21);
/// The rest of `log 2`, to within `2^-84`.
pub(super) const LN_2_TAIL: f64 = (LN_2 - LN_2_HEAD) + 2.319_046_813_846_299_6e-17;
/// Beyond this size of its argument, an exponential overflows or is below [`TINY`].
const MAX_EXPONENT: f64 = 750.0;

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
const ATANH_SERIES: [f64; 10] =
    [1.0 / 21.0, 1.0 / 19.0, 1.0 / 17.0, 1.0 / 15.0, 1.0 / 13.0, 1.0 / 11.0, 1.0 / 9.0, 1.0 / 7.0, 0.2, 1.0 / 3.0];

/// Horner's rule on the odd and the even terms side by side, which halves the wait. `N` is even.
///
/// The term of degree `j` meets at most `2j + 3` roundings, that of its coefficient included.
#[inline(always)]
fn polynomial<const N: usize>(series: [f64; N], x: f64) -> f64 {
    let (mut odd, mut even) = (series[0], series[1]);
    for pair in 1..N / 2 {
        (odd, even) = (odd * (x * x) + series[2 * pair], even * (x * x) + series[2 * pair + 1]);
    }
    odd * x + even
}

/// Within `8u`, or else infinite.
///
/// `exp x = 2^k exp r`, with `r = x - k log 2` and `|r| < 0.347`. The first subtraction is exact: unless `k = 0`, its
/// result is a multiple of `2^-54` below `1/2`. So `r` is off by under `0.4u` absolutely. The terms left out cost
/// `0.1u`, and the polynomial `(3 + 2|r|) exp(2|r|) u < 7.4u`. Scaling is exact, unless its second half underflows.
#[inline(always)]
pub fn exp(x: f64) -> f64 {
    let x = lesser(MAX_EXPONENT, greater(-MAX_EXPONENT, x));
    let rounded = x * LOG2_E + ROUNDER;
    let k = rounded - ROUNDER;
    let r = (x - k * LN_2_HEAD) - k * LN_2_TAIL;
    // Only the low bits count, and `2^k` alone may be out of range.
    let power = |low_bits: u64| f64::from_bits((low_bits << FRACTION_BITS).wrapping_add(1f64.to_bits()));
    let half = rounded.to_bits() >> 1;
    greater(TINY, polynomial(EXP_SERIES, r) * power(half) * power(rounded.to_bits() - half))
}

/// Exactly `(k, f)` with `x = 2^k (1 + f)` and `0.707 < 1 + f < 1.415`, for a positive normal `x`.
#[inline(always)]
fn split(x: f64) -> (f64, f64) {
    // The offset carries into the exponent just when the significand reaches sqrt(2).
    let biased = x.to_bits().wrapping_add(1f64.to_bits() - FRAC_1_SQRT_2.to_bits()) >> FRACTION_BITS;
    let scaled = f64::from_bits(x.to_bits().wrapping_sub(biased << FRACTION_BITS).wrapping_add(1f64.to_bits()));
    (f64::from_bits(ROUNDER.to_bits() + biased) - (ROUNDER + 1023.0), scaled - 1.0)
}

/// `k log 2 + log(1 + f)` within `8u`, for `k` and `f` as from [`split`].
///
/// `log(1 + f) = 2 atanh(t/2)` with `t = 2f / (2 + f)`, and `t` is off by `2u`. As `(t/2)^2 < 0.0295`, the later terms
/// are under 0.011 of the first, so their `15u` cost `0.2u`. Those left out cost `0.1u`, and adding `u`: `3.3u` in all.
/// `k LN_2` is off by `1.4u`. The result is at least `log(1 + f)` in size, and about half of `k log 2` or more, so with
/// the last addition it is off by `(3.3 + 2.8 + 1) u`. Only the later terms can underflow, since a tiny `t` equals `f`.
#[inline(always)]
fn log_of_parts(k: f64, f: f64) -> f64 {
    let t = (f + f) / (2.0 + f);
    let z = 0.25 * (t * t);
    k * LN_2 + (t + t * z * polynomial(ATANH_SERIES, z))
}

/// Within `8u`, for finite `x > 0`.
#[inline(always)]
pub fn log(x: f64) -> f64 {
    let (scale, shift) = if x < f64::MIN_POSITIVE { ((1u64 << FRACTION_BITS) as f64, 52.0) } else { (1.0, 0.0) };
    let (k, f) = split(x * scale);
    if x > 0.0 { log_of_parts(k - shift, f) } else { f64::NAN }
}

/// Within `11u`, for finite `x > -1`.
///
/// Near zero, `x` itself is the `f`. Elsewhere the result passes 0.346 in size, so rounding `1 + x` costs under `3u`.
#[inline(always)]
pub fn log_1p(x: f64) -> f64 {
    let (k, f) = split(1.0 + x);
    if x > -1.0 { log_of_parts(k, if k == 0.0 { x } else { f }) } else { f64::NAN }
}

impl FloatInterval {
    /// Encloses one of these functions, which all rise, from its results at the two ends of its argument.
    #[inline(always)]
    pub fn from_series(lo: f64, hi: f64) -> FloatInterval {
        // Only a logarithm comes out as zero, and then it is exact.
        let error = |y: f64| if y == 0.0 { 0.0 } else { y.abs() * MARGIN + TINY };
        FloatInterval::new(lo - error(lo), hi + error(hi))
    }

    pub fn exp(self) -> FloatInterval {
        FloatInterval::from_series(exp(self.lo), exp(self.hi))
    }

    pub fn log(self) -> FloatInterval {
        FloatInterval::from_series(log(self.lo), log(self.hi))
    }

    pub fn log_1p(self) -> FloatInterval {
        FloatInterval::from_series(log_1p(self.lo), log_1p(self.hi))
    }
}
