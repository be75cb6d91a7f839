//! Reads numbers exactly.

use super::hint::DECIMAL_COMMA;
use super::limits::{MAX_EXPONENT, MAX_LITERAL_DIGITS};
use super::node::Node;
use super::{ExprKind, Parsed, SyntaxError};

pub fn literal(node: &Node) -> Parsed<ExprKind> {
    let text = node.text().replace('_', "").replace('−', "-");
    let (text, percent_shift) = text.strip_suffix('%').map_or((text.as_str(), 0), |number| (number, 2));
    let (mantissa, exponent) = text.split_once(['e', 'E']).unwrap_or((text, "0"));
    let (whole, fraction) = mantissa.split_once('.').unwrap_or((mantissa, ""));
    if whole.len() + fraction.len() > MAX_LITERAL_DIGITS {
        return Err(SyntaxError::limit(node.span(), format!("this number has more than {MAX_LITERAL_DIGITS} digits")));
    }
    // Otherwise `max(x, 0,05)` would quietly be the largest of three numbers.
    if whole.len() > 1 && whole.starts_with('0') {
        return Err(node.error("a number cannot start with a spare zero").with_help(DECIMAL_COMMA));
    }
    let Some(exponent) = exponent.parse::<i64>().ok().filter(|value| (-MAX_EXPONENT..=MAX_EXPONENT).contains(value))
    else {
        return Err(SyntaxError::limit(node.span(), format!("this exponent is larger in size than {MAX_EXPONENT}")));
    };
    Ok(ExprKind::Literal {
        digits: [whole, fraction].concat(),
        exponent: exponent - fraction.len() as i64 - percent_shift,
    })
}

/// The number in `?(5)`.
pub fn places(node: &Node) -> Parsed<u32> {
    let digits = node.text().replace('_', "");
    if !digits.bytes().all(|byte| byte.is_ascii_digit()) {
        return Err(node.error("expected a whole number of decimal places"));
    }
    digits.parse().map_err(|_| SyntaxError::limit(node.span(), "this is too many decimal places"))
}
