//! Turning a comparison into a bound: a fact about the sign of a polynomial.

use std::rc::Rc;

use super::basic::combine;
use super::nonzero::positive_square;
use super::signs::find_sign;
use super::simplified::simplify_comparison;
use crate::kernel::{Fact, Monomial, Polynomial, Term};
use crate::number::Rational;
use crate::prove::context::{Context, IMMEDIATE, KnownBound, QUICK};
use crate::prove::shape::once;

/// The fact, simplified, as a bound.
pub fn bound_from(context: &mut Context, fact: &Fact) -> Option<Rc<KnownBound>> {
    let simple = simplify_comparison(context, fact)?;
    without_denominators(context, &simple, false)
}

/// Multiplies a simplified comparison by its denominators, and divides it by a common factor of known sign.
pub fn without_denominators(context: &mut Context, fact: &Fact, is_cited: bool) -> Option<Rc<KnownBound>> {
    let (relation, gap) = fact.statement().gap()?;
    let (mut summand, mut cleared) = (once(fact), gap.numerator().clone());
    for (factor, count) in gap.denominator() {
        let (positive, power) = match find_sign(context, &factor.clone().into(), true, QUICK) {
            Some(sign) => {
                cleared = cleared.scale(&sign.unit().checked_pow(count as i64)?);
                (sign.fact, count)
            }
            None => {
                cleared = cleared.times(&factor.pow(count)?)?;
                (positive_square(context, &factor.to_term())?, count)
            }
        };
        summand.gaps.push((positive, power as i64));
    }
    let common = cleared.primitive().map(|(_, common, _)| common).unwrap_or_default();
    for (atom, exponent) in common.factors() {
        let power = Monomial::power(atom, exponent.clone());
        if exponent.is_positive()
            && (cleared.term_count() > 1 || common.factors().len() > 1)
            && let Some(sign) =
                find_sign(context, &Polynomial::single(power.clone(), Rational::ONE).into(), true, IMMEDIATE)
            && cleared.as_single().is_none_or(|(monomial, _)| *monomial != power)
        {
            cleared = cleared.times_term(&Monomial::default().over(&power), &sign.unit());
            summand.gaps.push((sign.fact, -1));
        }
    }
    let goal = Term::from(0).with(relation, cleared.to_term());
    KnownBound::new(combine(context, &goal, &[summand])?, is_cited)
}
