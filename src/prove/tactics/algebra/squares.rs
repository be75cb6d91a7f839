//! Sums of squares: of binomials by linear programming, and by the discriminant in each of some cases.

use super::linear::combination;
use crate::kernel::{Fact, Fraction, Monomial, Op, Polynomial, Term};
use crate::number::Rational;
use crate::prove::context::{Context, IMMEDIATE, KnownBound, Limits, QUICK};
use crate::prove::shape::{Sides, atoms, in_powers_of, is_leaf, of_monomial, product, sign_statement, sorted};
use crate::prove::steps::{combine, factorize, find_sign, meet_conditions, prove_ordered, square_sign};
use crate::prove::tactics::SignGoal;
use crate::prove::tactics::logic::in_each_case;

const MAX_BASIS: usize = 16;

/// As a sum of squares of binomials, each perhaps times a nonnegative atom.
pub fn by_binomial_squares(context: &mut Context, SignGoal { polynomial, goal }: &SignGoal) -> Option<Fact> {
    let all = atoms(polynomial);
    if all.len() <= 1 || !all.iter().all(is_leaf) {
        return None;
    }
    let mut multipliers = vec![(Monomial::default(), None)];
    for atom in &all {
        let sign = context.nonnegative(&Polynomial::atom(atom).into(), false, IMMEDIATE);
        multipliers.extend(sign.map(|sign| (Monomial::power(atom, Rational::ONE), Some(sign))));
    }
    let mut columns = Vec::new();
    for (multiplier, sign) in &multipliers {
        let basis = square_basis(polynomial, multiplier, &all);
        let mut roots: Vec<Polynomial> = basis.iter().map(of_monomial).collect();
        for (a, b) in basis.iter().enumerate().flat_map(|(at, a)| basis[..at].iter().map(move |b| (a, b))) {
            let weight = |monomial: &Monomial| polynomial.coefficient(&monomial.times(monomial).times(multiplier));
            let balanced = weight(b).checked_div(&weight(a)).and_then(|ratio| ratio.exact_root(2));
            let ratios =
                sorted(balanced.into_iter().chain([Rational::ONE]).flat_map(|ratio| [-&ratio, ratio]).collect());
            roots.extend(ratios.into_iter().map(|ratio| of_monomial(a).plus(&Polynomial::single(b.clone(), ratio))));
        }
        for root in roots {
            context.work.spend(10)?;
            let square = square_sign(context, &root.to_term())?;
            let gaps: Vec<_> = [&square].into_iter().chain(sign).map(|fact| (fact, 1)).collect();
            let term = square.right() * multiplier.to_term(&Rational::ONE);
            columns.extend(
                combine(context, &sign_statement(term, false), &[product(&gaps)])
                    .and_then(|column| KnownBound::new(column, false)),
            );
        }
    }
    combination(context, goal, polynomial, &columns)
}

/// For a quadratic whose discriminant settles it only where its leading or middle coefficient has a sign.
pub fn by_quadratic_cases(
    context: &mut Context,
    SignGoal { polynomial, goal }: &SignGoal,
    limits: Limits,
) -> Option<Fact> {
    let coefficients = atoms(polynomial).into_iter().find_map(|atom| {
        let powers: Vec<_> = in_powers_of(polynomial, &atom).into_iter().collect();
        let [(zero, _), (half, middle), (top, lead)] = powers.as_slice() else { return None };
        (zero.is_zero() && *top == half + half).then(|| [lead.clone(), middle.clone()])
    })?;
    let factors: Vec<_> = coefficients
        .iter()
        .filter_map(|coefficient| factorize(context, &coefficient.clone().into()))
        .flat_map(|factored| factored.1)
        .collect();
    let is_open = |(factor, _): &&(Polynomial, i64)| {
        context.outside_stages(|context| find_sign(context, &Fraction::from(factor.clone()), true, QUICK)).is_none()
    };
    let (factor, _) = factors.iter().find(is_open)?;
    let either = meet_conditions(context, Fact::trichotomy(&factor.to_term(), &0.into()), &[])?;
    in_each_case(context, &either, goal, &mut |inner| {
        prove_ordered(inner, &0.into(), &polynomial.to_term(), goal.under(Op::Less).is_some(), limits)
    })
}

/// The monomials whose squares, times the multiplier, have degrees within those of the polynomial.
fn square_basis(polynomial: &Polynomial, multiplier: &Monomial, atoms: &[Term]) -> Vec<Monomial> {
    let degree = |monomial: &Monomial| monomial.factors().iter().fold(Rational::ZERO, |sum, (_, k)| sum + k);
    let degrees = sorted(polynomial.terms().map(|(monomial, _)| degree(monomial)).collect());
    let square = |monomial: &Monomial| monomial.times(monomial).times(multiplier);
    let mut basis = vec![Monomial::default()];
    for atom in atoms {
        let top = in_powers_of(polynomial, atom).pop_last().map(|(top, _)| top).unwrap_or_default();
        let powers = (0..8).map(|k| Monomial::power(atom, k.into()));
        basis = powers.flat_map(|power| basis.iter().map(move |rest| rest.times(&power))).collect();
        basis.retain(|monomial| {
            square(monomial).exponent(atom) <= top && Some(&degree(&square(monomial))) <= degrees.last()
        });
    }
    basis.retain(|monomial| Some(&degree(&square(monomial))) >= degrees.first());
    basis.truncate(MAX_BASIS);
    basis
}
