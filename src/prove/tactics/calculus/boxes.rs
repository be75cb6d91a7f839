//! Branch and bound: where to cut a box on which the kernel could not settle the goal.

use super::anchors::range_ends;
use crate::kernel::{Cut, Fact, Side, Stuck, Term};
use crate::number::{FLOAT_BITS, Rational};
use crate::prove::context::{Context, KnownBound, Point, Reach, Resisted};
use crate::prove::numeric::{FloatProgram, connected, estimates, interval, middle_of, ranges_within};
use crate::prove::refusal::Refusable;
use crate::prove::shape::{Sides, atoms, leaves, linear_in, refs};
use crate::prove::tactics::SignGoal;

const MAX_COORDINATES: usize = 4;

/// Cutting stops at a side this many times narrower than it began: the goal must touch or fail there.
const FINEST: f64 = 1e-14;

const FARTHEST: f64 = 1e100;

/// The cuts of branch and bound, for a part of the cascade and for the whole goal.
const FEW_CUTS: usize = 150;

const MANY_CUTS: usize = 200_000;

fn float_ends((low, high): &Side) -> (f64, f64) {
    (low.as_ref().map_or(f64::NEG_INFINITY, Rational::to_f64), high.as_ref().map_or(f64::INFINITY, Rational::to_f64))
}

/// An inequality in a few leaves, in at most so many cuts. The error is the box at which it stopped, if it got going.
pub fn by_boxes(context: &mut Context, goal: &Term, cuts: usize) -> Result<Fact, Option<Resisted>> {
    let [a, b] = goal.arguments() else { return Err(None) };
    let goal_leaves = leaves(goal);
    let (linked, mut bounds) = connected(context, &goal_leaves, Reach::All);
    let coordinates = if linked.len() <= MAX_COORDINATES { linked } else { goal_leaves };
    (1..=MAX_COORDINATES).contains(&coordinates.len()).then_some(()).ok_or(None)?;
    let is_plain = |bound: &KnownBound| {
        atoms(&bound.gap).len() == 1 && bound.gap.term_count() <= 2 && linear_in(&bound.gap, &bound.leaves[0]).is_some()
    };
    bounds.retain(|bound| {
        !bound.leaves.is_empty() && bound.leaves.iter().all(|leaf| coordinates.contains(leaf)) && !is_plain(bound)
    });
    let mut premises: Vec<Fact> = coordinates.iter().flat_map(|leaf| ranges_within(context, leaf)).collect();
    premises.extend(bounds.iter().map(|bound| bound.fact.clone()));
    let (gap, constraints) = (
        FloatProgram::of(&(b - a)),
        bounds.iter().map(|bound| FloatProgram::of(&bound.gap.to_term())).collect::<Vec<_>>(),
    );
    let order = if coordinates.len() == 1 { 5 } else { 2 };
    let cost = gap.interval_cost() * (2 + 3 * coordinates.len() + order) / 4;
    let (mut left, mut start, mut resisted) = (cuts, Vec::new(), None);
    let work = &mut context.work;
    let mut cut = |stuck: Stuck| {
        let sides: Vec<(f64, f64)> = stuck.sides.iter().map(float_ends).collect();
        if start.is_empty() {
            start = sides.iter().map(|(low, high)| (high - low).min(1.0)).collect();
        }
        let centre: Point =
            coordinates.iter().zip(&sides).map(|(leaf, side)| (leaf.clone(), middle_of(side.0, side.1))).collect();
        resisted = Some(coordinates.iter().zip(&sides).map(|(leaf, side)| (leaf.clone(), side.0, side.1)).collect());
        let is_false = gap.at(&centre).is_surely_negative()
            && constraints.iter().all(|constraint| constraint.at(&centre).value >= 0.0);
        left = left.checked_sub(1).filter(|_| !is_false)?;
        work.spend(cost)?;
        let spread = |side: &usize| {
            let (width, slope) = (sides[*side].1 - sides[*side].0, stuck.slopes[*side].as_ref());
            let steepness = slope
                .map(|slope| slope.upper_f64() - slope.lower_f64())
                .filter(|steepness| steepness.is_finite() && constraints.is_empty());
            width
                * steepness
                    .filter(|_| {
                        stuck.slopes.iter().zip(&sides).all(|(slope, side)| slope.is_some() || side.0 == side.1)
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
        if high - low <= FINEST * start[side].max(at.abs()) || at.abs() >= FARTHEST {
            return None;
        }
        // The worse half goes first, so that a hopeless search ends soon.
        let value = |place: f64| {
            let mut point = centre.clone();
            point[side].1 = place;
            Some(gap.at(&point).value).filter(|value| !value.is_nan()).unwrap_or(f64::NEG_INFINITY)
        };
        Some(Cut {
            side,
            at: Rational::from_f64(at)?,
            is_lower_first: value(middle_of(low, at)) <= value(middle_of(at, high)),
        })
    };
    let fact = Fact::cover(goal, &coordinates, &refs(&premises), (order, 128), &mut cut);
    fact.map_err(|_| {
        resisted.filter(|_| left + 1 < cuts && coordinates.iter().all(|leaf| leaf.as_variable().is_some()))
    })
}

/// Whether the term seems to stay clear of 0, at the ends of its ranges too.
fn has_slack(context: &mut Context, term: &Term) -> bool {
    let mut places = vec![term.clone()];
    for leaf in leaves(term) {
        let range =
            interval(context, &leaf, FLOAT_BITS).map_or(0.0..=0.0, |range| range.lower_f64()..=range.upper_f64());
        let simple = [0, 1]
            .into_iter()
            .filter(|value| range.contains(&f64::from(*value)))
            .map(|value| Term::from(i64::from(value)));
        places.extend(
            range_ends(context, &leaf)
                .concat()
                .into_iter()
                .chain(simple)
                .map(|end| term.replace(&[(leaf.clone(), end)])),
        );
    }
    places.iter().all(|place| {
        estimates(context, place, Reach::All)
            .iter()
            .all(|value| value.is_surely_positive() || value.value.is_infinite())
    })
}

/// A short branch and bound, for a part of the cascade that stays clear of 0.
pub fn by_few_boxes(context: &mut Context, SignGoal { polynomial, goal }: &SignGoal) -> Option<Fact> {
    if !has_slack(context, &polynomial.to_term()) {
        return None;
    }
    by_boxes(context, goal, FEW_CUTS).ok()
}

/// A long branch and bound, on the whole goal as it simplifies.
pub fn by_many_boxes(context: &mut Context, goal: &Term) -> Option<Fact> {
    let (relation, [a, b]) = goal.as_op()? else { return None };
    let (left, right) = (context.simplify(a)?, context.simplify(b)?);
    match by_boxes(context, &left.right().with(relation, right.right()), MANY_CUTS) {
        Ok(fact) => {
            fact.rewrite(&[&left], &a.with(relation, right.right())).expected()?.rewrite(&[&right], goal).expected()
        }
        Err(sides) => {
            context.resisted = sides.or(context.resisted.take());
            None
        }
    }
}
