//! The sign of a product, from the signs of its factors.

use super::linear::linear_from;
use crate::kernel::{Fact, Fraction, Monomial, Op, Polynomial, Summand, Term};
use crate::number::Rational;
use crate::prove::context::{Context, IMMEDIATE, Limits, ONE_STEP, QUICK};
use crate::prove::refusal::Refusable;
use crate::prove::shape::{Sides, exponent_of, negated, pairs, product, sign_statement, weighted};
use crate::prove::steps::{
    combine, detach, factorize, find_sign, meet_conditions, positive_square, property, restate, square_sign,
};
use crate::prove::tactics::SignGoal;
use crate::prove::tactics::logic::contradiction;

/// By the signs of the factors alone.
pub fn monomial_sign(context: &mut Context, value: &Fraction, goal: &Term, limits: Limits) -> Option<Fact> {
    let (monomial, coefficient) = value.as_polynomial()?.as_single()?;
    let is_product = !matches!(monomial.factors(), [(_, exponent)] if exponent.is_one());
    exponential_sign(context, monomial, coefficient, goal)
        .or_else(|| root_sign(context, monomial, coefficient, goal, limits))
        .or_else(|| is_product.then(|| by_factors(context, value, goal, limits.at_most(ONE_STEP)))?)
}

fn exponential_sign(context: &mut Context, monomial: &Monomial, coefficient: &Rational, goal: &Term) -> Option<Fact> {
    let exponential = exponent_of(monomial).filter(|_| coefficient.is_positive())?.exp();
    let positive = meet_conditions(context, Fact::property(&exponential), &[])?.conjunct(0).expected()?;
    combine(context, goal, &[weighted(coefficient.clone(), &positive)])
}

/// For a fractional power of one atom.
fn root_sign(
    context: &mut Context,
    monomial: &Monomial,
    coefficient: &Rational,
    goal: &Term,
    limits: Limits,
) -> Option<Fact> {
    let [(atom, exponent)] = monomial.factors() else { return None };
    if exponent.is_integer() || !coefficient.is_positive() {
        return None;
    }
    let power = atom.pow(exponent.clone());
    let laws = property(context, &power);
    let sign = match goal.under(Op::Less) {
        None => detach(context, laws.first()?)?,
        Some(_) => {
            let base = context.nonnegative(&*atom.fraction()?, true, limits)?;
            let as_exp = laws.get(1)?.modus_ponens(&restate(context, &base, &atom.above(0))?).expected()?;
            context.note(&as_exp);
            property(context, as_exp.right()).first()?.rewrite(&[&as_exp], &power.above(0)).expected()?
        }
    };
    combine(context, goal, &[weighted(coefficient.clone(), &sign)])
}

/// From the signs of the factors. The hardest is left for last, when the sign that it needs is known.
pub fn by_factors(context: &mut Context, value: &Fraction, goal: &Term, limits: Limits) -> Option<Fact> {
    let is_strict = goal.under(Op::Less).is_some();
    let (scale, mut factors) = factorize(context, value)?;
    if let [(_, 1)] = factors.as_slice() {
        return None;
    }
    // Exponentials are positive together, at the cost of one.
    let is_exponential = |(factor, _): &mut (Polynomial, i64)| {
        factor.as_single().is_some_and(|(monomial, _)| exponent_of(monomial).is_some())
    };
    let exponentials: Vec<_> = factors.extract_if(.., is_exponential).collect();
    let joined = exponentials.iter().try_fold(Fraction::from(Rational::ONE), |all, (factor, power)| {
        all.times(&Fraction::from(factor.clone()).pow(*power)?)
    })?;
    factors.sort_by_key(|(factor, power)| (*power > 0, factor.to_term().size()));
    let mut summand = Summand { weight: scale.abs(), gaps: Vec::new() };
    if !exponentials.is_empty() {
        if factors.is_empty() {
            return None;
        }
        summand.gaps.push((context.nonnegative(&joined, true, IMMEDIATE)?, 1));
    }
    let mut rest = Polynomial::constant(if scale.is_positive() { Rational::ONE } else { -Rational::ONE });
    let mut unsigned = Vec::new();
    for (position, (factor, power)) in factors.iter().enumerate() {
        let is_strict = is_strict || *power < 0;
        let is_last = position + 1 == factors.len() && *power == 1;
        let effort = if *power < 0 || limits.derivatives > 0 { limits } else { limits.at_most(QUICK) };
        let is_even = power % 2 == 0;
        if is_even && !is_strict {
            summand.gaps.push((square_sign(context, &factor.to_term())?, power / 2));
        } else if !is_last && let Some(sign) = find_sign(context, &factor.clone().into(), is_strict, effort) {
            rest = rest.scale(&sign.unit().checked_pow(*power)?);
            summand.gaps.push((sign.fact, *power));
        } else {
            let squares = power.div_euclid(2);
            if squares != 0 {
                let term = factor.to_term();
                let square = if is_strict { positive_square(context, &term) } else { square_sign(context, &term) };
                summand.gaps.push((square?, squares));
            }
            if !is_even {
                rest = rest.times(factor)?;
                unsigned.push(factor.clone());
            }
        }
    }
    let rest = Fraction::from(rest);
    let direct = (!summand.gaps.is_empty()).then(|| context.nonnegative(&rest, is_strict, limits)).flatten();
    let core = direct
        .or_else(|| by_sign_of(context, unsigned.first().filter(|_| unsigned.len() > 1)?, &rest, is_strict, limits))?;
    summand.gaps.push((core, 1));
    combine(context, goal, &[summand])
}

/// For a product whose factors change sign together.
fn by_sign_of(
    context: &mut Context,
    factor: &Polynomial,
    whole: &Fraction,
    is_strict: bool,
    limits: Limits,
) -> Option<Fact> {
    let limits = limits.shallower().filter(|limits| limits.reaches(QUICK))?;
    let goal = sign_statement(whole.to_term(), is_strict);
    let either = meet_conditions(context, Fact::trichotomy(&factor.to_term(), &0.into()), &[])?;
    let cofactor = Fraction::from(whole.numerator().divide_exactly(factor)?);
    let mut cases = either.statement().arguments().iter();
    let mut branches = Vec::new();
    for is_positive in [Some(false), None, Some(true)] {
        let case = Fact::assume(cases.next()?).expected()?;
        branches.push(context.supposing(&[&case], |inner| {
            let direct = match is_positive {
                Some(is_positive) => {
                    let wanted = if is_positive { cofactor.clone() } else { negated(&cofactor) };
                    let sign = inner.nonnegative(&wanted, is_strict, limits);
                    sign.and_then(|sign| combine(inner, &goal, &[product(&[(&sign, 1), (&case, 1)])]))
                }
                None => vanishing(inner, &case, &cofactor, &goal),
            };
            direct.or_else(|| contradiction(inner)?.cases(&goal, &[]).expected())
        })?);
    }
    either.cases(&goal, &branches).expected()
}

/// `0 <= a * b`, from `a = 0`.
fn vanishing(context: &mut Context, is_zero: &Fact, cofactor: &Fraction, goal: &Term) -> Option<Fact> {
    let whole = is_zero.left() * cofactor.to_term();
    let zero =
        context.defined(&whole)?.rewrite(&[is_zero], &whole.equals(whole.replace(&pairs(&[is_zero])))).expected()?;
    linear_from(context, goal, &[zero])
}

pub fn by_factoring(context: &mut Context, SignGoal { polynomial, goal }: &SignGoal, limits: Limits) -> Option<Fact> {
    by_factors(context, &polynomial.clone().into(), goal, limits)
}
