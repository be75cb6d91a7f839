//! The union bound over the rows of a table.

use super::{Encloser, Term};
use crate::number::Rational;

/// A sum with longer numbers than this goes on in enclosures.
const MAX_EXACT_BITS: u64 = 256;

/// A lower bound on the chance that no row certifies a false conclusion, if a row may do so with chance `1 - p`
/// for each of its `probabilities`. It is told nothing of how the rows came out: one that failed was still tried.
///
/// `None` unless each `p` depends on no sample, and is a number on each row.
pub fn joint_probability(
    probabilities: &[Term],
    rows: impl IntoIterator<Item = impl AsRef<[(Term, Term)]>>,
) -> Option<Rational> {
    if !probabilities.iter().all(Term::is_sample_free) {
        return None;
    }
    let mut left = Rational::ONE;
    for cells in rows {
        for p in probabilities.iter().map(|p| p.replace(cells.as_ref())) {
            let exact = p.as_number().filter(|_| left.bits() < MAX_EXACT_BITS).cloned();
            let p = exact.or_else(|| Encloser::new(64).enclose(&p)?.lower())?;
            left = left - Rational::ONE + p.min(Rational::ONE);
        }
    }
    Some(left.max(Rational::ZERO))
}
