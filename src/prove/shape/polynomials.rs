//! Looking at the parts of polynomials and their quotients.

use std::collections::BTreeMap;

use super::terms::{contains, is_exp, sorted};
use crate::kernel::{Fraction, Monomial, Op, Polynomial, Term, Variable, is_radicand};
use crate::number::Rational;

impl Monomial {
    pub fn filter(&self, keep: impl Fn(&Term) -> bool) -> Monomial {
        let kept = self.factors().iter().filter(|(atom, _)| keep(atom));
        kept.map(|(atom, exponent)| Monomial::power(atom, exponent.clone()))
            .reduce(|a, b| a.times(&b))
            .unwrap_or_default()
    }
}

impl Polynomial {
    pub fn as_single(&self) -> Option<(&Monomial, &Rational)> {
        self.leading().filter(|_| self.term_count() == 1)
    }

    pub fn plus(&self, other: &Polynomial) -> Polynomial {
        let mut sum = self.clone();
        other.terms().for_each(|(monomial, coefficient)| sum.add_term(monomial.clone(), coefficient.clone()));
        sum
    }

    pub fn minus(&self, other: &Polynomial) -> Polynomial {
        self.plus(&other.scale(&-Rational::ONE))
    }
}

pub fn atoms(polynomial: &Polynomial) -> Vec<Term> {
    sorted(polynomial.terms().flat_map(|(monomial, _)| monomial.factors()).map(|(atom, _)| atom.clone()).collect())
}

/// Each atom with each exponent that it has.
pub fn powers(fraction: &Fraction) -> Vec<(Term, Rational)> {
    let polynomials = std::iter::once(fraction.numerator()).chain(fraction.denominator().map(|(factor, _)| factor));
    sorted(polynomials.flat_map(Polynomial::terms).flat_map(|(monomial, _)| monomial.factors()).cloned().collect())
}

/// The polynomial as one in the atoms that pass the test, with the others in its coefficients.
pub fn group(polynomial: &Polynomial, test: impl Fn(&Term) -> bool) -> BTreeMap<Monomial, Polynomial> {
    let mut groups: BTreeMap<Monomial, Polynomial> = BTreeMap::new();
    for (monomial, coefficient) in polynomial.terms() {
        let part = monomial.filter(&test);
        let rest = monomial.over(&part);
        groups.entry(part).or_default().add_term(rest, coefficient.clone());
    }
    groups
}

/// The coefficient of each power of one atom.
pub fn in_powers_of(polynomial: &Polynomial, atom: &Term) -> BTreeMap<Rational, Polynomial> {
    group(polynomial, |candidate| candidate == atom)
        .into_iter()
        .map(|(power, rest)| (power.exponent(atom), rest))
        .collect()
}

/// `(k, r)` with `polynomial = k * atom + r`, if the atom occurs in that way and in no other.
pub fn linear_in(polynomial: &Polynomial, atom: &Term) -> Option<(Polynomial, Polynomial)> {
    let mut by_power = in_powers_of(polynomial, atom);
    let (slope, rest) = (by_power.remove(&Rational::ONE)?, by_power.remove(&Rational::ZERO).unwrap_or_default());
    let is_inside = atoms(polynomial).iter().any(|other| other != atom && contains(other, atom));
    (by_power.is_empty() && !is_inside).then_some((slope, rest))
}

pub fn of_monomial(monomial: &Monomial) -> Polynomial {
    Polynomial::single(monomial.clone(), Rational::ONE)
}

pub fn negated(fraction: &Fraction) -> Fraction {
    fraction.scale(&-Rational::ONE)
}

pub fn quotient(a: &Polynomial, b: &Polynomial) -> Option<Fraction> {
    Fraction::from(a.clone()).times(&Fraction::from(b.clone()).recip()?)
}

/// The argument `a` for which a product of exponentials is `exp(a)`.
pub fn exponent_of(monomial: &Monomial) -> Option<Term> {
    let part = |(atom, k): &(Term, Rational)| Some(atom.under(Op::Exp)?.first()? * k.clone());
    Some(Term::join(Op::Add, monomial.factors().iter().map(part).collect::<Option<Vec<_>>>()?).normal())
}

