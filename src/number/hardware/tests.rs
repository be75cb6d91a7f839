//! Checks each operation against MPFR, and each stated error bound.

use std::f64::consts::{FRAC_1_SQRT_2, LN_2, SQRT_2};

use proptest::prelude::*;
use proptest::sample::select;

use super::elementary::{LN_2_HEAD, LN_2_TAIL, exp, log, log_1p};
use super::{FloatInterval, TINY, Tail, kl_inverse, tail_point, upper_tail};
use crate::number::interval::tests::{contains, exact, seeded};
use crate::number::{Direction, Interval, Rational};

/// Far more than a float has. Rounded outward, a result of MPFR is within any right pair of floats.
const BITS: u32 = 200;
const UNIT: f64 = f64::EPSILON / 2.0;

/// Zero, the ends of the ranges of floats, and the places where a function changes its method.
const EDGES: [f64; 16] = [
    0.0,
    f64::MIN_POSITIVE,
    1.5e-154,
    UNIT,
    1.0 - FRAC_1_SQRT_2,
    LN_2 / 2.0,
    SQRT_2 - 1.0,
    FRAC_1_SQRT_2,
    1.0,
    SQRT_2,
    2.0,
    708.396_418_532_264_1,
    709.782_712_893_384,
    745.133_219_101_941_1,
    1.34e154,
    f64::MAX,
];

fn floats() -> impl Strategy<Value = f64> {
    let near_edge = (select(&EDGES[..]), -3..4i64).prop_map(|(edge, n)| edge.to_bits().saturating_add_signed(n));
    let bits = prop_oneof![near_edge, 0..1u64 << 52, 0..=f64::MAX.to_bits()];
    let size = prop_oneof![3 => bits.prop_map(f64::from_bits), 2 => 0.0..3.0, 1 => 0.0..800.0];
    (size, any::<bool>()).prop_map(|(size, is_negative)| size.min(f64::MAX) * if is_negative { -1.0 } else { 1.0 })
}

fn intervals() -> impl Strategy<Value = FloatInterval> {
    let wide = (floats(), floats()).prop_map(|(a, b)| FloatInterval::new(a.min(b), a.max(b)));
    prop_oneof![10 => floats().prop_map(FloatInterval::point), 10 => wide, 1 => Just(FloatInterval::LOST)]
}

fn fine(bounds: FloatInterval) -> Option<Interval> {
    Some(bounds.to_interval()?.at_precision(BITS))
}

fn series(function: fn(f64) -> f64, x: FloatInterval) -> FloatInterval {
    FloatInterval::from_series(function(x.lo), function(x.hi))
}

fn fine_point(value: f64) -> Interval {
    fine(FloatInterval::point(value)).unwrap()
}

/// It is lost if the truth is undefined, and else holds it tightly, unless it is near overflow.
fn agrees(ours: FloatInterval, truth: Option<Interval>) -> bool {
    let is_lost = ours.lo.is_nan() && ours.hi.is_nan();
    let Some(truth) = truth else { return is_lost };
    let (lo, hi) = (truth.lower_f64(), truth.upper_f64());
    let is_just_past = |past: f64, end: f64| (0.0..=32.0 * UNIT * end.abs() + 4.0 * TINY).contains(&past);
    is_lost && lo.abs().max(hi.abs()) > 8e307 || is_just_past(lo - ours.lo, lo) && is_just_past(ours.hi - hi, hi)
}

fn is_within(units: f64, ours: f64, truth: &Interval) -> bool {
    let allowed = truth.abs().mul(&fine_point(units * UNIT)).add(&fine_point(TINY));
    allowed.sub(&fine_point(ours).sub(truth).abs()).is_nonnegative()
}

fn chances() -> impl Strategy<Value = f64> {
    let small = || (0.0..40.0).prop_map(|power: f64| exp(-power));
    prop_oneof![0.0..1.0, small(), small().prop_map(|x| 1.0 - x), floats().prop_map(|x| x.abs().min(1.0))]
}

fn inverse_in_mpfr(q: FloatInterval, c: FloatInterval, direction: Direction) -> Option<Interval> {
    let (q, c) = (fine(q)?.at_precision(80), fine(c)?.at_precision(80));
    if direction == Direction::Up { q.kl_upper(&c) } else { q.kl_lower(&c) }
}

