//! Showing where a refuted statement fails.

use super::reason::Witness;
use super::rounding::{Shown, show_first_digits};
use crate::kernel::{Op, Term, Variable};
use crate::print::Numeral;
use crate::prove::{Context, Refutation};

/// The significant digits that are tried in turn, until the two sides look different.
const DIGITS: [u32; 6] = [9, 14, 20, 30, 45, 100];
/// The characters that a sign, a point and an exponent add to the digits of an exact value.
const PUNCTUATION: usize = 6;

pub fn witness(prover: &mut Context, refutation: &Refutation, variables: &[Variable], values: &[Term]) -> Witness {
    let values = variables.iter().cloned().zip(values.iter().cloned()).collect();
    Witness { values, comparison: comparison(prover, &refutation.culprit) }
}

fn comparison(prover: &mut Context, culprit: &Term) -> Option<(Numeral, Op, Numeral)> {
    let (relation @ (Op::AtMost | Op::Less | Op::Equal), [a, b]) = culprit.as_op()? else { return None };
    let mut shown = None;
    for digits in DIGITS {
        let Some((left, right)) = decimal(prover, a, digits).zip(decimal(prover, b, digits)) else { break };
        let is_told = left.is_told_from(&right);
        shown = Some((left, relation, right));
        if is_told {
            break;
        }
    }
    shown
}

/// A term's value: exact if that is short, or else its first digits.
fn decimal(prover: &mut Context, term: &Term, digits: u32) -> Option<Numeral> {
    Some(match Shown::by(&show_first_digits(prover, term, digits)?)? {
        Shown::Exactly(value) => Numeral::short_decimal(value, digits as usize + PUNCTUATION)
            .unwrap_or_else(|| Numeral::first_digits(value, digits)),
        Shown::Between(lower, _) => Numeral::first_digits(lower, digits),
    })
}
