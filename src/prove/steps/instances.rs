//! Using quantified facts: at the points in scope, and by matching.

use super::basic::specialize;
use crate::kernel::{Fact, Head, Term};
use crate::prove::context::Context;
use crate::prove::shape::{any_part, is_expectation, values_for};

/// Whether this pair is new to the current scope and those around it. It is not after this.
pub fn first_try(context: &mut Context, statement: &Term, with: &Term) -> bool {
    let pair = (statement.clone(), with.clone());
    !context.chain().any(|scope| scope.tried.contains(&pair)) && context.scope().tried.insert(pair)
}

/// Whether a search has stepped under two variables of one sort. An expectation learned there would lead it
/// under a third, and so on without end.
pub fn is_deep(context: &Context) -> bool {
    let sorts: Vec<_> = context.chain().filter_map(|scope| Some(scope.variable.as_ref()?.sort())).collect();
    sorts.iter().skip(2).any(|sort| Some(sort) == sorts.first())
}

pub fn learn_instance(context: &mut Context, instance: &Fact) {
    if !is_deep(context) || !any_part(instance.statement(), &is_expectation) {
        context.learn(instance, false);
    }
}

pub fn instantiate_at_points(context: &mut Context) {
    let mut is_growing = true;
    while std::mem::take(&mut is_growing) && context.work.has_more() {
        let points = context.gather(|scope| &scope.points);
        context.work.spend(points.len() * context.gather(|scope| &scope.known.universals).len() / 8);
        for universal in context.gather(|scope| &scope.known.universals) {
            let Head::Binder(_, sort, _) = universal.statement().head() else { continue };
            for point in points.iter().filter(|point| point.sort() == sort) {
                if first_try(context, universal.statement(), point)
                    && let Some(instance) = specialize(context, &universal, point)
                {
                    learn_instance(context, &instance);
                    is_growing = true;
                }
            }
        }
    }
}

/// Instantiates the facts quantified over numbers or distributions so that they speak of parts of the target.
/// With `guess`, the variables of the target are tried too.
pub fn instantiate_for(context: &mut Context, target: &Term, guess: bool) {
    instantiate_those(context, &|_| true, target, guess);
}

/// As `instantiate_for`, with only the facts whose statements pass the test.
pub fn instantiate_those(context: &mut Context, test: &dyn Fn(&Term) -> bool, target: &Term, guess: bool) {
    for _ in 0..4 {
        context.update_bounds();
        let before = context.scope().revision;
        for universal in
            context.gather(|scope| &scope.known.universals).into_iter().filter(|fact| test(fact.statement()))
        {
            for value in values_for(universal.statement(), target, guess) {
                if first_try(context, universal.statement(), &value)
                    && let Some(instance) = specialize(context, &universal, &value)
                {
                    learn_instance(context, &instance);
                }
            }
        }
        if context.scope().revision == before {
            return;
        }
    }
}
