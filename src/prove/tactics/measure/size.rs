//! Bounds on the size of an integrand. An integrable bound shows that it is integrable.

use super::linearity::{by_linearity, known_integrable, mean_of_constant};
use crate::kernel::{Fact, Monomial, Op, Term, Variable};
use crate::number::Rational;
use crate::prove::context::{Context, Limits, MODERATE, QUICK, Under};
use crate::prove::numeric::literal_end;
use crate::prove::refusal::Refusable;
use crate::prove::shape::{Sides, contains, is_expectation, negated, refs};
use crate::prove::steps::{close_almost, combine, enter_expectation, identity, meet_conditions};
use crate::prove::tactics::SizeGoal;
use crate::prove::tactics::algebra::{extreme, known_bounds, replacements};

/// From `abs(t) <= b` under a distribution, where `b` is integrable: `abs(E(t)) <= E(b)`.
pub fn mean_size(context: &mut Context, under: &Under, size: &Fact) -> Option<Fact> {
    let (term, bound) = (size.left().under(Op::Abs)?.first()?, size.right());
    let almost = close_almost(context, under.scope, &under.x, size)?;
    let integrable = integrable_as_written(context, under, bound)?;
    meet_conditions(context, Fact::dominated(&under.x, &under.distribution, term, bound), &[&almost, &integrable])
}

/// `E(bound)` is defined. A sum of multiples of absolute values is taken apart without simplifying.
fn integrable_as_written(context: &mut Context, under: &Under, bound: &Term) -> Option<Fact> {
    let parts = match bound.as_op() {
        _ if !bound.mentions(&under.x) => {
            return Fact::defined(&under.mean(bound), &[&mean_of_constant(context, under, bound)?]).expected();
        }
        Some((Op::Abs, [term])) => {
            return meet_conditions(context, Fact::absolutely_integrable(&under.x, &under.distribution, term), &[]);
        }
        Some((Op::Add, terms))
            if terms.iter().all(|term| term.under(Op::Abs).is_some() || !term.mentions(&under.x)) =>
        {
            terms.iter().map(|term| (Term::from(1), term.clone())).collect()
        }
        Some((Op::Multiply, [weight, term])) if !weight.mentions(&under.x) => vec![(weight.clone(), term.clone())],
        _ => return context.defined(&under.mean(bound)),
    };
    let known = |(weight, term): (Term, Term)| Some((weight, integrable_as_written(context, under, &term)?));
    let parts = parts.into_iter().map(known).collect::<Option<Vec<_>>>()?;
    let total = by_linearity(context, under, bound, &parts, |inner, sum, bound| identity(inner, sum, bound))?;
    Fact::defined(total.left(), &[&total]).expected()
}

/// A comparison of the piece with an integrable term below or above it.
fn integrable_end(context: &mut Context, under: &Under, piece: &Term, is_lower: bool, limits: Limits) -> Option<Fact> {
    let is_free = |term: &Term| !term.mentions(&under.x);
    if let Some(end) = context.within(under.scope, |inner| extreme(inner, piece, is_lower, &is_free)) {
        return Some(end);
    }
    let oriented = |value: &_| if is_lower { Clone::clone(value) } else { negated(value) };
    let value = oriented(&*piece.fraction()?);
    let steps = context.within(under.scope, |inner| replacements(inner, &value, known_bounds, QUICK));
    let mut ends: Vec<Term> = steps.iter().map(|step| oriented(&step.residual).to_term()).collect();
    let integrals = context.gather(|scope| &scope.known.integrals);
    let is_kin = |known: &&Term| is_expectation(known) && known.operands() == [under.distribution.clone()];
    for known in integrals.iter().filter(is_kin).filter(|known| **known == known.normal()) {
        let above = known.open(&Term::from(&under.x)) + 1;
        ends.push(if is_lower { -&above } else { above });
    }
    ends.iter().find_map(|end| {
        let goal = if is_lower { end.at_most(piece) } else { piece.at_most(end) };
        let fact = context.within(under.scope, |inner| inner.establish(&goal, limits.at_most(MODERATE)))?;
        context.defined(&under.mean(end)).map(|_| fact)
    })
}

