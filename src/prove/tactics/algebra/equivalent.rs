//! Changing a goal into an equivalent one: by logarithms, by exponentials, by squaring, and by completing a square.

use super::eliminate::by_elimination;
use super::linear::linear_from;
use crate::kernel::{Fact, Fraction, Monomial, Op, Polynomial, Term};
use crate::meter;
use crate::number::Rational;
use crate::prove::context::{Context, IMMEDIATE, Limits, MODERATE, QUICK};
use crate::prove::numeric::looks_negative_somewhere;
use crate::prove::shape::{
    absurd, any_part, atoms, group, in_powers_of, is_exp, negated, of_monomial, once, order, product, sign_statement,
};
use crate::prove::steps::{by_refuting, combine, find_sign, meet_conditions, prove_ordered, restate, square_sign};
use crate::prove::tactics::SignGoal;

/// For `a <= b` where one side is a single term with an exponential: `log(a) <= log(b)`.
pub fn by_logarithms(context: &mut Context, SignGoal { polynomial, goal }: &SignGoal, limits: Limits) -> Option<Fact> {
    let is_strict = goal.under(Op::Less).is_some();
    let groups = group(polynomial, |atom| is_exp(atom) && atom.has_variables());
    let (pivot, coefficient) = groups
        .iter()
        .filter(|(pivot, _)| !pivot.is_one())
        .max_by_key(|(pivot, _)| pivot.to_term(&Rational::ONE).size())?;
    let side = Fraction::from(coefficient.times_term(pivot, &Rational::ONE));
    let other = side.minus(&polynomial.clone().into())?;
    let sign = find_sign(context, &side, true, QUICK)?;
    let (low, high) = if sign.is_positive { (other, side) } else { (negated(&side), negated(&other)) };
    context.nonnegative(&low, true, limits.as_deep_as(MODERATE))?;
    context.nonnegative(&high, true, limits.as_deep_as(MODERATE))?;
    let (low, high) = (low.to_term().log(), high.to_term().log());
    let logs = prove_ordered(context, &low, &high, is_strict, limits)?;
    by_refuting(context, goal, |context, contrary| {
        let (a, b) = (low.arguments().first()?, high.arguments().first()?);
        let reversed = restate(context, contrary, &b.with(order(!is_strict), a))?;
        let law = Fact::monotone(Op::Log, high.arguments(), 0, b, a, !is_strict);
        absurd(&[once(&logs), once(&meet_conditions(context, law, &[&reversed])?)])
    })
}

/// For `c * exp(a) <= d`: `c <= d * exp(-a)`, since it is from below that tangents bound an exponential.
pub fn by_dividing_out(
    context: &mut Context,
    SignGoal { polynomial, goal }: &SignGoal,
    limits: Limits,
) -> Option<Fact> {
    let groups = group(polynomial, |atom| is_exp(atom) && atom.has_variables());
    let (pivot, _) = groups.iter().find(|(pivot, _)| !pivot.is_one()).filter(|_| groups.len() == 2)?;
    let divided = polynomial.times_term(&Monomial::default().over(pivot), &Rational::ONE);
    let sign = sign_statement(divided.to_term(), goal.under(Op::Less).is_some());
    let fact = by_elimination(context, &SignGoal { polynomial: divided, goal: sign }, limits.at_most(QUICK))?;
    let positive = context.nonnegative(&of_monomial(pivot).into(), true, IMMEDIATE)?;
    combine(context, goal, &[product(&[(&fact, 1), (&positive, 1)])])
}

