//! `independence`: from a moment of one draw, that of a mean over a sample.

use super::one_step::{index_range, process_in, with_exponent};
use super::premise::{as_exponential, samples_free_of, with_moment};
use super::rule::{Application, Failure, Method, Outcome, Parameter, Rule, discharge_all, merge, require};
use crate::kernel::{Fact, Op, Process, Refusal, Term, Variable};
use crate::prove::context::{Context, QUICK};
use crate::prove::shape::{Sides, is_expectation, refs, states_law, subterms};
use crate::prove::steps::{enter_expectation, learn_of_fresh_sample, simplest_form};

pub const INDEPENDENCE: Rule = Rule {
    name: "independence",
    parameter: Parameter::None,
    usage: "`independence(fact)`",
    premise: "E[z ~ P](exp(t)) <= c, for a P that a sample is drawn from",
    help: |_| None,
    method: Method::OnBodyOrIndex(from_law_or_moment, from_each_index),
};

fn from_law_or_moment(context: &mut Context, application: &Application, premise: &Fact) -> Outcome {
    if states_law(premise.statement()) {
        return independence_for(context, application.goal);
    }
    with_moment(context, premise, true, |context, bound| {
        variance_of_mean(context, bound).unwrap_or_else(|| independence(context, bound))
    })
}

/// From a step at each index of a sample: the mean of the product of the steps, or of the last value.
fn from_each_index(context: &mut Context, _: &Application, premise: &Fact) -> Outcome {
    let mut samples = context.gather(|scope| &scope.known.samples);
    let count = index_range(premise.statement()).and_then(|(_, last)| last);
    samples.retain(|drawn| {
        drawn.statement().under(Op::Drawn).is_some()
            && drawn.right().draw_count().flatten().is_some_and(|size| count.as_ref().is_none_or(|count| count == size))
    });
    let over_sample = |drawn: &Fact| {
        let sample = drawn.left().as_variable().ok_or(Failure::Shape)?;
        let process = process_in(context, premise, sample, drawn.right()).ok_or(Failure::Shape)?;
        let s = Variable::new(sample.name(), sample.sort().clone());
        let [next, before] = [&process.next, &process.before].map(|term| term.at(sample, &Term::from(&s)));
        if let Some(variable) = (&next + &before).variables().into_iter().find(|it| it.depends_on(sample)) {
            return Err(Refusal::DependsOnSample { variable, sample: sample.clone() }.into());
        }
        let fresh = Process { sample: s, next, before, ..process.clone() };
        let rule = match fresh.before.mentions(&fresh.sample) {
            true => {
                let start = process.start();
                require(context, &start.defined())?;
                Fact::final_mean(&fresh, &simplest_form(context, &start).ok_or(Failure::Shape)?)?
            }
            false => Fact::moment_of_sum(&with_exponent(&fresh))?,
        };
        learn_of_fresh_sample(context, premise, sample, drawn.right());
        let plain: Vec<Fact> = rule.hypotheses().iter().filter_map(|it| context.establish(it, QUICK)).collect();
        Ok(vec![discharge_all(context, &rule, &refs(&plain))?])
    };
    merge(samples.iter().map(over_sample).collect::<Vec<_>>())
}

/// For each `E[S](exp(a))` of the goal, where `a` is linear in means over `S`: the moment of one draw.
fn independence_for(context: &mut Context, goal: &Term) -> Outcome {
    let one_draw = |context: &mut Context, product: &Term| {
        let (under, integrand) = enter_expectation(context, product)?;
        let [population, n] = under.distribution.under(Op::Draws)? else { return None };
        let z = Variable::new("z", population.sort().draw()?);
        let exponent = integrand.under(Op::Exp)?.first()?.transform(&mut |part, _| {
            let sample = part.operands().first()?.under(Op::Empirical)?.first()?;
            (sample.as_variable() == Some(&under.x) && part.stands_alone()).then(|| part.open(&Term::from(&z)))
        });
        let moment = (exponent / n).exp().expectation(&z, population);
        (!moment.mentions(&under.x)).then(|| context.defined(&moment))?
    };
    let moments: Vec<Fact> =
        subterms(goal, is_expectation).iter().filter_map(|product| one_draw(context, product)).collect();
    merge(moments.iter().map(|moment| independence(context, moment)).collect::<Vec<_>>())
}

/// `None` unless the bound is on a variance.
fn variance_of_mean(context: &mut Context, bound: &Fact) -> Option<Outcome> {
    let (z, square) = bound.left().open_fresh()?;
    let (term, population) =
        (square.under(Op::Power)?.first()?.under(Op::Subtract)?.first()?, bound.left().operands().first()?);
    if square != (term - term.expectation(&z, population)).pow(2) {
        return None;
    }
    let samples = samples_free_of(context, bound.statement(), |draws| {
        draws.under(Op::Draws).and_then(<[Term]>::first) == Some(population)
    });
    let mut spread = |drawn: &Fact| {
        let spread = discharge_all(context, &Fact::variance_of_mean(&z, drawn.right(), term)?, &[])?;
        let goal = spread.left().at_most(bound.right() / drawn.right().arguments().last().ok_or(Failure::Shape)?);
        let fact = context.supposing(&[&spread, bound], |inner| require(inner, &goal))?;
        Ok(vec![fact])
    };
    Some(samples.and_then(|samples| merge(samples.iter().map(&mut spread).collect::<Vec<_>>())))
}

fn independence(context: &mut Context, bound: &Fact) -> Outcome {
    let (z, exponent, same) = as_exponential(context, bound.left())?;
    let population = bound.left().operands().first();
    let samples = samples_free_of(context, bound.statement(), |draws| {
        draws.under(Op::Draws).and_then(<[Term]>::first) == population
    })?;
    merge(
        samples
            .iter()
            .map(|drawn| {
                let product = discharge_all(context, &Fact::independence(&z, drawn.right(), &exponent)?, &[])?;
                let (size, c) = (drawn.right().arguments().last().ok_or(Failure::Shape)?, bound.right());
                let product = product.rewrite(&[&same], &product.left().equals(bound.left().pow(size)))?;
                if bound.is_equation() {
                    return Ok(vec![product.rewrite(&[bound], &product.left().equals(c.pow(size)))?]);
                }
                let powers = Fact::monotone(Op::Power, &[c.clone(), size.clone()], 0, bound.left(), c, false)?;
                let powers = discharge_all(context, &powers, &[bound])?;
                Ok(vec![powers.rewrite(&[&product], &product.left().at_most(powers.right()))?])
            })
            .collect::<Vec<_>>(),
    )
}