/// `abs(term) <= bound`, for a bound that mentions none of the variables.
pub fn magnitude(context: &mut Context, term: &Term, variables: &[Variable]) -> Option<Fact> {
    let is_free = |term: &Term| !variables.iter().any(|variable| term.mentions(variable));
    if is_free(term) {
        return combine(context, &term.abs().at_most(term.abs()), &[]);
    }
    if let Some((_, Some(numeric))) = literal_end(context, &term.abs(), false) {
        return Some(numeric);
    }
    let by_parts = match term.as_op() {
        _ if is_expectation(term) => magnitude_of_mean(context, term, variables),
        Some((_, operands)) if Fact::magnitude(term, operands).is_ok() => {
            let sizes = operands.iter().map(|part| magnitude(context, part, variables)).collect::<Option<Vec<_>>>();
            sizes.and_then(|sizes| {
                let bounds: Vec<Term> = sizes.iter().map(|size| size.right().clone()).collect();
                meet_conditions(context, Fact::magnitude(term, &bounds), &refs(&sizes))
            })
        }
        _ => None,
    };
    let has_size = context.bounds().iter().any(|bound| contains(bound.fact.statement(), &term.abs()));
    by_parts.or_else(|| has_size.then(|| extreme(context, &term.abs(), false, &is_free))?).or_else(|| {
        let (low, high) = (extreme(context, term, true, &is_free)?, extreme(context, term, false, &is_free)?);
        meet_conditions(context, Fact::magnitude_between(low.left(), term, high.right()), &[&low, &high])
    })
}

fn magnitude_of_mean(context: &mut Context, mean: &Term, variables: &[Variable]) -> Option<Fact> {
    let (under, integrand) = enter_expectation(context, mean)?;
    let variables = [variables, std::slice::from_ref(&under.x)].concat();
    let size = context.within(under.scope, |inner| magnitude(inner, &integrand, &variables))?;
    mean_size(context, &under, &size)?.then(&mean_of_constant(context, &under, size.right())?)
}

/// The piece is bounded.
pub fn constant_size(context: &mut Context, SizeGoal { under, piece }: &SizeGoal) -> Option<Fact> {
    context.within(under.scope, |inner| magnitude(inner, piece, std::slice::from_ref(&under.x)))
}

/// `abs(piece) <= c * abs(t)`, where the piece is a bounded multiple of an integrable factor `t`.
pub fn bounded_multiple(context: &mut Context, SizeGoal { under, piece }: &SizeGoal) -> Option<Fact> {
    let value = piece.fraction()?;
    let (monomial, _) = value.numerator().as_single()?;
    monomial.factors().iter().find_map(|(atom, exponent)| {
        let factor = Monomial::power(atom, exponent.clone()).to_term(&Rational::ONE);
        known_integrable(context, under, &factor).inspect(|known| context.note(known))?;
        let rest = (piece / &factor).normal();
        context.within(under.scope, |inner| {
            let bounded = magnitude(inner, &rest, std::slice::from_ref(&under.x))?;
            let size = magnitude(inner, &factor, &[])?;
            let rule = Fact::magnitude(&(&rest * &factor), &[bounded.right().clone(), size.right().clone()]);
            meet_conditions(inner, rule, &[&bounded, &size])?.rewritten(&[&identity(inner, &(&rest * &factor), piece)?])
        })
    })
}

/// The piece lies between two integrable terms.
pub fn between_integrable(context: &mut Context, SizeGoal { under, piece }: &SizeGoal, limits: Limits) -> Option<Fact> {
    let low = integrable_end(context, under, piece, true, limits)?;
    let high = integrable_end(context, under, piece, false, limits)?;
    let rule = Fact::magnitude_between(low.left(), piece, high.right());
    context.within(under.scope, |inner| meet_conditions(inner, rule, &[&low, &high]))
}
