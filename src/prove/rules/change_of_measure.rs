//! `change_of_measure`: from an exponential moment under a prior, a bound on an average under any posterior.

use super::premise::{as_exponential, isolate, with_moment};
use super::rule::{Failure, Method, Outcome, Parameter, Rule, discharge_all, merge, require};
use crate::kernel::{Fact, Op, Term};
use crate::prove::context::{Context, QUICK};
use crate::prove::shape::{Sides, contains, is_expectation, once, refs, subterms};
use crate::prove::steps::{combine, enter_expectation, meet_conditions, property, under_distribution};
use crate::prove::tactics::algebra::extreme;
use crate::prove::tactics::measure::average_comparison;

pub const CHANGE_OF_MEASURE: Rule = Rule {
    name: "change_of_measure",
    parameter: Parameter::Posterior,
    usage: "`change_of_measure(fact, Q)`",
    premise: "E[h ~ prior](exp(g)) <= c",
    help: |_| Some("KL must be finite, and g integrable under the posterior or bounded below"),
    method: Method::OnBody(|context, application, premise| {
        let posterior = application.arguments.first().ok_or(Failure::Shape)?;
        let is_over_sample = premise.left().operands().first().is_some_and(|law| law.draw_count().is_some());
        let on_average = is_over_sample
            .then(|| with_moment(context, premise, false, |context, bound| in_expectation(context, bound, posterior)));
        match on_average {
            Some(Ok(facts)) => Ok(facts),
            other => merge(other.into_iter().chain([change_of_measure(context, premise, posterior)])),
        }
    }),
};

fn change_of_measure(context: &mut Context, premise: &Fact, posterior: &Term) -> Outcome {
    let is_moment =
        |term: &Term| is_expectation(term) && term.operands().iter().all(|over| over.sort() == posterior.sort());
    let mut moments = subterms(premise.statement(), is_moment);
    let is_exponential = |moment: &Term| moment.arguments().last().is_some_and(|body| body.under(Op::Exp).is_some());
    moments.sort_by_key(|moment| (!is_exponential(moment), !contains(premise.left(), moment)));
    let moment = moments.first().ok_or(Failure::Shape)?;
    let (x, g, same) = as_exponential(context, moment)?;
    let prior = moment.operands().first().ok_or(Failure::Shape)?;
    let divergence = require(context, &posterior.with(Op::RelativeEntropy, prior).defined())?;
    context.note(&divergence);
    let constant_floor = |context: &mut Context| {
        let under = under_distribution(context, posterior, x.name())?;
        let at_draw = g.at(&x, &Term::from(&under.x));
        let end = context.within(under.scope, |inner| extreme(inner, &at_draw, true, &|end| !end.mentions(&under.x)));
        end.map(|end| end.left().clone())
    };
    let integrable = g.expectation(&x, posterior).defined();
    let floor = context.establish(&integrable, QUICK).map(|_| g.clone()).or_else(|| constant_floor(context));
    let floor = floor.map_or_else(|| require(context, &integrable).map(|_| g.clone()), Ok)?;
    let shift = discharge_all(context, &Fact::change_of_measure(&x, posterior, prior, &g, &floor)?, &[])?;
    context.note(&shift);
    let shift = shift.rewritten(&[&same]).unwrap_or(shift);
    let stated = isolate(context, moment, premise).and_then(|bound| {
        let logs = meet_conditions(
            context,
            Fact::monotone(Op::Log, std::slice::from_ref(moment), 0, moment, bound.right(), false),
            &[&bound],
        )?;
        let goal = shift.left().at_most(divergence.left() + logs.right());
        combine(context, &goal, &[once(&shift), once(&logs)])
    });
    Ok(stated.into_iter().chain([shift]).collect())
}

/// From `E[S](E[h ~ prior](exp(g))) <= c`: the bound on average, for a posterior that is a function of the sample.
fn in_expectation(context: &mut Context, bound: &Fact, posterior: &Term) -> Outcome {
    let (under, moment) = enter_expectation(context, bound.left()).ok_or(Failure::Shape)?;
    let samples = context.gather(|scope| &scope.known.samples);
    let drawn = samples.iter().filter(|drawn| *drawn.right() == under.distribution).map(Sides::left);
    let posterior = posterior.replace(&drawn.map(|sample| (sample.clone(), Term::from(&under.x))).collect::<Vec<_>>());
    let c = bound.right();
    let pointwise = context.within(under.scope, |inner| {
        let is_finite = require(inner, &moment.at_most(&moment))?;
        let shift = change_of_measure(inner, &is_finite, &posterior)?.pop().ok_or(Failure::Shape)?;
        // The tangent of the logarithm at `c`.
        let at_ratio = property(inner, &(&moment / c).log());
        let tangent = moment.log().at_most(c.log() + &moment / c - 1);
        let tangent = inner.supposing(&refs(&at_ratio), |inner| require(inner, &tangent))?;
        let divergence = shift.right().arguments().first().ok_or(Failure::Shape)?;
        let goal = shift.left().at_most(divergence + tangent.right());
        combine(inner, &goal, &[once(&shift), once(&tangent)]).ok_or(Failure::Shape)
    })?;
    let unmet = || Failure::Unmet(under.mean(pointwise.left()).defined().and(under.mean(pointwise.right()).defined()));
    let averaged = average_comparison(context, &under, &pointwise, &[]).ok_or_else(unmet)?;
    let divergence = under.mean(pointwise.right().arguments().first().ok_or(Failure::Shape)?);
    let goal = averaged.left().at_most(divergence + c.log());
    Ok(vec![context.supposing(&[&averaged, bound], |inner| require(inner, &goal))?])
}