/// For a sum of logarithms with rational weights: `1 <= exp(sum)`.
pub fn by_exponentials(
    context: &mut Context,
    SignGoal { polynomial, goal }: &SignGoal,
    limits: Limits,
) -> Option<Fact> {
    let is_log =
        |monomial: &Monomial| matches!(monomial.factors(), [(atom, k)] if k.is_one() && atom.under(Op::Log).is_some());
    let unit =
        polynomial.terms().filter(|(monomial, _)| is_log(monomial)).fold(Rational::ZERO, |unit, (_, k)| unit.gcd(k));
    let is_simple = |(monomial, k): (&Monomial, &Rational)| match is_log(monomial) {
        true => k.abs() <= &unit * Rational::from(8),
        false => !any_part(&monomial.to_term(k), &|part| {
            is_exp(part) && part.has_variables() || part.under(Op::Log).is_some()
        }),
    };
    if !polynomial.terms().all(is_simple) {
        return None;
    }
    let (sum, is_strict) = (polynomial.scale(&unit.recip()?).to_term(), goal.under(Op::Less).is_some());
    let above_one = prove_ordered(context, &1.into(), &sum.exp(), is_strict, limits)?;
    by_refuting(context, goal, |context, contrary| {
        let reversed = linear_from(context, &sum.with(order(!is_strict), 0), std::slice::from_ref(contrary))?;
        let law = Fact::monotone(Op::Exp, std::slice::from_ref(&sum), 0, &sum, &0.into(), !is_strict);
        absurd(&[once(&above_one), once(&meet_conditions(context, law, &[&reversed])?)])
    })
}

/// For `a <= b` where one side holds a square root: `0 <= b` and `a^2 <= b^2`.
pub fn by_squaring(context: &mut Context, SignGoal { polynomial, goal }: &SignGoal, limits: Limits) -> Option<Fact> {
    let is_strict = goal.under(Op::Less).is_some();
    let is_root = |atom: &&Term| {
        let halves = in_powers_of(polynomial, atom).into_keys().map(|exponent| exponent.denominator());
        (atom.has_variables() || atom.as_number().is_none()) && !is_exp(atom) && halves.max() == Some(2.into())
    };
    let atoms = atoms(polynomial);
    let root = atoms.iter().rev().take_while(|_| !meter::has_run_out()).find(is_root)?;
    let odd = polynomial.terms().filter(|(monomial, _)| !monomial.exponent(root).is_integer());
    let odd = Fraction::from(odd.map(|(monomial, k)| (monomial.clone(), k.clone())).collect::<Polynomial>());
    let even = Fraction::from(polynomial.clone()).minus(&odd)?;
    [(&odd, &even), (&even, &odd)].into_iter().find_map(|(high, low)| {
        let difference = high.pow(2)?.minus(&low.pow(2)?)?;
        if looks_negative_somewhere(context, &difference.to_term(), limits.reach) {
            return None;
        }
        let sign = context.nonnegative(high, false, limits)?;
        let squares = context.nonnegative(&difference, is_strict, limits)?;
        // With `c = -low - high >= 0`: `high^2 - low^2 = -c^2 - 2 c high`.
        by_refuting(context, goal, |_, contrary| {
            let mut cross = product(&[(contrary, 1), (&sign, 1)]);
            cross.weight = 2.into();
            absurd(&[once(&squares), product(&[(contrary, 2)]), cross])
        })
    })
}

/// `a x^2 + b x + c = ((2 a x + b)^2 + 4 a c - b^2) / (4 a)`
pub fn by_discriminant(
    context: &mut Context,
    SignGoal { polynomial, goal }: &SignGoal,
    limits: Limits,
) -> Option<Fact> {
    let is_strict = goal.under(Op::Less).is_some();
    atoms(polynomial).iter().take_while(|_| !meter::has_run_out()).find_map(|atom| {
        let mut powers = in_powers_of(polynomial, atom);
        let (top, a) = powers.pop_last()?;
        let half = top * Rational::HALF;
        let (b, c) = (powers.remove(&half)?, powers.remove(&Rational::ZERO).unwrap_or_default());
        if !powers.is_empty() {
            return None;
        }
        let discriminant = Fraction::from(a.times(&c)?.scale(&4.into())).minus(&Fraction::from(b.clone()).pow(2)?)?;
        if looks_negative_somewhere(context, &discriminant.to_term(), limits.reach) {
            return None;
        }
        let lead = context.nonnegative(&a.scale(&4.into()).into(), true, limits)?;
        let rest = context.nonnegative(&discriminant, is_strict, limits)?;
        let square = square_sign(context, &a.times_term(&Monomial::power(atom, half), &2.into()).plus(&b).to_term())?;
        combine(context, goal, &[product(&[(&square, 1), (&lead, -1)]), product(&[(&rest, 1), (&lead, -1)])])
    })
}
