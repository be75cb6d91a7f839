//! `monotone`: from the sign of a derivative, how a function compares between places.

use super::rule::{Failure, Method, Parameter, Rule, discharge_all};
use crate::kernel::{Binder, Fact, Op, Sort, Term, Variable};
use crate::prove::context::{Context, MODERATE, QUICK};
use crate::prove::refusal::Refusable;
use crate::prove::shape::{
    Sides, contains, distinct, guarded, leaves, order, quantifiers, sign_statement, sorted, subterms, values_for,
};
use crate::prove::steps::{detach, specialize};

/// The most places between which a monotone function is compared.
const MAX_PLACES: usize = 7;

pub const MONOTONE: Rule = Rule {
    name: "monotone",
    parameter: Parameter::None,
    usage: "`monotone(fact)`",
    premise: "forall a in I: deriv[x = a](t) >= 0",
    help: |_| {
        Some(
            "the places that the goal compares must lie in the interval, or at an end where the function is continuous",
        )
    },
    method: Method::OnQuantifier(|context, application, premise| {
        (quantifiers(premise.statement()).len() == 1).then(|| monotone(context, premise, application.goal))
    }),
};

/// From the sign of a derivative on an interval: how the function compares between the places that the goal
/// speaks of, and the ends of the interval.
fn monotone(context: &mut Context, premise: &Fact, goal: &Term) -> Result<Vec<Fact>, Failure> {
    let (a, body) =
        premise.statement().open_fresh().filter(|(a, _)| *a.sort() == Sort::Number).ok_or(Failure::Shape)?;
    let (range, sign) = guarded(&body).map_or((Term::truth(), &body), |(range, sign)| (range.clone(), sign));
    let is_slope = |part: &Term| part.as_binder() == Some((Binder::Derivative, &[Term::from(&a)]));
    let slope =
        subterms(sign, is_slope).pop().filter(|slope| !slope.open(&0.into()).mentions(&a)).ok_or(Failure::Shape)?;
    let (x, term) = slope.open_fresh().ok_or(Failure::Shape)?;
    let rises = contains(sign.arguments().last().ok_or(Failure::Shape)?, &slope);
    let mut places = values_for(&term.defined().forall(&x), goal, false);
    places.extend(leaves(goal));
    let ends = range.outer_conjuncts().iter().flat_map(Term::arguments);
    places.extend(ends.filter(|end| !end.mentions(&a)).cloned().chain([0.into(), 1.into()]));
    let mut places = distinct(places);
    places.retain(|place| context.defined(&term.at(&x, place)).is_some());
    let places = sorted(places.into_iter().take(MAX_PLACES).collect());
    let shape = if rises { term.clone() } else { -&term };
    let mut facts = Vec::new();
    for (u, v) in places
        .iter()
        .flat_map(|u| places.iter().map(move |v| (u, v)))
        .filter(|(u, v)| u != v && (u.has_variables() || v.has_variables() || !goal.has_variables()))
    {
        for is_strict in [false, true].into_iter().take(if sign.under(Op::Less).is_some() { 2 } else { 1 }) {
            let ordered = u.with(order(is_strict), v);
            if context.establish(&v.with(order(!is_strict), u), QUICK).is_none() {
                let case = Fact::assume(&ordered)?;
                let fact = context.supposing(&[&case], |inner| compare_at(inner, premise, (&x, &shape), &case));
                facts.extend(fact.and_then(|fact| fact.discharge(&ordered).expected()));
            }
        }
    }
    if facts.is_empty() {
        Err(Failure::Unmet(range.at(&a, places.last().unwrap_or(&Term::from(&a)))))
    } else {
        Ok(facts)
    }
}

fn compare_at(context: &mut Context, premise: &Fact, (x, shape): (&Variable, &Term), ordered: &Fact) -> Option<Fact> {
    let (u, v, y) = (ordered.left(), ordered.right(), Variable::new(x.name(), Sort::Number));
    let (place, is_strict) = (Term::from(&y), ordered.is_strict());
    let inside = Fact::assume(&place.above(u).and(place.below(v))).expected()?;
    let slope = context.with_variable(&y, std::slice::from_ref(&inside), |inner| {
        let instance = specialize(inner, premise, &place)?;
        let sign = if guarded(instance.statement()).is_some() { detach(inner, &instance)? } else { instance };
        inner.learn(&sign, true);
        inner.establish(&sign_statement(shape.derivative(x, &place), is_strict), MODERATE)
    })?;
    let everywhere = slope.discharge(inside.statement()).expected()?.generalize(&y).expected()?;
    discharge_all(context, &Fact::mean_value(x, shape, u, v, is_strict).expected()?, &[ordered, &everywhere]).ok()
}
