//! `ville`: from a bound on each step, an event about all the steps at once.

use super::one_step::{linked, process_in, with_exponent};
use super::rule::{Application, Failure, Method, Outcome, Parameter, Rule};
use crate::kernel::{Fact, Op};
use crate::prove::context::Context;
use crate::prove::shape::Sides;
use crate::prove::steps::drawing;

pub const VILLE: Rule = Rule {
    name: "ville",
    parameter: Parameter::Cost,
    usage: "`ville(fact, delta)`",
    premise: "E[z ~ P](exp(t)) <= c, or forall i in 1..n: E[z ~ P](the next value) <= the value so far",
    help: |_| Some("each step must hold at every index of the sample, and a supermartingale must be nonnegative"),
    method: Method::OnBodyOrIndex(ville, ville),
};

/// The conditions stay as hypotheses. They are about the sample as it fell, and are shown once its values are in view.
fn ville(context: &mut Context, application: &Application, premise: &Fact) -> Outcome {
    let (Some((sample, block)), [cost]) = (&application.event, application.arguments.as_slice()) else {
        return Err(Failure::Shape);
    };
    let drawn = drawing(context, &sample.into(), Op::Adapted).ok_or(Failure::Shape)?;
    let process = process_in(context, premise, sample, drawn.right()).ok_or(Failure::Shape)?;
    let event = match linked(context, &process) {
        Some(link) => Fact::ville(&process, cost)?.given(&[&link])?,
        None => Fact::ville_sum(&with_exponent(&process), cost)?,
    };
    let block = block.as_deref().unwrap_or("a claim");
    Ok(vec![event.credited(|origin| origin.block = Some(block.to_owned()))?.given(&[&drawn])?])
}
