//! What the normal form brings together, and where it stops. That it keeps the value is in `tables`.

use surebound::kernel::{Fraction, MAX_MONOMIALS, Monomial, Op::*, Polynomial, is_radicand, small_factors};
use surebound::meter::with_allowance;
use surebound::number::MAX_BITS;

use crate::*;

fn root(term: impl Into<Term>) -> Term {
    term.into().pow(Rational::HALF)
}

fn polynomial(term: Term) -> Polynomial {
    term.fraction().unwrap().as_polynomial().unwrap().clone()
}

fn power_of_two(exponent: u64) -> Rational {
    Rational::from(2).checked_pow(exponent as i64).unwrap()
}

#[test]
fn equal_things_meet() {
    let ((v, k), [x, y], one) = (number("k"), numbers(), int(1));
    let (next, both) = (&x + 1, &x + &y);
    for (a, b) in [
        (both.pow(3), x.pow(3) + x.pow(2) * &y * 3 + &x * y.pow(2) * 3 + y.pow(3)),
        (-&(&x - &y), &y - &x),
        ((x.pow(2) - 1) / &next, &x - 1),
        ((x.pow(2) - 1).pow(2) / next.pow(2), (&x - 1).pow(2)),
        ((&x - &x) / &next, int(0)),
        (&x / &next + &one / &next, one.clone()),
        (&one / &next - &one / next.pow(4), (next.pow(3) - 1) / next.pow(4)),
        (&one / next.pow(6) + &one / &next, (next.pow(5) + 1) / next.pow(6)),
        (&one / (&next * &both), &one / &next / &both),
        (next.pow(-2), &one / &next / &next),
        (&one / (&one / next.pow(2)), next.pow(2)),
        (&one / (&x * 2), x.pow(-1) / 2),
        (next.pow(&y - &y + 2), &next * &next),
        (next.pow(0), one.clone()),
        (x.pow(&y) * &x / x.pow(&y), x.clone()),
        (&x / root(x.clone()), root(x.clone())),
        (&x * x.pow(ratio(-1, 2)), root(x.clone())),
        ((&next * &both).pow(-1), &one / &next / &both),
        (root(next.clone()).pow(3), &next * root(next.clone())),
        (root(x.pow(2)).pow(2), x.pow(2)),
        (root(&x * &y) * root(&y * &x), &x * &y),
        (root(&x - &x), int(0)),
        (root(int(12)), root(int(3)) * 2),
        (root(ratio(2, 9)) * root(int(2)), ratio(2, 3).into()),
        (both.exp(), x.exp() * y.exp()),
        ((&x * 2).exp(), x.exp().pow(2)),
        ((&x / &next).exp(), one.exp() / (&one / &next).exp()),
        ((&both - &y).abs(), x.abs()),
        ((&x - &x - 2).abs(), int(2)),
        ((&k + &k).sum(&v, &one, &x), (&k * 2).sum(&v, &one, &x)),
        ((&x + &x).above(0).or((&k + &k).above(0)).forall(&v), (&x * 2).above(0).or((&k * 2).above(0)).forall(&v)),
    ] {
        assert_eq!(a.normal(), b.normal(), "{a:?} and {b:?}");
    }
}

#[test]
fn what_is_undefined_has_no_expansion() {
    let [x] = numbers();
    let zero = &x - &x;
    for term in [int(1) / &zero, zero.pow(ratio(-1, 2)), root(&zero - 1), x.above(0), &x + Term::truth()] {
        assert!(term.fraction().is_none(), "{term:?}");
    }
}

#[test]
fn a_number_is_split_into_its_small_factors() {
    let factors = |value: Rational| format!("{:?}", small_factors(&value));
    assert_eq!(factors(ratio(360, 49)), "[(2, 3), (3, 2), (5, 1), (7, -2)]");
    assert_eq!(factors(ratio(1, 1)), "[]");
    assert_eq!(factors(ratio(1499 * 1499, 1511 * 1511)), "[(1499, 2), (2283121, -1)]");
    // The last of these has more than 4,096 bits, its denominator's one included.
    assert_eq!([4094, 4095].map(|exponent| small_factors(&power_of_two(exponent))[0].1), [4094, 1]);
}

#[test]
fn only_arithmetic_is_a_radicand() {
    let [x, y] = numbers();
    assert!([int(2), &x + &y, &x * &y, x.pow(2)].iter().all(is_radicand));
    assert!(![x.clone(), x.exp(), x.pow(&y)].iter().any(is_radicand));
}

#[test]
fn a_fraction_keeps_its_denominator_factored_and_cancelled() {
    let [x, y] = numbers();
    let fraction = (&y / ((&x + 1).pow(3) * &x * 2)).fraction().unwrap();
    assert_eq!(*fraction.numerator(), polynomial(&y / &x / 2));
    assert_eq!(fraction.denominator().collect::<Vec<_>>(), [(&polynomial(&x + 1), 3)]);
    assert!(fraction.as_polynomial().is_none() && fraction.as_constant().is_none());
    assert_eq!((int(1) / (&x * 2)).fraction().unwrap().recip().unwrap().denominator().count(), 0);
    assert_eq!(Fraction::from(polynomial(x.clone())).recip(), Some(polynomial(x.pow(-1)).into()));
    assert_eq!(fraction.scale(&Rational::ZERO), Fraction::default());
    let cancelled = fraction.with_numerator(polynomial((&x + 1).pow(4)));
    assert_eq!(cancelled.as_polynomial(), Some(&polynomial(&x + 1)));
    assert_eq!(fraction.pow(-2), (&x * (&x + 1).pow(3) * 2 / &y).pow(2).fraction().as_deref().cloned());
}