proptest! {
    #![proptest_config(seeded(20_000))]

    #[test]
    fn arithmetic_agrees_with_mpfr(x in intervals(), y in intervals()) {
        let both = |operation: fn(&Interval, &Interval) -> Interval| Some(operation(&fine(x)?, &fine(y)?));
        prop_assert!(agrees(x.add(y), both(Interval::add)));
        prop_assert!(agrees(x.sub(y), both(Interval::sub)));
        prop_assert!(agrees(x.mul(y), both(Interval::mul)));
        prop_assert!(agrees(x.min(y), both(Interval::min)));
        prop_assert!(agrees(x.max(y), both(Interval::max)));
        prop_assert!(agrees(x.div(y), fine(x).and_then(|x| x.div(&fine(y)?))));
    }

    #[test]
    fn functions_agree_with_mpfr(x in intervals()) {
        prop_assert!(agrees(x.neg(), fine(x).map(|x| x.neg())));
        prop_assert!(agrees(x.abs(), fine(x).map(|x| x.abs())));
        prop_assert!(agrees(x.square(), fine(x).and_then(|x| x.powi(2))));
        prop_assert!(agrees(x.sqrt(), fine(x).and_then(|x| x.sqrt())));
        prop_assert!(agrees(series(exp, x), fine(x).map(|x| x.exp())));
        prop_assert!(agrees(series(log, x), fine(x).and_then(|x| x.log())));
        prop_assert!(agrees(series(log_1p, x), fine(x).and_then(|x| x.log_1p())));
    }

    #[test]
    fn the_series_keep_their_stated_errors(x in floats()) {
        let at = fine_point(x);
        prop_assert!(x > 709.78 || is_within(8.0, exp(x), &at.exp()));
        prop_assert!(at.log().is_none_or(|truth| is_within(8.0, log(x), &truth)));
        prop_assert!(at.log_1p().is_none_or(|truth| is_within(11.0, log_1p(x), &truth)));
    }

    #[test]
    fn rationals_are_enclosed(a: i64, b in 1..=i64::MAX, shifts in [0..64u32, 0..63u32], power in -400..280i64) {
        let ratio = Rational::ratio(a >> shifts[0], (b >> shifts[1]).max(1)).unwrap();
        for value in [Rational::from(a >> shifts[0]), &ratio * exact(&format!("1e{power}")), ratio] {
            prop_assert!(contains(&FloatInterval::rational(&value).to_interval().unwrap(), &value));
        }
    }
}

proptest! {
    #![proptest_config(seeded(1_500))]

    #[test]
    fn kl_inverses_agree_with_mpfr(
        q in chances(),
        c in prop_oneof![chances(), 0.0..50.0, floats()],
        spreads in [select(&[0.0, 1e-15, 1e-13, 0.1][..]), select(&[0.0, 1e-15, 1e-13, 0.1][..])],
        direction in select(&[Direction::Down, Direction::Up][..]),
    ) {
        let (q, c) = (FloatInterval::new(q, q + q * spreads[0]), FloatInterval::new(c, c + c.abs() * spreads[1]));
        if let Some(ours) = kl_inverse(q, c, direction) {
            let truth = FloatInterval::around(&inverse_in_mpfr(q, c, direction).unwrap());
            prop_assert!(ours.lo <= truth.lo && truth.hi <= ours.hi && 0.0 <= ours.lo && ours.hi <= 1.0);
            prop_assert!(truth.lo - ours.lo <= 5e-13 * truth.lo && ours.hi - truth.hi <= 5e-13 * truth.hi);
        }
    }

    #[test]
    fn ordinary_kl_inverses_need_no_mpfr(thousandths in 0..1000i64, power in -3.0..20.0f64) {
        let q = FloatInterval::rational(&Rational::ratio(thousandths, 1000).unwrap());
        let c = FloatInterval::point(exp(-power));
        prop_assert!(kl_inverse(q, c, Direction::Up).is_some());
        prop_assert!(c.hi >= 30.0 * q.lo || kl_inverse(q, c, Direction::Down).is_some());
    }
}

/// A lost interval claims nothing.
fn holds(ours: FloatInterval, truth: Option<Interval>) -> bool {
    ours.lo.is_nan() || truth.is_some_and(|truth| ours.lo <= truth.lower_f64() && truth.upper_f64() <= ours.hi)
}

fn counts() -> impl Strategy<Value = (u64, u64)> {
    prop_oneof![1..40u64, 1..3_000u64, 1..300_000u64]
        .prop_flat_map(|n| (prop_oneof![0..n, 0..n.min(20), Just(n - 1)], Just(n)))
}

