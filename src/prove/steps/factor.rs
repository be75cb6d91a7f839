//! Splitting polynomials into factors.

use crate::kernel::{Fraction, Monomial, Polynomial};
use crate::number::Rational;
use crate::prove::context::Context;
use crate::prove::shape::{monic, proper_divisor};

/// Larger polynomials are left whole.
const MAX_TERMS: usize = 200;

/// A rational, and factors with their powers, whose product is the fraction. Each factor leads with 1.
pub fn factorize(context: &mut Context, fraction: &Fraction) -> Option<(Rational, Vec<(Polynomial, i64)>)> {
    let (scale, common, rest) = fraction.numerator().primitive()?;
    let mut factors = Vec::new();
    for (atom, exponent) in common.factors() {
        let root = Monomial::power(atom, exponent.denominator().recip()?);
        factors.push((Polynomial::single(root, Rational::ONE), exponent.numerator().to_i64()?));
    }
    factors.extend(factors_of(context, &rest));
    factors.extend(fraction.denominator().map(|(factor, count)| (factor.clone(), -(count as i64))));
    Some((scale, factors))
}

/// The factors of a primitive polynomial.
pub fn factors_of(context: &mut Context, polynomial: &Polynomial) -> Vec<(Polynomial, i64)> {
    if polynomial.term_count() < 2 {
        return Vec::new();
    }
    if let Some(known) = context.factors.get(polynomial) {
        return known.clone();
    }
    let mut fuel = 20_000;
    let halves = (polynomial.term_count() <= MAX_TERMS).then(|| proper_divisor(polynomial, &mut fuel)).flatten();
    context.work.spend((20_000 - fuel) * 2);
    let mut factors: Vec<(Polynomial, i64)> = Vec::new();
    match halves.and_then(|divisor| Some([monic(&polynomial.divide_exactly(&divisor)?)?, divisor])) {
        Some(halves) => {
            for (factor, power) in halves.iter().flat_map(|half| factors_of(context, half)) {
                match factors.iter_mut().find(|(known, _)| *known == factor) {
                    Some((_, total)) => *total += power,
                    None => factors.push((factor, power)),
                }
            }
        }
        None => factors.push((polynomial.clone(), 1)),
    }
    // A factor that was found may divide one that resisted.
    while let Some((small, large, rest)) = (0..factors.len())
        .flat_map(|a| (0..factors.len()).map(move |b| (a, b)))
        .filter(|(a, b)| a != b)
        .find_map(|(a, b)| Some((a, b, monic(&factors[b].0.divide_exactly(&factors[a].0)?)?)))
    {
        factors[small].1 += factors[large].1;
        factors[large].0 = rest;
        factors.retain(|(factor, _)| factor.term_count() > 1);
    }
    context.factors.insert(polynomial.clone(), factors.clone());
    factors
}
