//! Building distributions, averaging under them, and their relative entropy.

use std::f64::consts::TAU;
use std::rc::Rc;

use super::Missing::Unsure;
use super::countable::{self, Integrand};
use super::functions::entropy_term;
use super::{Outcome, Real, Value, all, require, tuples};

const MAX_ATOMS: usize = 300;

impl Value {
    /// The distribution with these masses. A point may come more than once.
    pub fn weighted(masses: impl IntoIterator<Item = (Value, Real)>) -> Outcome<Value> {
        let mut atoms: Vec<(Value, Real)> = Vec::new();
        for (point, mass) in masses {
            require(Real::ZERO.at_most(mass))?;
            match atoms.iter_mut().find(|(own, _)| *own == point) {
                Some((_, own)) => *own = *own + mass,
                None if mass == Real::ZERO => {}
                None => atoms.push((point, mass)),
            }
        }
        require(atoms.iter().map(|(_, mass)| *mass).sum::<Real>().equals(Real::ONE))?;
        Ok(Value::Atoms(atoms.into()))
    }

    pub fn independent(factors: &[Value]) -> Outcome<Value> {
        if factors.iter().any(Value::is_countable) {
            return Ok(Value::Independent(factors.into()));
        }
        let lists = all(factors.iter().map(Value::atoms))?;
        (lists.iter().map(|list| list.len()).product::<usize>() <= MAX_ATOMS).then_some(()).ok_or(Unsure)?;
        let joint = |atoms: Vec<(Value, Real)>| {
            let mass = atoms.iter().fold(Real::ONE, |product, (_, mass)| product * *mass);
            (Value::Tuple(atoms.into_iter().map(|(point, _)| point).collect()), mass)
        };
        Ok(Value::Atoms(tuples(&lists).into_iter().map(joint).collect()))
    }

    /// Each mass times the weight at its point, over the sum of these.
    pub fn reweighted(&self, weight: Integrand) -> Outcome<Value> {
        let atoms =
            if let Value::Countable(masses) = self { countable::numbered(masses) } else { self.atoms()?.to_vec() };
        let scaled = all(atoms.iter().map(|(point, mass)| {
            let weight = if *mass == Real::ZERO { Real::ZERO } else { weight(point.clone())? };
            require(Real::ZERO.at_most(weight))?;
            weight.equals(Real::ZERO).map(|_| *mass * weight).ok_or(Unsure)
        }))?;
        let total = if self.is_countable() { countable::series(&scaled)? } else { scaled.iter().copied().sum() };
        let masses = all(scaled.into_iter().map(|mass| mass.over(total)))?;
        if self.is_countable() {
            return Ok(Value::Countable(masses.into()));
        }
        let points = atoms.into_iter().map(|(point, _)| point);
        Ok(Value::Atoms(points.zip(masses).filter(|(_, mass)| *mass != Real::ZERO).collect()))
    }

    pub fn atoms(&self) -> Outcome<Rc<[(Value, Real)]>> {
        match self {
            Value::Atoms(atoms) => Ok(atoms.clone()),
            Value::Draws(population, n @ ..=4) => {
                Value::independent(&vec![Value::clone(population); *n as usize])?.atoms()
            }
            Value::Unequal(factors) => Value::independent(factors)?.atoms(),
            _ => Err(Unsure),
        }
    }

    pub fn mass(&self, point: &Value) -> Outcome<Real> {
        if let Value::Countable(masses) = self {
            let Some(position) = point.reach().checked_sub(1) else { return Ok(Real::ZERO) };
            return masses.get(position).copied().ok_or(Unsure);
        }
        if let Some(factors) = self.factors() {
            let masses = all(factors.iter().zip(point.parts()).map(|(factor, part)| factor.mass(part)))?;
            return Ok(masses.into_iter().fold(Real::ONE, |product, mass| product * mass));
        }
        Ok(self.atoms()?.iter().find(|(own, _)| own == point).map_or(Real::ZERO, |(_, mass)| *mass))
    }

    /// The integrand may treat the points up to `reach` specially.
    pub fn average(&self, reach: usize, integrand: Integrand) -> Outcome<Real> {
        if let Value::Countable(masses) = self {
            return countable::average(masses, reach, integrand);
        }
        if let Some(factors) = self.factors() {
            return countable::joint_average(&factors, reach, integrand);
        }
        if let Value::Normal(mean, sd) = self {
            return normal_average(|x| integrand(Value::Number(*mean + *sd * x)));
        }
        let terms = all(self.atoms()?.iter().map(|(point, mass)| Ok(*mass * integrand(point.clone())?)))?;
        Ok(terms.into_iter().sum())
    }

    pub fn relative_entropy(&self, prior: &Value) -> Outcome<Real> {
        if let (Value::Normal(..), Value::Normal(..)) = (self, prior) {
            return self.average(0, &mut |x| Ok(self.log_density(x.number())? - prior.log_density(x.number())?));
        }
        if self.is_countable() {
            return self.average(0, &mut |x| self.mass(&x)?.over(prior.mass(&x)?)?.log());
        }
        let terms = all(self.atoms()?.iter().map(|(point, mass)| entropy_term(*mass, prior.mass(point)?)))?;
        Ok(terms.into_iter().sum())
    }

    /// Of a normal distribution, up to the constant that all of them share.
    fn log_density(&self, x: Real) -> Outcome<Real> {
        let Value::Normal(mean, sd) = self else { return Err(Unsure) };
        let score = (x - *mean).over(*sd)?;
        Ok(score * score * Real::ratio(-1, 2) - sd.log()?)
    }
}

/// The trapezoid rule, taken on trust if half of its nodes give the same answer and the tails are negligible.
fn normal_average(mut integrand: impl FnMut(Real) -> Outcome<Real>) -> Outcome<Real> {
    let density = |x: Real| (x * x * Real::ratio(-1, 2)).exp() * Real::near(TAU.sqrt().recip(), 0.0);
    let nodes = (-56..=56).map(|step| Real::ratio(step, 4));
    // A single node has no mass, so the average may be defined without it.
    let heights = all(nodes.map(|x| Ok(integrand(x)? * density(x)))).map_err(|_| Unsure)?;
    let fine = heights.iter().copied().sum::<Real>() * Real::ratio(1, 4);
    let coarse = heights.iter().step_by(2).copied().sum::<Real>() * Real::ratio(1, 2);
    let error = 1e-9 * (1.0 + heights.iter().map(|height| height.middle().abs()).sum::<f64>());
    let is_settled = [fine - coarse, heights[0], heights[heights.len() - 1]].iter().all(|x| x.middle().abs() < error);
    is_settled.then(|| fine + Real::near(0.0, 100.0 * error)).ok_or(Unsure)
}
