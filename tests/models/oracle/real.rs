//! Reals: small rationals exactly, and the rest between two floats.

use std::ops::{Add, Mul, Neg, Sub};

use num_integer::Integer;

use super::{Missing, Outcome, require};

/// Some ten units in the last place, which covers one operation or one call of `exp` or `ln`.
const ROUNDING: f64 = 2e-15;
/// Numbers that cannot be told apart are a tie only if both are known this closely.
const TIE: f64 = 1e-4;

#[derive(Clone, Copy, PartialEq)]
pub enum Real {
    /// In lowest terms, with a positive denominator.
    Exact(i64, i64),
    /// Some finite number in this range, whose ends may be infinite.
    Between(f64, f64),
}

use Real::{Between, Exact};

impl Real {
    pub const ZERO: Real = Exact(0, 1);
    pub const ONE: Real = Exact(1, 1);

    pub fn ratio(numerator: impl Into<i128>, denominator: impl Into<i128>) -> Real {
        let (numerator, denominator) = (numerator.into(), denominator.into());
        let common = if denominator == 1 { 1 } else { numerator.gcd(&denominator) * denominator.signum() };
        let (numerator, denominator) = (numerator / common, denominator / common);
        if numerator.abs().max(denominator) < 1 << 62 {
            return Exact(numerator as i64, denominator as i64);
        }
        Real::near(numerator as f64 / denominator as f64, 0.0)
    }

    pub fn near(centre: f64, radius: f64) -> Real {
        Real::outward(centre - radius, centre + radius)
    }

    pub fn outward(low: f64, high: f64) -> Real {
        let (low, high) = (low.min(f64::MAX), high.max(f64::MIN));
        let margin = |end: f64| end.abs() * ROUNDING + 1e-300;
        Between(low - margin(low), high + margin(high))
    }

    pub fn ends(self) -> (f64, f64) {
        match self {
            Exact(whole, 1) if whole.abs() < 1 << 53 => (whole as f64, whole as f64),
            Exact(numerator, denominator) => Real::near(numerator as f64 / denominator as f64, 0.0).ends(),
            Between(low, high) => (low, high),
        }
    }

    pub fn middle(self) -> f64 {
        let (low, high) = self.ends();
        (low + high) / 2.0
    }

    /// The same number, of which it is also known that it lies in this range.
    pub fn within(self, least: f64, greatest: f64) -> Real {
        if let Between(low, high) = self { Between(low.max(least), high.min(greatest)) } else { self }
    }

    pub fn at_most(self, other: Real) -> Option<bool> {
        if let (Exact(a, b), Exact(c, d)) = (self, other) {
            return Some(i128::from(a) * i128::from(d) <= i128::from(c) * i128::from(b));
        }
        let ((low, high), (other_low, other_high)) = (self.ends(), other.ends());
        if high <= other_low { Some(true) } else { (low > other_high).then_some(false) }
    }

    pub fn below(self, other: Real) -> Option<bool> {
        other.at_most(self).map(|is_reversed| !is_reversed)
    }

    pub fn equals(self, other: Real) -> Option<bool> {
        match (self.at_most(other), other.at_most(self)) {
            (Some(false), _) | (_, Some(false)) => Some(false),
            (one, two) => one.and(two),
        }
    }

    pub fn is_narrow(self) -> bool {
        let (low, high) = self.ends();
        high - low < TIE * (1.0 + low.abs().min(high.abs()))
    }

    pub fn is_integer(self) -> Option<bool> {
        match self {
            Exact(_, denominator) => Some(denominator == 1),
            Between(low, high) => (low.ceil() > high).then_some(false),
        }
    }

    /// For a place where anything but an integer is undefined.
    pub fn integer(self) -> Outcome<i64> {
        require(self.is_integer())?;
        if let Exact(whole, _) = self { Ok(whole) } else { Err(Missing::Unsure) }
    }

    pub fn over(self, divisor: Real) -> Outcome<Real> {
        require(divisor.equals(Real::ZERO).map(|is_zero| !is_zero))?;
        Ok(match divisor {
            Exact(numerator, denominator) => self * Real::ratio(denominator, numerator),
            Between(low, high) => self * Real::outward(1.0 / high, 1.0 / low),
        })
    }

