//! Powers with a symbolic exponent, where the base may be 0. There `0^0` is 1, and the other powers are 0.

use crate::kernel::{Fact, Op, Term};
use crate::number::FLOAT_BITS;
use crate::prove::context::{Context, Limits, QUICK};
use crate::prove::numeric::interval;
use crate::prove::shape::{contains, is_exp, leaves, subterms};
use crate::prove::steps::{meet_conditions, simplified_statement};
use crate::prove::tactics::logic::in_each_case;

pub fn is_symbolic_power(term: &Term) -> bool {
    matches!(term.under(Op::Power), Some([_, exponent]) if exponent.has_variables())
}

/// A power is defined if neither its base nor its exponent is negative, though for no one reason.
pub fn power_of_nonnegatives(context: &mut Context, power: &Term) -> Option<Fact> {
    let ([base, exponent], domain) = (power.arguments(), power.domain()?) else { return None };
    let signs = [context.establish(&base.at_least(0), QUICK)?, context.establish(&exponent.at_least(0), QUICK)?];
    let either = meet_conditions(context, Fact::trichotomy(exponent, &0.into()), &[])?;
    context.supposing(&[&signs[0], &signs[1]], |context| {
        in_each_case(context, &either, &domain, &mut |inner| inner.establish(&domain, QUICK))
    })
}

/// Splits on the sign of the exponent of a power of 0.
pub fn by_sign_of_exponent(context: &mut Context, goal: &Term, limits: Limits) -> Option<Fact> {
    let is_of_zero = |part: &Term| is_symbolic_power(part) && part.arguments().first() == Some(&0.into());
    let power = subterms(&simplified_statement(context, goal)?, is_of_zero).pop()?;
    by_comparing(context, power.arguments().last()?, &0.into(), goal, limits)
}

/// Takes the exponent 0 apart from the positive integers: between 0 and 1, a power bends the other way.
pub fn by_zero_exponent(context: &mut Context, goal: &Term, limits: Limits) -> Option<Fact> {
    let simple = simplified_statement(context, goal)?;
    let powers = subterms(&simple, |part| is_exp(part) || is_symbolic_power(part));
    let count = leaves(&simple).into_iter().find(|leaf| {
        powers.iter().any(|power| contains(power, leaf))
            && context.stated(&leaf.integer()).is_some()
            && interval(context, leaf, FLOAT_BITS).is_some_and(|range| range.lower().is_some_and(|low| low.is_zero()))
    })?;
    by_comparing(context, &count, &0.into(), goal, limits)
}

/// The goal in each case of how two numbers compare, unless that is known.
pub fn by_comparing(context: &mut Context, a: &Term, b: &Term, goal: &Term, limits: Limits) -> Option<Fact> {
    let either = meet_conditions(context, Fact::trichotomy(a, b), &[])?;
    if either.statement().arguments().iter().any(|case| context.stated(case).is_some()) {
        return None;
    }
    in_each_case(context, &either, goal, &mut |inner| inner.establish(goal, limits))
}
