//! The sign of a value, whichever it is.

use crate::kernel::{Fact, Fraction};
use crate::number::Rational;
use crate::prove::context::{Context, Limits};
use crate::prove::shape::negated;

/// A value's sign. The gap of the fact is the value's absolute value.
pub struct Sign {
    pub is_positive: bool,
    pub fact: Fact,
}

impl Sign {
    pub fn unit(&self) -> Rational {
        if self.is_positive { Rational::ONE } else { -Rational::ONE }
    }
}

pub fn find_sign(context: &mut Context, value: &Fraction, is_strict: bool, limits: Limits) -> Option<Sign> {
    let as_sign = |is_positive| move |fact| Sign { is_positive, fact };
    let positive = context.nonnegative(value, is_strict, limits).map(as_sign(true));
    positive.or_else(|| context.nonnegative(&negated(value), is_strict, limits).map(as_sign(false)))
}
