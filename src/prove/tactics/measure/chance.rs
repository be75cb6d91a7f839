//! From events to chances, and from a mean at the end of its range to what holds almost everywhere.

use crate::kernel::{Fact, Term};
use crate::prove::context::{Context, Limits, MODERATE, ONE_STEP, THOROUGH};
use crate::prove::refusal::Refusable;
use crate::prove::shape::{Sides, any_part, distinct, is_expectation, is_indicator, leaves};
use crate::prove::steps::{enter_expectation, meet_conditions, prove_conditions};
use crate::prove::tactics::algebra::numeric_end;

/// What showing that an indicator is 0 on the cited events may spend.
const EVENT_ALLOWANCE: u64 = 40_000;

/// A goal about chances over a fresh sample: what fails on none of the cited events has a chance of at most their cost.
/// The result is sure, so all else is proved apart from those events.
pub fn by_chances(context: &mut Context, goal: &Term, limits: Limits) -> Option<Fact> {
    let has_events = context.gather(|scope| &scope.known.given).iter().any(|fact| !fact.events().is_empty());
    let means =
        leaves(goal).into_iter().filter(|leaf| has_events && is_expectation(leaf) && any_part(leaf, &is_indicator));
    let mut bounds = Vec::new();
    for mean in means {
        for drawn in context.gather(|scope| &scope.known.samples) {
            let Some(sample) =
                drawn.left().as_variable().filter(|_| mean.operands() == std::slice::from_ref(drawn.right()))
            else {
                continue;
            };
            let value = mean.open(drawn.left());
            bounds.extend([value.clone(), Term::from(1) - value].into_iter().find_map(|failure| {
                let on_events =
                    context.stage(EVENT_ALLOWANCE, |context| context.establish(&failure.at_most(0), THOROUGH))?;
                on_events.chance(sample, drawn.right()).attempted()
            }));
        }
    }
    let mut sure = (!bounds.is_empty()).then(|| context.without_events())?;
    for bound in bounds {
        let proved = prove_conditions(&mut sure, &bound, &[], MODERATE)?;
        sure.learn(&proved, true);
    }
    sure.establish(goal, limits)
}

/// A term whose mean is at an end of its range is there almost everywhere.
pub fn learn_vanishing(context: &mut Context, goal: &Term) {
    let is_about_draws =
        context.chain().any(|scope| !scope.draws.is_empty()) || any_part(goal, &|part| part.as_binder().is_some());
    let stated = context
        .gather(|scope| &scope.known.comparisons)
        .into_iter()
        .filter(|(fact, _)| is_about_draws && fact.left() != fact.right());
    for mean in distinct(stated.flat_map(|(fact, _)| leaves(fact.statement())).filter(is_expectation)) {
        for is_lower in [true, false] {
            vanishing_at_end(context, &mean, is_lower).inspect(|almost| context.learn(almost, true));
        }
    }
}

fn vanishing_at_end(context: &mut Context, mean: &Term, is_lower: bool) -> Option<Fact> {
    let (under, integrand) = enter_expectation(context, mean)?;
    let end = context.within(under.scope, |inner| numeric_end(inner, &integrand, is_lower))?;
    let distance = end.right() - end.left();
    context.establish(&if is_lower { mean.at_most(end.left()) } else { mean.at_least(end.right()) }, ONE_STEP)?;
    meet_conditions(context, Fact::vanishes(&under.x, &under.distribution, &distance), &[])
}
