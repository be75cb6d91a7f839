//! Finding a rule's premise however it is arranged.

use super::rule::{Failure, Outcome, require};
use crate::kernel::{Fact, Fraction, Op, Refusal, Sort, Term, Variable};
use crate::prove::context::{Context, DEEP, QUICK, Under};
use crate::prove::shape::{
    Sides, conjuncts, contains, guarded, is_expectation, linear_in, negated, quotient, subterms,
};
use crate::prove::steps::{
    close_draw, declare_draw, detach, import_almosts, simplify_comparison, specialize, under_distribution,
};
use crate::prove::tactics::algebra::linear_from;

/// A quantified fact at a value. For an almost-everywhere fact, that must be a variable drawn in scope.
pub fn instance_at(context: &mut Context, quantified: &Fact, value: &Term) -> Option<Fact> {
    if quantified.statement().operands().is_empty() {
        return specialize(context, quantified, value);
    }
    import_almosts(context, None);
    context.stated(&quantified.statement().open(value))
}

/// The comparisons that a fact gives here: its quantifiers are taken by name or at the points in scope.
fn comparisons_in(context: &mut Context, fact: &Fact, named: &[Variable]) -> Vec<Fact> {
    let mut found = Vec::new();
    for part in conjuncts(fact) {
        let inner: Vec<Fact> = match part.statement().open_fresh() {
            Some((x, _)) => {
                let same = named.iter().rfind(|variable| variable.name() == x.name()).map(|same| vec![same.into()]);
                let values = same.unwrap_or_else(|| context.gather(|scope| &scope.points));
                values.iter().filter_map(|value| instance_at(context, &part, value)).collect()
            }
            None if guarded(part.statement()).is_some() => detach(context, &part).into_iter().collect(),
            None => {
                context.learn(&part, true);
                found.extend(part.statement().gap().map(|_| part));
                continue;
            }
        };
        found.extend(inner.iter().flat_map(|fact| comparisons_in(context, fact, named)));
    }
    found
}

pub fn pointwise_premises(
    context: &mut Context,
    premise: &Fact,
    distribution: &Term,
    label: &str,
    named: &[Variable],
) -> Result<(Under, Vec<Fact>), Failure> {
    require(context, &distribution.defined())?;
    let under = under_distribution(context, distribution, label).ok_or(Failure::Shape)?;
    let x = Term::from(&under.x);
    let instance = context.within(under.scope, |inner| instance_at(inner, premise, &x));
    let instance =
        instance.ok_or_else(|| Failure::Unmet(premise.statement().open(&x).almost(&under.x, distribution)))?;
    let comparisons = context.within(under.scope, |inner| comparisons_in(inner, &instance, named));
    Ok((under, comparisons))
}

/// Changes the body of a quantified fact at a new variable, and quantifies again.
pub fn for_each_value<E>(
    context: &mut Context,
    quantified: &Fact,
    change: impl FnOnce(&mut Context, &Fact) -> Result<Fact, E>,
) -> Result<Fact, Option<E>> {
    let (x, _) = quantified.statement().open_fresh().ok_or(None)?;
    let (scope, distribution) = (context.new_scope(Some(&x)), quantified.statement().operands().first());
    let changed = context.within(scope, |inner| {
        distribution.inspect(|distribution| declare_draw(inner, &x, distribution));
        inner.learn(quantified, true);
        let instance = instance_at(inner, quantified, &Term::from(&x)).ok_or(None)?;
        change(inner, &instance).map_err(Some)
    })?;
    if distribution.is_some() { close_draw(context, scope, &x, &changed) } else { changed.generalize(&x) }
        .map_err(|_| None)
}

