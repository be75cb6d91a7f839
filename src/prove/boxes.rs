//! Where to cut in branch and bound.

use super::Prover;
use super::estimate::{Formula, Point};
use super::glue::refs;
use super::shape::leaves;
use crate::kernel::{Cut, Fact, Side, Stuck, Term};
use crate::number::Rational;

pub const MAX_COORDINATES: usize = 4;
/// Cutting stops at a side this many times narrower than it began: the goal must touch or fail there.
const FINEST: f64 = 1e-14;
const FARTHEST: f64 = 1e100;

/// A box that branch and bound could not settle.
pub type Resisted = Vec<(Term, f64, f64)>;

fn ends((low, high): &Side) -> (f64, f64) {
    (low.as_ref().map_or(f64::NEG_INFINITY, Rational::to_f64), high.as_ref().map_or(f64::INFINITY, Rational::to_f64))
}

/// The middle, by order of magnitude if the side is unbounded or spans many.
pub fn middle(low: f64, high: f64) -> f64 {
    match (low.is_finite(), high.is_finite()) {
        (false, false) => 0.0,
        (true, false) => {
            if low < 0.0 {
                0.0
            } else {
                (low * 4.0).max(low * low / 256.0).max(1.0)
            }
        }
        (false, true) => -middle(-high, f64::INFINITY),
        _ if low > 0.0 && high > 64.0 * low => libm::exp2((libm::log2(low * high) / 2.0).round()),
        _ if high < 0.0 && low < 64.0 * high => -middle(-high, -low),
        _ => low / 2.0 + high / 2.0,
    }
}

impl Prover {
    /// An inequality in a few leaves, in at most so many cuts. The error is the box at which it stopped, if it got going.
    pub(super) fn by_boxes(&mut self, goal: &Term, cuts: usize) -> Result<Fact, Option<Resisted>> {
        let [a, b] = goal.arguments() else { return Err(None) };
        let own = leaves(goal);
        let (linked, mut bounds) = self.connected(&own);
        let coordinates = if linked.len() <= MAX_COORDINATES { linked } else { own };
        (1..=MAX_COORDINATES).contains(&coordinates.len()).then_some(()).ok_or(None)?;
        let is_plain = |bound: &super::digest::Bound| {
            super::shape::atoms(&bound.gap).len() == 1
                && bound.gap.term_count() <= 2
                && super::shape::linear_in(&bound.gap, &bound.leaves[0]).is_some()
        };
        bounds.retain(|bound| {
            !bound.leaves.is_empty() && bound.leaves.iter().all(|leaf| coordinates.contains(leaf)) && !is_plain(bound)
        });
        let mut premises: Vec<Fact> = coordinates.iter().flat_map(|leaf| self.ranges(leaf)).collect();
        premises.extend(bounds.iter().map(|bound| bound.fact.clone()));
        let (gap, constraints) =
            (Formula::of(&(b - a)), bounds.iter().map(|bound| Formula::of(&bound.gap.to_term())).collect::<Vec<_>>());
        let order = if coordinates.len() == 1 { 5 } else { 2 };
        let cost = gap.interval_cost() * (2 + 3 * coordinates.len() + order) / 4;
        let (mut left, mut start, mut resisted) = (cuts, Vec::new(), None);
        let work = &mut self.work;
        let mut cut = |stuck: Stuck| {
            let sides: Vec<(f64, f64)> = stuck.sides.iter().map(ends).collect();
            if start.is_empty() {
                start = sides.iter().map(|(low, high)| (high - low).min(1.0)).collect();
            }
            let centre: Point =
                coordinates.iter().zip(&sides).map(|(leaf, side)| (leaf.clone(), middle(side.0, side.1))).collect();
            resisted =
                Some(coordinates.iter().zip(&sides).map(|(leaf, side)| (leaf.clone(), side.0, side.1)).collect());
            let is_false =
                gap.at(&centre).is_surely_negative() && constraints.iter().all(|own| own.at(&centre).value >= 0.0);
            left = left.checked_sub(1).filter(|_| !is_false)?;
            work.spend(cost)?;
            let spread = |side: &usize| {
                let (width, slope) = (sides[*side].1 - sides[*side].0, stuck.slopes[*side].as_ref());
                let steepness = slope
                    .map(|slope| slope.upper_f64() - slope.lower_f64())
                    .filter(|own| own.is_finite() && constraints.is_empty());
                width
                    * steepness
                        .filter(|_| {
                            stuck.slopes.iter().zip(&sides).all(|(own, side)| own.is_some() || side.0 == side.1)
                        })
                        .unwrap_or(1.0 / start[*side])
                        .max(1e-200)
            };
            let size = |side: &usize| {
                if spread(side).is_finite() { spread(side) } else { 1e300 / (1.0 + centre[*side].1.abs()) }
            };
            let side = (0..sides.len())
                .filter(|side| sides[*side].0 < sides[*side].1)
                .max_by(|a, b| size(a).total_cmp(&size(b)))?;
            let ((low, high), at) = (sides[side], centre[side].1);
            (high - low > FINEST * start[side].max(at.abs()) && at.abs() < FARTHEST).then_some(())?;
            // The worse half goes first, so that a hopeless search ends soon.
            let value = |place: f64| {
                let mut point = centre.clone();
                point[side].1 = place;
                Some(gap.at(&point).value).filter(|value| !value.is_nan()).unwrap_or(f64::NEG_INFINITY)
            };
            Some(Cut {
                side,
                at: Rational::from_f64(at)?,
                is_lower_first: value(middle(low, at)) <= value(middle(at, high)),
            })
        };
        let fact = Fact::cover(goal, &coordinates, &refs(&premises), (order, 128), &mut cut);
        fact.map_err(|_| {
            resisted.filter(|_| left + 1 < cuts && coordinates.iter().all(|leaf| leaf.as_variable().is_some()))
        })
    }

    /// Where branch and bound last gave up on a whole goal.
    pub fn resisted(&self) -> Option<&Resisted> {
        self.resisted.as_ref()
    }
}
