//! Arithmetic on literals, for those who need a typed number and no term.

use crate::number::{MAX_BITS, Rational};
use crate::syntax::{BinaryOp, Expr, ExprKind};

/// The value of a term that is only literals and `+ - * /`.
pub fn constant(term: &Expr) -> Option<Rational> {
    let value = match &term.kind {
        ExprKind::Literal { digits, exponent } => Rational::from_decimal(digits, *exponent)?,
        ExprKind::Negate(inner) => -constant(inner)?,
        ExprKind::Binary(BinaryOp::Add, a, b) => constant(a)? + constant(b)?,
        ExprKind::Binary(BinaryOp::Subtract, a, b) => constant(a)? - constant(b)?,
        ExprKind::Binary(BinaryOp::Multiply, a, b) => constant(a)? * constant(b)?,
        ExprKind::Binary(BinaryOp::Divide, a, b) => constant(a)?.checked_div(&constant(b)?)?,
        _ => return None,
    };
    (value.bits() <= MAX_BITS).then_some(value)
}
