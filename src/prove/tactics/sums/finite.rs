//! Simplifying finite sums: linearity, and closed forms by telescoping.

use super::arrays::rewrite_array_sum;
use super::series::partial_sum_bound;
use super::termwise::termwise;
use crate::kernel::{Fact, Fraction, Monomial, Op, Polynomial, Term, Variable};
use crate::number::Rational;
use crate::prove::context::{Context, QUICK};
use crate::prove::numeric::literal_end;
use crate::prove::shape::{
    Sides, any_part, atoms, conjuncts, ends_in_step, exponent_of, in_powers_of, is_sum, leaves, once, sorted, subterms,
    weighted_pieces,
};
use crate::prove::steps::{combine, detach, factorize, if_rule_fits, meet_conditions, specialize};
use crate::prove::tactics::algebra::{numeric_end, symbolic_end};
use crate::prove::tactics::samples::sum_as_mean;

/// A longer sum of irrational terms is left to interval arithmetic.
const MAX_SYMBOLIC_TERMS: i64 = 64;

/// A sum lies between the sums of constant bounds on its terms.
pub fn sum_range(context: &mut Context, sum: &Term) -> Option<Vec<Fact>> {
    let ends = [true, false].map(|is_lower| match sum.has_variables() {
        true => termwise(context, sum, &|inner, term| {
            symbolic_end(inner, term, is_lower).or_else(|| numeric_end(inner, term, is_lower))
        }),
        false => literal_end(context, sum, is_lower)?.1,
    });
    let others = [partial_sum_bound(context, sum), positive_sum(context, sum)];
    Some(ends.into_iter().chain(others).flatten().collect())
}

pub fn rewrite_sum(context: &mut Context, sum: &Term) -> Option<Fact> {
    let [first, last] = sum.operands() else { return None };
    let count = (last - first).as_number().and_then(Rational::to_i64);
    let written_out = |context: &mut Context| meet_conditions(context, Fact::sum_written_out(sum), &[]);
    let is_short = count.is_some_and(|count| count < MAX_SYMBOLIC_TERMS);
    if sum.has_entries() && count.is_some() && !(is_short && sum.has_variables()) {
        return rewrite_array_sum(context, sum);
    }
    if is_short {
        return written_out(context);
    }
    let simpler = termwise(context, sum, &|inner, term| inner.simplify(term)).and_then(|same| {
        context.note(&same);
        let split = split_sum(context, same.right()).and_then(|split| same.then(&split));
        split.or(Some(same)).filter(|step| step.right().normal() != *sum)
    });
    let simpler = simpler.or_else(|| telescoped(context, sum)).or_else(|| last_term_split(context, sum));
    simpler.or_else(|| sum_as_mean(context, sum)).or_else(|| {
        let is_rational = sum.open(first).as_number().is_some() && sum.open(last).as_number().is_some();
        is_rational.then(|| written_out(context))?
    })
}

fn split_sum(context: &mut Context, sum: &Term) -> Option<Fact> {
    let ([first, last], (k, term)) = (sum.operands(), sum.open_fresh()?) else { return None };
    let parts: Vec<_> =
        weighted_pieces(&*term.fraction()?, &k)?.iter().map(|(c, t)| (c.to_term(), t.to_term())).collect();
    let linear = meet_conditions(context, Fact::sum_linear(&k, first, last, &parts), &[])?;
    same_sum(context, sum, &linear)
}

/// From an equation for a sum whose terms equal this one's: the same for this one.
fn same_sum(context: &mut Context, sum: &Term, equation: &Fact) -> Option<Fact> {
    let same = termwise(context, sum, &|inner, term| {
        let k = Term::from(&inner.scope().variable.clone()?);
        inner.establish(&term.equals(equation.left().open(&k)), QUICK)
    })?;
    same.then(equation)
}

fn telescoped(context: &mut Context, sum: &Term) -> Option<Fact> {
    let ([first, last], (k, term)) = (sum.operands(), sum.open_fresh()?) else { return None };
    let primitive = antidifference(context, &*term.fraction()?, &k)?;
    let rule = meet_conditions(context, Fact::sum_telescopes(&k, first, last, &primitive), &[])?;
    same_sum(context, sum, &rule)
}

