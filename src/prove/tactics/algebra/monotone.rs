//! Bounds that monotonicity gives: on a function from its operands, and on an operand from a function of it.

use std::rc::Rc;

use super::replacement::{BoundSource, MAX_BRANCHES, known_bounds, proved_summand, replacements, usable_bounds};
use crate::kernel::{Fact, Fraction, Monomial, Op, Polynomial, Summand, Term};
use crate::number::Rational;
use crate::prove::context::{Context, IMMEDIATE, KnownBound, Limits, MODERATE, QUICK};
use crate::prove::refusal::Refusable;
use crate::prove::shape::{
    Sides, absurd, as_application, coefficient_of, contains, in_powers_of, negated, of_monomial, once, order, pivots,
    product, quotient, sorted,
};
use crate::prove::steps::{bound_from, by_refuting, combine, find_sign, meet_conditions, property, square_sign};

/// Bounds on a function from bounds on its operands, and on an operand from bounds on a function of it.
fn derived_bounds(
    context: &mut Context,
    pivot: &Monomial,
    whole: &Polynomial,
    is_lower: bool,
    limits: Limits,
) -> Vec<Rc<KnownBound>> {
    let mut derived = Vec::new();
    let bounds = usable_bounds(context, whole, limits);
    let pivot_term = pivot.to_term(&Rational::ONE);
    for bound in &bounds {
        let root = (limits.exceeds(IMMEDIATE)).then(|| between_roots(context, bound, pivot, is_lower)).flatten();
        let root = root.and_then(|root| bound_from(context, &root));
        derived.extend(root.and_then(|root| KnownBound::new(root.fact.clone(), bound.is_cited)));
        for other in pivots(&bound.gap).iter().filter(|other| *other != pivot) {
            let is_around = as_application(other).is_some_and(|outer| contains(&outer, &pivot_term));
            // Each leaf of such an equation is a root of the others, and simplifying that root asks for their signs.
            let is_circular =
                bound.fact.is_equation() && bound.leaves.len() > 1 && other.exponent(&pivot_term) > 1.into();
            if is_around
                && !is_circular
                && limits.exceeds(IMMEDIATE)
                && bound
                    .gap
                    .terms()
                    .filter(|(monomial, _)| contains(&monomial.to_term(&Rational::ONE), &pivot_term))
                    .all(|(monomial, _)| other.factors().iter().all(|(atom, k)| monomial.exponent(atom) == *k))
            {
                derived.extend(inverted(context, bound, other));
            }
        }
    }
    let Some(application) = as_application(pivot) else { return derived };
    let Some((op, operands)) = application.as_op() else { return derived };
    let is_relevant = |bound: &&Rc<KnownBound>| bound.leaves.len() > 1 || bound.gap.term_count() > 2 || bound.is_cited;
    let others = bounds.iter().filter(is_relevant).map(|bound| &bound.gap).chain([whole]).flat_map(pivots);
    let kin = sorted(others.filter_map(|other| as_application(&other)).collect());
    for (position, operand) in operands.iter().enumerate() {
        let Some((rises, _)) = op.trend(position).filter(|_| operand.has_variables() || op == Op::Log) else {
            continue;
        };
        let Some(value) = operand.fraction() else { continue };
        let goes_down = rises == is_lower;
        let oriented = |value: &Fraction| if goes_down { value.clone() } else { negated(value) };
        let mut moves = Vec::new();
        for other in kin.iter().filter(|other| other.head() == application.head() && **other != application) {
            let (Some(target), true) =
                (other.arguments().get(position), op != Op::Power || other.arguments().last() == operands.last())
            else {
                continue;
            };
            let Some(distance) = target.fraction().and_then(|target| value.minus(&target)) else { continue };
            let strict = context.nonnegative(&oriented(&distance), true, IMMEDIATE);
            let fact = strict.or_else(|| context.nonnegative(&oriented(&distance), false, limits.at_most(MODERATE)));
            moves.extend(
                fact.filter(|_| target != operand).map(|fact| (target.clone(), once(&fact), fact.is_strict(), false)),
            );
        }
        let mut steps = replacements(context, &oriented(&value), known_bounds, limits.at_most(QUICK));
        steps.extend(
            context
                .nested(|context| Some(replacements(context, &oriented(&value), derived_bounds, limits.at_most(QUICK))))
                .unwrap_or_default(),
        );
        for step in steps.iter().take(MAX_BRANCHES) {
            let target = oriented(&step.residual).to_term();
            let strict = step.bound.fact.is_strict().then(|| proved_summand(context, step, true)).flatten();
            let is_strict = strict.is_some();
            let summand = strict.or_else(|| proved_summand(context, step, false));
            moves.extend(summand.map(|summand| (target, summand, is_strict, step.bound.is_cited)));
        }
        for (target, summand, is_strict, is_cited) in moves {
            let fact = moved(context, &application, position, &target, goes_down, summand, is_strict);
            let bound = fact.and_then(|fact| bound_from(context, &fact));
            derived.extend(bound.and_then(|bound| KnownBound::new(bound.fact.clone(), is_cited)));
        }
    }
    derived
}

