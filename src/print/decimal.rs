//! A number without its sign, digit for digit as it is shown.

use std::fmt;

/// `12.50`, `1.5e-30` or `0.333...`
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Decimal {
    pub whole: Box<str>,
    /// The digits after the point.
    pub fraction: Box<str>,
    /// The power of ten, if one is shown.
    pub exponent: Option<i64>,
    /// Whether the number has more digits than these.
    pub goes_on: bool,
}

impl Decimal {
    /// From the digits that a rational or a float was rounded to.
    pub(super) fn of(digits: &str, goes_on: bool) -> Option<Decimal> {
        let (mantissa, exponent) = match digits.split_once('e') {
            Some((mantissa, exponent)) => (mantissa, Some(exponent.parse().ok()?)),
            None => (digits, None),
        };
        let (whole, fraction) = mantissa.split_once('.').unwrap_or((mantissa, ""));
        let is_number = !whole.is_empty() && whole.bytes().chain(fraction.bytes()).all(|byte| byte.is_ascii_digit());
        is_number.then(|| Decimal { whole: whole.into(), fraction: fraction.into(), exponent, goes_on })
    }
}

impl fmt::Display for Decimal {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        let point = if self.fraction.is_empty() { "" } else { "." };
        write!(out, "{}{point}{}{}", self.whole, self.fraction, if self.goes_on { "..." } else { "" })?;
        self.exponent.map_or(Ok(()), |exponent| write!(out, "e{exponent}"))
    }
}
