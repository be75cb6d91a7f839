//! The figures of one row of an audit: the bound that is certified, beside the one that was reported.

use super::Figures;
use crate::elaborate::Goal;
use crate::kernel::{Encloser, Op, Term};
use crate::number::{Direction, Interval, Rational};
use crate::prove::DEFAULT_DIGITS;

/// The first is that of hardware floats.
pub const PRECISIONS: [u32; 3] = [53, 128, 512];
const MAX_DIGITS: u32 = 30;
/// A term this small is most often plain arithmetic, and is printed from its exact value.
const MAX_EXACT_SIZE: u32 = 16;
const SHORTFALL_DIGITS: u32 = 3;

/// The cells of a row, each with its number.
pub type Values = [(Term, Term)];

/// A goal that compares a term with a reported bound, or asks for one.
#[derive(Clone)]
pub struct Comparison {
    pub term: Term,
    pub reported: Term,
    pub is_lower: bool,
    relation: Op,
    /// With a `?`, its number of places.
    unknown: Option<Option<u32>>,
}

/// Where a row stands.
pub struct Standing {
    pub figures: Figures,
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
            let least = gap.as_number().cloned().or_else(|| Encloser::new(64).enclose(&gap)?.lower());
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
        let is_lower = match (&goal.unknown, has_only(a, cells), has_only(b, cells)) {
            (Some(unknown), ..) => a.as_variable() == Some(&unknown.variable),
            (None, true, true) => a.without_origins().size() < b.without_origins().size(),
            (None, false, false) => return None,
            (None, is_lower, _) => is_lower,
        };
        let (term, reported) = if is_lower { (b.clone(), a.clone()) } else { (a.clone(), b.clone()) };
        Some(Comparison { term, reported, is_lower, relation, unknown: goal.unknown.as_ref().map(|own| own.places) })
    }

    /// That the reported bound is no better than this one.
    pub fn with(&self, bound: &Term) -> Term {
        if self.is_lower { self.reported.with(self.relation, bound) } else { bound.with(self.relation, &self.reported) }
    }

    fn outward(&self) -> Direction {
        if self.is_lower { Direction::Down } else { Direction::Up }
    }

    /// The safe end of a bound's enclosure, and then the other.
    fn ends(&self, range: &Interval) -> Option<(Rational, Rational)> {
        if self.is_lower { range.lower().zip(range.upper()) } else { range.upper().zip(range.lower()) }
    }

    /// `None` if intervals cannot tell on which side of the bound the reported one lies.
    pub fn standing(&self, bound: &Term, values: &Values) -> Option<Standing> {
        PRECISIONS.into_iter().find_map(|precision| {
            let mut encloser = encloser(values, precision);
            let range = encloser.enclose(bound)?;
            let (figures, value) = match self.unknown {
                Some(places) => self.computed(&range, places)?,
                None => (self.compared(&range, &encloser.enclose(&self.reported)?, bound, values)?, None),
            };
            Some(Standing { figures, value, precision })
        })
    }

    fn rounded(&self, end: &Rational, places: i64) -> Option<Rational> {
        end.round_to_places(places, self.outward())
    }

    fn computed(&self, range: &Interval, places: Option<u32>) -> Option<(Figures, Option<Rational>)> {
        let (outer, inner) = self.ends(range)?;
        let places = places.map_or_else(|| outer.places_for_significant(DEFAULT_DIGITS), i64::from);
        // A strict bound lies beyond even a value that needs no rounding.
        let unit = Rational::from_decimal("1", -places)? * Rational::from(if self.is_lower { -1 } else { 1 });
        let beyond = |end: &Rational| {
            self.rounded(end, places)
                .map(|own| if self.relation == Op::Less && own == *end { own + &unit } else { own })
        };
        let value = beyond(&outer).filter(|value| Some(value) == beyond(&inner).as_ref())?;
        Some((
            Figures { bound: value.to_places(places, self.outward())?, reported: None, shortfall: None },
            Some(value),
        ))
    }

    fn compared(&self, range: &Interval, reported: &Interval, bound: &Term, values: &Values) -> Option<Figures> {
        let excess = if self.is_lower { reported.sub(range) } else { range.sub(reported) };
        (excess.is_positive() || excess.is_negative()).then_some(())?;
        let exactly = |term: &Term| {
            (term.size() <= MAX_EXACT_SIZE).then(|| term.without_origins().replace(values).as_number().cloned())?
        };
        let (exact_bound, exact) = (exactly(bound), exactly(&self.reported));
        let shortfall = exact_bound.as_ref().zip(exact.as_ref()).map(|(a, b)| (a - b).abs()).or_else(|| excess.upper());
        let (outer, limit) = (exact_bound.or_else(|| Some(self.ends(range)?.0))?, self.ends(reported)?.1);
        // A bound that is met must not be rounded past the reported one.
        let is_told = |digits: &u32| {
            let rounded = self.rounded(&outer, outer.places_for_significant(*digits));
            excess.is_positive() || rounded.is_some_and(|own| if self.is_lower { own >= limit } else { own <= limit })
        };
        let digits = (DEFAULT_DIGITS..MAX_DIGITS).find(is_told).unwrap_or(MAX_DIGITS);
        let exact = exact.map(|own| own.to_short_string());
        let exact = exact.filter(|text| text.len() <= MAX_DIGITS as usize && !text.contains('/'));
        let shortfall = shortfall.filter(|_| excess.is_positive());
        Some(Figures {
            bound: outer.to_significant(digits, self.outward()),
            reported: Some(exact.unwrap_or_else(|| limit.to_significant(digits + 3, self.outward()))),
            shortfall: shortfall.map(|own| own.to_significant(SHORTFALL_DIGITS, Direction::Up)),
        })
    }
}
