//! Finding a divisor of a polynomial: a repeated factor, one that lacks an atom, or a rational root.

use super::polynomials::{atoms, in_powers_of};
use super::terms::sorted;
use crate::kernel::{Monomial, Polynomial, Term};
use crate::number::Rational;

const MAX_COEFFICIENT_BITS: u64 = 4_000;

pub fn monic(polynomial: &Polynomial) -> Option<Polynomial> {
    Some(polynomial.primitive()?.2)
}

fn one() -> Polynomial {
    Polynomial::constant(Rational::ONE)
}

/// A proper divisor, if one is found.
pub fn proper_divisor(polynomial: &Polynomial, fuel: &mut usize) -> Option<Polynomial> {
    let is_proper = |found: &Polynomial| found.term_count() > 1 && found != polynomial;
    let mut atoms = atoms(polynomial);
    for atom in &atoms {
        if let Some(found) = content(polynomial, atom, fuel).filter(is_proper) {
            return Some(found);
        }
    }
    // Every factor now has every atom, so the one with the fewest powers will do.
    atoms.sort_by_key(|atom| in_powers_of(polynomial, atom).len());
    let atom = atoms.first()?;
    let powers = in_powers_of(polynomial, atom);
    if powers.len() == 2 && powers.contains_key(&Rational::ONE) {
        return None;
    }
    let scaled = polynomial.terms().map(|(monomial, value)| (monomial.clone(), value * monomial.exponent(atom)));
    let repeated = gcd(polynomial, &monic(&scaled.collect())?, fuel).filter(is_proper);
    repeated.or_else(|| linear_factor(polynomial, &atoms, fuel).filter(is_proper))
}

/// The greatest common divisor of the coefficients of the atom's powers.
fn content(polynomial: &Polynomial, atom: &Term, fuel: &mut usize) -> Option<Polynomial> {
    let mut coefficients: Vec<Polynomial> = in_powers_of(polynomial, atom).into_values().collect();
    coefficients.sort_by_key(Polynomial::term_count);
    let first = monic(coefficients.first()?)?;
    coefficients.iter().skip(1).try_fold(first, |common, next| gcd(&common, &monic(next)?, fuel))
}

/// Of two primitive polynomials, by pseudo-remainders. `None` if the fuel runs out.
fn gcd(a: &Polynomial, b: &Polynomial, fuel: &mut usize) -> Option<Polynomial> {
    if a.term_count() == 1 || b.term_count() == 1 {
        return Some(one());
    }
    *fuel = fuel.checked_sub(a.term_count() + b.term_count())?;
    if a == b {
        return Some(a.clone());
    }
    let (in_a, in_b) = (atoms(a), atoms(b));
    for (present, others, polynomial, other) in [(&in_a, &in_b, a, b), (&in_b, &in_a, b, a)] {
        if let Some(atom) = present.iter().find(|atom| !others.contains(atom)) {
            return gcd(&content(polynomial, atom, fuel)?, other, fuel);
        }
    }
    let atom = in_a.iter().min_by_key(|atom| in_powers_of(a, atom).len() + in_powers_of(b, atom).len())?;
    let common = gcd(&content(a, atom, fuel)?, &content(b, atom, fuel)?, fuel)?;
    if in_a.len() > 1 && gcd(&specialized(a, atom)?, &specialized(b, atom)?, fuel)?.term_count() == 1 {
        return Some(common);
    }
    let without_content = |p: &Polynomial, fuel: &mut usize| monic(&p.divide_exactly(&content(p, atom, fuel)?)?);
    let (mut high, mut low) = (without_content(a, fuel)?, without_content(b, fuel)?);
    while low.term_count() > 1 {
        let rest = pseudo_remainder(high, &low, atom, fuel)?;
        if rest.is_zero() {
            return low.times(&common);
        }
        (high, low) = (low, without_content(&monic(&rest)?, fuel)?);
    }
    Some(common)
}

fn pseudo_remainder(mut rest: Polynomial, divisor: &Polynomial, atom: &Term, fuel: &mut usize) -> Option<Polynomial> {
    let (degree, lead) = in_powers_of(divisor, atom).pop_last()?;
    while let Some((power, coefficient)) = in_powers_of(&rest, atom).pop_last().filter(|(power, _)| *power >= degree) {
        *fuel =
            fuel.checked_sub(rest.term_count() * lead.term_count() + divisor.term_count() * coefficient.term_count())?;
        let shifted = coefficient.times_term(&Monomial::power(atom, power - &degree), &Rational::ONE);
        rest = rest.times(&lead)?.minus(&shifted.times(divisor)?);
        if !rest.terms().all(|(_, value)| value.bits() <= MAX_COEFFICIENT_BITS) {
            return None;
        }
    }
    Some(rest)
}

/// The polynomial with arbitrary numbers for its other atoms. A common factor in the atom would survive this.
fn specialized(polynomial: &Polynomial, kept: &Term) -> Option<Polynomial> {
    let all = atoms(polynomial);
    let mut result = Polynomial::default();
    for (monomial, coefficient) in polynomial.terms() {
        let mut value = coefficient.clone();
        for (atom, exponent) in monomial.factors().iter().filter(|(atom, _)| atom != kept) {
            let number = Rational::from(2 * all.iter().position(|listed| listed == atom)? as i64 + 3);
            value = value * number.checked_pow((exponent * Rational::from(2)).to_i64()?)?;
        }
        result.add_term(monomial.filter(|atom| atom == kept), value);
    }
    monic(&result)
}

/// A factor `x - r` with `r` a simple rational, or `x - y` or `x + y`, in the least powers of the atoms.
fn linear_factor(polynomial: &Polynomial, atoms: &[Term], fuel: &mut usize) -> Option<Polynomial> {
    let unit = |atom: &Term| {
        let step = in_powers_of(polynomial, atom).keys().fold(Rational::ONE, |step, power| step.gcd(power));
        Polynomial::single(Monomial::power(atom, step), Rational::ONE)
    };
    let x = unit(atoms.first()?);
    let roots: Vec<Polynomial> = match atoms {
        [_] => rational_root_candidates(polynomial).into_iter().map(Polynomial::constant).collect(),
        _ => atoms.iter().skip(1).map(unit).flat_map(|y| [y.scale(&-Rational::ONE), y]).collect(),
    };
    roots.iter().find_map(|root| {
        *fuel = fuel.checked_sub(polynomial.term_count())?;
        monic(&x.minus(root)).filter(|factor| polynomial.divide_exactly(factor).is_some())
    })
}

/// By the rational root theorem, where the end coefficients are small enough to factor.
fn rational_root_candidates(polynomial: &Polynomial) -> Vec<Rational> {
    let unit = polynomial.terms().fold(Rational::ZERO, |unit, (_, value)| unit.gcd(value));
    let divisors = |end: Option<(&Monomial, &Rational)>| {
        let whole = end.and_then(|(_, value)| value.checked_div(&unit)?.abs().to_i64()).unwrap_or(1);
        let small: Vec<i64> = (1..=whole.min(24)).filter(|divisor| whole % divisor == 0).collect();
        sorted(small.into_iter().chain([whole]).collect())
    };
    let (tops, bottoms) = (divisors(polynomial.terms().next()), divisors(polynomial.leading()));
    let ratios = tops.iter().flat_map(|top| bottoms.iter().filter_map(|bottom| Rational::ratio(*top, *bottom)));
    sorted(ratios.flat_map(|root| [-&root, root]).collect())
}
