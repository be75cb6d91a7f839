//! The figures of one row of an audit: the bound that is certified, beside the one that was reported.

use std::borrow::Cow;
use std::rc::Rc;

use super::rounding::{enclosed_bound, end_of, outward};
use crate::elaborate::Goal;
use crate::kernel::{Encloser, Op, Term};
use crate::number::{Direction, FLOAT_BITS, Interval, Rational};
use crate::print::{Numeral, ShortNumeral};
use crate::prove::DEFAULT_DIGITS;

/// The bits of precision that are tried in turn, starting with those of hardware floats.
pub const PRECISIONS: [u32; 3] = [FLOAT_BITS, 128, 512];
const MAX_DIGITS: u32 = 30;
/// A term this small is most often plain arithmetic, and is printed from its exact value.
pub const MAX_EXACT_SIZE: u32 = 16;
const SHORTFALL_DIGITS: u32 = 3;

/// The cells of a row, each with its number.
pub type Values = [(Term, Term)];

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Figures {
    /// The certified bound, rounded outward.
    pub bound: Numeral,
    /// The bound that was claimed, unless it was a `?`.
    pub reported: Option<Box<Numeral>>,
    /// How far the claimed bound lies on the wrong side, rounded up.
    pub shortfall: Option<Box<Numeral>>,
}

/// Figures as an audit keeps them for each row.
#[derive(Debug)]
pub enum KeptFigures {
    Short { bound: ShortNumeral, reported: Option<ShortNumeral>, shortfall: Option<ShortNumeral> },
    Long(Box<Figures>),
}

impl From<Figures> for KeptFigures {
    fn from(figures: Figures) -> KeptFigures {
        let short = |it: &Option<Box<Numeral>>| it.as_ref().map_or(Some(None), |it| it.shortened().map(Some));
        match (figures.bound.shortened(), short(&figures.reported), short(&figures.shortfall)) {
            (Some(bound), Some(reported), Some(shortfall)) => KeptFigures::Short { bound, reported, shortfall },
            _ => KeptFigures::Long(figures.into()),
        }
    }
}

impl KeptFigures {
    pub fn figures(&self) -> Cow<'_, Figures> {
        let long = |it: Option<ShortNumeral>| it.map(|it| Box::new(it.into()));
        match *self {
            KeptFigures::Short { bound, reported, shortfall } => {
                Cow::Owned(Figures { bound: bound.into(), reported: long(reported), shortfall: long(shortfall) })
            }
            KeptFigures::Long(ref figures) => Cow::Borrowed(figures),
        }
    }
}

/// A goal that compares a term with a reported bound, or asks for one.
#[derive(Clone)]
pub struct Comparison {
    pub term: Term,
    pub reported: Term,
    pub sense: Sense,
}

/// How the two sides are compared.
#[derive(Clone, Copy)]
pub struct Sense {
    pub is_lower: bool,
    relation: Op,
    /// With a `?`, its number of places.
    pub unknown: Option<Option<u32>>,
}

/// Where a row stands.
pub struct Standing {
    pub figures: Rc<Figures>,
    /// What a `?` came to.
    pub value: Option<Rational>,
    pub precision: u32,
}

pub fn has_only(term: &Term, cells: &[Term]) -> bool {
    term.without_origins().variables().iter().all(|variable| cells.contains(&variable.into()))
}

pub fn encloser(values: &Values, precision: u32) -> Encloser {
    let mut encloser = Encloser::new(precision);
    values.iter().for_each(|(cell, value)| encloser.narrow(cell, value.as_number(), value.as_number()));
    encloser
}

/// Whether a statement about cells is plainly true of a row.
pub fn holds(statement: &Term, values: &Values) -> bool {
    match statement.as_op() {
        Some((Op::And, parts)) => parts.iter().all(|part| holds(part, values)),
        Some((Op::Or, parts)) => parts.iter().any(|part| holds(part, values)),
        Some((Op::Integer, [term])) => term.replace(values).as_number().is_some_and(Rational::is_integer),
        Some((relation @ (Op::AtMost | Op::Less | Op::Equal), [a, b])) => {
            let gap = b.replace(values) - a.replace(values);
            let least = gap.as_number().cloned().or_else(|| Encloser::new(FLOAT_BITS).enclose(&gap)?.lower());
            least.is_some_and(|least| match relation {
                Op::AtMost => !least.is_negative(),
                Op::Less => least.is_positive(),
                _ => gap == 0.into(),
            })
        }
        _ => false,
    }
}

