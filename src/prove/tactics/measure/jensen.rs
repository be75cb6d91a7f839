//! Jensen's inequality, for each way of reading an average as that of a convex or concave function.

use super::averages::written_totals;
use crate::kernel::{Convex, Fact, Op, Sort, Term, Variable};
use crate::prove::context::{Context, DEEP, MODERATE, QUICK};
use crate::prove::refusal::Refusable;
use crate::prove::shape::{
    Sides, contains, distinct, have_same_frame, is_expectation, is_leaf, is_sum, leaves, solutions, subterms,
};
use crate::prove::steps::{enter_expectation, prove_conditions};
use crate::prove::tactics::algebra::numeric_end;

/// What proving one function convex may spend.
const CONVEXITY_ALLOWANCE: u64 = 4_000;
/// What one reading may spend in all.
const READING_ALLOWANCE: u64 = 20_000;
/// The most readings of one integrand that are tried.
const MAX_READINGS: usize = 5;

pub fn jensen_instances(context: &mut Context, goal: &Term) -> Vec<Fact> {
    let (totals, mut found) = (written_totals(context, goal), Vec::new());
    for total in &totals {
        let Some((x, body)) = total.open_fresh() else { continue };
        let bodies: Vec<Term> = totals
            .iter()
            .filter(|other| have_same_frame(other, total))
            .map(|other| other.open(&Term::from(&x)))
            .collect();
        for (weight, integrand) in weightings(total, &body, &bodies) {
            let averaged = bodies.iter().filter_map(|other| without_weight(other, weight.as_ref()));
            let averaged: Vec<Term> = averaged.collect();
            let plain = readings(&integrand, &x, &averaged).into_iter().map(|values| (integrand.clone(), values));
            let turned = weight.as_ref().and_then(|_| through_reciprocal(&integrand, &x));
            let inverted = averaged.iter().filter_map(|value| through_inverse(&integrand, &x, value)).take(2);
            for (integrand, values) in plain.chain(turned).chain(inverted) {
                found.extend(context.stage(READING_ALLOWANCE, |context| {
                    jensen_for(context, total, &x, &integrand, &values, weight.as_ref())
                }));
            }
        }
    }
    found
}

/// The integrand as a function of a power that is not in it, such as `log(r)` of `sqrt(r)`.
fn through_inverse(integrand: &Term, x: &Variable, value: &Term) -> Option<(Term, Vec<Term>)> {
    if contains(integrand, value) || is_leaf(value) || is_leaf(integrand) || value.under(Op::Power).is_none() {
        return None;
    }
    let unknown = Term::from(&Variable::new("u", Sort::Number));
    let mut functions = solutions(&(value - &unknown), x).into_iter().map(|solved| integrand.replace(&[solved]));
    let function = functions.find(|function| !function.mentions(x))?;
    Some((function.replace(&[(unknown, value.clone())]), vec![value.clone()]))
}

/// A logarithm of a quotient, read as one of its reciprocal. A weight may cancel against either.
fn through_reciprocal(integrand: &Term, x: &Variable) -> Option<(Term, Vec<Term>)> {
    let logarithms = subterms(integrand, |part| part.under(Op::Log).is_some() && part.mentions(x));
    let [logarithm] = logarithms.as_slice() else { return None };
    let [numerator, divisor] = logarithm.arguments().first()?.under(Op::Divide)? else { return None };
    let value = divisor / numerator;
    let turned = |value: &Term| integrand.replace(&[(logarithm.clone(), -&value.log())]);
    (!turned(&1.into()).mentions(x)).then(|| (turned(&value), vec![value.clone()]))
}

/// The body as a weight times an integrand. A factor is a weight if its own total is spoken of.
fn weightings(total: &Term, body: &Term, bodies: &[Term]) -> Vec<(Option<Term>, Term)> {
    let mut found = vec![(is_sum(total).then(|| 1.into()), body.clone())];
    let weights = body.under(Op::Multiply).unwrap_or_default().iter().filter(|factor| bodies.contains(factor));
    found.extend(weights.filter_map(|weight| Some((Some(weight.clone()), without_weight(body, Some(weight))?))));
    found
}

fn without_weight(body: &Term, weight: Option<&Term>) -> Option<Term> {
    let Some(weight) = weight.filter(|weight| weight.as_number().is_none()) else { return Some(body.clone()) };
    let mut factors = body.under(Op::Multiply)?.to_vec();
    factors.remove(factors.iter().position(|factor| factor == weight)?);
    Some(Term::join(Op::Multiply, factors))
}

