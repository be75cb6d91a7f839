//! Decimals, read exactly.

use num_bigint::BigInt;
use num_traits::Pow;

use super::{MAX_BITS, Rational, Small};

/// The most places whose power of ten fits an `i64`.
pub const SHORT_PLACES: u32 = 18;

impl Rational {
    /// `digits * 10^exponent`. `None` unless `digits` is one or more ASCII digits, and past [`MAX_BITS`].
    pub fn from_decimal(digits: &str, exponent: i64) -> Option<Rational> {
        if digits.is_empty() || !digits.bytes().all(|byte| byte.is_ascii_digit()) {
            return None;
        }
        let digits = digits.trim_start_matches('0');
        let significant = digits.trim_end_matches('0');
        if significant.is_empty() {
            return Some(Rational::ZERO);
        }
        let exponent = exponent.checked_add((digits.len() - significant.len()).try_into().ok()?)?;
        if exponent.unsigned_abs().max(significant.len() as u64) > MAX_BITS {
            return None;
        }
        Rational::times_power_of_ten(significant.parse().ok()?, exponent).within_limit()
    }

    /// `units / 10^places`, for at most [`SHORT_PLACES`]. Only twos and fives can cancel, which is quicker than a gcd.
    pub fn short_decimal(units: i64, places: u32) -> Rational {
        let twos = units.trailing_zeros().min(places);
        let (mut numerator, mut fives) = (units >> twos, places);
        while fives > 0 && numerator % 5 == 0 {
            (numerator, fives) = (numerator / 5, fives - 1);
        }
        Rational(Small(numerator, 5_i64.pow(fives) << (places - twos)))
    }

    /// `units * 10^exponent`. The caller bounds the exponent.
    pub(crate) fn times_power_of_ten(units: BigInt, exponent: i64) -> Rational {
        if let (Ok(units), Ok(places @ ..=SHORT_PLACES)) = (i64::try_from(&units), u32::try_from(-exponent)) {
            return Rational::short_decimal(units, places);
        }
        let power = power_of_ten(exponent.unsigned_abs());
        let scale = if exponent >= 0 { Rational::from_integer(power) } else { Rational::from_coprime(1.into(), power) };
        Rational::from_integer(units) * scale
    }
}

pub fn power_of_ten(exponent: u64) -> BigInt {
    let short = u32::try_from(exponent).ok().and_then(|exponent| 10_u64.checked_pow(exponent));
    short.map_or_else(|| Pow::pow(BigInt::from(10), exponent), BigInt::from)
}
