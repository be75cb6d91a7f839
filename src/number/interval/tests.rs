//! Checks against exact rational arithmetic, identities, and values from mpmath.

use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use crate::number::{Interval, MAX_BITS, MAX_PRECISION, Rational};

/// Reads a decimal such as `-1.5e-3`.
pub fn exact(text: &str) -> Rational {
    let (mantissa, exponent) = text.split_once('e').unwrap_or((text, "0"));
    let places = mantissa.split_once('.').map_or(0, |(_, fraction)| fraction.len() as i64);
    let value = Rational::from_decimal(&mantissa.replace(['-', '.'], ""), exponent.parse::<i64>().unwrap() - places);
    if text.starts_with('-') { -value.unwrap() } else { value.unwrap() }
}

pub fn point(text: &str) -> Interval {
    Interval::point(&exact(text), 64)
}

/// An empty text leaves that side unbounded.
pub fn range(lo: &str, hi: &str) -> Interval {
    let [lo, hi] = [lo, hi].map(|end| (!end.is_empty()).then(|| exact(end)));
    Interval::between(lo.as_ref(), hi.as_ref(), 64)
}

pub fn contains(interval: &Interval, value: &Rational) -> bool {
    interval.lower().is_none_or(|lo| lo <= *value) && interval.upper().is_none_or(|hi| *value <= hi)
}

pub fn ends(interval: &Interval) -> (f64, f64) {
    (interval.lower_f64(), interval.upper_f64())
}

/// The enclosure holds the value, and agrees with it to 13 digits.
#[track_caller]
pub fn assert_encloses(enclosure: Option<Interval>, expected: &str) {
    let (enclosure, expected) = (enclosure.unwrap(), exact(expected));
    assert!(contains(&enclosure, &expected), "{enclosure:?}");
    assert!(
        enclosure.upper().unwrap() - enclosure.lower().unwrap() <= expected.abs() * exact("1e-13"),
        "{enclosure:?}"
    );
}

pub fn seeded(cases: u32) -> ProptestConfig {
    ProptestConfig { cases, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..ProptestConfig::default() }
}

/// An interval, perhaps unbounded, with one of its members.
fn members() -> impl Strategy<Value = (Interval, Rational)> {
    let fraction = |numerators| (numerators, 1..8i64).prop_map(|(a, b)| Rational::ratio(a, b).unwrap());
    let slack = || prop_oneof![Just(Some(Rational::ZERO)), proptest::option::weighted(0.7, fraction(0..9i64))];
    (fraction(-9..9i64), slack(), slack(), 2..100u32).prop_map(|(x, below, above, precision)| {
        let (lo, hi) = (below.map(|slack| &x - slack), above.map(|slack| &x + slack));
        (Interval::between(lo.as_ref(), hi.as_ref(), precision), x)
    })
}

proptest! {
    #![proptest_config(seeded(4000))]

    #[test]
    fn arithmetic_contains_the_exact_value((a, x) in members(), (b, y) in members(), k in -5..6i64) {
        prop_assert!(contains(&a.add(&b), &(&x + &y)) && contains(&a.sub(&b), &(&x - &y)));
        prop_assert!(contains(&a.mul(&b), &(&x * &y)));
        prop_assert!(contains(&a.min(&b), (&x).min(&y)) && contains(&a.max(&b), (&x).max(&y)));
        prop_assert!(contains(&a.neg(), &-&x) && contains(&a.abs(), &x.abs()));
        prop_assert!(contains(&a.floor(), &x.floor()) && contains(&a.ceil(), &x.ceil()));
        prop_assert!(contains(&a.hull(&b).intersect(&b).unwrap(), &y));
        prop_assert!(a.div(&b).is_none_or(|quotient| contains(&quotient, &x.checked_div(&y).unwrap())));
        for power in [a.powi(k), a.pow(&Interval::point(&k.into(), 8))].into_iter().flatten() {
            prop_assert!(contains(&power, &x.checked_pow(k).unwrap()));
        }
    }

    #[test]
    fn functions_satisfy_their_identities((a, x) in members(), (b, y) in members()) {
        let (at_x, at_y) = (Interval::point(&x, 200), Interval::point(&y, 200));
        let meet = |left: &Interval, right: &Interval| left.intersect(right).is_some();
        prop_assert!(a.log().is_none_or(|log| meet(&log, &at_x.log().unwrap()) && contains(&log.exp(), &x)));
        prop_assert!(a.sqrt().is_none_or(|root| contains(&root.mul(&root), &x)));
        let (rising, falling, half) = (at_x.exp(), at_x.neg().exp(), point("0.5"));
        prop_assert!(meet(&a.cosh(), &rising.add(&falling).mul(&half)));
        prop_assert!(meet(&a.sinh(), &rising.sub(&falling).mul(&half)));
        prop_assert!(meet(&a.tanh(), &rising.sub(&falling).div(&rising.add(&falling)).unwrap()));
        if let (Some(power), Some(log)) = (a.pow(&b), at_x.log()) {
            prop_assert!(meet(&power, &log.mul(&at_y).exp()));
        }
    }

    #[test]
    fn kl_contains_its_formula(mut q in [1..50i64, 1..50, 1..50], mut p in [1..50i64, 1..50, 1..50], bits in 8..80u32) {
        q.sort();
        p.sort();
        let [q, p] = [q, p].map(|values| values.map(|value| Rational::ratio(value, 50).unwrap()));
        let [q_box, p_box] = [&q, &p].map(|[lo, _, hi]| Interval::between(Some(lo), Some(hi), bits));
        let [q, p] = [&q, &p].map(|[_, member, _]| Interval::point(member, 200));
        let term = |a: &Interval, b: &Interval| a.mul(&a.div(b).unwrap().log().unwrap());
        let enclosure = q_box.kl(&p_box).unwrap();
        prop_assert!(enclosure.is_nonnegative());
        prop_assert!(enclosure.intersect(&term(&q, &p).add(&term(&q.complement(), &p.complement()))).is_some());
    }
}