/// `mean <= c`, from a comparison in which the mean or its logarithm occurs linearly.
pub fn isolate(context: &mut Context, mean: &Term, premise: &Fact) -> Option<Fact> {
    if premise.left() == mean && (premise.right() == mean || !contains(premise.right(), mean)) {
        let goal = mean.at_most(premise.right());
        let as_stated = (*premise.statement() == goal).then(|| premise.clone());
        return as_stated.or_else(|| linear_from(context, &goal, std::slice::from_ref(premise)));
    }
    let solve = |gap: &Fraction, atom: &Term| {
        let (slope, rest) = linear_in(gap.numerator(), &atom.normal())?;
        Some(negated(&quotient(&rest, &slope)?).to_term())
    };
    let (_, gap) = premise.statement().gap()?;
    let mut candidates = vec![solve(&gap, mean), solve(&gap, &mean.log()).map(|end| end.exp())];
    // Failing those, the bound may hide behind a factor or a power that simplifying takes out.
    let logarithms =
        context.simplify(&mean.log()).zip(simplify_comparison(context, premise)).and_then(|(log, simple)| {
            let inner = subterms(log.right(), |part| {
                part.under(Op::Log).is_some_and(|operands| operands.iter().any(is_expectation))
            })
            .pop()?;
            let end = solve(&simple.statement().gap()?.1, &inner)?;
            Some(log.right().replace(&[(inner, end)]).exp())
        });
    candidates.push(logarithms);
    candidates.into_iter().flatten().find_map(|end| context.establish(&mean.at_most(end), DEEP))
}

/// Applies a rule to each expectation that the premise bounds from above.
pub fn with_moment(
    context: &mut Context,
    premise: &Fact,
    is_one_draw: bool,
    mut rule: impl FnMut(&mut Context, &Fact) -> Outcome,
) -> Outcome {
    let is_moment = |term: &Term| {
        is_expectation(term)
            && term.operands().iter().any(|over| matches!(over.sort(), Sort::Distribution(_)) == is_one_draw)
    };
    let mut moments = subterms(premise.statement(), is_moment);
    moments.sort_by_key(|moment| {
        (moment.arguments().last().is_none_or(|body| body.under(Op::Exp).is_none()), moment != premise.left())
    });
    let bound = moments.iter().find_map(|moment| isolate(context, moment, premise)).ok_or(Failure::Shape)?;
    let is_exact = premise.is_equation() && premise.statement().arguments() == bound.statement().arguments();
    rule(context, if is_exact && is_one_draw { premise } else { &bound })
}

/// The same bound, on an integrand written as `exp(t)`, and `t`.
pub fn as_exponential(context: &mut Context, mean: &Term) -> Result<(Variable, Term, Fact), Failure> {
    let (x, integrand) = mean.open_fresh().ok_or(Failure::Shape)?;
    let exponent = integrand.under(Op::Exp).and_then(<[Term]>::first).cloned().unwrap_or_else(|| integrand.log());
    let moment = exponent.exp().expectation(&x, mean.operands().first().ok_or(Failure::Shape)?);
    let same = context.establish(&moment.equals(mean), QUICK).ok_or(Failure::Shape)?;
    Ok((x, exponent, same))
}

/// The samples in scope for which `is_wanted` holds of the distribution, less those that a term depends on.
pub fn samples_free_of(
    context: &mut Context,
    term: &Term,
    is_wanted: impl Fn(&Term) -> bool,
) -> Result<Vec<Fact>, Failure> {
    let mut samples = context.gather(|scope| &scope.known.samples);
    samples.retain(|drawn| is_wanted(drawn.right()));
    let dependence = |drawn: &Fact| {
        let sample = drawn.left().as_variable()?.clone();
        let variable = term.variables().into_iter().find(|variable| variable.depends_on(&sample))?;
        Some(Refusal::DependsOnSample { variable, sample })
    };
    let refusal = samples.first().and_then(dependence);
    samples.retain(|drawn| dependence(drawn).is_none());
    refusal.filter(|_| samples.is_empty()).map_or(Ok(samples), |refusal| Err(refusal.into()))
}
