//! Drawing points that satisfy some bounds.

use std::rc::Rc;

use super::dice::Dice;
use super::estimate::FloatProgram;
use crate::kernel::Term;
use crate::prove::context::{KnownBound, Point};
use crate::prove::shape::{Sides, has_inverse, linear_in};

/// With more, models cost more than they save.
pub const MAX_LEAVES: usize = 48;

/// Draws points leaf by leaf, each from the range that the bounds leave it.
pub struct Sampler {
    /// Each with whether it is an integer.
    pub leaves: Vec<(Term, bool)>,
    constraints: Vec<Constraint>,
}

struct Constraint {
    gap: FloatProgram,
    is_strict: bool,
    is_equation: bool,
    /// An inverse is found only roughly, and its defining inequality is always tight.
    is_rough: bool,
    /// The position of the last of its leaves to be drawn.
    last: usize,
    /// The gap as `slope * leaf + rest` in that leaf.
    line: Option<(FloatProgram, FloatProgram)>,
}

impl Sampler {
    pub fn new(leaves: Vec<(Term, bool)>, bounds: &[Rc<KnownBound>]) -> Sampler {
        let constraint = |bound: &Rc<KnownBound>| {
            let last = leaves.iter().rposition(|(leaf, _)| bound.leaves.contains(leaf))?;
            let line = linear_in(&bound.gap, &leaves[last].0);
            Some(Constraint {
                gap: FloatProgram::of(&bound.gap.to_term()),
                is_strict: bound.fact.is_strict(),
                is_equation: bound.fact.is_equation(),
                is_rough: has_inverse(bound.fact.statement()),
                last,
                line: line.map(|(slope, rest)| (FloatProgram::of(&slope.to_term()), FloatProgram::of(&rest.to_term()))),
            })
        };
        let constraints = bounds.iter().filter_map(constraint).collect();
        Sampler { leaves, constraints }
    }

    pub fn cost(&self) -> usize {
        (1 + self.constraints.iter().map(|constraint| constraint.gap.cost()).sum::<usize>() / 8)
            * (1 + self.leaves.len() / 16)
    }

    /// The range of the next leaf, given the values of those before it.
    pub fn range(&self, point: &[(Term, f64)]) -> (f64, f64) {
        let (mut low, mut high) = (f64::NEG_INFINITY, f64::INFINITY);
        for constraint in self.constraints.iter().filter(|constraint| constraint.last == point.len()) {
            let Some((slope, rest)) = &constraint.line else { continue };
            let slope = slope.at(point).value;
            let end = -rest.at(point).value / slope;
            if end.is_finite() {
                low = if slope > 0.0 || constraint.is_equation { low.max(end) } else { low };
                high = if slope < 0.0 || constraint.is_equation { high.min(end) } else { high };
            }
        }
        (low, high)
    }

    /// Whether the bounds whose last leaf is the point's last hold there.
    pub fn admits(&self, point: &[(Term, f64)]) -> bool {
        self.constraints.iter().filter(|constraint| constraint.last + 1 == point.len()).all(|constraint| {
            let gap = constraint.gap.at(point);
            let is_zero = gap.value.abs() <= gap.error && (gap.error < 1e-9 || constraint.is_rough);
            if constraint.is_strict {
                gap.is_surely_positive()
            } else {
                is_zero || !constraint.is_equation && gap.value >= gap.error
            }
        })
    }

    pub fn admits_all(&self, point: &[(Term, f64)]) -> bool {
        let is_whole =
            point.iter().zip(&self.leaves).all(|((_, value), (_, is_integer))| !is_integer || value.fract() == 0.0);
        is_whole && (1..=point.len()).all(|count| self.admits(&point[..count]))
    }

    pub fn draw(&self, dice: &mut Dice, spread: f64) -> Option<Point> {
        let mut point = Point::new();
        if self.leaves.len() > MAX_LEAVES {
            return None;
        }
        for (leaf, is_integer) in &self.leaves {
            let (low, high) = self.range(&point);
            (0..4).find(|_| {
                let value = dice.within(low, high, spread);
                point.push((leaf.clone(), if *is_integer { value.round() } else { value }));
                self.admits(&point) || point.pop().is_none()
            })?;
        }
        Some(point)
    }
}