#[test]
fn refuses_a_box_that_leaves_the_domain() {
    let (unit, one) = (range("0", "1"), point("1"));
    assert!(unit.log().is_none() && unit.powi(-2).is_none() && one.div(&one.sub(&one)).is_none());
    assert!(
        range("-1e-9", "1").sqrt().is_none() && unit.pow(&unit).is_none() && one.neg().pow(&point("0.5")).is_none()
    );
    assert!(unit.factorial().is_none() && one.neg().factorial().is_none() && one.binomial(&point("0.5")).is_none());
    assert!(unit.kl(&unit).is_none() && point("0").kl(&one).is_none() && point("1.1").kl(&point("0.5")).is_none());
}

#[test]
fn exact_cases_stay_exact() {
    assert_eq!(ends(&point("0").mul(&range("", ""))), (0.0, 0.0));
    assert_eq!(ends(&range("-2", "3").mul(&range("-5", "1"))), (-15.0, 10.0));
    assert_eq!(ends(&range("1", "").div(&range("", "-1")).unwrap()), (f64::NEG_INFINITY, 0.0));
    assert_eq!(ends(&range("3", "-2").powi(2).unwrap()), (0.0, 9.0));
    assert_eq!(ends(&range("", "").powi(0).unwrap()), (1.0, 1.0));
    assert_eq!(ends(&range("0", "4").pow(&point("1.5")).unwrap()), (0.0, 8.0));
    assert_eq!(ends(&point("-1").pow(&point("2").powi(1 << 29).unwrap()).unwrap()), (1.0, 1.0));
    assert_eq!(ends(&point("10").factorial().unwrap()), (3628800.0, 3628800.0));
    assert_eq!(ends(&point("52").binomial(&point("5")).unwrap()), (2598960.0, 2598960.0));
    for value in ["0", "0.25", "1"] {
        assert_eq!(ends(&point(value).kl(&point(value)).unwrap()), (0.0, 0.0));
    }
}

#[test]
fn counts_contain_the_exact_value() {
    for n in (0..40).chain([1000]).map(Rational::from) {
        let enclosure = Interval::point(&n, 30);
        assert!(contains(&enclosure.factorial().unwrap(), &n.factorial().unwrap()));
        for k in (0..42).map(Rational::from) {
            assert!(contains(&enclosure.binomial(&Interval::point(&k, 8)).unwrap(), &n.binomial(&k).unwrap()));
        }
    }
}

#[test]
fn overflow_and_underflow_keep_containment() {
    for size in ["1e5", "1e9", "1e300"] {
        let (huge, tiny) = (point(size).exp(), point(size).neg().exp());
        assert!(huge.upper().is_none() && huge.neg().lower().is_none());
        assert_eq!(huge.lower().unwrap().bits(), MAX_BITS);
        assert_eq!((tiny.lower(), tiny.neg().upper()), (Some(Rational::ZERO), Some(Rational::ZERO)));
        assert!(tiny.upper().unwrap().is_positive() && tiny.neg().lower().unwrap().is_negative());
        assert!(contains(&huge.mul(&tiny), &Rational::ONE));
    }
    assert!(point("2").powi(1 << 29).unwrap().factorial().unwrap().upper().is_none());
    assert!(point("3").powi(i64::MIN).unwrap().upper_f64() > 0.0);
    assert_eq!([0, u32::MAX].map(|precision| Interval::pi(precision).precision()), [2, MAX_PRECISION]);
}

#[test]
fn agrees_with_mpmath() {
    assert_encloses(Some(Interval::pi(64)), "3.14159265358979323846264338328");
    assert_encloses(point("0.1").kl(&point("0.3")), "0.116321756586004500777099433669");
    assert_encloses(point("0").kl(&point("1e-300")), "1.0e-300");
    assert_encloses(point("1").kl(&point("0.25")), "1.38629436111989061883446424292");
    assert_encloses(point("1e-300").kl(&point("0.5")), "0.693147180559945309417232121458");
    assert_encloses(point("0.99999").kl(&point("0.5")), "0.693022051355295773800531226885");
}

#[test]
fn one_evaluation_gives_the_ends_that_two_would() {
    for text in ["0", "1", "-0.25", "3", "1e10", "-1e10"] {
        let x = point(text).lo;
        let pairs = [
            (Interval::around(x.exp_ref(), 9), Interval::outward(x.exp_ref(), x.exp_ref(), 9)),
            (Interval::around(x.sinh_ref(), 9), Interval::outward(x.sinh_ref(), x.sinh_ref(), 9)),
            (Interval::around(x.tanh_ref(), 9), Interval::outward(x.tanh_ref(), x.tanh_ref(), 9)),
        ];
        assert!(pairs.iter().all(|(once, twice)| once.lo == twice.lo && once.hi == twice.hi), "{text}");
    }
}
