//! Stepping under the leading quantifiers and guards of a statement, and back out.

use super::draws::{close_draw, declare_draw};
use crate::kernel::{Binder, Fact, Op, Refusal, Term, Variable};
use crate::prove::context::{Context, THOROUGH};
use crate::prove::shape::{conjuncts, guarded};

enum Layer {
    Every(Variable),
    AlmostEvery(Variable),
    Guard(Term),
}

/// A goal with its quantifiers opened in the prover's outermost scope.
pub struct Opening {
    layers: Vec<Layer>,
    pub body: Term,
    /// A guard with a term that could not be shown defined. It would make the goal true for no good reason.
    pub undefined_guard: Option<Term>,
}

impl Opening {
    pub fn has_range(&self) -> bool {
        let is_guard = |layer: &Layer| matches!(layer, Layer::Guard(_));
        self.layers.iter().any(is_guard) && !self.layers.iter().all(is_guard)
    }
}

/// Opens the quantifiers at the given variables, and assumes the guards.
pub fn open_goal(context: &mut Context, goal: &Term, variables: &[Variable]) -> Opening {
    let mut opening = Opening { layers: Vec::new(), body: goal.clone(), undefined_guard: None };
    let mut variables = variables.iter();
    loop {
        let body = opening.body.clone();
        if let Some((guard, conclusion)) = guarded(&body) {
            opening.undefined_guard = opening.undefined_guard.or(assume_guard(context, guard).err());
            opening.layers.push(Layer::Guard(guard.clone()));
            opening.body = conclusion.clone();
        } else if let Some((binder @ (Binder::Forall | Binder::Almost), outer)) = body.as_binder()
            && let Some(variable) = variables.next()
        {
            context.introduce(&variable.into());
            context.scope().opened.push(variable.clone());
            outer.iter().for_each(|distribution| declare_draw(context, variable, distribution));
            let layer = if binder == Binder::Forall { Layer::Every } else { Layer::AlmostEvery };
            opening.layers.push(layer(variable.clone()));
            opening.body = body.open(&variable.into());
        } else {
            return opening;
        }
    }
}

/// Assumes each part of a guard once its terms are shown defined. The error is a part where they are not.
pub fn assume_guard(context: &mut Context, guard: &Term) -> Result<(), Term> {
    for part in conjuncts(&Fact::assume(guard).map_err(|_| guard.clone())?) {
        let cases = part.statement().under(Op::Or).unwrap_or(std::slice::from_ref(part.statement()));
        let is_comparison = |case: &&Term| !matches!(case.under(Op::Equal), Some([a, b]) if a == b);
        for side in cases.iter().filter(is_comparison).flat_map(Term::presupposed) {
            context.defined_at(side, THOROUGH).ok_or_else(|| part.statement().clone())?;
        }
        context.scope().known.guards.push(part.statement().clone());
        context.learn(&part, false);
    }
    Ok(())
}

/// From the body of an opening: the goal.
pub fn close_goal(context: &mut Context, opening: &Opening, body: &Fact) -> Result<Fact, Refusal> {
    opening.layers.iter().rev().try_fold(body.clone(), |fact, layer| match layer {
        Layer::Guard(guard) => fact.discharge(guard),
        Layer::Every(variable) => fact.generalize(variable),
        Layer::AlmostEvery(variable) => close_draw(context, context.at, variable, &fact),
    })
}
