//! Sums between literal ends, and their exact values.

use super::{Binder, Head, Term};
use crate::number::Rational;

/// The most operations that an exact sum may take, over integers and over other numbers. A longer one is enclosed.
const MAX_EXACT_STEPS: [u64; 2] = [30_000_000, 200_000];
const MAX_EXACT_BITS: u64 = 4_096;

impl Term {
    pub fn runs_over_array(&self) -> bool {
        self.has_entries() && matches!(self.as_binder(), Some((Binder::Sum | Binder::Product, _)))
    }

    /// The first and last index of a sum or product, if they are integer literals.
    pub fn literal_ends(&self) -> Option<(i64, i64)> {
        let literal = |end: &Term| end.without_origins().as_number()?.to_i64();
        match self.as_binder()? {
            (Binder::Sum, [first, last]) => literal(first).zip(literal(last)),
            (Binder::Product, [count]) => Some((1, literal(count)?)),
            _ => None,
        }
    }

    /// The value of a sum of rationals that is not too long.
    pub(super) fn exact_sum(&self) -> Option<Rational> {
        fn value(term: &Term, k: &Rational) -> Option<Rational> {
            match (term.head(), term.arguments()) {
                (Head::Number(value), _) => Some(value.clone()),
                (Head::Bound(0, _), _) => Some(k.clone()),
                (head, [a]) => head.exact(&[&value(a, k)?]),
                (head, [a, b]) => head.exact(&[&value(a, k)?, &value(b, k)?]),
                (head, all) => {
                    let values = all.iter().map(|part| value(part, k)).collect::<Option<Vec<_>>>()?;
                    head.exact(&values.iter().collect::<Vec<_>>())
                }
            }
        }
        let ((first, last), body) = (self.literal_ends()?, self.arguments().last()?);
        value(body, &first.into())?;
        if let (Head::Entry(array), [index]) = (body.head(), body.arguments())
            && matches!(index.head(), Head::Bound(0, _))
            && let Some(total) = array.values().total(first - 1, last.checked_sub(1)?)
        {
            return Some(total);
        }
        let mut has_fractions = false;
        body.visit(&mut |part| {
            has_fractions |= matches!(part.head(), Head::Entry(array) if !array.values().is_whole());
            true
        });
        let steps = last.abs_diff(first).saturating_mul(body.size().into());
        if steps > MAX_EXACT_STEPS[usize::from(has_fractions)] {
            return None;
        }
        (first..=last).try_fold(Rational::ZERO, |sum, k| {
            Some(sum + value(body, &k.into())?).filter(|sum| sum.bits() <= MAX_EXACT_BITS)
        })
    }
}