#[test]
fn polynomials_divide_with_a_remainder() {
    let [x] = numbers();
    let (cubic, divisor) = (polynomial(x.pow(3) * 4 + &x + 5), polynomial(&x * 2 - 2));
    let quotient = polynomial(x.pow(2) * 2 + &x * 2 + ratio(5, 2));
    assert_eq!(cubic.divide(&divisor), Some((quotient, polynomial(int(10)))));
    assert_eq!((cubic.divide_exactly(&divisor), cubic.divide(&Polynomial::default())), (None, None));
    let (square, rest) = (Monomial::power(&x, 2.into()), polynomial(&x + 2));
    assert_eq!(polynomial(x.pow(3) * 3 + x.pow(2) * 6).primitive(), Some((3.into(), square, rest)));
    assert_eq!([0, 5].map(|k| divisor.pow(k).unwrap()), [0, 5].map(|k| polynomial((&x * 2 - 2).pow(k))));
    assert!(
        Monomial::power(&x, Rational::ZERO).is_one()
            && cubic > divisor
            && Monomial::default() < Monomial::power(&x, Rational::ONE)
    );
}

#[test]
fn an_expansion_stops_at_its_limits() {
    let [x] = numbers();
    let is_expanded = |term: Term| term.fraction().is_some();
    assert_eq!([1 << 20, (1 << 20) + 1, 1 << 21].map(|k| is_expanded(x.pow(k))), [true, false, false]);
    let inverse = (&x + 1).pow(-(1 << 20));
    assert!(is_expanded(inverse.clone()) && !is_expanded(inverse / (&x + 1)));

    let powers = |count: usize| -> Polynomial {
        (0..count as i64).map(|k| (Monomial::power(&x, k.into()), Rational::ONE)).collect()
    };
    let multiplies = |a: usize, b: usize| powers(a).times(&powers(b)).is_some();
    assert!(multiplies(MAX_MONOMIALS, 1) && !multiplies(MAX_MONOMIALS + 1, 1) && !multiplies(200, 201));
    let long = |exponent: u64| Polynomial::constant(power_of_two(exponent));
    assert_eq!([0, 1021, 1022, 3070].map(|exponent| long(exponent).weight()), [1, 1, 2, 4]);
    // Weights of 100 and 400 make 40,000 products.
    assert!(long(99 * 1024).times(&powers(400)).is_some() && long(99 * 1024).times(&powers(401)).is_none());
    assert!(long(MAX_BITS - 3).times(&long(1)).is_some() && long(MAX_BITS - 2).times(&long(1)).is_none());
    assert!(!is_expanded(&x * power_of_two(MAX_BITS - 2) + &x * power_of_two(MAX_BITS - 2)));

    // A power with too many digits becomes an exponential, which is the same however it was written.
    let huge = |exponent: i64| int(3).pow(exponent * 1_000_000);
    assert_eq!((huge(1) * huge(2)).normal(), huge(3).normal());
}

#[test]
fn an_operation_on_literals_is_its_value() {
    let of = |op: Op, operands: &[(i64, i64)]| {
        let term = Term::op(op, operands.iter().map(|(a, b)| ratio(*a, *b).into()).collect());
        term.as_number().map_or("none".to_owned(), Rational::to_string)
    };
    let (zero, one, two, half) = ((0, 1), (1, 1), (2, 1), (1, 2));
    for (op, operands, expected) in [
        (Add, &[half, two, two][..], "9/2"),
        (Multiply, &[half, (3, 1), (5, 1)], "15/2"),
        (Subtract, &[half, two], "-3/2"),
        (Divide, &[half, two], "1/4"),
        (Negate, &[half], "-1/2"),
        (Power, &[(-2, 1), (-3, 1)], "-1/8"),
        (Power, &[(4, 9), (-3, 2)], "27/8"),
        (Power, &[two, half], "none"),
        (Exp, &[zero], "1"),
        (Tanh, &[zero], "0"),
        (Log, &[one], "0"),
        (NormalCdf, &[zero], "1/2"),
        (NormalQuantile, &[half], "0"),
        (Abs, &[(-2, 1)], "2"),
        (Min, &[two, half], "1/2"),
        (Max, &[two, half], "2"),
        (Floor, &[(-1, 2)], "-1"),
        (Ceil, &[half], "1"),
        (Factorial, &[(4, 1)], "24"),
        (Binomial, &[(5, 1), two], "10"),
        // (2/3)^3 + 3 (1/3) (2/3)^2
        (BinomCdf, &[one, (3, 1), (1, 3)], "20/27"),
        (BinomCdf, &[(64, 1), (64, 1), half], "1"),
        (BinomCdf, &[(65, 1), (65, 1), half], "none"),
        (BinomCdf, &[one, one, (i64::MAX - 1, i64::MAX)], "none"),
    ] {
        assert_eq!(of(op, operands), expected, "{op:?} {operands:?}");
    }
    let longest = Term::from(power_of_two(MAX_BITS - 2));
    assert!((&longest * int(1)).as_number().is_some() && (&longest * int(2)).as_number().is_none());
}

#[test]
fn an_expansion_that_ran_out_of_work_is_tried_afresh() {
    let [x, y] = numbers();
    let power = (&x + &y + 1).pow(20);
    assert!([0, 10_000].into_iter().all(|allowance| with_allowance(allowance, || power.fraction()).is_none()));
    assert_eq!(power.fraction().unwrap().numerator().term_count(), 231);
    assert!(with_allowance(10_000, || power.fraction()).is_none());
}

#[test]
fn no_polynomials_are_multiplied_once_the_work_has_run_out() {
    let [x] = numbers();
    let sum = (&x + 1).fraction().unwrap();
    assert_eq!([0, 10_000].map(|allowance| with_allowance(allowance, || sum.times(&sum)).is_some()), [false, true]);
}
