//! Literals, with every digit that was written: `~=` depends on how many there are.

use super::level::{Level, Set};
use super::{Math, NEGATIVE, infix, plain};

/// With more zeros after the point than this, a power of ten is easier to read.
const MAX_LEADING_ZEROS: i64 = 5;
/// A whole part with fewer digits is not grouped.
const GROUPED_FROM: usize = 5;

/// `digits * 10^exponent`
pub fn literal(digits: &str, exponent: i64, is_percentage: bool) -> Set {
    let significant = Some(digits.trim_start_matches('0')).filter(|rest| !rest.is_empty()).unwrap_or("0");
    let length = significant.len() as i64;
    let shifted = exponent + if is_percentage { 2 } else { 0 };
    if shifted > 0 || -shifted - length > MAX_LEADING_ZEROS {
        return scientific(significant, exponent + length - 1);
    }
    let places = shifted.unsigned_abs() as usize;
    let padded = "0".repeat((places + 1).saturating_sub(significant.len())) + significant;
    let (whole, fraction) = padded.split_at(padded.len() - places);
    let number = decimal(&grouped(whole), fraction);
    if is_percentage { Level::Power.of(Math::row([number, plain("%", r"\%")])) } else { Level::Atom.of(number) }
}

fn scientific(digits: &str, exponent: i64) -> Set {
    let (first, rest) = digits.split_at(1);
    let size = Math::Number(exponent.unsigned_abs().to_string());
    let power = Math::Number("10".to_owned()).raised(if exponent < 0 { Math::row([NEGATIVE, size]) } else { size });
    Level::Product.of(Math::row([decimal(first, rest), infix("×", r"\times"), power]))
}

fn decimal(whole: &str, fraction: &str) -> Math {
    Math::Number(if fraction.is_empty() { whole.to_owned() } else { format!("{whole}.{fraction}") })
}

fn grouped(whole: &str) -> String {
    let starts_group = |position: usize| position > 0 && (whole.len() - position).is_multiple_of(3);
    let mut text = String::new();
    for (position, digit) in whole.char_indices() {
        text.extend((whole.len() >= GROUPED_FROM && starts_group(position)).then_some('\u{202f}'));
        text.push(digit);
    }
    text
}
