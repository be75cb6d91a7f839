//! Finding the averages and sums that bear on a goal.

use crate::kernel::Term;
use crate::prove::context::{Context, Reach};
use crate::prove::numeric::connected;
use crate::prove::shape::{Sides, leaves, sorted};
use crate::prove::steps::simplified_statement;

/// The averages and sums that the goal or the facts speak of, the goal's first.
pub fn relevant_averages(context: &mut Context, goal: &Term) -> (Vec<Term>, Vec<Term>) {
    let in_goal = simplified_statement(context, goal).map(|simple| leaves(&simple)).unwrap_or_default();
    let mut others = connected(context, &in_goal, Reach::All).0;
    others.extend(context.bounds().iter().flat_map(|bound| bound.leaves.clone()));
    others.extend(context.gather(|scope| &scope.rewrites).iter().map(|rewrite| rewrite.left().clone()));
    let only_binders = |terms: Vec<Term>| sorted(terms.into_iter().filter(|term| term.as_binder().is_some()).collect());
    (only_binders(in_goal), only_binders(others))
}
