//! Checks against GMP's rationals, and against values worked by hand.

use std::collections::HashSet;
use std::hash::{BuildHasher, RandomState};

use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use super::gmp::to_gmp;
use super::{MAX_BITS, Rational};

pub fn ratio(numerator: i64, denominator: i64) -> Rational {
    Rational::ratio(numerator, denominator).unwrap()
}

pub fn decimal(digits: &str, exponent: i64) -> Rational {
    Rational::from_decimal(digits, exponent).unwrap()
}

/// Also checks that the value is in its one canonical form.
fn oracle(value: &Rational) -> rug::Rational {
    let (numerator, denominator) = value.parts();
    let result = rug::Rational::from((to_gmp(&numerator), to_gmp(&denominator)));
    assert_eq!(value.to_string(), result.to_string());
    assert_eq!(*value, Rational::from_coprime(numerator.into_owned(), denominator.into_owned()));
    result
}

pub fn rationals() -> impl Strategy<Value = Rational> {
    let part = || prop_oneof![-12..12i64, any::<i64>(), Just(i64::MIN), Just(i64::MAX), Just(1)];
    let small = move || (part(), part()).prop_filter_map("pole", |(a, b)| Rational::ratio(a, b));
    let float = any::<f64>().prop_filter_map("not finite", Rational::from_f64);
    prop_oneof![small(), (small(), small()).prop_map(|(x, y)| x * y), float]
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 2000, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..ProptestConfig::default()
    })]

    #[test]
    fn arithmetic_agrees_with_gmp(x in rationals(), y in rationals()) {
        let (a, b) = (oracle(&x), oracle(&y));
        prop_assert_eq!(oracle(&(&x + &y)), a.clone() + &b);
        prop_assert_eq!(oracle(&(&x - &y)), a.clone() - &b);
        prop_assert_eq!(oracle(&(&x * &y)), a.clone() * &b);
        prop_assert_eq!(x.checked_div(&y).as_ref().map(oracle), (b != 0).then(|| a.clone() / &b));
        prop_assert_eq!(oracle(&x.floor()), a.clone().floor());
        prop_assert_eq!(oracle(&x.ceil()), a.clone().ceil());
        prop_assert_eq!((x.cmp(&y), x.partial_cmp(&y)), (a.cmp(&b), a.partial_cmp(&b)));
        prop_assert_eq!([oracle(&x.numerator()), oracle(&x.denominator())], [a.numer(), a.denom()].map(rug::Rational::from));
        prop_assert_eq!([x.is_zero(), x.is_one(), x.is_positive(), x.is_negative()], [a == 0, a == 1, a > 0, a < 0]);
        prop_assert_eq!((x.is_integer(), x.to_i64()), (a.is_integer(), a.numer().to_i64().filter(|_| a.is_integer())));
        prop_assert_eq!(x.small_parts(), a.numer().to_i64().zip(a.denom().to_i64()));
        prop_assert_eq!(x.bits(), u64::from(a.numer().significant_bits() + a.denom().significant_bits()));
        prop_assert_eq!(&x + -&x, Rational::ZERO);
        prop_assert_eq!(&x + &y - &y, x.clone());
        let divisor = (a.numer().clone().gcd(b.numer()), a.denom().clone().lcm(b.denom()));
        prop_assert_eq!(oracle(&x.gcd(&y)), rug::Rational::from(divisor));
    }

    #[test]
    fn roots_undo_powers(x in rationals()) {
        prop_assert_eq!(x.checked_pow(3), Some(&x * &x * &x));
        prop_assert_eq!(x.checked_pow(-2), (&x * &x).recip());
        prop_assert_eq!(x.checked_pow(4).unwrap().exact_root(4), Some(x.abs()));
    }

    #[test]
    fn floats_are_read_exactly(x in any::<f64>()) {
        prop_assert_eq!(Rational::from_f64(x).as_ref().map(oracle), rug::Rational::from_f64(x));
    }

}

