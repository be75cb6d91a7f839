//! Finding the values at which a quantified statement speaks of a target.

use super::polynomials::{linear_in, negated, quotient};
use super::terms::{is_application, leaves, sorted};
use crate::kernel::{Binder, Head, Op, Sort, Term, Variable};

/// The most values that matching tries for one variable.
const MAX_MATCHES: usize = 6;
/// With more variables than this, a statement that breeds instances is used only at the values that a citation gives.
const MAX_BREEDING_HOLES: usize = 3;

/// Whether a quantified statement relates three or more values of one declared function, as convexity does. Each
/// instance of it has new values of that function, which match it again.
pub fn breeds_instances(universal: &Term) -> bool {
    let mut calls = Vec::new();
    universal.visit(&mut |part| {
        calls.extend(
            (is_application(part) && part.arguments().iter().all(|a| *a.sort() == Sort::Number)).then(|| part.clone()),
        );
        true
    });
    let calls = sorted(calls);
    calls.iter().any(|call| calls.iter().filter(|other| other.head() == call.head()).count() > 2)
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
