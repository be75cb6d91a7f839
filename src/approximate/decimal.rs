//! Decimals, rounded and written on a stated side of the true value.

use std::f64::consts::LOG10_2;
use std::ops::Range;

use num_bigint::BigInt;
use num_integer::Integer;
use num_traits::{Signed, Zero};

use crate::number::{Direction, MAX_BITS, Rational, SHORT_PLACES, power_of_ten};

/// The powers of ten at which a number is written without an exponent.
const PLAIN_MAGNITUDES: Range<i64> = -6..15;
/// The most significant digits that [`Rational::to_significant`] writes.
const MAX_DIGITS: u32 = 10_000;
/// The most significant digits of a decimal that is preferred even to a shorter fraction.
const SHORT_DIGITS: u64 = 12;

impl Rational {
    /// Rounds to a multiple of `10^-places`. `None` if that power would pass [`MAX_BITS`].
    pub fn round_to_places(&self, places: i64, direction: Direction) -> Option<Rational> {
        are_affordable(places).then(|| Rational::times_power_of_ten(self.units(places, direction), -places))
    }

    /// The number of decimal places that shows this many significant digits, and at least one.
    pub fn places_for_significant(&self, digits: u32) -> i64 {
        i64::from(digits.max(1)) - 1 - self.magnitude()
    }

    /// Writes [`Rational::round_to_places`], trailing zeros included.
    pub fn to_places(&self, places: i64, direction: Direction) -> Option<String> {
        are_affordable(places).then(|| plain(&self.units(places, direction), places))
    }

    /// Writes this many significant digits, trailing zeros included. Zero is "0".
    pub fn to_significant(&self, digits: u32, direction: Direction) -> String {
        if self.is_zero() {
            return "0".to_owned();
        }
        let digits = digits.clamp(1, MAX_DIGITS);
        let places = self.places_for_significant(digits);
        let units = self.units(places, direction);
        let has_carried = units.abs() == power_of_ten(digits.into());
        if has_carried { readable(&(units / 10), places - 1) } else { readable(&units, places) }
    }

    /// Writes the exact value: as a decimal if that is short or no longer than the fraction, and else as the fraction.
    pub fn to_short_string(&self) -> String {
        let fraction = self.to_string();
        let Some((units, places)) = self.terminating() else { return fraction };
        let decimal = readable(&units, places);
        let is_short = units.abs() < power_of_ten(SHORT_DIGITS);
        if is_short || decimal.len() <= fraction.len() { decimal } else { fraction }
    }

    /// The nonzero value as `units * 10^-places` with the fewest places, if it has that form.
    fn terminating(&self) -> Option<(BigInt, i64)> {
        let (_, denominator) = self.parts();
        // Neither 2 nor 5 divides the denominator more often than this.
        let enough = denominator.trailing_zeros()?.max(denominator.bits() / 2);
        if self.is_zero() || !power_of_ten(enough).is_multiple_of(&denominator) {
            return None;
        }
        let units = self.units(enough as i64, Direction::Down).to_string();
        let significant = units.trim_end_matches('0');
        Some((significant.parse().ok()?, enough as i64 - (units.len() - significant.len()) as i64))
    }

    /// `self * 10^places`, rounded to an integer.
    fn units(&self, places: i64, direction: Direction) -> BigInt {
        if let (Some((a, b)), Ok(places @ ..=SHORT_PLACES)) = (self.small_parts(), u32::try_from(places)) {
            let (a, b) = (i128::from(a) * 10_i128.pow(places), i128::from(b));
            return BigInt::from(if direction == Direction::Down { a.div_euclid(b) } else { -(-a).div_euclid(b) });
        }
        let (a, b) = self.parts();
        let scale = power_of_ten(places.unsigned_abs());
        let (a, b) = if places >= 0 { (&*a * scale, b.into_owned()) } else { (a.into_owned(), &*b * scale) };
        match direction {
            Direction::Down => a.div_floor(&b),
            Direction::Up => Integer::div_ceil(&a, &b),
        }
    }

    /// The floor of `log10 |self|`, or 0 for 0.
    fn magnitude(&self) -> i64 {
        if self.is_zero() {
            return 0;
        }
        if let Some((a, b)) = self.small_parts() {
            let (a, b) = (u128::from(a.unsigned_abs()), u128::from(b.unsigned_abs()));
            let (above, below) = (a.ilog10(), b.ilog10());
            return i64::from(above) - i64::from(below) - i64::from(a * 10_u128.pow(below) < b * 10_u128.pow(above));
        }
        let (a, b) = self.parts();
        let too_low = ((a.bits() as f64 - b.bits() as f64) * LOG10_2) as i64 - 3;
        let leading_digits = self.abs().units(-too_low, Direction::Down).to_string();
        too_low + leading_digits.len() as i64 - 1
    }
}

fn are_affordable(places: i64) -> bool {
    places.unsigned_abs() as f64 <= MAX_BITS as f64 * LOG10_2
}

fn digits_of(units: &BigInt) -> String {
    u64::try_from(units.magnitude()).map_or_else(|_| units.magnitude().to_string(), |short| short.to_string())
}

/// Writes `units * 10^-places` without an exponent.
fn plain(units: &BigInt, places: i64) -> String {
    let count = places.unsigned_abs() as usize;
    if places <= 0 {
        return if units.is_zero() { "0".to_owned() } else { units.to_string() + &"0".repeat(count) };
    }
    let digits = digits_of(units);
    let padded = "0".repeat((count + 1).saturating_sub(digits.len())) + &digits;
    let (whole, fraction) = padded.split_at(padded.len() - count);
    format!("{}{whole}.{fraction}", if units.is_negative() { "-" } else { "" })
}

/// Writes `units * 10^-places`, with an exponent if it is very large or very small.
fn readable(units: &BigInt, places: i64) -> String {
    let after_first = digits_of(units).len() as i64 - 1;
    let magnitude = after_first - places;
    if PLAIN_MAGNITUDES.contains(&magnitude) {
        plain(units, places)
    } else {
        format!("{}e{magnitude}", plain(units, after_first))
    }
}