    pub fn max(self, other: Real) -> Real {
        match (self.at_most(other), other.at_most(self)) {
            (Some(true), _) => other,
            (_, Some(true)) => self,
            _ => Between(self.ends().0.max(other.ends().0), self.ends().1.max(other.ends().1)),
        }
    }

    pub fn abs(self) -> Real {
        self.max(-self).within(0.0, f64::INFINITY)
    }

    pub fn floor(self) -> Real {
        match self {
            Exact(numerator, denominator) => Exact(numerator.div_euclid(denominator), 1),
            Between(low, high) if low.floor() == high.floor() && low.abs() < 1e15 => Exact(low.floor() as i64, 1),
            Between(low, high) => Between(low.floor(), high.floor()),
        }
    }

    /// Applies a rising function that floats compute to a few units in the last place.
    pub fn rising(self, function: impl Fn(f64) -> f64) -> Real {
        let (low, high) = self.ends();
        Real::outward(function(low), function(high))
    }

    pub fn exp(self) -> Real {
        if self == Real::ZERO { Real::ONE } else { self.rising(f64::exp).within(0.0, f64::INFINITY) }
    }

    pub fn log(self) -> Outcome<Real> {
        require(Real::ZERO.below(self))?;
        Ok(if self == Real::ONE { Real::ZERO } else { self.rising(f64::ln) })
    }
}

impl From<i64> for Real {
    fn from(whole: i64) -> Real {
        Real::ratio(whole, 1)
    }
}

impl Add for Real {
    type Output = Real;
    fn add(self, other: Real) -> Real {
        match (self, other) {
            (Exact(0, _), only) | (only, Exact(0, _)) => only,
            (Exact(a, b), Exact(c, d)) => {
                let [a, b, c, d] = [a, b, c, d].map(i128::from);
                Real::ratio(a * d + c * b, b * d)
            }
            _ => Real::outward(self.ends().0 + other.ends().0, self.ends().1 + other.ends().1),
        }
    }
}

impl Neg for Real {
    type Output = Real;
    fn neg(self) -> Real {
        match self {
            Exact(numerator, denominator) => Exact(-numerator, denominator),
            Between(low, high) => Between(-high, -low),
        }
    }
}

impl Sub for Real {
    type Output = Real;
    fn sub(self, other: Real) -> Real {
        self.add(-other)
    }
}

impl Mul for Real {
    type Output = Real;
    fn mul(self, other: Real) -> Real {
        match (self, other) {
            (Exact(0, _), _) | (_, Exact(0, _)) => Real::ZERO,
            (Exact(1, 1), only) | (only, Exact(1, 1)) => only,
            (Exact(a, b), Exact(c, d)) => Real::ratio(i128::from(a) * i128::from(c), i128::from(b) * i128::from(d)),
            _ => {
                let ((a, b), (c, d)) = (self.ends(), other.ends());
                // Zero times an infinite end is zero, since the number itself is finite.
                let corners = [a * c, a * d, b * c, b * d].map(|corner| if corner.is_nan() { 0.0 } else { corner });
                let extreme = |pick: fn(f64, f64) -> f64| corners.into_iter().fold(corners[0], pick);
                let least = if a >= 0.0 && c >= 0.0 { 0.0 } else { f64::NEG_INFINITY };
                Real::outward(extreme(f64::min), extreme(f64::max)).within(least, f64::INFINITY)
            }
        }
    }
}

impl std::iter::Sum for Real {
    fn sum<I: Iterator<Item = Real>>(terms: I) -> Real {
        terms.fold(Real::ZERO, Add::add)
    }
}

impl std::fmt::Debug for Real {
    fn fmt(&self, out: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        match self {
            Exact(whole, 1) => write!(out, "{whole}"),
            Exact(numerator, denominator) => write!(out, "{numerator}/{denominator}"),
            Between(low, high) => write!(out, "{low}..{high}"),
        }
    }
}
