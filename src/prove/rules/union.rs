//! `union`: its item is read at a fixed index, in place of the chosen one.

use crate::kernel::{Fact, Substitution, Variable};
use crate::prove::context::Context;
use crate::prove::refusal::Refusable;
use crate::prove::solvers::add_hypothesis;

/// Runs a task with a fixed `index` in place of a chosen variable, in all that was added or cited.
pub fn with_index<T>(
    context: &mut Context,
    chosen: &Variable,
    index: &Variable,
    task: impl FnOnce(&mut Context) -> T,
) -> T {
    let renaming = Substitution::single(chosen, &index.into());
    let mut renamed = context.gather(|scope| &scope.known.given);
    renamed.retain(|fact| fact.statement().mentions(chosen));
    let renamed: Vec<Fact> = renamed.iter().filter_map(|fact| fact.instantiate(&renaming).expected()).collect();
    context.supposing(&[], |inner| {
        inner.introduce(&index.into());
        renamed.iter().for_each(|fact| add_hypothesis(inner, fact));
        task(inner)
    })
}
