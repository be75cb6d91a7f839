//! Numbers with the digits that are shown of them. Every value in a report is written here.

use std::fmt;

use super::decimal::Decimal;
use super::formula::{Formula, Operator};
use crate::number::{Direction, Rational};

/// The most characters of an exact value that `show` gives, unless more digits are asked for.
const MAX_EXACT_LENGTH: usize = 60;

/// The most characters of a number that is written exactly within a term.
const MAX_NUMBER_LENGTH: usize = 100;
const ABRIDGED_DIGITS: u32 = 20;

/// A number, and how it is written.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Numeral {
    pub(super) value: Rational,
    pub(super) form: Form,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Form {
    /// `0.25` or `1/3`
    Exact,
    /// So many decimal places, with trailing zeros.
    Places(i64),
    /// So many significant digits, with trailing zeros.
    Significant(u32, Direction),
    /// The first decimal places of a number that goes on.
    FirstPlaces(i64),
    /// The first significant digits of a number that goes on.
    FirstDigits(u32),
}

/// What a `?` came to, or what `show` found.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Answer {
    Number(Numeral),
    /// The lower and the upper end of an enclosure.
    Between(Numeral, Numeral),
}

impl Numeral {
    pub fn exact(value: Rational) -> Numeral {
        Numeral { value, form: Form::Exact }
    }

    /// `None` unless the exact value is written as a decimal of at most so many characters.
    pub fn short_decimal(value: &Rational, max_length: usize) -> Option<Numeral> {
        let text = value.to_short_string();
        (text.len() <= max_length && !text.contains('/')).then(|| Numeral::exact(value.clone()))
    }

    /// `None` if that is more places than a number may have.
    pub fn to_places(value: &Rational, places: i64, direction: Direction) -> Option<Numeral> {
        Some(Numeral { value: value.round_to_places(places, direction)?, form: Form::Places(places.max(0)) })
    }

    pub fn to_significant(value: &Rational, digits: u32, direction: Direction) -> Numeral {
        // A value at the very limit of size is rounded only as it is written.
        let rounded = value.round_to_places(value.places_for_significant(digits), direction);
        Numeral { value: rounded.unwrap_or_else(|| value.clone()), form: Form::Significant(digits, direction) }
    }

    /// Such as `0.0123...`. `None` if that is more places than a number may have.
    pub fn first_places(value: &Rational, places: i64) -> Option<Numeral> {
        Some(Numeral { value: value.round_to_places(places, toward_zero(value))?, form: Form::FirstPlaces(places) })
    }

    /// Such as `0.0123...`. If the digits end before the decimal point there is an exponent, so no zero is made up.
    pub fn first_digits(value: &Rational, digits: u32) -> Numeral {
        Numeral { form: Form::FirstDigits(digits), ..Numeral::to_significant(value, digits, toward_zero(value)) }
    }

    /// The number that the digits spell.
    pub fn value(&self) -> &Rational {
        &self.value
    }

    pub fn formula(&self) -> Formula {
        let digits = self.digits();
        // Its dots stand last, where after a power of ten they would seem to belong to the exponent.
        if self.goes_on() && digits.contains('e') {
            return Formula::Verbatim(self.to_string());
        }
        from_digits(&digits, self.goes_on())
    }

    /// Whether a reader can see from the digits how the two numbers compare.
    pub fn is_told_from(&self, other: &Numeral) -> bool {
        if !self.goes_on() && !other.goes_on() {
            return true;
        }
        let (left, right) = (self.digits(), other.digits());
        let may_be_equal = left.trim_end_matches('0') == right.trim_end_matches('0')
            || self.goes_on() && right.starts_with(&left)
            || other.goes_on() && left.starts_with(&right);
        !may_be_equal
    }

    fn goes_on(&self) -> bool {
        matches!(self.form, Form::FirstPlaces(_) | Form::FirstDigits(_))
    }

    fn digits(&self) -> String {
        let (value, inward) = (&self.value, toward_zero(&self.value));
        match self.form {
            Form::Exact => value.to_short_string(),
            Form::Places(places) | Form::FirstPlaces(places) => {
                value.to_places(places, inward).unwrap_or_else(|| value.to_short_string())
            }
            Form::Significant(digits, direction) => value.to_significant(digits, direction),
            Form::FirstDigits(digits) => {
                let places = value.places_for_significant(digits);
                let exponent = i64::from(digits) - 1 - places;
                match Rational::from_decimal("1", -exponent).filter(|_| places < 0) {
                    Some(scale) => format!("{}e{exponent}", (value * &scale).to_significant(digits, inward)),
                    None => value.to_significant(digits, inward),
                }
            }
        }
    }
}

