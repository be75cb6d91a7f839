//! The upper tail of the standard normal distribution, and its inverse. Each step is one of interval arithmetic.

use std::f64::consts::TAU;

use super::root::{bracket, halley};
use super::{FloatInterval, log};

/// The series serves below this, and the continued fraction from here on.
const FIRST_OF_FRACTION: f64 = 2.0;
const SERIES_TERMS: u32 = 26;
/// The fraction at `x` needs about this many levels, over `x^2`.
const FRACTION_LEVELS: f64 = 400.0;

fn point(value: f64) -> FloatInterval {
    FloatInterval::point(value)
}

fn density(x: f64) -> FloatInterval {
    point(x).square().mul(point(-0.5)).exp().div(FloatInterval::widened(TAU, TAU).sqrt())
}

/// The chance of more than `x`. It is lost where the density underflows.
pub fn upper_tail(x: f64) -> FloatInterval {
    if x < 0.0 {
        return point(1.0).sub(upper_tail(-x));
    }
    if x < FIRST_OF_FRACTION {
        // `x (1 + x^2/3 (1 + x^2/5 (...)))`. The ratios that are left out are below 1/2, so their bracket is in [1, 2].
        let inward = |inner, k| point(1.0).add(point(x).square().div(point(f64::from(2 * k + 1))).mul(inner));
        let series = (1..=SERIES_TERMS).rev().fold(FloatInterval::new(1.0, 2.0), inward);
        return point(0.5).sub(density(x).mul(point(x)).mul(series));
    }
    // Laplace's `1 / (x + 1 / (x + 2 / (x + ...)))`. Each `k / (x + ...)` lies between 0 and `k / x`, and so below `k`.
    let levels = 12 + (FRACTION_LEVELS / (x * x)) as u32;
    let inward = |inner, k| point(f64::from(k)).div(point(x).add(inner));
    let fraction = (1..levels).rev().fold(FloatInterval::new(0.0, f64::from(levels)), inward);
    let tail = density(x).div(point(x).add(fraction));
    tail.provided(tail.lo > f64::MIN_POSITIVE)
}

/// For a guess: about the point whose upper tail has this chance, of at most 1/2.
pub fn rough_point(chance: f64) -> f64 {
    (-1.6 * log(4.0 * chance * (1.0 - chance))).abs().sqrt()
}

/// The point whose upper tail has a chance of at most 1/2.
pub fn tail_point(chance: FloatInterval) -> Option<FloatInterval> {
    let guess = halley(rough_point(chance.hi), 1.0, |x| {
        let tail = upper_tail(x).hi;
        let fall = density(x).hi / tail;
        ((log(chance.hi) - log(tail)) / fall, fall - x)
    })?;
    bracket(guess, guess, |x| chance.sub(upper_tail(x)))
}
