//! `markov`: from a bound on a moment, an event.

use super::premise::with_moment;
use super::rule::{Application, Failure, Method, Outcome, Parameter, Rule};
use crate::kernel::{Fact, Op, Term, Variable};
use crate::prove::context::{Context, QUICK, THOROUGH};
use crate::prove::shape::{Sides, any_part, is_expectation, refs};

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
    with_moment(context, premise, false, |context, bound| {
        let samples = samples_of(context, bound.left(), sample, application.goal).ok_or(Failure::Shape)?;
        markov(context, bound, &samples, cost, block)
    })
}

/// The sample for the outermost expectation, and one for each directly inside it that the goal does not keep.
fn samples_of(context: &mut Context, moment: &Term, first: &Variable, goal: &Term) -> Option<Vec<Variable>> {
    let label = |mean: &Term| mean.open_fresh().map(|(s, _)| s.name().to_owned());
    let known = context.gather(|scope| &scope.known.samples);
    let namesake = |mean: &Term| {
        known.iter().filter_map(|it| it.left().as_variable()).find(|it| Some(it.name()) == label(mean).as_deref())
    };
    let (mut samples, mut mean) = (vec![first.clone()], moment.clone());
    loop {
        let sample = Term::from(samples.last()?);
        context.establish(&sample.with(Op::Drawn, mean.operands().first()?), QUICK)?;
        mean = mean.open(&sample);
        let is_kept = |part: &Term| is_expectation(part) && label(part) == label(&mean);
        match namesake(&mean).filter(|_| is_expectation(&mean) && !any_part(goal, &is_kept)) {
            Some(next) if mean.operands().iter().all(|law| law.draw_count().is_some()) => samples.push(next.clone()),
            // With several samples there is one event, and their names tell which is which.
            _ => return (samples.len() == 1 || namesake(moment) == Some(first)).then_some(samples),
        }
    }
}

/// A condition that is not shown stays as a hypothesis. The event has its conditions inside it, so it is the
/// same event either way.
fn markov(context: &mut Context, bound: &Fact, samples: &[Variable], cost: &Term, block: &str) -> Outcome {
    let event = Fact::markov(&samples.iter().collect::<Vec<_>>(), bound.left(), bound.right(), cost, "markov")?;
    let event = event.credited(|origin| origin.block = Some(block.to_owned()))?;
    let others = event.hypotheses().iter().filter(|condition| *condition != bound.statement());
    let mut proofs: Vec<Fact> = others
        .filter_map(|condition| context.stage(CONDITION_ALLOWANCE, |context| context.establish(condition, THOROUGH)))
        .collect();
    proofs.push(bound.clone());
    Ok(vec![event.given(&refs(&proofs))?])
}