proptest! {
    #![proptest_config(seeded(400))]

    #[test]
    fn binomial_tails_agree_with_mpfr((k, n) in counts(), anywhere in chances(), deviations in 0.0..8.0f64, is_near: bool) {
        let near = (k as f64 + deviations * (1.0 + k as f64).sqrt()) / n as f64;
        let (tail, p) = (Tail::new(k, n).unwrap(), if is_near && near < 1.0 { near } else { anywhere });
        let truth = |p: &Interval| fine_point(k as f64).binom_cdf(&fine_point(n as f64), p);
        prop_assert!(holds(tail.chance(p, false), truth(&fine_point(p))));
        prop_assert!(p < 1e-9 || holds(tail.chance(p, true), truth(&fine_point(1.0).sub(&fine_point(p)))));
    }

    #[test]
    fn a_relative_tail_holds_at_each_end_of_its_odds(n in 2..60u64, k: u64, least in 0.01..1.0f64, spread in select(&[0.0, 1e-9, 0.1][..])) {
        let (k, odds) = (k % n, FloatInterval::new(least, least + least * spread));
        for end in [odds.lo, odds.hi].map(fine_point) {
            let ratio = |j: u64| end.mul(&fine_point(j as f64)).div(&fine_point((n - j + 1) as f64)).unwrap();
            let truth = (1..=k).fold(fine_point(1.0), |sum, j| sum.mul(&ratio(j)).add(&fine_point(1.0)));
            prop_assert!(holds(Tail::new(k, n).unwrap().relative_sum(odds), Some(truth)));
        }
    }

    #[test]
    fn binomial_limits_agree_with_mpfr((k, n) in counts(), power in 0.7..30.0f64) {
        let (tail, d) = (Tail::new(k, n).unwrap(), exp(-power));
        let [k, others, n, chance] = [k as f64, (n - k) as f64, n as f64, d].map(fine_point);
        let [upper, lower] = [false, true].map(|counts_failures| tail.limit(FloatInterval::point(d), counts_failures));
        prop_assert!(power > 7.0 || upper.is_some() && lower.is_some());
        prop_assert!(upper.is_none_or(|upper| holds(upper, k.binom_upper(&n, &chance))));
        prop_assert!(lower.is_none_or(|lower| holds(lower, others.binom_lower(&n, &chance))));
    }

    #[test]
    fn normal_tails_agree_with_mpfr(x in prop_oneof![-40.0..40.0, -3.0..3.0, floats()], power in 0.7..600.0f64) {
        let tail = upper_tail(x);
        prop_assert!(holds(tail, fine_point(-x).normal_cdf()));
        prop_assert!(x.abs() > 30.0 || tail.hi - tail.lo <= 1e-11 * tail.lo);
        let point = tail_point(FloatInterval::point(exp(-power))).unwrap();
        prop_assert!(holds(point, fine_point(exp(-power)).normal_quantile().map(|it| it.neg())));
    }

    #[test]
    fn decimals_are_enclosed(units: i64, shift in 0..64u32, places in 0..19u32, zeros in 0..4u32) {
        let (units, scale) = ((units >> shift).saturating_mul(10_i64.pow(zeros)), 10_i64.pow(places));
        let bounds = FloatInterval::decimal(units, scale as f64).to_interval().unwrap();
        prop_assert!(contains(&bounds, &Rational::ratio(units, scale).unwrap()));
    }
}

/// By symmetry, with even odds the relative sum is `1/2 + 1 / (2 P(X = n/2))`, which is close to `sqrt(pi n / 8)`.
#[test]
fn a_tail_with_too_many_terms_is_bounded_by_a_series() {
    let (n, truth) = (4_000_000_000_000, (std::f64::consts::PI * 5e11).sqrt());
    let sum = Tail::new(n / 2, n).unwrap().relative_sum(FloatInterval::point(1.0));
    assert!(0.5 * truth < sum.lo && sum.lo < truth && truth + 1.0 < sum.hi && sum.hi < 1.2 * truth);
}

#[test]
fn a_decimal_is_a_point_if_it_is_a_short_integer() {
    let is_point = |units: i64| FloatInterval::decimal(units, 100.0).lo == FloatInterval::decimal(units, 100.0).hi;
    assert_eq!([300, -700, 301, (100 << 53) + 1].map(is_point), [true, true, false, false]);
}

#[test]
fn the_constants_for_log_two_are_as_close_as_stated() {
    let truth = fine_point(2.0).log().unwrap();
    assert!(is_within(0.4, LN_2, &truth));
    let error = truth.sub(&fine_point(LN_2_HEAD)).sub(&fine_point(LN_2_TAIL)).abs();
    assert!(error.upper().unwrap() <= Rational::HALF.checked_pow(84).unwrap());
}

#[test]
fn zeros_keep_their_sign() {
    let [zero, one] = [0.0, 1.0].map(FloatInterval::point);
    for value in [one.sub(one), zero.square(), zero.mul(one), zero.div(one), zero.sqrt(), series(log, one)] {
        assert_eq!(value.lo, 0.0);
    }
}