/// Lists of one or two terms, through which alone the integrand depends on `x`. `averaged` are the likeliest.
pub fn readings(integrand: &Term, x: &Variable, averaged: &[Term]) -> Vec<Vec<Term>> {
    let varying = |terms: &[Term]| terms.iter().filter(|term| term.mentions(x)).cloned().collect::<Vec<_>>();
    let inner = varying(
        &averaged.iter().filter(|term| *term != integrand && contains(integrand, term)).cloned().collect::<Vec<_>>(),
    );
    let mut found: Vec<Vec<Term>> = inner.iter().map(|term| vec![term.clone()]).collect();
    found.extend(
        inner.iter().enumerate().flat_map(|(at, b)| inner[..at].iter().map(move |a| vec![a.clone(), b.clone()])),
    );
    integrand.visit(&mut |part| {
        let is_function = !matches!(part.as_op(), Some((Op::Add | Op::Subtract | Op::Negate | Op::Multiply, _)))
            && part.as_binder().is_none();
        if is_function && part.arguments().iter().all(|operand| *operand.sort() == Sort::Number) {
            found.push(if part.under(Op::Kl).is_some() {
                part.arguments().to_vec()
            } else {
                varying(part.arguments())
            });
        }
        part.as_binder().is_none()
    });
    found.push(varying(&leaves(integrand)));
    let is_whole = |values: &Vec<Term>| {
        let hidden: Vec<_> = values.iter().map(|value| (value.clone(), Term::op(Op::Pi, Vec::new()))).collect();
        (1..=2).contains(&values.len()) && !values.contains(integrand) && !integrand.replace(&hidden).mentions(x)
    };
    // A declared function is convex in nothing that the search can see.
    let is_called_on = |value: &Term| leaves(integrand).iter().any(|leaf| leaf != value && contains(leaf, value));
    found.retain(|values| !values.iter().any(|value| value.as_variable().is_some() && is_called_on(value)));
    distinct(found.into_iter().filter(is_whole)).into_iter().take(MAX_READINGS).collect()
}

fn jensen_for(
    context: &mut Context,
    frame: &Term,
    x: &Variable,
    integrand: &Term,
    values: &[Term],
    weight: Option<&Term>,
) -> Option<Fact> {
    let (function, convexity) = match subterms(integrand, |part| part.under(Op::Kl) == Some(values)).is_empty() {
        true => convex_on_ranges(context, frame, x, integrand, values)?,
        false => (Convex::kl(), Fact::kl_convex().expected()?),
    };
    prove_conditions(context, &Fact::jensen(frame, x, &function, values, weight).expected()?, &[&convexity], MODERATE)
}

/// The integrand or its negative as a function of the values, if that is convex on their numeric ranges.
fn convex_on_ranges(
    context: &mut Context,
    frame: &Term,
    x: &Variable,
    integrand: &Term,
    values: &[Term],
) -> Option<(Convex, Fact)> {
    let variables: Vec<Variable> =
        ["u", "v"].iter().take(values.len()).map(|name| Variable::new(name, Sort::Number)).collect();
    let renaming: Vec<(Term, Term)> = values.iter().cloned().zip(variables.iter().map(Term::from)).collect();
    let value = integrand.replace(&renaming);
    let is_curved = |variable: &Variable| {
        let slope = value.differentiate(variable, &mut Vec::new()).map(|slope| slope.normal());
        slope.is_some_and(|slope| variables.iter().any(|other| slope.mentions(other)))
    };
    if !variables.iter().any(is_curved) || !variables.iter().all(|variable| value.is_continuous(variable)) {
        return None;
    }
    let mut ends = Vec::new();
    for ((term, variable), is_lower) in renaming.iter().flat_map(|pair| [(pair, true), (pair, false)]) {
        let end = in_range_of(context, frame, |inner, place| {
            let term = term.at(x, place);
            inner.defined(&term)?;
            let end = numeric_end(inner, &term, is_lower)?;
            let positive = (is_lower && *end.left() == 0.into()).then(|| inner.establish(&term.above(0), QUICK));
            Some(positive.flatten().unwrap_or(end).statement().replace(&[(term, variable.clone())]))
        });
        ends.extend(end);
    }
    [value.clone(), -&value].into_iter().find_map(|value| {
        let function = Convex { variables: variables.clone(), region: Term::op(Op::And, ends.clone()), value };
        let rule = Fact::convex_by_derivative(&function).attempted()?;
        let convexity = context.stage(CONVEXITY_ALLOWANCE, |context| prove_conditions(context, &rule, &[], DEEP))?;
        Some((function, convexity))
    })
}

/// Runs a search at a draw of an expectation, or at an index of a sum.
fn in_range_of<T>(
    context: &mut Context,
    frame: &Term,
    search: impl FnOnce(&mut Context, &Term) -> Option<T>,
) -> Option<T> {
    if is_expectation(frame) {
        let (under, _) = enter_expectation(context, frame)?;
        return context.within(under.scope, |inner| search(inner, &Term::from(&under.x)));
    }
    let (k, _) = frame.open_fresh()?;
    let range = Fact::assume(&frame.index_range(&Term::from(&k))?).expected()?;
    context.with_variable(&k, &[range], |inner| search(inner, &Term::from(&k)))
}
