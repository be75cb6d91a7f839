//! How a sample or a run was drawn, and its size.

use super::basic::meet_conditions;
use crate::kernel::{Fact, Op, Term, Variable};
use crate::prove::context::Context;
use crate::prove::refusal::Refusable;
use crate::prove::shape::Sides;

/// That a sample, or a run of one, is `Drawn` from or `Adapted` to some distribution.
pub fn drawing(context: &mut Context, sample: &Term, relation: Op) -> Option<Fact> {
    let known = context.gather(|scope| &scope.known.samples);
    let stated = known.into_iter().find(|drawn| drawn.left() == sample && drawn.statement().under(relation).is_some());
    stated.or_else(|| match relation {
        Op::Adapted => {
            let drawn = drawing(context, sample, Op::Drawn)?;
            meet_conditions(context, Fact::adapted(sample, drawn.right()), &[&drawn])
        }
        _ => {
            let whole = drawing(context, sample.under(Op::Run)?.first()?, Op::Drawn)?;
            meet_conditions(context, Fact::drawn_run(whole.right(), sample), &[&whole])
        }
    })
}

/// The scope in which the variable stands for almost every draw, and its position among that scope's draws.
pub(super) fn drawing_scope(context: &Context, variable: &Variable) -> Option<(usize, usize)> {
    let mut ancestors = std::iter::successors(Some(context.at), |at| context.scopes.get(*at)?.parent);
    ancestors.find_map(|at| Some((at, context.scopes.get(at)?.draws.iter().position(|it| it.variable == *variable)?)))
}

/// Assumes, of a variable that stands for almost every draw, what holds almost everywhere.
pub(super) fn assume_of_draw(context: &mut Context, variable: &Variable, almost: Fact) -> Option<Fact> {
    let ((scope, position), body) = (drawing_scope(context, variable)?, almost.statement().open(&variable.into()));
    context.scopes[scope].draws[position].imports.push((almost, body.clone()));
    Fact::assume(&body).expected()
}

/// `len(sample) = its size`, for a drawn sample or a fresh one.
pub fn size_of(context: &mut Context, sample: &Variable) -> Option<Fact> {
    let known = context.gather(|scope| &scope.known.samples);
    if let Some(drawn) = known.iter().find(|drawn| drawn.left().as_variable() == Some(sample)) {
        return meet_conditions(context, Fact::drawn_size(drawn.statement()), &[drawn]);
    }
    let (scope, position) = drawing_scope(context, sample)?;
    let law = context.scopes[scope].draws[position].distribution.clone();
    let almost = meet_conditions(context, Ok(Fact::fresh_size(&law).attempted()?), &[])?;
    assume_of_draw(context, sample, almost)
}
