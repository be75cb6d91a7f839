//! `independence`: from a moment of one draw, that of a mean over a sample.

use super::premise::{as_exponential, samples_free_of, with_moment};
use super::rule::{Application, Failure, Method, Outcome, Parameter, Rule, discharge_all, merge, require};
use crate::kernel::{Fact, Op, Term, Variable};
use crate::prove::context::Context;
use crate::prove::shape::{Sides, is_expectation, states_law, subterms};
use crate::prove::steps::enter_expectation;

pub const INDEPENDENCE: Rule = Rule {
    name: "independence",
    parameter: Parameter::None,
    usage: "`independence(fact)`",
    premise: "E[z ~ P](exp(t)) <= c, for a P that a sample is drawn from",
    help: |_| None,
    method: Method::OnBody(from_law_or_moment),
};

fn from_law_or_moment(context: &mut Context, application: &Application, premise: &Fact) -> Outcome {
    if states_law(premise.statement()) {
        return independence_for(context, application.goal);
    }
    with_moment(context, premise, true, |context, bound| {
        variance_of_mean(context, bound).unwrap_or_else(|| independence(context, bound))
    })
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
    let samples = samples_free_of(context, bound.statement(), |draws| draws.arguments().first() == Some(population));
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
    let samples = samples_free_of(context, bound.statement(), |draws| draws.arguments().first() == population)?;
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