/// An `f` with `f(k + 1) - f(k) = term`, for a polynomial, a geometric term, or `1 / (u (u + c))`.
fn antidifference(context: &mut Context, term: &Fraction, k: &Variable) -> Option<Term> {
    let index = Term::from(k);
    let difference = |f: &Term| (f.at(k, &(&index + 1)) - f).fraction();
    let is_polynomial = |p: &&Polynomial| atoms(p).iter().all(|atom| *atom == index);
    if let Some(polynomial) = term
        .as_polynomial()
        .filter(is_polynomial)
        .filter(|p| in_powers_of(p, &index).keys().all(|d| d.is_integer() && !d.is_negative()))
    {
        let (mut rest, mut primitive) = (polynomial.clone(), Polynomial::default());
        while let Some((monomial, value)) = rest.leading() {
            let degree = Some(monomial.exponent(&index) + Rational::ONE).filter(|degree| *degree < 20.into())?;
            primitive.add_term(Monomial::power(&index, degree.clone()), value.checked_div(&degree)?);
            rest = polynomial.minus(difference(&primitive.to_term())?.as_polynomial()?);
        }
        return Some(primitive.to_term());
    }
    let is_geometric = term.as_polynomial().and_then(|p| exponent_of(p.as_single()?.0)).is_some();
    let mut guesses = if is_geometric { vec![term.to_term()] } else { Vec::new() };
    let factors = factorize(context, term)?.1.into_iter().filter(|(_, power)| *power < 0);
    guesses.extend(factors.map(|(factor, _)| factor.to_term().pow(-1)));
    guesses.into_iter().find_map(|guess| {
        let weight = term.times(&difference(&guess)?.recip()?)?.to_term();
        (!weight.mentions(k)).then(|| weight * guess)
    })
}

/// Sums to `n + 1` and to `n` meet, and an empty sum is 0.
fn last_term_split(context: &mut Context, sum: &Term) -> Option<Fact> {
    let step = meet_conditions(context, Fact::sum_step(sum), &[])?;
    let last = sum.operands().last().filter(|last| last.has_variables())?;
    let is_short = (last - sum.operands().first()?).normal().as_number().is_some_and(|gap| *gap < 4.into());
    // Of the powers of 0, only the first may be 1.
    let is_power_of_zero =
        |part: &Term| part.under(Op::Power).is_some_and(|operands| operands.first() == Some(&0.into()));
    let wanted = [true, ends_in_step(last) || is_short, any_part(sum, &is_power_of_zero)];
    let cases = conjuncts(&step);
    cases.iter().zip(wanted).filter(|(_, is_wanted)| *is_wanted).find_map(|(case, _)| detach(context, case))
}

/// A sum of nonnegative terms is positive if its first term is.
fn positive_sum(context: &mut Context, sum: &Term) -> Option<Fact> {
    let first = sum.operands().first().filter(|_| sum.has_variables() && !sum.has_entries())?;
    let is_positive = context.establish(&sum.open(first).above(0), QUICK)?;
    let each = meet_conditions(context, Fact::sum_above_terms(sum), &[])?;
    let instance = specialize(context, &each, first)?;
    let above = detach(context, &instance)?;
    combine(context, &sum.above(0), &[once(&is_positive), once(&above)])
}

/// Learns that a sum of the goal is its last term more than the next shorter one, if that is spoken of.
pub fn learn_last_terms(context: &mut Context, goal: &Term) {
    let known = context.gather(|scope| &scope.known.comparisons);
    let stated = known.iter().map(|(fact, _)| fact.statement());
    let sums = sorted(stated.chain([goal]).flat_map(|statement| subterms(statement, is_sum)).collect());
    let last = |sum: &Term| sum.operands().last().filter(|last| last.has_variables()).cloned();
    for sum in &sums {
        let is_shorter = |other: &Term| last(sum).zip(last(other)).is_some_and(|(a, b)| (a - b).normal() == 1.into());
        let step = sums.iter().any(is_shorter).then(|| meet_conditions(context, Fact::sum_step(sum), &[])).flatten();
        step.and_then(|step| detach(context, conjuncts(&step).get(1)?)).inspect(|split| context.learn(split, true));
    }
}

/// Learns that each double sum of the goal is the same in the other order.
pub fn learn_swapped_sums(context: &mut Context, goal: &Term) {
    for sum in leaves(goal).iter().filter(|leaf| is_sum(leaf)).take(1) {
        if_rule_fits(context, Fact::total_of_sum(sum), &[]).inspect(|swapped| context.learn(swapped, true));
    }
}
