//! Finding the number that a `?` asks for.

use super::limit::out_of_work;
use super::outcome::ItemOutcome;
use super::reason::Reason;
use super::rounding::{computed_bound, outward};
use super::scope::Scope;
use super::setback::Attempt;
use super::vacuous::{Range, unevaluated};
use crate::elaborate::Goal;
use crate::kernel::{Fact, Op, Term};
use crate::meter;
use crate::print::Answer;
use crate::prove::{self, Computed, Context};

/// The bound that the `?` in `body` asks for, which is also put in the outcome. `None` if no number was found.
pub fn compute(
    scope: Scope,
    prover: &mut Context,
    goal: &Goal,
    body: &Term,
    cited: &[Fact],
    outcome: &mut ItemOutcome,
) -> Attempt<Option<Computed>> {
    let (Some(unknown), Some((relation, [a, b]))) = (&goal.unknown, body.as_op()) else { return Ok(None) };
    let is_lower = a.as_variable() == Some(&unknown.variable);
    let term = if is_lower { b } else { a };
    let Some(computed) = prove::compute(prover, term, is_lower, relation == Op::Less, unknown.places, cited) else {
        return Ok(None);
    };
    let cells = scope.rows.probes.first().filter(|_| scope.block.table.is_some());
    let range = Range::of(scope, goal, term, is_lower, cited);
    if range.is_some_and(|range| range.is_as_good_as(&computed.value, cells.map_or(&[], Vec::as_slice))) {
        let failure = match (meter::reached(), unevaluated(scope, term, is_lower, cited)) {
            (Some(limit), _) => Some(out_of_work(limit, None, &outcome.place)),
            (None, why) => why.map(|why| Reason::NotEvaluated { term: term.clone(), why }.at(&outcome.place).into()),
        };
        outcome.is_vacuous = failure.is_none();
        outcome.row.take_if(|_| failure.is_some());
        failure.map_or(Ok(()), Err)?;
    }
    let Some((bound, rounding)) = computed_bound(&computed, outward(is_lower)) else { return Ok(None) };
    (outcome.value, outcome.rounding) = (Some(Answer::Number(bound)), rounding);
    Ok(Some(computed))
}
