//! Sums of squares: of binomials by linear programming, and by the discriminant in each of some cases.

use super::digest::Bound;
use super::glue::Sides;
use super::shape::{atoms, in_powers_of, of_monomial, sign_statement, sorted};
use super::{Depth, Prover, QUICK};
use crate::kernel::{Fact, Fraction, Monomial, Op, Polynomial, Term};
use crate::number::Rational;

const MAX_BASIS: usize = 16;

impl Prover {
    /// As a sum of squares of binomials, each perhaps times a nonnegative atom.
    pub(super) fn by_binomial_squares(&mut self, polynomial: &Polynomial, goal: &Term) -> Option<Fact> {
        let all = atoms(polynomial);
        (all.len() > 1 && all.iter().all(super::shape::is_leaf)).then_some(())?;
        let mut multipliers = vec![(Monomial::default(), None)];
        for atom in &all {
            let sign = self.nonnegative(&Polynomial::atom(atom).into(), false, 0);
            multipliers.extend(sign.map(|sign| (Monomial::power(atom, Rational::ONE), Some(sign))));
        }
        let mut columns = Vec::new();
        for (multiplier, sign) in &multipliers {
            let basis = basis(polynomial, multiplier, &all);
            let mut roots: Vec<Polynomial> = basis.iter().map(of_monomial).collect();
            for (a, b) in basis.iter().enumerate().flat_map(|(at, a)| basis[..at].iter().map(move |b| (a, b))) {
                let weight = |own: &Monomial| polynomial.coefficient(&own.times(own).times(multiplier));
                let balanced = weight(b).checked_div(&weight(a)).and_then(|ratio| ratio.exact_root(2));
                let ratios =
                    sorted(balanced.into_iter().chain([Rational::ONE]).flat_map(|ratio| [-&ratio, ratio]).collect());
                roots
                    .extend(ratios.into_iter().map(|ratio| of_monomial(a).plus(&Polynomial::single(b.clone(), ratio))));
            }
            for root in roots {
                self.work.spend(10)?;
                let square = self.square(&root.to_term())?;
                let gaps: Vec<_> = [&square].into_iter().chain(sign).map(|fact| (fact, 1)).collect();
                let term = square.right() * multiplier.to_term(&Rational::ONE);
                columns.extend(
                    self.combine(&sign_statement(term, false), &[super::glue::product(&gaps)])
                        .and_then(|own| Bound::new(own, false)),
                );
            }
        }
        self.combination(goal, polynomial, &columns)
    }

    /// For a quadratic whose discriminant settles it only where its leading or middle coefficient has a sign.
    pub(super) fn by_quadratic_cases(&mut self, polynomial: &Polynomial, goal: &Term, depth: Depth) -> Option<Fact> {
        let coefficients = atoms(polynomial).into_iter().find_map(|atom| {
            let powers: Vec<_> = in_powers_of(polynomial, &atom).into_iter().collect();
            let [(zero, _), (half, middle), (top, lead)] = powers.as_slice() else { return None };
            (zero.is_zero() && *top == half + half).then(|| [lead.clone(), middle.clone()])
        })?;
        let factors: Vec<_> =
            coefficients.iter().filter_map(|own| self.factorize(&own.clone().into())).flat_map(|own| own.1).collect();
        let is_open = |(factor, _): &&(Polynomial, i64)| {
            self.aside(|prover| prover.sign(&Fraction::from(factor.clone()), true, QUICK)).is_none()
        };
        let (factor, _) = factors.iter().find(is_open)?;
        let either = self.meet(Fact::trichotomy(&factor.to_term(), &0.into()), &[])?;
        self.split(&either, goal, &mut |inner| {
            inner.ordered(&0.into(), &polynomial.to_term(), goal.under(Op::Less).is_some(), depth)
        })
    }
}

/// The monomials whose squares, times the multiplier, have degrees within those of the polynomial.
fn basis(polynomial: &Polynomial, multiplier: &Monomial, atoms: &[Term]) -> Vec<Monomial> {
    let degree = |monomial: &Monomial| monomial.factors().iter().fold(Rational::ZERO, |sum, (_, k)| sum + k);
    let degrees = sorted(polynomial.terms().map(|(monomial, _)| degree(monomial)).collect());
    let square = |monomial: &Monomial| monomial.times(monomial).times(multiplier);
    let mut basis = vec![Monomial::default()];
    for atom in atoms {
        let top = in_powers_of(polynomial, atom).pop_last().map(|(top, _)| top).unwrap_or_default();
        let powers = (0..8).map(|k| Monomial::power(atom, k.into()));
        basis = powers.flat_map(|power| basis.iter().map(move |rest| rest.times(&power))).collect();
        basis.retain(|own| square(own).exponent(atom) <= top && Some(&degree(&square(own))) <= degrees.last());
    }
    basis.retain(|own| Some(&degree(&square(own))) >= degrees.first());
    basis.truncate(MAX_BASIS);
    basis
}
