//! The identities by which the built-in functions of numbers are simplified.

use super::inverses::inverse_attained;
use super::linear::linear_from;
use crate::kernel::{Fact, Fraction, Monomial, Op, Term, small_factors};
use crate::number::{MAX_PRECISION, Rational};
use crate::prove::context::{Context, IMMEDIATE, QUICK};
use crate::prove::numeric::{enclosed, interval};
use crate::prove::refusal::Refusable;
use crate::prove::shape::{Sides, conjuncts, is_numeric, negated, once, product, refs, sign_statement};
use crate::prove::steps::{
    antisymmetry, clash, combine, detach, factorize, find_sign, if_rule_fits, meet_conditions, property, try_combine,
};
use crate::prove::tactics::logic::{decided_indicator, in_each_case};

/// Bases with their exponents.
type Powers = Vec<(Term, Rational)>;

/// An equation for a defined application whose operands are simplified.
pub fn rewrite_function(context: &mut Context, atom: &Term) -> Option<Fact> {
    match atom.as_op()? {
        (Op::Exp, [a]) => meet_conditions(context, Fact::exp_of_log(a.under(Op::Log)?.first()?), &[]),
        (Op::Log, [a]) => match a.under(Op::Exp) {
            Some([inner]) => meet_conditions(context, Fact::log_of_exp(inner), &[]),
            _ => split_log(context, atom, a),
        },
        (Op::Power, [base, exponent]) => match exponent.as_number() {
            Some(exponent) => split_root(context, atom, base, exponent),
            None => property(context, atom).iter().skip(1).find_map(|conditional| detach(context, conditional)),
        },
        (Op::Abs | Op::Min | Op::Max, _) => decided_piece(context, atom).or_else(|| oriented_abs(context, atom)),
        (Op::Kl, _) if !atom.has_variables() => closed_kl(context, atom),
        (Op::IfAtMost | Op::IfLess | Op::IfEqual, _) => decided_indicator(context, atom),
        (Op::Floor | Op::Ceil, [a]) => rounded_value(context, atom, a),
        (Op::Sinh | Op::Cosh | Op::Tanh, _) => property(context, atom).pop(),
        (Op::Factorial, [n]) => {
            let offset = n.fraction()?.as_polynomial()?.coefficient(&Monomial::default());
            let step = property(context, atom).pop().filter(|_| offset.is_positive() && offset <= 8.into())?;
            n.has_variables().then(|| detach(context, &step))?
        }
        (Op::First | Op::Second, _) => if_rule_fits(context, Fact::part_of_pair(atom), &[]),
        (Op::KlLower | Op::BinomLower, _) if atom.has_variables() => property(context, atom).pop(),
        _ => None,
    }
}

/// A number of known sign as a product of powers of positive terms, with proofs that they are.
/// Factors of unknown sign are left together as one. With `is_strict` false, a factor may be 0.
fn positive_factors(context: &mut Context, term: &Term, is_strict: bool) -> Option<(Powers, Vec<Fact>)> {
    let value = term.fraction()?;
    let (scale, factors) = factorize(context, &value)?;
    let (mut found, mut signs) = (Vec::new(), Vec::new());
    let mut rest = Fraction::from(if scale.is_positive() { Rational::ONE } else { -Rational::ONE });
    let whole =
        meet_conditions(context, Fact::in_domain(&if is_strict { term.log() } else { term.pow(Rational::HALF) }), &[]);
    let mut quotient = product(&[]);
    for (factor, power) in factors {
        let (base, exponent) = match factor.as_single().map(|(monomial, _)| monomial.factors()) {
            Some([(atom, exponent)]) => (atom.clone(), exponent * Rational::from(power)),
            _ => (factor.to_term(), power.into()),
        };
        let base_value = Fraction::clone(&*base.fraction()?);
        let weak =
            |context: &mut Context| (!is_strict && power > 0).then(|| find_sign(context, &base_value, false, QUICK))?;
        match find_sign(context, &base_value, true, QUICK).or_else(|| weak(context)) {
            Some(sign) if sign.is_positive || exponent.is_integer() => {
                let positive = if sign.is_positive { base } else { negated(&base_value).to_term() };
                rest = rest.scale(&sign.unit().checked_pow(power)?);
                let size = find_sign(context, &Fraction::from(factor), sign.fact.is_strict(), QUICK)?;
                quotient.gaps.push((size.fact, -power));
                signs.push(sign.fact);
                found.push((positive, exponent));
            }
            _ if !is_strict && power > 0 && power % 2 == 0 => found.push((base.abs(), exponent)),
            _ => rest = rest.times(&Fraction::from(factor).pow(power)?)?,
        }
    }
    found.extend(small_factors(&scale.abs()).into_iter().map(|(prime, count)| (prime.into(), count.into())));
    if rest.as_constant().is_none_or(|unit| !unit.is_one()) {
        // The rest has the sign of the whole, once the positive factors are divided out.
        quotient.gaps.push((whole?, 1));
        quotient.weight = scale.abs().recip()?;
        let goal = sign_statement(rest.to_term(), is_strict);
        signs.push(try_combine(context, &goal, &[quotient]).or_else(|| context.establish(&goal, QUICK))?);
        found.push((rest.to_term(), Rational::ONE));
    }
    let is_trivial = matches!(found.as_slice(), [(_, exponent)] if exponent.is_one());
    (!is_trivial).then_some((found, signs))
}

fn split_log(context: &mut Context, atom: &Term, argument: &Term) -> Option<Fact> {
    let (factors, signs) = positive_factors(context, argument, true)?;
    let law = meet_conditions(context, Fact::log_of_product(&factors), &refs(&signs))?;
    context.note(&law);
    combine(context, &atom.equals(law.right()), &[once(&law)])
}

