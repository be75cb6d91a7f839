//! Looking at the parts of terms and polynomials.

use std::collections::BTreeMap;

use crate::kernel::{Binder, Fraction, Head, Monomial, Op, Polynomial, Sort, Term};
use crate::number::Rational;

pub fn is_expectation(term: &Term) -> bool {
    matches!(term.as_binder(), Some((Binder::Expectation, _)))
}

pub fn is_exp(term: &Term) -> bool {
    term.under(Op::Exp).is_some()
}

/// A number that arithmetic cannot see into.
pub fn is_leaf(term: &Term) -> bool {
    let is_opaque = matches!(term.head(), Head::Op(Op::Mass | Op::RelativeEntropy | Op::Real));
    (is_opaque || matches!(term.head(), Head::Variable(_) | Head::Entry(_) | Head::Binder(..)))
        && *term.sort() == Sort::Number
}

/// The distinct subterms outside all leaves that pass the test, from the smallest.
pub fn subterms(term: &Term, test: impl Fn(&Term) -> bool) -> Vec<Term> {
    let mut found = Vec::new();
    term.visit(&mut |part| {
        found.extend((part.stands_alone() && test(part)).then(|| part.clone()));
        !is_leaf(part)
    });
    sorted(found)
}

pub fn leaves(term: &Term) -> Vec<Term> {
    subterms(term, is_leaf)
}

/// Whether intervals can tell its value to any precision.
pub fn is_numeric(term: &Term) -> bool {
    leaves(term).iter().all(|leaf| leaf.runs_over_array() && !leaf.has_variables())
}

pub fn sorted<T: Ord>(mut items: Vec<T>) -> Vec<T> {
    items.sort();
    items.dedup();
    items
}

/// Whether any subterm passes the test, under binders too.
pub fn any_part(term: &Term, test: &impl Fn(&Term) -> bool) -> bool {
    test(term) || term.arguments().iter().any(|argument| any_part(argument, test))
}

pub fn contains(term: &Term, part: &Term) -> bool {
    term.size() >= part.size() && (term == part || term.arguments().iter().any(|argument| contains(argument, part)))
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
    group(polynomial, |own| own == atom).into_iter().map(|(power, rest)| (power.exponent(atom), rest)).collect()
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

/// `0 <= term`, or `0 < term`.
pub fn sign_statement(term: Term, is_strict: bool) -> Term {
    Term::from(0).with(order(is_strict), term)
}

pub fn order(is_strict: bool) -> Op {
    if is_strict { Op::Less } else { Op::AtMost }
}

/// The comparison that holds of two defined numbers exactly when this one does not.
pub fn opposite(comparison: &Term) -> Option<Term> {
    match comparison.as_op()? {
        (Op::AtMost, [a, b]) => Some(b.below(a)),
        (Op::Less, [a, b]) => Some(b.at_most(a)),
        (Op::Equal, [a, b]) if *a.sort() == Sort::Number => Some(a.differs(b)),
        _ => None,
    }
}
