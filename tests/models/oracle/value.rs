//! The values that terms have.

use std::hash::{Hash, Hasher};
use std::rc::Rc;

use super::Real;

#[derive(Clone, Debug, PartialEq)]
pub enum Value {
    /// A number, or a point of the reals.
    Number(Real),
    Point(usize),
    /// A pair, a point of a power of a space, or a sample.
    Tuple(Rc<[Value]>),
    /// A distribution: its distinct points of positive mass.
    Atoms(Rc<[(Value, Real)]>),
    Draws(Rc<Value>, i64),
    /// The distribution of a sample whose draws have these laws, which are not all the same.
    Unequal(Rc<[Value]>),
    /// A stream, or its distribution, as far as a model follows it.
    Endless(Rc<Value>),
    /// A distribution on the numbers 1, 2, and so on without end: the first of its masses.
    Countable(Rc<[Real]>),
    /// Independent draws, of which some are from a countable distribution.
    Independent(Rc<[Value]>),
    /// The one distribution without atoms, with its mean and standard deviation.
    Normal(Real, Real),
}

impl Value {
    pub fn number(&self) -> Real {
        if let Value::Number(number) = self { *number } else { panic!("{self:?} is no number") }
    }

    pub fn parts(&self) -> &[Value] {
        if let Value::Tuple(parts) = self { parts } else { panic!("{self:?} has no parts") }
    }

    pub fn is_exact(&self) -> bool {
        let is_exact = |number: &Real| matches!(number, Real::Exact(..));
        match self {
            Value::Number(number) => is_exact(number),
            Value::Point(_) => true,
            Value::Tuple(parts) | Value::Unequal(parts) => parts.iter().all(Value::is_exact),
            Value::Atoms(atoms) => atoms.iter().all(|(point, mass)| point.is_exact() && is_exact(mass)),
            Value::Draws(population, _) | Value::Endless(population) => population.is_exact(),
            Value::Countable(_) | Value::Independent(_) => false,
            Value::Normal(mean, sd) => is_exact(mean) && is_exact(sd),
        }
    }

    pub fn equals(&self, other: &Value) -> Option<bool> {
        match (self, other) {
            (Value::Number(a), Value::Number(b)) => a.equals(*b),
            _ if !self.is_exact() || !other.is_exact() => None,
            (Value::Atoms(a), Value::Atoms(b)) => Some(a.len() == b.len() && a.iter().all(|atom| b.contains(atom))),
            (Value::Draws(p, n), Value::Draws(q, m)) => p.equals(q).map(|is_same| is_same && n == m),
            (Value::Unequal(a), Value::Unequal(b)) => {
                Some(a.len() == b.len() && a.iter().zip(b.iter()).all(|(a, b)| a.equals(b) == Some(true)))
            }
            (Value::Endless(a), Value::Endless(b)) => a.equals(b),
            _ => Some(self == other),
        }
    }
}

/// Equal values hash alike, so that a hash can serve as an arbitrary function. The order of atoms must not count.
impl Hash for Value {
    fn hash<H: Hasher>(&self, state: &mut H) {
        match self {
            Value::Number(number) | Value::Normal(number, _) => number.middle().to_bits().hash(state),
            Value::Point(index) => index.hash(state),
            Value::Tuple(parts) | Value::Independent(parts) | Value::Unequal(parts) => parts.hash(state),
            Value::Endless(start) => start.hash(state),
            Value::Countable(masses) => masses.len().hash(state),
            Value::Atoms(atoms) => atoms.len().hash(state),
            Value::Draws(population, n) => (population, n).hash(state),
        }
    }
}

/// Each way to take one from every list.
pub fn tuples<T: Clone>(lists: &[impl AsRef<[T]>]) -> Vec<Vec<T>> {
    lists.iter().fold(vec![Vec::new()], |starts, list| {
        let extended = |start: &Vec<T>, last: &T| start.iter().chain([last]).cloned().collect();
        starts.iter().flat_map(|start| list.as_ref().iter().map(move |last| extended(start, last))).collect()
    })
}
