//! A mean of whole numbers that no sample can have.

use super::reason::Reason;
use super::scope::Scope;
use crate::kernel::{Binder, Op, Term};
use crate::number::Rational;

/// The search does not know that a sum of whole numbers is whole. This only refuses, so it needs no fact of that.
pub fn fractional_count(scope: Scope) -> Option<Reason> {
    scope.all_hypotheses().find_map(|hypothesis| {
        let [left, right] = hypothesis.under(Op::Equal)? else { return None };
        let (count, sample_size) = needed_sum(scope, left, right).or_else(|| needed_sum(scope, right, left))?;
        Some(Reason::FractionalCount { hypothesis: hypothesis.clone(), count, sample_size })
    })
}

/// The sum that this mean of whole numbers would need, if it is not whole, and the size of the sample.
fn needed_sum(scope: Scope, mean: &Term, value: &Term) -> Option<(Rational, Rational)> {
    let Some((Binder::Expectation, [over])) = mean.as_binder() else { return None };
    let sample = over.under(Op::Empirical)?.first()?;
    let size = scope.hypotheses.assumed.iter().find_map(|hypothesis| match hypothesis.under(Op::Drawn)? {
        [drawn, draws] if drawn == sample => draws.under(Op::Draws)?.last()?.as_number().cloned(),
        _ => None,
    })?;
    let count = value.without_origins().as_number()? * &size;
    if count.is_integer() {
        return None;
    }
    let (draw, summand) = mean.open_fresh()?;
    scope.prover().prove_briefly(&summand.integer().forall(&draw)).map(|_| (count, size))
}