/// A number within a term.
pub(super) fn number(value: &Rational) -> Formula {
    let exact = value.to_short_string();
    match exact.len() > MAX_NUMBER_LENGTH {
        true => from_digits(&value.to_significant(ABRIDGED_DIGITS, toward_zero(value)), true),
        false => from_digits(&exact, false),
    }
}

impl Formula {
    /// A number that is known only by its digits, such as a rounded float.
    pub fn decimal(digits: &str) -> Formula {
        from_digits(digits, false)
    }
}

/// A decimal or a fraction, as `number` writes them out.
fn from_digits(digits: &str, goes_on: bool) -> Formula {
    if let Some(magnitude) = digits.strip_prefix('-') {
        return from_digits(magnitude, goes_on).negated();
    }
    let decimal = |digits: &str| {
        Decimal::of(digits, goes_on).map_or_else(|| Formula::Verbatim(digits.to_owned()), Formula::Number)
    };
    match digits.split_once('/') {
        Some((above, below)) => decimal(above).joined(Operator::Ratio, decimal(below)),
        None => decimal(digits),
    }
}

fn toward_zero(value: &Rational) -> Direction {
    if value.is_negative() { Direction::Up } else { Direction::Down }
}

impl Answer {
    /// An exact value, or an enclosure of one that is too long to read.
    pub fn exact(value: &Rational, digits: u32) -> Answer {
        if value.to_short_string().len() <= MAX_EXACT_LENGTH.max(digits as usize) {
            Answer::Number(Numeral::exact(value.clone()))
        } else {
            Answer::between(value, value, digits)
        }
    }

    /// The ends are rounded outward, to so many significant digits.
    pub fn between(lower: &Rational, upper: &Rational, digits: u32) -> Answer {
        let rounded = |end, direction| Numeral::to_significant(end, digits, direction);
        Answer::Between(rounded(lower, Direction::Down), rounded(upper, Direction::Up))
    }

    /// The lower end and the upper. A number is both.
    pub fn ends(&self) -> (&Numeral, &Numeral) {
        match self {
            Answer::Number(number) => (number, number),
            Answer::Between(lower, upper) => (lower, upper),
        }
    }

    pub fn formula(&self) -> Formula {
        match self {
            Answer::Number(number) => number.formula(),
            Answer::Between(..) => Formula::Verbatim(self.to_string()),
        }
    }

    /// What stands between a term and this answer.
    pub fn relation(&self) -> &'static str {
        match self {
            Answer::Number(_) => "=",
            Answer::Between(..) => "in",
        }
    }
}

impl fmt::Display for Numeral {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(out, "{}{}", self.digits(), if self.goes_on() { "..." } else { "" })
    }
}

impl fmt::Display for Answer {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Answer::Number(number) => write!(out, "{number}"),
            Answer::Between(lower, upper) => write!(out, "[{lower}, {upper}]"),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn decimal(units: i64, places: i64) -> Rational {
        Rational::from(units) * Rational::from_decimal("1", -places).unwrap()
    }

    #[test]
    fn a_rounded_numeral_holds_the_number_that_it_spells() {
        let carried = Numeral::to_significant(&decimal(9996, 3), 3, Direction::Up);
        assert_eq!((carried.to_string(), carried.value()), ("10.0".to_owned(), &Rational::from(10)));
        let padded = Numeral::to_places(&decimal(-1199, 4), 3, Direction::Down).unwrap();
        assert_eq!((padded.to_string(), padded.value()), ("-0.120".to_owned(), &decimal(-12, 2)));
    }

    #[test]
    fn first_digits_make_up_no_zero() {
        assert_eq!(Numeral::first_digits(&decimal(-12399, 6), 3).to_string(), "-0.0123...");
        assert_eq!(Numeral::first_digits(&Rational::from(123_999), 3).to_string(), "1.23e5...");
    }

    #[test]
    fn a_number_is_not_told_from_its_own_first_digits() {
        let start = Numeral::first_digits(&decimal(12345, 5), 3);
        assert!(!start.is_told_from(&Numeral::exact(decimal(1234, 4))));
        assert!(start.is_told_from(&Numeral::exact(decimal(124, 3))));
    }
}
