//! Distributions on the positive integers, under which an expectation can be infinite.
//!
//! Masses are geometric and functions are sums of geometric sequences, so the terms of an average soon settle to one
//! ratio. It is taken on trust that what the last terms do goes on for ever.

use super::Missing::{Undefined, Unsure};
use super::functions::power;
use super::{Outcome, Real, Value, all};
use crate::random::Random;

/// The fewest terms that are added up, and the most.
const FEWEST_TERMS: usize = 24;
const MOST_TERMS: usize = 40;
/// An inner average goes this far past the outer draw, since its terms may do something special near it.
const BEYOND: usize = 8;
const LAST_TERMS: usize = 5;

impl Value {
    /// Each mass is the one before it over `base`.
    pub fn geometric(base: i64) -> Value {
        let masses =
            std::iter::successors(Some(Real::ratio(base - 1, base)), |mass| Some(*mass * Real::ratio(1, base)));
        Value::Countable(masses.take(MOST_TERMS).collect())
    }

    pub fn is_countable(&self) -> bool {
        match self {
            Value::Draws(population, _) => population.is_countable(),
            _ => matches!(self, Value::Countable(_) | Value::Independent(_)),
        }
    }

    /// The largest whole number in it.
    pub(super) fn reach(&self) -> usize {
        match self {
            Value::Number(Real::Exact(whole @ 0.., 1)) => *whole as usize,
            Value::Tuple(parts) => parts.iter().map(Value::reach).max().unwrap_or(0),
            _ => 0,
        }
    }

    /// Those of a product that is too large to list.
    pub(super) fn factors(&self) -> Option<Vec<Value>> {
        match self {
            Value::Independent(factors) => Some(factors.to_vec()),
            Value::Draws(population, n @ ..=2) if self.is_countable() => {
                Some(vec![Value::clone(population); *n as usize])
            }
            _ => None,
        }
    }

    /// The points of positive mass. Of infinitely many, those that stand for them all.
    pub(super) fn support(&self, reach: usize) -> Outcome<Vec<Value>> {
        if let Some(factors) = self.factors() {
            let lists = all(factors.iter().map(|factor| factor.support(reach)))?;
            return Ok(super::tuples(&lists).into_iter().map(|parts| Value::Tuple(parts.into())).collect());
        }
        let atoms = if let Value::Countable(masses) = self { leading(masses, reach)? } else { self.atoms()?.to_vec() };
        Ok(atoms.into_iter().filter(|(_, mass)| *mass != Real::ZERO).map(|(point, _)| point).collect())
    }
}

pub(super) fn numbered(masses: &[Real]) -> Vec<(Value, Real)> {
    (1..).map(|k: i64| Value::Number(k.into())).zip(masses.iter().copied()).collect()
}

fn leading(masses: &[Real], reach: usize) -> Outcome<Vec<(Value, Real)>> {
    masses.get(..FEWEST_TERMS.max(reach + BEYOND)).map(numbered).ok_or(Unsure)
}

pub(super) type Integrand<'a> = &'a mut dyn FnMut(Value) -> Outcome<Real>;

pub(super) fn average(masses: &[Real], reach: usize, integrand: Integrand) -> Outcome<Real> {
    let term = |(point, mass)| if mass == Real::ZERO { Ok(mass) } else { Ok(mass * integrand(point)?) };
    series(&all(leading(masses, reach)?.into_iter().map(term))?)
}

/// Unlike one average inside another, this needs the sizes to have an average.
pub(super) fn joint_average(factors: &[Value], reach: usize, integrand: Integrand) -> Outcome<Real> {
    fn iterated(factors: &[Value], drawn: &[Value], reach: usize, integrand: Integrand) -> Outcome<Real> {
        let [first, rest @ ..] = factors else { return integrand(Value::Tuple(drawn.into())) };
        first.average(reach, &mut |point| {
            let reach = reach.max(point.reach());
            iterated(rest, &[drawn, &[point]].concat(), reach, integrand)
        })
    }
    iterated(factors, &[], reach, &mut |point| integrand(point).map(Real::abs))?;
    iterated(factors, &[], reach, integrand)
}

/// The sum of a series that starts with these terms, if it converges absolutely.
pub(super) fn series(terms: &[Real]) -> Outcome<Real> {
    let (start, last) = (terms.iter().copied().sum(), &terms[terms.len() - LAST_TERMS..]);
    if last.iter().all(|term| *term == Real::ZERO) {
        return Ok(start);
    }
    let (least, greatest): (Vec<f64>, Vec<f64>) = last.iter().map(|term| term.abs().ends()).unzip();
    let ratios = |sizes: &[f64]| sizes.windows(2).map(|pair| pair[1] / pair[0]).collect::<Vec<_>>();
    let (slowest, fastest) = (ratios(&least), ratios(&greatest));
    let shrinks = fastest.iter().all(|ratio| *ratio <= 0.75 && *ratio <= fastest[0] + 0.01);
    // A ratio that is just above 1 and falling may be on its way to less.
    let lasts = slowest.iter().all(|ratio| *ratio >= 1.0 - 1e-5 && *ratio >= (slowest[0] - 1e-4).min(1.3));
    if least.iter().all(|size| *size > 1e100) || lasts && least[0] > 1e-100 {
        return Err(Undefined);
    }
    let converges = shrinks && greatest[0] < 1e100 || greatest.iter().all(|size| *size < 1e-100);
    converges.then(|| start + Real::near(0.0, 4.0 * greatest[LAST_TERMS - 1])).ok_or(Unsure)
}

/// The value at `k` of a random sum of geometric sequences, or of a multiple of `k`, whose `exp` is one.
pub(super) fn sequence(k: Real, random: &mut Random) -> Outcome<Real> {
    let part = |random: &mut Random| {
        let growth = match random.pick(&[Some(1), Some(2), Some(4), Some(4), Some(8), None]) {
            Some(halves) => power(Real::ratio(halves, 2), k)?,
            None => k,
        };
        Ok(growth * random.pick(&[1, 1, 2, -1]).into())
    };
    Ok(part(random)? + if random.one_in(2) { part(random)? } else { Real::ZERO })
}
