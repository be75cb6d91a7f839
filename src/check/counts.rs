//! A mean of whole numbers that no sample can have.

use super::reason::Conflict;
use super::scope::Scope;
use crate::kernel::{Binder, Op, Term};
use crate::number::Rational;
use crate::prove::leaves;

/// A comparison of a mean over a sample of known size with a number, as one of the sample's sum.
struct Count<'t> {
    hypothesis: &'t Term,
    mean: Term,
    size: Rational,
    sum: Rational,
    is_upper: bool,
}

/// An equation, or two bounds as `~=` gives, that no whole sum meets.
pub fn fractional_count(scope: Scope) -> Option<Conflict> {
    let counts: Vec<_> = scope.all_hypotheses().filter_map(|hypothesis| count(scope, hypothesis)).collect();
    counts.iter().find_map(|lower| {
        let is_facing = |upper: &&Count| upper.mean == lower.mean && upper.is_upper && !lower.is_upper;
        let upper = if lower.hypothesis.under(Op::Equal).is_some() { lower } else { counts.iter().find(is_facing)? };
        let (draw, summand) =
            lower.mean.open_fresh().filter(|_| lower.sum <= upper.sum && lower.sum.ceil() > upper.sum)?;
        scope.prover().prove_briefly(&summand.integer().forall(&draw))?;
        let hypothesis = if lower.sum == upper.sum {
            lower.hypothesis.clone()
        } else {
            lower.hypothesis.and(upper.hypothesis.clone())
        };
        Some(Conflict::FractionalCount {
            hypothesis,
            count: (&lower.sum + &upper.sum) * Rational::HALF,
            sample_size: lower.size.clone(),
        })
    })
}

fn count<'t>(scope: Scope, hypothesis: &'t Term) -> Option<Count<'t>> {
    let (Op::Equal | Op::AtMost, [left, right]) = hypothesis.as_op()? else { return None };
    let cells = scope.rows.probes.first().filter(|_| scope.block.table.is_some() && !scope.is_template());
    let known = |term: &Term| term.without_origins().replace(cells.map_or(&[], Vec::as_slice));
    let gap = known(&(right - left));
    let [mean] = &leaves(&gap)[..] else { return None };
    let Some((Binder::Expectation, [over])) = mean.as_binder() else { return None };
    let sample = over.under(Op::Empirical)?.first()?;
    let size = scope.hypotheses.assumed.iter().find_map(|hypothesis| match hypothesis.under(Op::Drawn)? {
        [drawn, draws] if drawn == sample => known(draws.under(Op::Draws)?.last()?).as_number().cloned(),
        _ => None,
    })?;
    let [at_0, at_1, at_2] = [0, 1, 2].map(|value| gap.replace(&[(mean.clone(), value.into())]).as_number().cloned());
    let (at_0, at_1) = at_0.zip(at_1)?;
    let slope = Some(&at_1 - &at_0).filter(|slope| at_2 == Some(&at_1 + slope))?;
    let sum = -at_0.checked_div(&slope)? * &size;
    Some(Count { hypothesis, mean: mean.clone(), size, sum, is_upper: slope.is_negative() })
}
