//! A numeral in eight bytes, for the figures of a long table.

use super::number::{Form, Numeral};
use crate::number::{Direction, Rational, SHORT_PLACES};

#[derive(Clone, Copy, Debug)]
pub struct ShortNumeral {
    units: i32,
    places: u8,
    form: ShortForm,
}

#[derive(Clone, Copy, Debug)]
enum ShortForm {
    Exact,
    Places(u8),
    Significant(u8, Direction),
}

impl Numeral {
    /// `None` unless it is a decimal of about nine digits that does not go on.
    pub fn shortened(&self) -> Option<ShortNumeral> {
        let form = match self.form {
            Form::Exact => ShortForm::Exact,
            Form::Places(places) => ShortForm::Places(places.try_into().ok()?),
            Form::Significant(digits, direction) => ShortForm::Significant(digits.try_into().ok()?, direction),
            Form::FirstPlaces(_) | Form::FirstDigits(_) => return None,
        };
        let ((numerator, denominator), scale) = (self.value.small_parts()?, |places: u8| 10_i64.pow(places.into()));
        let places = (0..=SHORT_PLACES as u8).find(|places| scale(*places) % denominator == 0)?;
        Some(ShortNumeral { units: numerator.checked_mul(scale(places) / denominator)?.try_into().ok()?, places, form })
    }
}

impl From<ShortNumeral> for Numeral {
    fn from(ShortNumeral { units, places, form }: ShortNumeral) -> Numeral {
        let form = match form {
            ShortForm::Exact => Form::Exact,
            ShortForm::Places(places) => Form::Places(places.into()),
            ShortForm::Significant(digits, direction) => Form::Significant(digits.into(), direction),
        };
        Numeral { value: Rational::short_decimal(units.into(), places.into()), form }
    }
}
