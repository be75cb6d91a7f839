use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use crate::number::Direction::{Down, Up};
use crate::number::Rational;
use crate::number::rational_tests::{decimal, ratio, rationals};

fn parse(text: &str) -> Rational {
    let (mantissa, exponent) = text.split_once('e').unwrap_or((text, "0"));
    let places = mantissa.split_once('.').map_or(0, |(_, fraction)| fraction.len() as i64);
    let value = decimal(&mantissa.replace(['-', '.'], ""), exponent.parse::<i64>().unwrap() - places);
    if text.starts_with('-') { -value } else { value }
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 2000, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..ProptestConfig::default()
    })]

    #[test]
    fn floats_survive_the_round_trip(x in any::<f64>()) {
        prop_assert_eq!(Rational::from_f64(x).unwrap().to_f64(), x);
    }

    #[test]
    fn decimals_lie_on_their_side(x in rationals(), digits in 1..20u32) {
        let places = x.places_for_significant(digits);
        let [lo, hi] = [Down, Up].map(|direction| x.round_to_places(places, direction).unwrap());
        prop_assert!(lo <= x && x <= hi && &hi - &lo <= decimal("1", -places));
        let first_digit = i64::from(digits) - 1 - places;
        prop_assert!(x.is_zero() || (decimal("1", first_digit)..decimal("10", first_digit)).contains(&x.abs()));
        for (direction, rounded) in [(Down, lo), (Up, hi)] {
            prop_assert_eq!(&parse(&x.to_places(places, direction).unwrap()), &rounded);
            prop_assert_eq!(&parse(&x.to_significant(digits, direction)), &rounded);
        }
        let short = x.to_short_string();
        prop_assert!(short == x.to_string() || parse(&short) == x);
    }
}

#[test]
fn writes_decimals() {
    assert_eq!(decimal("5717", -5).to_places(6, Up).unwrap(), "0.057170");
    assert_eq!(ratio(-1, 1000).to_places(2, Up).unwrap(), "0.00");
    assert_eq!(ratio(-1, 1000).to_places(2, Down).unwrap(), "-0.01");
    assert_eq!(ratio(1234, 1).to_places(-2, Up).unwrap(), "1300");
    assert_eq!(decimal("9999", -3).to_significant(3, Up), "10.0");
    assert_eq!(decimal("1234567", -306).to_significant(6, Up), "1.23457e-300");
    let values = [ratio(1, 20), decimal("1", -300), ratio(163, 2200), ratio(-6000, 1), ratio(1, 1 << 40), ratio(0, 1)];
    let expected = ["0.05", "1e-300", "163/2200", "-6000", "1/1099511627776", "0"];
    assert_eq!(values.map(|value| value.to_short_string()), expected);
}

#[test]
fn a_decimal_changes_its_form_at_the_stated_places() {
    let values = [decimal("1", -6), decimal("1", -7), decimal("1", 14), decimal("1", 15), decimal("12", 2)];
    assert_eq!(values.map(|value| value.to_short_string()), ["0.000001", "1e-7", "100000000000000", "1e15", "1200"]);
    // Twelve digits are short, and more are written only if the fraction is no shorter.
    let values = [ratio(1, 1 << 17), ratio(1, 1 << 18), decimal("1234567890123", -1), decimal("1234567890125", -3)];
    let expected = ["0.00000762939453125", "1/262144", "123456789012.3", "9876543121/8"];
    assert_eq!(values.map(|value| value.to_short_string()), expected);
    assert_eq!([0, 1].map(|places| ratio(-1, 3).to_places(-places, Up).unwrap()), ["0", "0"]);
    assert_eq!(ratio(1, 625).to_short_string(), "0.0016");
    assert_eq!(ratio(-999, 100).to_significant(2, Down), "-10");
    assert_eq!([Rational::ZERO, ratio(1, 10), ratio(-99, 1)].map(|value| value.places_for_significant(0)), [0, 1, -1]);
    assert_eq!([Down.opposite(), Up.opposite()], [Up, Down]);
}

#[test]
fn the_limit_on_places_is_exact() {
    assert_eq!([39_456, 39_457].map(|places| Rational::HALF.round_to_places(places, Up).is_some()), [true, false]);
    assert_eq!([i64::MIN, i64::MAX].map(|places| Rational::HALF.to_places(places, Up)), [None, None]);
}

#[test]
fn a_long_number_has_a_nearby_float() {
    assert!((ratio(1001, 1000).checked_pow(6000).unwrap().to_f64() - 402.2211).abs() < 1e-3);
}