fn split_root(context: &mut Context, root: &Term, radicand: &Term, exponent: &Rational) -> Option<Fact> {
    if radicand.as_number().is_some() {
        return None;
    }
    let (factors, signs) = positive_factors(context, radicand, false)?;
    let law = meet_conditions(context, Fact::power_of_product(&factors, exponent), &refs(&signs))?;
    context.note(&law);
    let direct = try_combine(context, &root.equals(law.right()), &[once(&law)]);
    direct.or_else(|| {
        // With an absolute value among the factors, the product is the radicand in each case of its sign.
        let product = law.left().arguments().first()?;
        let goal = product.equals(radicand);
        let (size, _) = factors.iter().find(|(factor, _)| factor.under(Op::Abs).is_some())?;
        let either = property(context, size).pop()?;
        let same = in_each_case(context, &either, &goal, &mut |inner| inner.establish(&goal, QUICK))?;
        law.rewrite(&[&same], &root.equals(law.right())).expected()
    })
}

/// The piece of `abs`, `min` or `max` that applies, if the facts decide it.
fn decided_piece(context: &mut Context, atom: &Term) -> Option<Fact> {
    let either = property(context, atom).pop()?;
    let goal = either.statement().arguments().iter().find_map(|case| {
        let [condition, equation] = case.arguments() else { return None };
        Some((context.establish(condition, QUICK)?, equation.clone()))
    });
    let (condition, goal) = goal?;
    let mut branches = Vec::new();
    for case in either.statement().arguments() {
        let case = Fact::assume(case).expected()?;
        let (other, equation) = (case.conjunct(0).expected()?, case.conjunct(1).expected()?);
        branches.push(match *equation.statement() == goal {
            true => equation,
            false => equation
                .then(&antisymmetry(context, &other, &condition)?)
                .filter(|fact| *fact.statement() == goal)
                .or_else(|| equation.then(&antisymmetry(context, &condition, &other)?))?,
        });
    }
    either.cases(&goal, &branches).expected()
}

fn closed_kl(context: &mut Context, atom: &Term) -> Option<Fact> {
    let either = property(context, atom).pop()?;
    let is_open = |case: &&Term| {
        case.arguments().first().is_some_and(|condition| context.establish(condition, IMMEDIATE).is_some())
    };
    let goal = either.statement().arguments().iter().find(is_open)?.arguments().last()?.clone();
    let branch = |case: &Term| {
        let mut parts = conjuncts(&Fact::assume(case).expected()?);
        let equation = parts.pop().filter(|equation| *equation.statement() == goal);
        equation.or_else(|| parts.iter().find_map(|part| clash(context, part, IMMEDIATE))?.cases(&goal, &[]).expected())
    };
    either.cases(&goal, &either.statement().arguments().iter().map(branch).collect::<Option<Vec<_>>>()?).expected()
}

/// `abs(c * a) = abs(c) * abs(a)`, so that `abs(a - b)` and `abs(b - a)` meet.
fn oriented_abs(context: &mut Context, atom: &Term) -> Option<Fact> {
    let value = atom.under(Op::Abs)?.first()?.fraction()?;
    let scale = value.numerator().leading()?.1.clone();
    let unit = value.scale(&scale.recip().filter(|inverse| !inverse.is_one())?).to_term().abs();
    let goal = atom.equals(&unit * scale.abs());
    let (outer, inner) = (property(context, atom).pop()?, property(context, &unit).pop()?);
    let mut outer_branches = Vec::new();
    for first in outer.statement().arguments() {
        let mut branches = Vec::new();
        for second in inner.statement().arguments() {
            let facts = [first, second].map(|case| Fact::assume(case).map(|case| conjuncts(&case)));
            let facts: Vec<Fact> = facts.into_iter().flatten().flatten().collect();
            branches.push(linear_from(context, &goal, &facts)?);
        }
        outer_branches.push(inner.cases(&goal, &branches).expected()?);
    }
    outer.cases(&goal, &outer_branches).expected()
}

fn rounded_value(context: &mut Context, atom: &Term, argument: &Term) -> Option<Fact> {
    if let Some(is_integer) = context.establish(&argument.integer(), QUICK) {
        let mut facts = property(context, atom);
        for difference in [atom - argument, argument - atom] {
            let above = linear_from(context, &difference.above(-1), &facts)?;
            let integer = meet_conditions(context, Fact::integer(&difference), &[&is_integer])?;
            facts.push(meet_conditions(context, Fact::discrete(&difference, &-Rational::ONE), &[&above, &integer])?);
        }
        return linear_from(context, &atom.equals(argument), &facts);
    }
    let limit = if is_numeric(atom) { MAX_PRECISION } else { 64 };
    let mut precisions = std::iter::successors(Some(64), |bits| Some(bits * 4)).take_while(|bits| *bits <= limit);
    precisions.find_map(|precision| {
        let range = interval(context, atom, precision)?;
        let value = range.lower().filter(|value| Some(value) == range.upper().as_ref())?;
        enclosed(context, &atom.equals(value), precision)
    })
}

/// What the kernel's table says of a built-in function.
pub fn function_properties(context: &mut Context, atom: &Term) -> Option<Vec<Fact>> {
    let mut facts = property(context, atom);
    match atom.as_op() {
        Some((Op::Kl, [_, p])) => facts.extend(inverse_attained(context, p)),
        // The rest speak of `kl` at the inverse, which only a goal about `kl` needs.
        Some((Op::KlUpper, _)) => facts.truncate(2),
        _ => {}
    }
    Some(facts)
}
