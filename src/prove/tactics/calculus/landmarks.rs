//! Cutting a range where the function turns, when those places move with a parameter.

use super::anchors::{plain_anchors, solved_roots};
use crate::kernel::{Fact, Op, Term};
use crate::prove::context::{Context, Limits, QUICK, Reach};
use crate::prove::numeric::estimates;
use crate::prove::shape::{Curve, is_exp, leaves, sorted};
use crate::prove::steps::{dichotomy, prove_ordered, simplest_form, simplified_value};
use crate::prove::tactics::logic::in_each_case;

/// A turning point that cannot be solved for may be the root of a higher derivative, up to this one.
const MAX_ORDER: usize = 3;

/// For a function of one leaf and one parameter that touches 0 twice: each piece between its turning points.
pub fn by_turning_points(context: &mut Context, goal: &Term, limits: Limits) -> Option<Fact> {
    let [a, b] = goal.arguments() else { return None };
    // Both forms touch 0 at the same places, but only that in logarithms has a centre.
    let gap = if is_exp(a) || is_exp(b) { b.log() - a.log() } else { b - a };
    let term = simplified_value(context, &gap)?.to_term();
    let all = Some(leaves(&term)).filter(|all| all.len() == 2)?;
    all.iter().find_map(|leaf| {
        let places = context.stage(20_000, |context| turning_points(context, &Curve::new(&term, leaf)?))?;
        in_each_piece(context, goal, leaf, &places, limits)
    })
}

fn vanishes(context: &mut Context, term: &Term) -> bool {
    let values = estimates(context, term, Reach::All);
    let is_clear = values.iter().any(|value| value.is_surely_positive() || value.is_surely_negative());
    !is_clear && 2 * values.iter().filter(|value| value.error.is_finite()).count() > values.len()
}

/// A plain place where the function touches 0, a centre where it turns, and the first's mirror image in the second.
fn turning_points(context: &mut Context, curve: &Curve) -> Option<[Term; 3]> {
    let slope_at = |place: &Term| curve.slope.replace(&[(curve.leaf.clone(), place.clone())]);
    let touches = |context: &mut Context, place: &Term| {
        vanishes(context, &curve.at(place)) && vanishes(context, &slope_at(place))
    };
    let anchor = plain_anchors(context, curve).into_iter().find(|anchor| touches(context, anchor))?;
    let mut derivative = curve.clone();
    for _ in 0..MAX_ORDER {
        for centre in sorted(solved_roots(context, &derivative)) {
            let Some(mirror) = simplest_form(context, &(&centre * 2 - &anchor)) else { continue };
            if !vanishes(context, &(&centre - &anchor)) && touches(context, &mirror) {
                return Some([centre, anchor, mirror]);
            }
        }
        derivative = Curve::new(&simplest_form(context, &derivative.slope)?, &curve.leaf)?;
    }
    None
}

fn in_each_piece(context: &mut Context, goal: &Term, leaf: &Term, places: &[Term], limits: Limits) -> Option<Fact> {
    let Some((place, others)) = places.split_first() else {
        let [a, b] = goal.arguments() else { return None };
        return context.stage(300_000, |context| prove_ordered(context, a, b, goal.under(Op::Less).is_some(), limits));
    };
    if [leaf.at_most(place), leaf.at_least(place)].iter().any(|side| context.establish(side, QUICK).is_some()) {
        return in_each_piece(context, goal, leaf, others, limits);
    }
    let either = dichotomy(context, &leaf.at_most(place))?;
    in_each_case(context, &either, goal, &mut |inner| in_each_piece(inner, goal, leaf, others, limits))
}
