//! `integrate`: from a comparison at almost every draw, that of the averages.

use super::premise::pointwise_premises;
use super::rule::{Application, Failure, Method, Outcome, Parameter, Rule, merge, require};
use crate::kernel::{Fact, Op, Term, Variable};
use crate::prove::context::{Context, THOROUGH, Under};
use crate::prove::refusal::Refusable;
use crate::prove::shape::{Sides, any_part, conjuncts, is_exp, quantifiers};
use crate::prove::steps::{property, restate};
use crate::prove::tactics::algebra::linear_from;
use crate::prove::tactics::measure::{average_comparison, mean_size};

pub const INTEGRATE: Rule = Rule {
    name: "integrate",
    parameter: Parameter::Draw,
    usage: "`integrate(fact, z ~ P)` or `integrate(fact, z in S)`",
    premise: "forall z: a <= b",
    help: |condition| {
        Some(match condition.as_binder() {
            Some(_) => "what holds almost everywhere under one distribution may fail under another",
            None => "each side must be bounded, dominated, or known to have a finite expectation",
        })
    },
    method: Method::OnQuantifier(at_fitting_quantifier),
};

/// The quantifier must be over the distribution's space. Of several such, the one that the citation names is meant.
fn at_fitting_quantifier(context: &mut Context, application: &Application, premise: &Fact) -> Option<Outcome> {
    let (Application { label, named, .. }, binders) = (application, quantifiers(premise.statement()));
    let (distribution, (&(name, sort), inner)) = (application.arguments.first()?, binders.split_first()?);
    let fits = Some(sort) == distribution.sort().draw().as_ref() && (name == *label || !inner.contains(&(label, sort)));
    fits.then(|| integrate(context, premise, distribution, label, named))
}

fn integrate(context: &mut Context, premise: &Fact, distribution: &Term, label: &str, named: &[Variable]) -> Outcome {
    let (under, comparisons) = pointwise_premises(context, premise, distribution, label, named)?;
    let mut outcomes = Vec::new();
    for pointwise in comparisons {
        dominated_exponential(context, &under, &pointwise).inspect(|size| context.note(size));
        let sides = [pointwise.right(), pointwise.left()].map(|side| require(context, &under.mean(side).defined()));
        if pointwise.left().under(Op::Abs).is_some() && !pointwise.is_equation() {
            let weak = context
                .within(under.scope, |inner| restate(inner, &pointwise, &pointwise.left().at_most(pointwise.right())));
            let size = weak.and_then(|weak| mean_size(context, &under, &weak)).inspect(|size| context.note(size));
            outcomes.extend(size.map(|size| Ok(vec![size])));
        }
        let averaged = average_comparison(context, &under, &pointwise, &[]).or_else(|| {
            let flipped = pointwise.flipped().filter(|_| pointwise.is_equation())?;
            average_comparison(context, &under, &flipped, &[])
        });
        let failure = sides.into_iter().find_map(Result::err).unwrap_or(Failure::Shape);
        outcomes.push(averaged.map(|fact| vec![fact]).ok_or(failure));
    }
    merge(outcomes)
}

/// An exponential below an integrable term is integrable as a whole, even if the pieces that it simplifies to are not.
fn dominated_exponential(context: &mut Context, under: &Under, pointwise: &Fact) -> Option<Fact> {
    let term = pointwise.left();
    if !is_exp(term) || !any_part(term, &|part| part.under(Op::Log).is_some() && part.mentions(&under.x)) {
        return None;
    }
    context.defined_at(&under.mean(pointwise.right()), THOROUGH)?;
    let size = context.within(under.scope, |inner| {
        let (positive, either) = (property(inner, term).first()?.clone(), property(inner, &term.abs()).pop()?);
        let goal = term.abs().at_most(pointwise.right());
        let mut branch = |case: &Term| {
            let facts =
                [conjuncts(&Fact::assume(case).expected()?), vec![positive.clone(), pointwise.clone()]].concat();
            linear_from(inner, &goal, &facts)
        };
        either
            .cases(&goal, &either.statement().arguments().iter().map(&mut branch).collect::<Option<Vec<_>>>()?)
            .expected()
    })?;
    mean_size(context, under, &size)
}
