//! The field operations. Two small operands meet in `i128`, where `a*d + c*b` cannot overflow.

use std::ops::{Add, Mul, Neg, Sub};

use num_bigint::BigInt;
use num_integer::Integer;

use super::gmp::gcd;
use super::{Rational, Small};

impl Rational {
    pub fn checked_div(&self, divisor: &Rational) -> Option<Rational> {
        Some(self * divisor.recip()?)
    }

    pub fn recip(&self) -> Option<Rational> {
        match self.0 {
            Small(0, _) => None,
            Small(a, b) => Some(from_wide_coprime(i128::from(b * a.signum()), i128::from(a).abs())),
            _ => {
                let (a, b) = self.parts();
                let (a, b) = (a.into_owned(), b.into_owned());
                Some(if self.is_negative() { Rational::from_coprime(-b, -a) } else { Rational::from_coprime(b, a) })
            }
        }
    }

    pub fn abs(&self) -> Rational {
        if self.is_negative() { -self } else { self.clone() }
    }

    pub fn floor(&self) -> Rational {
        if let Small(a, b) = self.0 {
            return Rational::from(a.div_euclid(b));
        }
        let (a, b) = self.parts();
        Rational::from_integer(a.div_floor(&b))
    }

    pub fn ceil(&self) -> Rational {
        -(-self).floor()
    }

    /// The largest rational of which both are integer multiples, or 0 if both are 0.
    pub fn gcd(&self, other: &Rational) -> Rational {
        if let (&Small(a, b), &Small(c, d)) = (&self.0, &other.0) {
            let numerator = a.unsigned_abs().gcd(&c.unsigned_abs());
            return from_wide_coprime(numerator.into(), i128::from(b / b.gcd(&d)) * i128::from(d));
        }
        let ((a, b), (c, d)) = (self.parts(), other.parts());
        Rational::from_coprime(gcd(&a, &c), &*b / gcd(&b, &d) * &*d)
    }
}

fn from_wide_coprime(numerator: i128, denominator: i128) -> Rational {
    match (i64::try_from(numerator), i64::try_from(denominator)) {
        (Ok(numerator), Ok(denominator)) => Rational(Small(numerator, denominator)),
        _ => Rational::from_coprime(numerator.into(), denominator.into()),
    }
}

/// Reduces a fraction whose denominator is positive.
fn from_wide(numerator: i128, denominator: i128) -> Rational {
    if let (Ok(numerator), Ok(denominator)) = (i64::try_from(numerator), i64::try_from(denominator)) {
        let common = (numerator % denominator).gcd(&denominator);
        return Rational(Small(numerator / common, denominator / common));
    }
    let common = numerator.gcd(&denominator);
    from_wide_coprime(numerator / common, denominator / common)
}

/// A sum or a difference, as `narrow` and `big` both compute on integers.
#[inline]
fn combine(x: &Rational, y: &Rational, narrow: fn(i128, i128) -> i128, big: fn(BigInt, BigInt) -> BigInt) -> Rational {
    match (&x.0, &y.0) {
        (&Small(a, 1), &Small(c, 1)) => from_wide_coprime(narrow(a.into(), c.into()), 1),
        (&Small(a, b), &Small(c, d)) => {
            let [a, b, c, d] = [a, b, c, d].map(i128::from);
            from_wide(narrow(a * d, c * b), b * d)
        }
        _ => combine_big(x, y, big),
    }
}

/// Only a factor that the denominators share can cancel (Knuth, TAOCP 4.5.1).
fn combine_big(x: &Rational, y: &Rational, operation: fn(BigInt, BigInt) -> BigInt) -> Rational {
    let ((a, b), (c, d)) = (x.parts(), y.parts());
    if x.is_integer() || y.is_integer() {
        return Rational::from_coprime(operation(&*a * &*d, &*c * &*b), &*b * &*d);
    }
    let shared = gcd(&b, &d);
    let b_alone = &*b / &shared;
    let numerator = operation(&*a * (&*d / &shared), &*c * &b_alone);
    let common = gcd(&numerator, &shared);
    Rational::from_coprime(numerator / &common, b_alone * (&*d / &common))
}

fn sum(x: &Rational, y: &Rational) -> Rational {
    combine(x, y, Add::add, Add::add)
}

fn difference(x: &Rational, y: &Rational) -> Rational {
    combine(x, y, Sub::sub, Sub::sub)
}

fn product(x: &Rational, y: &Rational) -> Rational {
    match (&x.0, &y.0) {
        (&Small(a, 1), &Small(c, 1)) => from_wide_coprime(i128::from(a) * i128::from(c), 1),
        (Small(1, 1), _) => y.clone(),
        (_, Small(1, 1)) => x.clone(),
        (&Small(a, b), &Small(c, d)) => from_wide(i128::from(a) * i128::from(c), i128::from(b) * i128::from(d)),
        _ => {
            let ((a, b), (c, d)) = (x.parts(), y.parts());
            if x.is_integer() && y.is_integer() {
                return Rational::from_integer(&*a * &*c);
            }
            let (in_ad, in_cb) = (gcd(&a, &d), gcd(&c, &b));
            Rational::from_coprime((&*a / &in_ad) * (&*c / &in_cb), (&*b / &in_cb) * (&*d / &in_ad))
        }
    }
}

macro_rules! operator {
    ($trait:ident, $method:ident, $function:ident) => {
        operator!($trait, $method, $function, Rational, Rational);
        operator!($trait, $method, $function, Rational, &Rational);
        operator!($trait, $method, $function, &Rational, Rational);
        operator!($trait, $method, $function, &Rational, &Rational);
    };
    ($trait:ident, $method:ident, $function:ident, $left:ty, $right:ty) => {
        impl $trait<$right> for $left {
            type Output = Rational;

            fn $method(self, other: $right) -> Rational {
                $function(&self, &other)
            }
        }
    };
}

operator!(Add, add, sum);
operator!(Sub, sub, difference);
operator!(Mul, mul, product);

impl Neg for &Rational {
    type Output = Rational;

    fn neg(self) -> Rational {
        if let Small(a, b) = self.0 {
            return from_wide_coprime(-i128::from(a), b.into());
        }
        let (a, b) = self.parts();
        Rational::from_coprime(-&*a, b.into_owned())
    }
}

impl Neg for Rational {
    type Output = Rational;

    fn neg(self) -> Rational {
        -&self
    }
}
