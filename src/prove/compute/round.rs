//! Rounding a bound outward to a literal, with a proof.

use crate::kernel::{Fact, Term};
use crate::number::{Direction, FLOAT_BITS, Interval, MAX_PRECISION, Rational};
use crate::prove::context::{Context, QUICK, THOROUGH};
use crate::prove::numeric::{enclosed, interval};
use crate::prove::refusal::Refusable;
use crate::prove::shape::{Sides, is_numeric, leaves, once, order, refs};
use crate::prove::steps::combine;

/// The significant digits of a bare `?`.
pub const DEFAULT_DIGITS: u32 = 6;

/// How many places past those of a rounded value must be sure, for the unrounded one to be shown.
const SHOWN_PLACES: i64 = 4;

/// A bound that was found, rounded outward.
pub struct Computed {
    pub fact: Fact,
    pub value: Rational,
    pub places: i64,
    /// Holds the bound before rounding.
    pub unrounded: Interval,
}

/// The decimal place at which a bound near this value is rounded, for `?(places)` or a bare `?`.
pub fn last_place(value: &Rational, places: Option<u32>) -> i64 {
    places.map_or_else(|| value.places_for_significant(DEFAULT_DIGITS), i64::from)
}

/// One step at that place, in the direction of rounding.
pub fn outward_unit(places: i64, direction: Direction) -> Option<Rational> {
    Some(Rational::from_decimal("1", -places)? * Rational::from(if direction == Direction::Down { -1 } else { 1 }))
}

pub fn round_outward(
    context: &mut Context,
    reached: &Fact,
    is_lower: bool,
    is_strict: bool,
    places: Option<u32>,
) -> Option<Computed> {
    let (term, end) = if is_lower { (reached.right(), reached.left()) } else { (reached.left(), reached.right()) };
    let direction = if is_lower { Direction::Down } else { Direction::Up };
    let round = |value: &Rational| {
        let places = last_place(value, places);
        Some((value.round_to_places(places, direction)?, places))
    };
    let ends =
        |range: &Interval| if is_lower { (range.lower(), range.upper()) } else { (range.upper(), range.lower()) };
    let is_settled = |range: &Interval| {
        let (outer, inner) = ends(range);
        outer.and_then(|outer| round(&outer)) == inner.and_then(|inner| round(&inner))
    };
    let is_told = |range: &Interval| {
        let shown = |end: Rational| end.round_to_places(last_place(&end, places) + SHOWN_PLACES, direction);
        range.lower().and_then(shown).is_some_and(|low| Some(low) == range.upper().and_then(shown))
    };
    let rough = interval(context, end, FLOAT_BITS).filter(|range| is_told(range) && is_settled(range));
    let careful = places.unwrap_or(0).saturating_mul(4).saturating_add(128);
    let unrounded = rough.or_else(|| refine(context, end, careful, &is_settled))?;
    let (outer, inner) = ends(&unrounded);
    let (mut value, places) = round(&end.as_number().cloned().or(outer)?)?;
    let relation = order(is_strict);
    let with = |term: &Term, value: &Rational| match is_lower {
        true => Term::from(value.clone()).with(relation, term),
        false => term.with(relation, value.clone()),
    };
    // An end that is a decimal, met exactly, looks one unit worse to interval arithmetic.
    let unit = outward_unit(places, direction)?;
    let is_within_reach =
        |tighter: &Rational| inner.is_some_and(|it| if is_lower { it >= *tighter } else { it <= *tighter });
    let tighter = end.as_number().is_none().then(|| &value - &unit).filter(is_within_reach);
    let mut reach = None;
    for candidate in tighter.into_iter().chain([value.clone(), &value + &unit]) {
        let goal = with(end, &candidate);
        let is_tie = candidate != value;
        reach = enclosed(context, &goal, unrounded.precision())
            .or_else(|| context.establish(&goal, if is_tie { QUICK } else { THOROUGH }));
        if reach.is_some() {
            value = candidate;
            break;
        }
    }
    let fact = combine(context, &with(term, &value), &[once(reached), once(&reach?)])?;
    Some(Computed { fact, value, places, unrounded })
}

/// An enclosure, at a precision that rises until it is good enough or stops helping.
fn refine(context: &mut Context, term: &Term, start: u32, is_enough: &dyn Fn(&Interval) -> bool) -> Option<Interval> {
    let (mut best, mut precision) = (None, start.min(MAX_PRECISION));
    let is_closed = is_numeric(term);
    loop {
        let range = interval(context, term, precision);
        let is_done = range.as_ref().map_or(best.is_some(), is_enough);
        best = range.or(best);
        if is_done || !is_closed || precision >= MAX_PRECISION || !context.work.has_more() {
            return best;
        }
        precision = (precision * 4).min(MAX_PRECISION);
    }
}

/// `term = literal`, or `low <= term and term <= high` with literals of so many significant digits.
pub fn show(context: &mut Context, term: &Term, digits: u32) -> Option<Fact> {
    context.defined_at(term, THOROUGH)?;
    let simple = context.simplify(term)?;
    if simple.right().as_number().is_some() {
        return Some(simple);
    }
    let round = |value: Option<Rational>, direction| {
        value.and_then(|value| value.round_to_places(value.places_for_significant(digits), direction))
    };
    let is_tight = |range: &Interval| round(range.lower(), Direction::Up) >= round(range.upper(), Direction::Up);
    let is_closed = leaves(term).iter().all(|leaf| !leaf.has_variables());
    let shown = if is_closed { term } else { simple.right() };
    let range = refine(context, shown, 64 + 4 * digits, &is_tight)?;
    let low = shown.at_least(round(range.lower(), Direction::Down)?);
    let high = shown.at_most(round(range.upper(), Direction::Up)?);
    let mut ends = Vec::new();
    for goal in [low, high] {
        let fact = enclosed(context, &goal, range.precision())?;
        let target = goal.map_arguments(|side, _| if side == shown { term.clone() } else { side.clone() });
        ends.push(fact.rewrite(&[&simple], &target).expected()?);
    }
    Fact::conjunction(&refs(&ends)).expected()
}