impl Comparison {
    pub fn of(goal: &Goal, cells: &[Term]) -> Option<Comparison> {
        let (relation @ (Op::AtMost | Op::Less), [a, b]) = goal.statement.as_op()? else { return None };
        let asked = goal.asked_in(&goal.statement);
        let is_lower = match (asked, has_only(a, cells), has_only(b, cells)) {
            (Some((.., is_lower)), ..) => is_lower,
            (None, true, true) => a.without_origins().size() < b.without_origins().size(),
            (None, false, false) => return None,
            (None, is_lower, _) => is_lower,
        };
        let (term, reported) = if is_lower { (b.clone(), a.clone()) } else { (a.clone(), b.clone()) };
        let unknown = asked.map(|(unknown, ..)| unknown.places);
        Some(Comparison { term, reported, sense: Sense { is_lower, relation, unknown } })
    }

    /// That the reported bound is no better than this one.
    pub fn with(&self, bound: &Term) -> Term {
        let Sense { is_lower, relation, .. } = self.sense;
        if is_lower { self.reported.with(relation, bound) } else { bound.with(relation, &self.reported) }
    }

    /// `None` if intervals cannot tell on which side of the bound the reported one lies.
    pub fn standing(&self, bound: &Term, values: &Values) -> Option<Standing> {
        let exactly = |term: &Term| {
            (term.size() <= MAX_EXACT_SIZE).then(|| term.without_origins().replace(values).as_number().cloned())?
        };
        PRECISIONS.into_iter().find_map(|precision| {
            let mut encloser = encloser(values, precision);
            let range = encloser.enclose(bound)?;
            let reported = || Some((encloser.enclose(&self.reported)?, [bound, &self.reported].map(exactly)));
            let figures = self.sense.figures(&range, reported)?;
            let value = self.sense.unknown.map(|_| figures.bound.value().clone());
            Some(Standing { figures: Rc::new(figures), value, precision })
        })
    }
}

/// The enclosure of a reported bound. Then the exact values of the certified one and of that, where they are plain.
type Reported = (Interval, [Option<Rational>; 2]);

impl Sense {
    pub fn figures(self, range: &Interval, reported: impl FnOnce() -> Option<Reported>) -> Option<Figures> {
        let Some(places) = self.unknown else { return self.compared(range, reported()?) };
        let bound = enclosed_bound(range, places, outward(self.is_lower), self.relation == Op::Less)?;
        Some(Figures { bound, reported: None, shortfall: None })
    }

    fn compared(self, range: &Interval, (ref reported, [exact_bound, exact]): Reported) -> Option<Figures> {
        let excess = if self.is_lower { reported.sub(range) } else { range.sub(reported) };
        if !excess.is_positive() && !excess.is_negative() {
            return None;
        }
        let shortfall = exact_bound.as_ref().zip(exact.as_ref()).map(|(a, b)| (a - b).abs()).or_else(|| excess.upper());
        let outward = outward(self.is_lower);
        let ends = |range: &Interval| end_of(range, outward).zip(end_of(range, outward.opposite()));
        let (outer, limit) = (exact_bound.or_else(|| Some(ends(range)?.0))?, ends(reported)?.1);
        // A bound that is met must not be rounded past the reported one.
        let is_told = |digits: &u32| {
            let rounded = outer.round_to_places(outer.places_for_significant(*digits), outward);
            excess.is_positive() || rounded.is_some_and(|end| if self.is_lower { end >= limit } else { end <= limit })
        };
        let digits = (DEFAULT_DIGITS..MAX_DIGITS).find(is_told).unwrap_or(MAX_DIGITS);
        let exact = exact.and_then(|value| Numeral::short_decimal(&value, MAX_DIGITS as usize));
        let shortfall = shortfall.filter(|_| excess.is_positive());
        Some(Figures {
            bound: Numeral::to_significant(&outer, digits, outward),
            reported: Some(exact.unwrap_or_else(|| Numeral::to_significant(&limit, digits + 3, outward)).into()),
            shortfall: shortfall.map(|gap| Numeral::to_significant(&gap, SHORTFALL_DIGITS, Direction::Up).into()),
        })
    }
}
