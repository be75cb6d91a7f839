//! What is left to prove of a goal that the search could not settle.

use crate::kernel::{Fraction, Op, Term};
use crate::number::Rational;
use crate::prove::context::{Context, QUICK, Reach};
use crate::prove::numeric::looks_negative_somewhere;
use crate::prove::refute::is_false;
use crate::prove::steps::{factorize, find_sign, simplified_statement};
use crate::prove::tactics::algebra::{Replacement, known_bounds, replacements};

/// What is left of a comparison once the cited bounds are used, as far as they go.
pub fn left_to_prove(context: &mut Context, goal: &Term) -> Option<Term> {
    let (relation, mut gap) = simplified_statement(context, goal)?.gap()?;
    let mut used = Vec::new();
    let is_fresh = |step: &Replacement, used: &[_]| step.bound.is_cited && !used.contains(&step.bound.gap);
    while let Some(step) =
        replacements(context, &gap, known_bounds, QUICK).into_iter().find(|step| is_fresh(step, &used))
    {
        used.push(step.bound.gap.clone());
        gap = step.residual;
    }
    if used.is_empty() {
        return None;
    }
    // Factors of known sign only hide the point.
    if let Some((scale, factors)) = factorize(context, &gap).filter(|_| gap.as_constant().is_none()) {
        gap = Fraction::from(scale.checked_div(&scale.abs())?);
        for (factor, power) in factors {
            let factor = Fraction::from(factor);
            let unit = find_sign(context, &factor, true, QUICK).map(|sign| sign.unit().into());
            gap = gap.times(&unit.unwrap_or(factor).pow(power)?)?;
        }
    }
    let side = |sign: Rational| {
        let terms = gap.numerator().terms().map(|(monomial, value)| (monomial.clone(), value * &sign));
        gap.with_numerator(terms.filter(|(_, value)| value.is_positive()).collect()).to_term()
    };
    Some(side(-Rational::ONE).with(relation, side(Rational::ONE)))
}

/// Whether a comparison fails at one of the float models of what is known, or is seen to contradict it.
/// The models do not know every fact, so this only words a message.
pub fn looks_false(context: &mut Context, comparison: &Term) -> bool {
    let Some((relation, gap)) = simplified_statement(context, comparison).and_then(|simple| simple.gap()) else {
        return false;
    };
    let gap = gap.to_term();
    looks_negative_somewhere(context, &gap, Reach::All)
        || relation == Op::Equal && looks_negative_somewhere(context, &-&gap, Reach::All)
        || is_false(context, comparison)
}
