//! Finding the numbers that a `?`, or one at each end, asks for.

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

/// `body` with the bounds that it asks for, which are also put in the outcome, and the goal's statement with them.
/// `None` if a number was not found.
pub fn compute(
    scope: Scope,
    prover: &mut Context,
    goal: &Goal,
    body: &Term,
    cited: &[Fact],
    outcome: &mut ItemOutcome,
) -> Attempt<Option<(Fact, Term)>> {
    let (mut facts, mut numbers, mut statement) = (Vec::new(), Vec::new(), goal.statement.clone());
    let (mut rounding, mut failures, mut is_vacuous) = (Vec::new(), Vec::new(), true);
    for part in body.outer_conjuncts() {
        let Some((unknown, term, is_lower)) = goal.asked_in(part) else {
            let Some(fact) = prover.prove(part) else { return Ok(None) };
            facts.push(fact);
            continue;
        };
        let is_strict = part.under(Op::Less).is_some();
        let Some(computed) = prove::compute(prover, term, is_lower, is_strict, unknown.places, cited) else {
            return Ok(None);
        };
        let cells = scope.rows.probes.first().filter(|_| scope.block.table.is_some());
        let range = Range::of(scope, goal, term, is_lower, cited);
        is_vacuous &= range.is_some_and(|range| range.is_as_good_as(&computed.value, cells.map_or(&[], Vec::as_slice)));
        if is_vacuous {
            failures.extend(match (meter::reached(), unevaluated(scope, term, is_lower, cited)) {
                (Some(limit), _) => Some(out_of_work(limit, None, &outcome.place)),
                (None, why) => {
                    why.map(|why| Reason::NotEvaluated { term: term.clone(), why }.at(&outcome.place).into())
                }
            });
        }
        let Some((bound, rounded)) = computed_bound(&computed, outward(is_lower)) else { return Ok(None) };
        let Computed { fact, value, .. } = computed;
        statement = statement.at(&unknown.variable, &value.into());
        facts.push(fact);
        numbers.push(bound);
        rounding.extend(rounded);
    }
    if let Some(failure) = failures.into_iter().next().filter(|_| is_vacuous) {
        outcome.row = None;
        return Err(failure);
    }
    outcome.value = match &numbers[..] {
        [lower, upper] => Some(Answer::Between(lower.clone(), upper.clone())),
        _ => numbers.pop().map(Answer::Number),
    };
    (outcome.rounding, outcome.is_vacuous) = (rounding, is_vacuous);
    let both = || Fact::conjunction(&facts.iter().collect::<Vec<_>>()).ok();
    Ok(if facts.len() == 1 { facts.first().cloned() } else { both() }.map(|fact| (fact, statement)))
}
