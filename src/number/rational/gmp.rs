//! The bridge to GMP's integers, for MPFR and for what num-bigint does slowly.

use num_bigint::{BigInt, Sign};
use num_traits::{One, Signed};
use rug::Integer;
use rug::integer::Order;

use crate::meter::{Task, charge};

pub fn to_gmp(value: &BigInt) -> Integer {
    let magnitude = Integer::from_digits(&value.magnitude().to_u64_digits(), Order::Lsf);
    if value.is_negative() { -magnitude } else { magnitude }
}

pub fn from_gmp(value: &Integer) -> BigInt {
    let sign = if value.is_negative() { Sign::Minus } else { Sign::Plus };
    BigInt::from_slice(sign, &value.to_digits::<u32>(Order::Lsf))
}

/// The nonnegative greatest common divisor.
pub fn gcd(a: &BigInt, b: &BigInt) -> BigInt {
    match (a.trailing_zeros(), b.trailing_zeros()) {
        // One of them is a power of two, as the denominator of every float and integer is.
        (Some(i), Some(j)) if i + 1 == a.bits() || j + 1 == b.bits() => BigInt::one() << i.min(j),
        _ => {
            charge(Task::CommonDivisor(a.bits(), b.bits()));
            from_gmp(&to_gmp(a).gcd(&to_gmp(b)))
        }
    }
}
