//! Functions with exact values. Each that can grow bounds its size from below before it computes anything.

use num_bigint::BigInt;
use num_integer::Integer;
use num_traits::Pow;

use super::gmp::{from_gmp, to_gmp};
use super::{MAX_BITS, Rational};

impl Rational {
    /// `None` for 0 to a negative power, and past [`MAX_BITS`]. `0^0` is 1.
    pub fn checked_pow(&self, exponent: i64) -> Option<Rational> {
        let base = if exponent < 0 { self.recip()? } else { self.clone() };
        let count = exponent.unsigned_abs();
        if count == 0 {
            return Some(Rational::ONE);
        }
        if matches!(base.to_i64(), Some(-1..=1)) {
            return Some(if count.is_even() { base.abs() } else { base });
        }
        if let Some(power) = base.to_i64().and_then(|base| base.checked_pow(count.try_into().ok()?)) {
            return Some(Rational::from(power));
        }
        if (base.bits() - 2).saturating_mul(count) > MAX_BITS {
            return None;
        }
        let (numerator, denominator) = base.parts();
        Rational::from_coprime(Pow::pow(&*numerator, count), Pow::pow(&*denominator, count)).within_limit()
    }

    /// The nonnegative root of a nonnegative value, if it is rational.
    pub fn exact_root(&self, degree: u32) -> Option<Rational> {
        if degree == 0 || self.is_negative() {
            return None;
        }
        let root = |part: &BigInt| {
            let (root, remainder) = to_gmp(part).root_rem(rug::Integer::new(), degree);
            remainder.is_zero().then(|| from_gmp(&root))
        };
        let (numerator, denominator) = self.parts();
        Some(Rational::from_coprime(root(&numerator)?, root(&denominator)?))
    }

    /// `None` unless the value is a natural number, and past [`MAX_BITS`].
    pub fn factorial(&self) -> Option<Rational> {
        // At this size, n! has more than 8n bits.
        let n = u32::try_from(self.to_i64()?).ok().filter(|&n| u64::from(n) <= MAX_BITS / 8)?;
        Rational::from_integer(from_gmp(&rug::Integer::factorial(n).into())).within_limit()
    }

    /// The ways to choose `k` of `self`. `None` unless both are natural numbers, and past [`MAX_BITS`].
    pub fn binomial(&self, k: &Rational) -> Option<Rational> {
        if [self, k].iter().any(|value| !value.is_integer() || value.is_negative()) {
            return None;
        }
        if k > self {
            return Some(Rational::ZERO);
        }
        let k = u32::try_from((self - k).min(k.clone()).to_i64()?).ok()?;
        let (n, _) = self.parts();
        // The result is at least (n/k)^k.
        if k > 0 && ((&*n / k).bits() - 1).saturating_mul(k.into()) > MAX_BITS {
            return None;
        }
        Rational::from_integer(from_gmp(&to_gmp(&n).binomial(k))).within_limit()
    }
}
