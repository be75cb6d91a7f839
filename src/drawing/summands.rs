//! The terms that a bound adds up.

use crate::kernel::{Op, Term};

/// A quotient is opened only to part a divergence from the confidence term beside it.
pub fn summands(term: &Term) -> Vec<Term> {
    match term.as_op() {
        Some((Op::Add, parts)) => parts.iter().flat_map(summands).collect(),
        Some((Op::Subtract, [a, b])) => summands(a).into_iter().chain(summands(b).iter().map(|part| -part)).collect(),
        Some((Op::Divide, [above, below])) if adds_divergence(above) => {
            let over = |part: &Term| match part.under(Op::Divide) {
                Some([top, bottom]) => top / (bottom * below),
                _ => part / below,
            };
            summands(above).iter().map(over).collect()
        }
        _ if *term == 0.into() => Vec::new(),
        _ => vec![term.clone()],
    }
}

fn adds_divergence(term: &Term) -> bool {
    match term.as_op() {
        Some((Op::Add, parts)) => parts.iter().any(adds_divergence),
        Some((Op::Divide, [above, _])) => adds_divergence(above),
        _ => is_divergence(term),
    }
}

pub fn is_divergence(term: &Term) -> bool {
    term.under(Op::RelativeEntropy).is_some()
}
