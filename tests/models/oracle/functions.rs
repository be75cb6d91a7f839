//! The functions from numbers to numbers, by their definitions in docs/language.md.

use std::f64::consts::{PI, SQRT_2};

use surebound::kernel::Op::{self, *};

use super::Missing::{Undefined, Unsure};
use super::{Outcome, Real, require};

const ZERO: Real = Real::ZERO;
const ONE: Real = Real::ONE;
const LARGEST_COUNT: i64 = 40;
const MOST_TRIALS: i64 = 100_000;
/// The error of a root found in floats. It is largest where `kl` is flat, at the square root of a rounding error.
const ROOT_ERROR: f64 = 1e-7;

pub fn apply(op: Op, operands: &[Real]) -> Outcome<Real> {
    Ok(match (op, operands) {
        (Add, _) => operands.iter().copied().sum(),
        (Multiply, _) => operands.iter().fold(ONE, |product, factor| product * *factor),
        (Subtract, &[a, b]) => a - b,
        (Divide, &[a, b]) => a.over(b)?,
        (Negate, &[a]) => -a,
        (Power, &[a, b]) => power(a, b)?,
        (Pi, _) => Real::near(PI, 0.0),
        (Exp, &[a]) => a.exp(),
        (Log, &[a]) => a.log()?,
        (Abs, &[a]) => a.abs(),
        (Min, &[a, b]) => -(-a).max(-b),
        (Max, &[a, b]) => a.max(b),
        (Floor, &[a]) => a.floor(),
        (Ceil, &[a]) => -(-a).floor(),
        (Sinh | Tanh, &[a]) if a == ZERO => ZERO,
        (Cosh, &[a]) if a == ZERO => ONE,
        (Sinh, &[a]) => a.rising(f64::sinh),
        (Cosh, &[a]) => a.abs().rising(f64::cosh),
        (Tanh, &[a]) => a.rising(f64::tanh),
        (Factorial, &[n]) => (1..=count(n)?).fold(ONE, |product, factor| product * factor.into()),
        (Binomial, &[n, k]) => choose(count(n)?, count(k)?),
        (Kl, &[q, p]) => entropy_term(chance(q)?, chance(p)?)? + entropy_term(ONE - q, ONE - p)?,
        (KlUpper | KlLower, &[q, c]) => kl_end(op == KlUpper, chance(q)?, c)?,
        (BinomCdf, &[k, n, p]) => binomial_chance(0..=successes(k, n)?, count(n)?, chance(p)?),
        (BinomUpper | BinomLower, &[k, n, d]) => {
            require(ZERO.at_most(k)).and(require(k.at_most(n)))?;
            binomial_limit(op == BinomUpper, k.integer()?, n.integer()?, d)?
        }
        (NormalCdf, &[x]) if x == ZERO => Real::ratio(1, 2),
        // The rounding of the argument is magnified far out in the tail.
        (NormalCdf, &[x]) => (x * Real::near(1.0, 1e-15)).rising(normal_cdf) * Real::near(1.0, 1e-13),
        (NormalQuantile, &[p]) => normal_quantile(p)?,
        _ => panic!("{op:?} is no function of {} numbers", operands.len()),
    })
}

fn count(n: Real) -> Outcome<i64> {
    require(ZERO.at_most(n))?;
    Some(n.integer()?).filter(|n| *n <= LARGEST_COUNT).ok_or(Unsure)
}

fn successes(k: Real, n: Real) -> Outcome<i64> {
    require(k.at_most(n)).and_then(|()| count(k))
}

fn chance(p: Real) -> Outcome<Real> {
    require(ZERO.at_most(p)).and(require(p.at_most(ONE))).map(|()| p)
}

fn proper_chance(p: Real) -> Outcome<Real> {
    require(ZERO.below(p)).and(require(p.below(ONE))).map(|()| p)
}

fn choose(n: i64, k: i64) -> Real {
    (0..k).fold(ONE, |product, j| product * Real::ratio(n - j, j + 1))
}

fn repeated(base: Real, times: i64) -> Real {
    let base = if times % 2 == 0 { base.abs() } else { base };
    (0..times).fold(ONE, |product, _| product * base)
}

