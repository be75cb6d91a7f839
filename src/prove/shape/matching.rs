//! Finding the values at which a quantified statement speaks of a target.

use super::polynomials::{linear_in, negated, quotient};
use super::terms::{any_part, is_application, is_sample_part, is_sum, leaves, sorted};
use crate::kernel::{Binder, Head, Op, Sort, Term, Variable};

/// The most values that matching tries for one variable.
const MAX_MATCHES: usize = 6;
/// With more variables than this, a statement that breeds instances is used only at the values that a citation gives.
const MAX_BREEDING_HOLES: usize = 3;

/// Whether a quantified statement relates three or more values of one declared function, as convexity does. Each
/// instance of it has new values of that function, which match it again.
pub fn breeds_instances(universal: &Term) -> bool {
    let calls = calls_on_numbers(universal);
    calls.iter().any(|call| calls.iter().filter(|other| other.head() == call.head()).count() > 2)
}

/// Whether a quantified statement ties a function's value to that a fixed step away. Its instances lead on for ever.
pub fn is_recurrence(universal: &Term) -> bool {
    let calls = calls_on_numbers(universal);
    let is_shifted = |a: &Term, b: &Term| {
        a.head() == b.head()
            && a.arguments().iter().zip(b.arguments()).all(|(x, y)| (x - y).normal().as_number().is_some())
    };
    calls.iter().enumerate().any(|(at, a)| !a.stands_alone() && calls[..at].iter().any(|b| is_shifted(a, b)))
}

fn calls_on_numbers(statement: &Term) -> Vec<Term> {
    let mut calls = Vec::new();
    statement.visit(&mut |part| {
        calls.extend(
            (is_application(part) && part.arguments().iter().all(|a| *a.sort() == Sort::Number)).then(|| part.clone()),
        );
        true
    });
    sorted(calls)
}

/// Values for the first variable of a universal statement that make a part of it a part of the target.
pub fn values_for(universal: &Term, target: &Term, guess: bool) -> Vec<Term> {
    let Some((x, mut body)) = universal.open_fresh() else { return Vec::new() };
    if matches!(x.sort(), Sort::Point(_)) {
        return Vec::new();
    }
    let mut holes = vec![x.clone()];
    loop {
        body = match (body.under(Op::Implies), body.as_binder(), body.open_fresh()) {
            (Some([_, conclusion]), ..) => conclusion.clone(),
            (_, Some((Binder::Forall | Binder::Almost, _)), Some((next, inner))) => {
                holes.push(next);
                inner
            }
            _ => break,
        };
    }
    if holes.len() > MAX_BREEDING_HOLES && breeds_instances(universal) {
        return Vec::new();
    }
    let is_pattern = |part: &Term| match part.head() {
        Head::Op(Op::Power) => part.arguments().last().is_some_and(|k| k.as_number().is_none_or(|k| !k.is_integer())),
        Head::Op(Op::Add | Op::Subtract | Op::Multiply | Op::Divide | Op::Negate) => false,
        _ => !part.arguments().is_empty() && part.sort().is_value(),
    };
    let (mut patterns, mut parts, mut values) = (Vec::new(), Vec::new(), Vec::new());
    body.visit(&mut |part| {
        patterns.extend((is_pattern(part) && part.mentions(&x)).then(|| part.clone()));
        true
    });
    target.visit(&mut |part| {
        parts.extend(is_pattern(part).then(|| part.clone()));
        true
    });
    for (pattern, part) in patterns.iter().flat_map(|pattern| parts.iter().map(move |part| (pattern, part))) {
        if pattern.head() == part.head() {
            collect_matches(pattern, part, &x, &holes, &mut values);
        }
    }
    // A bound on every partial sum over a sample is wanted where the target's sums and runs end.
    for (pattern, part) in
        last_draws(&body).iter().flat_map(|end| last_draws(target).into_iter().map(move |it| (end, it)))
    {
        if pattern.mentions(&x) {
            collect_matches(pattern, &part, &x, &holes, &mut values);
        }
    }
    if guess {
        let variables = target.variables().into_iter().filter(|variable| variable.parameters().is_empty());
        let (named, others): (Vec<_>, Vec<_>) = variables.partition(|variable| variable.name() == x.name());
        values.extend(named.iter().map(Term::from));
        if patterns.is_empty() && named.is_empty() {
            values.extend(others.iter().map(Term::from).chain(leaves(target)));
        }
    }
    values.retain(|value| value.sort() == x.sort() && value.stands_alone());
    sorted(values).into_iter().take(MAX_MATCHES).collect()
}

/// The last index of each run in a term, and of each sum over draws.
pub fn last_draws(term: &Term) -> Vec<Term> {
    let mut ends = Vec::new();
    term.visit(&mut |part| {
        let is_over_draws = part.under(Op::Run).is_some() || is_sum(part) && any_part(part, &is_sample_part);
        ends.extend(part.operands().last().filter(|end| is_over_draws && end.stands_alone()).cloned());
        true
    });
    ends
}

/// Whether the two could be made equal. What `x` would have to be is added to the values.
fn collect_matches(pattern: &Term, part: &Term, x: &Variable, holes: &[Variable], values: &mut Vec<Term>) -> bool {
    if let Some(hole) = pattern.as_variable().filter(|variable| holes.contains(variable)) {
        values.extend((hole == x).then(|| part.clone()));
        return true;
    }
    if !holes.iter().any(|hole| pattern.mentions(hole)) {
        return pattern == part || pattern.normal() == part.normal();
    }
    let before = values.len();
    let mut pairs = pattern.arguments().iter().zip(part.arguments());
    if pattern.head() == part.head()
        && pattern.arguments().len() == part.arguments().len()
        && pairs.all(|(pattern, part)| collect_matches(pattern, part, x, holes, values))
    {
        return true;
    }
    values.truncate(before);
    let solved = || {
        let difference = pattern.fraction()?.minus(&*part.fraction()?)?;
        let (slope, rest) = linear_in(difference.numerator(), &x.into())?;
        Some(negated(&quotient(&rest, &slope)?).to_term())
    };
    values.extend(solved().filter(|value| holes.iter().all(|hole| !value.mentions(hole))));
    values.len() > before
}
