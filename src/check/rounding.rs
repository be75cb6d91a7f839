//! From what the search proves to the digits that are reported. A bound is always rounded outward.

use crate::kernel::{Fact, Term};
use crate::number::{Direction, Interval, Rational};
use crate::print::{Answer, Numeral};
use crate::prove::{self, Computed, Context, DEFAULT_DIGITS, Sides};

/// How many digits past those of a rounded value are shown of the unrounded one, or computed for a cut one.
const EXTRA_DIGITS: u32 = 3;
/// A bound that agrees with its rounding to so many further places counts as exact.
const EXACT_PLACES: i64 = 12;

/// How the value of a `?` was rounded.
#[derive(Clone, Debug)]
pub struct Rounding {
    /// The first digits of the bound.
    pub unrounded: Numeral,
    pub direction: Direction,
}

pub fn outward(is_lower: bool) -> Direction {
    if is_lower { Direction::Down } else { Direction::Up }
}

/// The end of an enclosure that lies in this direction.
pub fn end_of(range: &Interval, direction: Direction) -> Option<Rational> {
    match direction {
        Direction::Down => range.lower(),
        Direction::Up => range.upper(),
    }
}

/// The value that the search found for a `?`, and how it was rounded, unless it is exact.
pub fn computed_bound(computed: &Computed, outward: Direction) -> Option<(Numeral, Option<Rounding>)> {
    let Computed { value, places, unrounded, .. } = computed;
    let (bound, end) = (Numeral::to_places(value, *places, outward)?, end_of(unrounded, outward)?);
    let unrounded = match places + i64::from(EXTRA_DIGITS) {
        ..0 => Numeral::first_digits(&end, DEFAULT_DIGITS + EXTRA_DIGITS),
        places => Numeral::first_places(&end, places)?,
    };
    let is_exact = end.round_to_places(places + EXACT_PLACES, outward.opposite())? == *value;
    // The search may prove a value that is not the rounding of what intervals gave.
    let is_rounded = !is_exact && end.round_to_places(*places, outward)? == *value;
    Some((bound, is_rounded.then_some(Rounding { unrounded, direction: outward })))
}

/// The value of a `?` whose bound lies in this range. `None` unless all of the range rounds to one number.
pub fn enclosed_bound(range: &Interval, places: Option<u32>, outward: Direction, is_strict: bool) -> Option<Numeral> {
    let (outer, inner) = (end_of(range, outward)?, end_of(range, outward.opposite())?);
    let places = prove::last_place(&outer, places);
    let unit = prove::outward_unit(places, outward)?;
    let beyond = |end: &Rational| {
        let rounded = end.round_to_places(places, outward)?;
        // A strict bound lies beyond even a value that needs no rounding.
        Some(if is_strict && rounded == *end { rounded + &unit } else { rounded })
    };
    let value = beyond(&outer).filter(|value| Some(value) == beyond(&inner).as_ref())?;
    Numeral::to_places(&value, places, outward)
}

/// What a fact from `prove::show` says of its term.
pub enum Shown<'f> {
    Exactly(&'f Rational),
    Between(&'f Rational, &'f Rational),
}

impl<'f> Shown<'f> {
    pub fn by(fact: &'f Fact) -> Option<Shown<'f>> {
        let end = |comparison: &'f Term| comparison.arguments().iter().find_map(Term::as_number);
        match fact.right().as_number() {
            Some(value) => Some(Shown::Exactly(value)),
            None => Some(Shown::Between(end(fact.left())?, end(fact.right())?)),
        }
    }
}

/// The answer to a `show`, from the fact that `prove::show` found.
pub fn shown(fact: &Fact, digits: u32) -> Option<Answer> {
    Some(match Shown::by(fact)? {
        Shown::Exactly(value) => Answer::exact(value, digits),
        Shown::Between(lower, upper) => Answer::between(lower, upper, digits),
    })
}

/// Encloses a term closely enough to give so many of its first digits.
pub fn show_first_digits(prover: &mut Context, term: &Term, digits: u32) -> Option<Fact> {
    prove::show(prover, term, digits + EXTRA_DIGITS)
}