pub fn power(base: Real, exponent: Real) -> Outcome<Real> {
    match (base, exponent) {
        (_, Real::Exact(times @ 0..=64, 1)) => return Ok(repeated(base, times)),
        (_, Real::Exact(times @ -64..0, 1)) => return Ok(repeated(ONE.over(base)?, -times)),
        (Real::Exact(0, _), _) if exponent.equals(ZERO) == Some(false) => {
            return require(ZERO.below(exponent)).map(|()| ZERO);
        }
        (Real::Exact(above @ 1.., below), Real::Exact(times, degree @ 2..=12)) => {
            let root = |whole: i64| (whole as f64).powf(1.0 / degree as f64).round() as i64;
            let guess = Real::ratio(root(above), root(below));
            if repeated(guess, degree) == base {
                return power(guess, times.into());
            }
        }
        _ => {}
    }
    match (ZERO.below(base), base.below(ZERO), exponent.is_integer()) {
        (Some(true), ..) => Ok((exponent * base.log()?).exp()),
        (_, Some(true), Some(false)) => Err(Undefined),
        _ => Err(Unsure),
    }
}

/// `a * log(a / b)`, which is 0 at `a = 0`.
pub fn entropy_term(a: Real, b: Real) -> Outcome<Real> {
    if a.equals(ZERO).ok_or(Unsure)? { Ok(ZERO) } else { Ok(a * a.over(b)?.log()?) }
}

/// The last point, on the way from `inside` to `outside`, that has the property.
fn boundary(mut inside: f64, mut outside: f64, has_property: impl Fn(f64) -> bool) -> f64 {
    for _ in 0..44 {
        let middle = (inside + outside) / 2.0;
        *(if has_property(middle) { &mut inside } else { &mut outside }) = middle;
    }
    inside
}

fn kl_end(is_upper: bool, q: Real, c: Real) -> Outcome<Real> {
    require(ZERO.at_most(c))?;
    let edge = if is_upper { ONE } else { ZERO };
    if c == ZERO || q == edge {
        return Ok(q);
    }
    let term = |a: f64, b: f64| if a <= 0.0 { 0.0 } else { a * (a / b).ln() };
    let end = |q: f64, c: f64| boundary(q, edge.middle(), |p| term(q, p) + term(1.0 - q, 1.0 - p) <= c);
    let ((q_low, q_high), (c_low, c_high)) = (q.ends(), c.ends());
    let (for_low, for_high) = if is_upper { (c_low, c_high) } else { (c_high, c_low) };
    Ok(Real::outward(end(q_low, for_low) - ROOT_ERROR, end(q_high, for_high) + ROOT_ERROR).within(0.0, 1.0))
}

fn binomial_chance(counts: std::ops::RangeInclusive<i64>, n: i64, p: Real) -> Real {
    counts.map(|k| choose(n, k) * repeated(p, k) * repeated(ONE - p, n - k)).sum()
}

/// The furthest rate at which a count as extreme as `k` still has chance `d`.
fn binomial_limit(is_upper: bool, k: i64, n: i64, d: Real) -> Outcome<Real> {
    require(Some(n >= 1))?;
    let (d_low, d_high) = proper_chance(d)?.ends();
    let (counts, edge) = if is_upper { (0..=k, ONE) } else { (k..=n, ZERO) };
    if counts == (0..=n) {
        return Ok(edge);
    }
    (1e-6 < d_low && d_high < 1.0 - 1e-6 && n <= MOST_TRIALS).then_some(()).ok_or(Unsure)?;
    let (n, log_factorial) = (n as f64, |k: f64| libm::lgamma(k + 1.0));
    let log_ways = |k: f64| (k, log_factorial(n) - log_factorial(k) - log_factorial(n - k));
    let ways: Vec<_> = counts.map(|k| log_ways(k as f64)).collect();
    let tail = |p: f64| ways.iter().map(|(k, ways)| (ways + k * p.ln() + (n - k) * (-p).ln_1p()).exp()).sum::<f64>();
    let [one, two] = [d_low, d_high].map(|d| boundary(1.0 - edge.middle(), edge.middle(), |p| tail(p) >= d));
    Ok(Real::outward(one.min(two) - ROOT_ERROR, one.max(two) + ROOT_ERROR).within(0.0, 1.0))
}

fn normal_cdf(x: f64) -> f64 {
    libm::erfc(-x / SQRT_2) / 2.0
}

fn normal_quantile(p: Real) -> Outcome<Real> {
    let (low, high) = proper_chance(p)?.ends();
    if p == Real::ratio(1, 2) {
        return Ok(ZERO);
    }
    (1e-6 < low && high < 1.0 - 1e-6).then_some(()).ok_or(Unsure)?;
    Ok(p.rising(|p| boundary(-6.0, 6.0, |x| normal_cdf(x) <= p)) + Real::near(0.0, ROOT_ERROR))
}
