//! `markov`: from a bound on a moment, an event.

use super::premise::with_moment;
use super::rule::{Application, Failure, Method, Outcome, Parameter, Rule};
use crate::kernel::{Fact, Op, Term, Variable};
use crate::prove::context::{Context, QUICK, THOROUGH};
use crate::prove::shape::{Sides, refs};

const CONDITION_ALLOWANCE: u64 = 60_000;

pub const MARKOV: Rule = Rule {
    name: "markov",
    parameter: Parameter::Cost,
    usage: "`markov(fact, delta)`",
    premise: "E[S](X) <= c",
    help: |_| Some("X must be nonnegative for a fresh sample, whatever was observed: try exp(X)"),
    method: Method::OnBody(for_each_moment),
};

fn for_each_moment(context: &mut Context, application: &Application, premise: &Fact) -> Outcome {
    let (Some((sample, block)), [cost]) = (&application.event, application.arguments.as_slice()) else {
        return Err(Failure::Shape);
    };
    let block = block.as_deref().unwrap_or("a claim");
    with_moment(context, premise, false, |context, bound| markov(context, bound, sample, cost, block))
}

/// A condition that is not shown stays as a hypothesis. The event has its conditions inside it, so it is the
/// same event either way.
fn markov(context: &mut Context, bound: &Fact, sample: &Variable, cost: &Term, block: &str) -> Outcome {
    let moment = bound.left();
    let draws = moment.operands().first().ok_or(Failure::Shape)?;
    context.establish(&Term::from(sample).with(Op::Drawn, draws), QUICK).ok_or(Failure::Shape)?;
    let event = Fact::markov(sample, moment, bound.right(), cost, "markov")?;
    let event = event.credited(|origin| origin.block = Some(block.to_owned()))?;
    let others = event.hypotheses().iter().filter(|condition| *condition != bound.statement());
    let mut proofs: Vec<Fact> = others
        .filter_map(|condition| context.stage(CONDITION_ALLOWANCE, |context| context.establish(condition, THOROUGH)))
        .collect();
    proofs.push(bound.clone());
    Ok(vec![event.given(&refs(&proofs))?])
}
