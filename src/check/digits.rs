//! Showing the start of a number that goes on.

use crate::number::{Direction, Rational};

/// Such as `0.0123...`. If they end before the decimal point there is an exponent, so that no zero is made up.
pub fn first_digits(value: &Rational, digits: u32) -> String {
    let toward_zero = if value.is_negative() { Direction::Up } else { Direction::Down };
    let places = value.places_for_significant(digits);
    let exponent = i64::from(digits) - 1 - places;
    match Rational::from_decimal("1", -exponent).filter(|_| places < 0) {
        Some(scale) => format!("{}e{exponent}...", (value * &scale).to_significant(digits, toward_zero)),
        None => format!("{}...", value.to_significant(digits, toward_zero)),
    }
}
