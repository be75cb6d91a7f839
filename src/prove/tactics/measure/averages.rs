//! Finding the averages and sums that bear on a goal.

use crate::kernel::Term;
use crate::prove::context::{Context, Limits, Reach};
use crate::prove::numeric::connected;
use crate::prove::shape::{
    Sides, any_part, contains, is_indicator, is_sum, is_supremum, is_total, leaves, sorted, subterms,
};
use crate::prove::steps::{is_deep, simplest_form, simplified_statement};

/// The averages and sums that the goal or the facts speak of, the goal's first.
pub fn relevant_averages(context: &mut Context, goal: &Term) -> (Vec<Term>, Vec<Term>) {
    let in_goal = simplified_statement(context, goal).map(|simple| leaves(&simple)).unwrap_or_default();
    let mut others = connected(context, &in_goal, Reach::All).0;
    others.extend(context.bounds().iter().flat_map(|bound| bound.leaves.clone()));
    others.extend(context.gather(|scope| &scope.rewrites).iter().map(|rewrite| rewrite.left().clone()));
    let only_binders = |terms: Vec<Term>| sorted(terms.into_iter().filter(|term| term.as_binder().is_some()).collect());
    (only_binders(in_goal), only_binders(others))
}

/// The most expectations and sums that are tried, each with each.
const MAX_TOTALS: usize = 8;

/// The expectations and finite sums of the goal and of the facts that bear on it, as they were written and as they
/// simplify. The goal's come first.
pub fn written_totals(context: &mut Context, goal: &Term) -> Vec<Term> {
    let (in_goal, related) = relevant_averages(context, goal);
    let mut totals = leaves(goal);
    for (fact, is_cited) in context.gather(|scope| &scope.known.comparisons) {
        let written = leaves(fact.statement());
        totals.extend(written.into_iter().filter(|_| is_cited || fact.left() != fact.right()));
    }
    totals.extend(in_goal.into_iter().chain(related));
    let linked = linked_leaves(context, goal);
    totals.retain(|total| is_total(total) && !total.runs_over_array());
    totals.retain(|total| {
        let parts = simplest_form(context, total).map(|simple| leaves(&simple)).unwrap_or_default();
        contains(goal, total) || parts.iter().any(|part| linked.contains(part)) || !parts.iter().any(is_total)
    });
    let mut normal_forms = Vec::new();
    totals.retain(|total| {
        let is_new = !normal_forms.contains(&total.normal());
        normal_forms.push(total.normal());
        is_new
    });
    totals.truncate(MAX_TOTALS);
    totals
}

/// The leaves of the simplified goal, and those that bounds link to them.
fn linked_leaves(context: &mut Context, goal: &Term) -> Vec<Term> {
    let start = simplified_statement(context, goal).map(|simple| leaves(&simple)).unwrap_or_default();
    connected(context, &start, Reach::All).0
}

/// Whether the goal has no undecided indicator outside its averages. It is quicker to split on one first,
/// unless it tests a supremum, which must first be put in terms of its values.
pub fn is_past_indicators(context: &mut Context, goal: &Term, _: Limits) -> bool {
    simplified_statement(context, goal)
        .is_none_or(|simple| subterms(&simple, is_indicator).iter().all(|test| any_part(test, &is_supremum)))
}

/// Whether an expectation, a sum or a supremum is in the goal, or is linked to it by bounds.
pub fn has_binders(context: &mut Context, goal: &Term, _: Limits) -> bool {
    // A sum with no variable is a number, which each further tactic would add up again.
    let is_binder = |term: &Term| term.as_binder().is_some() && (term.has_variables() || !is_sum(term));
    !is_deep(context) && (any_part(goal, &is_binder) || linked_leaves(context, goal).iter().any(is_binder))
}