/// A power of one atom, or a product of exponentials.
pub fn pivots(polynomial: &Polynomial) -> Vec<Monomial> {
    let mut found = Vec::new();
    for (monomial, _) in polynomial.terms() {
        let others = monomial.factors().iter().filter(|(atom, _)| !is_exp(atom));
        found.extend(others.map(|(atom, exponent)| Monomial::power(atom, exponent.clone())));
        found.push(monomial.filter(|atom| is_exp(atom) && atom.has_variables()));
    }
    found.retain(|pivot| pivot.factors().iter().any(|(atom, _)| atom.has_variables()));
    sorted(found)
}

pub fn coefficient_of(polynomial: &Polynomial, pivot: &Monomial) -> Option<Polynomial> {
    let (first, _) = pivot.factors().first()?;
    let is_kin = |atom: &Term| if is_exp(first) { is_exp(atom) && atom.has_variables() } else { atom == first };
    if !polynomial.terms().any(|(monomial, _)| !monomial.exponent(first).is_zero()) {
        return None;
    }
    group(polynomial, is_kin).remove(pivot)
}

/// The pivot as a function applied to its operands.
pub fn as_application(pivot: &Monomial) -> Option<Term> {
    match pivot.factors() {
        [(atom, _), ..] if is_exp(atom) => Some(exponent_of(pivot)?.exp()),
        [(atom, exponent)] if exponent.is_one() && !is_radicand(atom) => atom.as_op().map(|_| atom.clone()),
        [(atom, exponent)] if exponent.is_positive() => Some(atom.pow(exponent.clone())),
        _ => None,
    }
}

/// A value as a sum of weights free of `x` times pieces that have no factor free of it.
pub fn weighted_pieces(value: &Fraction, x: &Variable) -> Option<Vec<(Fraction, Fraction)>> {
    let (mut varying, mut constant) = (Fraction::from(Rational::ONE), Fraction::from(Rational::ONE));
    for (factor, count) in value.denominator() {
        let side = if factor.to_term().mentions(x) { &mut varying } else { &mut constant };
        *side = side.times(&Fraction::from(factor.clone()).pow(-(count as i64))?)?;
    }
    let part = |(monomial, weight): (_, Polynomial)| {
        Some((constant.times(&weight.into())?, varying.times(&of_monomial(&monomial).into())?))
    };
    group(value.numerator(), |atom| atom.mentions(x)).into_iter().map(part).collect()
}

/// The pieces of a term that mention `x`, without their weights.
pub fn varying_pieces(term: &Term, x: &Variable) -> Vec<Fraction> {
    let pieces = term.fraction().and_then(|value| weighted_pieces(&value, x)).unwrap_or_default();
    pieces.into_iter().map(|(_, piece)| piece).filter(|piece| piece.as_constant().is_none()).collect()
}

/// Values of parts that mention `x`, each of which makes the term vanish.
pub fn solutions(term: &Term, x: &Variable) -> Vec<(Term, Term)> {
    let Some(value) = term.fraction() else { return Vec::new() };
    let mut found = Vec::new();
    for atom in atoms(value.numerator()).into_iter().filter(|atom| atom.mentions(x)) {
        let powers: Vec<_> = in_powers_of(value.numerator(), &atom).into_iter().collect();
        let (rest, exponent, slope) = match powers.as_slice() {
            [(exponent, slope)] => (Term::from(0), exponent, slope),
            [(zero, rest), (exponent, slope)] if zero.is_zero() => (rest.to_term(), exponent, slope),
            _ => continue,
        };
        let power = -&rest / slope.to_term();
        let solved =
            if *exponent == Rational::ONE { power } else { power.pow(Term::from(1) / Term::from(exponent.clone())) };
        if let Some([inner]) = atom.under(Op::Abs) {
            found.extend(solutions(&(inner - &solved), x));
        }
        found.push((atom, solved));
    }
    found
}