#[test]
fn refuses_what_is_undefined_or_too_large() {
    let [two, huge] = [2, i64::MAX].map(Rational::from);
    assert_eq!(Rational::ZERO.checked_pow(-1), None);
    assert_eq!(Rational::ZERO.checked_pow(0), Some(Rational::ONE));
    assert_eq!(ratio(-1, 1).checked_pow(i64::MIN), Some(Rational::ONE));
    assert_eq!(two.checked_pow(MAX_BITS as i64 - 2).unwrap().bits(), MAX_BITS);
    assert_eq!(two.checked_pow(MAX_BITS as i64 - 1), None);
    for extreme in [i64::MIN, i64::MAX] {
        assert_eq!(two.checked_pow(extreme), None);
        assert_eq!(Rational::from_decimal("10", extreme), None);
        assert_eq!(Rational::from_decimal("00", extreme), Some(Rational::ZERO));
    }
    assert_eq!([0, 2, u32::MAX].map(|degree| two.exact_root(degree)), [None, None, None]);
    assert_eq!(["", "1_0", "-1"].map(|digits| Rational::from_decimal(digits, 0)), [None, None, None]);
    assert_eq!([&huge, &Rational::HALF, &ratio(-1, 1)].map(Rational::factorial), [None, None, None]);
    assert_eq!(huge.binomial(&ratio(1 << 30, 1)), None);
    assert_eq!(Rational::from_f64(f64::NAN), None);
}

#[test]
fn counts() {
    assert_eq!(ratio(21, 1).factorial().unwrap().to_string(), "51090942171709440000");
    let choose = |n, k| Rational::from(n).binomial(&Rational::from(k)).unwrap().to_i64().unwrap();
    assert_eq!([choose(52, 5), choose(0, 0), choose(3, 4), choose(1 << 60, (1 << 60) - 1)], [2598960, 1, 0, 1 << 60]);
}

#[test]
fn long_numbers_need_no_deep_stack() {
    let long = || ratio(1001, 1000).checked_pow(6000).unwrap();
    assert_eq!(HashSet::from([long(), long()]).len(), 1);
}

#[test]
fn numbers_that_share_one_part_differ() {
    let long = || decimal("1", 30);
    let values = [ratio(1, 2), ratio(1, 3), ratio(2, 3), long(), long() * ratio(1, 3), long() * ratio(2, 3)];
    let hashes = RandomState::new();
    for (i, j) in (0..values.len()).flat_map(|i| (0..values.len()).map(move |j| (i, j))) {
        let (a, b) = (&values[i], &values[j]);
        assert_eq!([a == b, hashes.hash_one(a) == hashes.hash_one(b)], [i == j; 2], "{a} {b}");
    }
    assert_eq!(format!("{:?} {:?}", Rational::default(), ratio(2, -6)), "0 -1/3");
}

#[test]
fn the_limit_on_size_is_exact() {
    let is_read = |exponent: i64| Rational::from_decimal("1", exponent).is_some();
    // 10^39456 has 131,070 bits.
    assert_eq!([39_456, 39_457, -39_456, -39_457].map(is_read), [true, false, true, false]);
    assert_eq!([10_000, 12_000].map(|n| Rational::from(n).factorial().is_some()), [true, false]);
    let is_counted = |n: i64| Rational::from(n).binomial(&ratio(n, 2)).is_some();
    assert_eq!([131_076, 131_100].map(is_counted), [true, false]);
    assert!(decimal("1", 39_456).binomial(&Rational::ONE).is_some());
    assert!(
        [(ratio(1, 2), 1), (ratio(-1, 1), 1), (ratio(3, 1), -1)]
            .iter()
            .all(|(n, k)| n.binomial(&(*k).into()).is_none())
    );
    assert_eq!(
        [ratio(-8, 1).exact_root(3), ratio(4, 3).exact_root(2), Rational::ONE.exact_root(0)],
        [None, None, None]
    );
}
