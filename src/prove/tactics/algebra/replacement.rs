//! Replacing one part of a polynomial by a bound on it. The coefficients may be symbolic, if their signs are known.

use std::rc::Rc;

use crate::kernel::{Fact, Fraction, Monomial, Polynomial, Summand};
use crate::meter::{self, Task};
use crate::number::Rational;
use crate::prove::context::{Context, KnownBound, Limits, QUICK, Reach};
use crate::prove::numeric::estimates;
use crate::prove::shape::{Sides, as_application, coefficient_of, negated, pivots, product, quotient};

/// The most steps that are followed from one polynomial.
pub const MAX_BRANCHES: usize = 8;

/// `polynomial >= residual`: the two differ by `coefficient / slope` times the bound's gap.
/// The signs of those two are only guessed, until `summand` proves them.
pub struct Replacement {
    pub residual: Fraction,
    pub coefficient: Fraction,
    slope: Fraction,
    pub bound: Rc<KnownBound>,
    /// -1 if the bound is an equation that is used the other way.
    orientation: Rational,
    limits: Limits,
}

pub fn proved_summand(context: &mut Context, step: &Replacement, is_strict: bool) -> Option<Summand> {
    let coefficient = context.nonnegative(&step.coefficient, is_strict, step.limits)?;
    summand_with(context, step, &coefficient)
}

pub fn summand_with(context: &mut Context, step: &Replacement, coefficient: &Fact) -> Option<Summand> {
    let slope = context.nonnegative(&step.slope, true, step.limits)?;
    let mut summand = product(&[(coefficient, 1), (&slope, -1), (&step.bound.fact, 1)]);
    summand.weight = step.orientation.clone();
    Some(summand)
}

/// The signs that a value may have: positive, negative, both or neither.
pub fn likely_signs(context: &mut Context, value: &Fraction) -> Vec<bool> {
    if let Some(constant) = value.as_constant() {
        return vec![constant.is_positive()];
    }
    let estimates = estimates(context, &value.to_term(), Reach::Near);
    let is_excluded = |is_positive: bool| {
        estimates
            .iter()
            .any(|estimate| if is_positive { estimate.is_surely_negative() } else { estimate.is_surely_positive() })
    };
    [true, false].into_iter().filter(|is_positive| !is_excluded(*is_positive)).collect()
}

/// A shallow search has no steps left to be rid of what a much longer bound would bring in.
pub fn usable_bounds(context: &mut Context, whole: &Polynomial, limits: Limits) -> Vec<Rc<KnownBound>> {
    let mut bounds = context.bounds();
    bounds.retain(|bound| limits.reaches(QUICK) || bound.gap.term_count() <= whole.term_count() + 2);
    bounds
}

/// The bounds in force and the pivot's lemmas, from either side.
pub fn known_bounds(
    context: &mut Context,
    pivot: &Monomial,
    whole: &Polynomial,
    _is_lower: bool,
    limits: Limits,
) -> Vec<Rc<KnownBound>> {
    let mut bounds = usable_bounds(context, whole, limits);
    let application = as_application(pivot).or_else(|| Some(pivot.factors().first()?.0.clone()));
    bounds.extend(application.map(|atom| context.lemmas(&atom)).unwrap_or_default());
    bounds
}

pub fn replacement(
    context: &mut Context,
    value: &Fraction,
    pivot: &Monomial,
    coefficient: &Fraction,
    is_lower: bool,
    bound: &Rc<KnownBound>,
    limits: Limits,
) -> Option<Replacement> {
    let slope = Fraction::from(coefficient_of(&bound.gap, pivot)?);
    let signs = likely_signs(context, &slope);
    let is_rising =
        *signs.iter().find(|sign| **sign == is_lower).or(signs.first().filter(|_| bound.fact.is_equation()))?;
    context.work.spend(4 + bound.gap.term_count() * coefficient.numerator().term_count())?;
    // Every residual is kept until all are ranked, so this bounds the memory too.
    meter::charge(Task::Monomials(10 * value.numerator().term_count()));
    let signed = |value: &Fraction, is_positive| if is_positive { value.clone() } else { negated(value) };
    Some(Replacement {
        residual: value.minus(&coefficient.times(&quotient(&bound.gap, slope.numerator())?)?)?,
        coefficient: signed(coefficient, is_lower),
        slope: signed(&slope, is_rising),
        bound: bound.clone(),
        orientation: if is_rising == is_lower { Rational::ONE } else { -Rational::ONE },
        limits: limits.at_most(QUICK),
    })
}

/// Gives the bounds on a pivot of a polynomial that are worth trying: from below if it is told `true`.
pub type BoundSource = fn(&mut Context, &Monomial, &Polynomial, bool, Limits) -> Vec<Rc<KnownBound>>;

/// Ways to bound a value from below, the simplest result first.
pub fn replacements(context: &mut Context, value: &Fraction, source: BoundSource, limits: Limits) -> Vec<Replacement> {
    let mut found = Vec::new();
    for pivot in pivots(value.numerator()).into_iter().take_while(|_| !meter::has_run_out()) {
        let Some(coefficient) = coefficient_of(value.numerator(), &pivot) else { continue };
        let coefficient = value.with_numerator(coefficient);
        for is_lower in likely_signs(context, &coefficient) {
            for bound in source(context, &pivot, value.numerator(), is_lower, limits) {
                found.extend(replacement(context, value, &pivot, &coefficient, is_lower, &bound, limits));
            }
        }
    }
    found.sort_by_cached_key(|step| {
        // A cited fact is there to be used.
        let is_main = step.bound.is_cited && !step.bound.fact.events().is_empty();
        (!is_main, step.residual.to_term().size(), !step.bound.is_cited)
    });
    found
}
