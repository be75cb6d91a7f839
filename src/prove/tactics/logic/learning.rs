//! Trying a goal again, once more is known.

use crate::kernel::{Fact, Term};
use crate::prove::context::{Context, Limits, MODERATE};
use crate::prove::shape::{breeds_instances, is_recurrence, refs};
use crate::prove::steps::{instantiate_for, instantiate_those, simplified_statement};

/// What trying a goal with one more fact may spend.
const ALONE_ALLOWANCE: u64 = 2_500;

/// Adds facts that may bear on a goal to the context.
pub type Learner = fn(&mut Context, &Term);

/// The goal by its form, if the learners find anything new.
pub fn after_learning(context: &mut Context, learners: &[Learner], goal: &Term, limits: Limits) -> Option<Fact> {
    context.update_bounds();
    let before = context.revision();
    learners.iter().for_each(|learner| learner(context, goal));
    (context.revision() > before).then(|| context.by_form(goal, limits))?
}

/// Takes the quantified facts at the parts of the goal, as it is written and as it simplifies.
pub fn instantiate_for_goal(context: &mut Context, goal: &Term) {
    instantiate_for(context, goal, true);
    if let Some(simple) = simplified_statement(context, goal) {
        instantiate_for(context, &simple, false);
    }
}

/// Takes the quantified facts at the parts of the cited comparisons.
pub fn instantiate_for_cited(context: &mut Context, _goal: &Term) {
    for (fact, _) in context.gather(|scope| &scope.known.comparisons).iter().filter(|(_, is_cited)| *is_cited) {
        instantiate_for(context, fact.statement(), false);
    }
}

/// Takes the quantified facts at an application of a partial function. They join the bounds, so no lemma is left.
pub fn instances_about(context: &mut Context, application: &Term) -> Option<Vec<Fact>> {
    if !application.is_total_step() {
        instantiate_those(
            context,
            &|universal| !breeds_instances(universal) && !is_recurrence(universal),
            application,
            false,
        );
    }
    Some(Vec::new())
}

/// Gives facts that may bear on a goal.
pub type Finder = fn(&mut Context, &Term) -> Vec<Fact>;

/// The goal by its form, with what the finder gives. That is then forgotten, since it would slow every later search.
pub fn with_found(context: &mut Context, finder: Finder, goal: &Term, limits: Limits) -> Option<Fact> {
    let mut facts = finder(context, goal);
    facts.retain(|fact| context.stated(fact.statement()).is_none());
    (!facts.is_empty()).then(|| context.supposing(&refs(&facts), |inner| inner.by_form(goal, limits)))?
}

/// As `with_found`, but first with each fact alone: many of one kind can hide the one that matters.
pub fn with_each_found(context: &mut Context, finder: Finder, goal: &Term, limits: Limits) -> Option<Fact> {
    let mut facts = finder(context, goal);
    facts.retain(|fact| context.stated(fact.statement()).is_none());
    let with =
        |context: &mut Context, facts: &[&Fact], limits| context.supposing(facts, |inner| inner.by_form(goal, limits));
    let mut each = facts.iter().filter(|_| facts.len() > 2);
    each.find_map(|fact| context.stage(ALONE_ALLOWANCE, |context| with(context, &[fact], limits.at_most(MODERATE))))
        .or_else(|| (!facts.is_empty()).then(|| with(context, &refs(&facts), limits))?)
}