/// How an application compares with the one that has `target` for an operand. The summand is their distance.
fn moved(
    context: &mut Context,
    application: &Term,
    position: usize,
    target: &Term,
    goes_down: bool,
    summand: Summand,
    is_strict: bool,
) -> Option<Fact> {
    let (op, operands) = application.as_op()?;
    let is_strict = is_strict && op.trend(position)?.1;
    let mut changed = operands.to_vec();
    let operand = std::mem::replace(changed.get_mut(position)?, target.clone());
    let changed = Term::op(op, changed);
    let (low, high) = if goes_down { (target, &operand) } else { (&operand, target) };
    let distance = combine(context, &low.with(order(is_strict), high), &[summand])?;
    let law = Fact::monotone(op, operands, position, low, high, is_strict);
    context.defined(&changed)?;
    meet_conditions(context, law, &[&distance])
}

/// From a bound on `log(u)`, `exp(u)` or a power of `u`: a bound on `u`.
fn inverted(context: &mut Context, bound: &Rc<KnownBound>, pivot: &Monomial) -> Option<Rc<KnownBound>> {
    let application = as_application(pivot)?;
    let slope = coefficient_of(&bound.gap, pivot)?;
    let sign = find_sign(context, &slope.clone().into(), true, QUICK)?;
    let end = Fraction::from(of_monomial(pivot)).minus(&quotient(&bound.gap, &slope)?)?.to_term();
    let (low, high) = if sign.is_positive { (&end, &application) } else { (&application, &end) };
    let (is_strict, summand) = (bound.fact.is_strict(), product(&[(&bound.fact, 1), (&sign.fact, -1)]));
    let isolated = combine(context, &low.with(order(is_strict), high), &[summand])?;
    let (inverse, operands) = match application.as_op()? {
        (Op::Log, _) => (Op::Exp, vec![low.clone()]),
        (Op::Exp, _) => (Op::Log, vec![low.clone()]),
        (Op::Power, [_, exponent]) => (Op::Power, vec![low.clone(), Term::from(1) / exponent]),
        _ => return None,
    };
    if !sign.is_positive && inverse != Op::Exp {
        // The upper end is in the inverse's domain because it is above the pivot.
        let low_sign = context.establish(&Term::from(0).with(order(inverse == Op::Log), low), QUICK)?;
        let above = combine(
            context,
            &Term::from(0).with(order(inverse == Op::Log), high),
            &[once(&low_sign), once(&isolated)],
        )?;
        context.scope().memo.proved.insert(above.statement().clone(), above);
    }
    let fact = meet_conditions(context, Fact::monotone(inverse, &operands, 0, low, high, is_strict), &[&isolated])?;
    KnownBound::new(bound_from(context, &fact)?.fact.clone(), bound.is_cited)
}

/// From `a x^2 + b x + c <= 0` with `a > 0`, where `x` is the pivot: that `x` lies on one side of a root.
fn between_roots(context: &mut Context, bound: &KnownBound, pivot: &Monomial, is_lower: bool) -> Option<Fact> {
    let [(atom, exponent)] = pivot.factors() else { return None };
    let mut powers = in_powers_of(&bound.gap.scale(&-Rational::ONE), atom);
    let a = powers.remove(&(exponent + exponent))?;
    let [b, c] = [exponent.clone(), Rational::ZERO].map(|power| powers.remove(&power).unwrap_or_default());
    if !powers.is_empty() || b.is_zero() || bound.fact.is_equation() {
        return None;
    }
    let lead = context.nonnegative(&a.scale(&4.into()).into(), true, QUICK)?;
    let unit = if is_lower { -Rational::ONE } else { Rational::ONE };
    let y = a.times_term(pivot, &2.into()).plus(&b).scale(&unit).to_term();
    let discriminant = Fraction::from(b).pow(2)?.minus(&a.times(&c)?.scale(&4.into()).into())?.to_term();
    let (slack, square) = (product(&[(&lead, 1), (&bound.fact, 1)]), square_sign(context, &y)?);
    let real = combine(context, &discriminant.at_least(0), &[slack.clone(), once(&square)])?;
    let root = discriminant.pow(Rational::HALF);
    context.note(&Fact::defined(&root, &[&real]).expected()?);
    let sign = property(context, &root).first().and_then(|sign| sign.modus_ponens(&real).expected());
    let sign = sign.or_else(|| context.establish(&root.at_least(0), IMMEDIATE))?;
    by_refuting(context, &y.at_most(root), |_, contrary| {
        let mut cross = product(&[(contrary, 1), (&sign, 1)]);
        cross.weight = 2.into();
        absurd(&[slack, product(&[(contrary, 2)]), cross])
    })
}

/// The bounds that are known are tried before those that must be derived.
pub const BOUND_SOURCES: [BoundSource; 2] = [known_bounds, derived_bounds];
