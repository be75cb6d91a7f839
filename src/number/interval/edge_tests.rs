//! Checks the edges of each domain, that no accuracy is lost, and that the work is counted.

use super::tests::{contains, ends, exact, point, range};
use super::{MAX_PRECISION, MAX_SERIES_PRECISION};
use crate::meter;
use crate::number::{Interval, MAX_BITS, Rational};

type Function = fn(&[Interval]) -> Option<Interval>;

fn at(function: Function, arguments: &str, precision: u32) -> Interval {
    let arguments: Vec<_> = arguments.split(' ').map(|text| Interval::point(&exact(text), precision)).collect();
    function(&arguments).unwrap()
}

/// How many leading bits the ends share.
fn accuracy(interval: &Interval) -> i64 {
    let [lo, hi] = [interval.lower(), interval.upper()].map(Option::unwrap);
    let share = (&hi - &lo).checked_div(&hi.abs()).unwrap();
    if share.is_zero() { i64::MAX } else { share.denominator().bits() as i64 - share.numerator().bits() as i64 }
}

fn power_of_two(exponent: i64) -> Rational {
    Rational::from(2).checked_pow(exponent).unwrap()
}

#[test]
fn signs() {
    let signs = |lo, hi| {
        let x = range(lo, hi);
        [x.is_positive(), x.is_nonnegative(), x.is_nonpositive(), x.is_negative(), x.is_bounded()].map(u8::from)
    };
    assert_eq!([signs("1", ""), signs("0", "1"), signs("0", "0")], [[1, 1, 0, 0, 0], [0, 1, 0, 0, 1], [0, 1, 1, 0, 1]]);
    assert_eq!(
        [signs("-1", "1"), signs("-1", "0"), signs("", "-1")],
        [[0, 0, 0, 0, 1], [0, 0, 1, 0, 1], [0, 0, 1, 1, 0]]
    );
    assert!(range("0", "1").intersect(&range("2", "3")).is_none());
    assert_eq!(ends(&range("0", "1").intersect(&range("1", "3")).unwrap()), (1.0, 1.0));
    assert!(point("0").neg().lower_f64().is_sign_positive());
}

#[test]
fn a_chance_is_in_the_unit_interval() {
    let is_in = |lo, hi| [range(lo, hi).is_in_closed_unit(), range(lo, hi).is_in_open_unit()];
    assert_eq!([is_in("0.1", "0.9"), is_in("0", "0.9"), is_in("0.1", "1")], [[true; 2], [true, false], [true, false]]);
    assert_eq!([is_in("-0.1", "0.9"), is_in("0.1", "1.1")], [[false; 2]; 2]);
    assert!(point("0").kl(&range("-1", "0.5")).is_none());
    assert!(point("-1").log_1p().is_none() && point("-0.5").log_1p().is_some());
    assert!(point("0").pow(&point("-0.5")).is_none() && point("0").pow(&point("0")).is_some());
}

#[test]
fn a_box_is_as_tight_as_its_corners() {
    assert_eq!(ends(&range("0.25", "4").pow(&range("-0.5", "1.5")).unwrap()), (0.125, 8.0));
    assert_eq!(ends(&range("0.25", "4").pow(&range("-1.5", "0.5")).unwrap()), (0.125, 8.0));
    assert_eq!(ends(&range("-4", "-2").pow(&point("-1")).unwrap()), (-0.5, -0.25));
    assert_eq!(ends(&range("-4", "2").abs()), (0.0, 4.0));
    assert_eq!(ends(&range("-4", "-2").abs()), (2.0, 4.0));
    for (q, p, nearest) in
        [(("0.125", "0.25"), ("0.5", "0.75"), ("0.25", "0.5")), (("0.5", "0.75"), ("0.125", "0.25"), ("0.5", "0.25"))]
    {
        let least = point(nearest.0).kl(&point(nearest.1)).unwrap();
        assert_eq!(range(q.0, q.1).kl(&range(p.0, p.1)).unwrap().lower(), least.lower());
    }
    let [q, c] = [range("0.25", "0.5"), range("0.125", "1")];
    for (q, c) in [(&q, &c), (&q, &point("1")), (&point("0.5"), &c)] {
        let highest = point("0.5").kl_upper(&point("1")).unwrap();
        assert_eq!(q.kl_upper(c).unwrap().upper(), highest.upper());
    }
}

/// Each argument is a binary fraction, so that all the width comes from the function.
#[test]
fn only_the_last_rounding_shows() {
    let (near_one, tiny) = ("0.999999999068677425384521484375", "9.31322574615478515625e-10");
    let cases: [(Function, &[&str]); 9] = [
        (|x| x[0].factorial(), &["1000", "10000"]),
        (|x| x[0].binomial(&x[1]), &["1000 400", "1e15 500"]),
        (|x| x[0].kl(&x[1]), &["0.5 0.500000000931322574615478515625", &format!("{tiny} 0.5"), &format!("0.5 {tiny}")]),
        (|x| x[0].kl_upper(&x[1]), &["0.25 0.125", &format!("0.25 {tiny}"), &format!("{tiny} 3"), "0 2"]),
        (|x| x[0].kl_lower(&x[1]), &["0.25 8", &format!("{near_one} {tiny}")]),
        (|x| x[0].normal_cdf(), &["-30", "0.5"]),
        (|x| x[0].normal_quantile(), &[tiny, near_one, "0.75"]),
        (|x| x[0].binom_cdf(&x[1], &x[2]), &["3 1000 0.5", "900 1000 0.5", "4990 10000 0.5"]),
        (
            |x| x[0].binom_upper(&x[1], &x[2]),
            &["30 100 0.125", &format!("30 100 {near_one}"), &format!("0 1000000 {tiny}")],
        ),
    ];
    for (function, arguments) in
        cases.iter().flat_map(|(function, all)| all.iter().map(move |arguments| (*function, arguments)))
    {
        let (rough, fine) = (at(function, arguments, 64), at(function, arguments, 200));
        assert!(accuracy(&rough) >= 60 && accuracy(&fine) >= 196, "{arguments}: {rough:?} {fine:?}");
        assert!(contains(&rough, &fine.lower().unwrap()) && fine.precision() == 200, "{arguments}");
    }
    let small = Interval::point(&power_of_two(-200), 128);
    assert!(accuracy(&Interval::point(&exact("0.25"), 128).kl_upper(&small).unwrap()) >= 124);
}

#[test]
fn a_long_series_stops_at_its_own_precision() {
    assert_eq!((MAX_PRECISION, MAX_SERIES_PRECISION), (16_384, 2_048));
    let functions: [Function; 2] = [|x| x[0].normal_cdf(), |x| x[0].binom_cdf(&x[0].add(&x[0]), &point("0.25"))];
    for function in functions {
        assert!((2_048..2_200).contains(&accuracy(&at(function, "3", 4_096))));
    }
}

#[test]
fn an_end_that_is_too_long_moves_outward_to_a_power_of_two() {
    let limit = MAX_BITS as i64 - 2;
    let scaled = |factor: &str, exponent: i64| point(factor).mul(&point("2").powi(exponent).unwrap());
    let both = |x: Interval| (x.lower(), x.upper());
    for exponent in [limit, -limit] {
        assert_eq!(both(scaled("1", exponent)), (Some(power_of_two(exponent)), Some(power_of_two(exponent))));
    }
    assert_eq!(both(scaled("1.25", 1 - limit)), (Some(power_of_two(1 - limit)), Some(power_of_two(2 - limit))));
    assert_eq!(both(scaled("-1.25", 1 - limit)), (Some(-power_of_two(2 - limit)), Some(-power_of_two(1 - limit))));
    assert_eq!(both(scaled("1.25", -limit)), (Some(power_of_two(-limit)), Some(power_of_two(1 - limit))));
    assert_eq!(both(scaled("1.25", -limit - 1)), (Some(Rational::ZERO), Some(power_of_two(-limit))));
    assert_eq!(both(scaled("1", limit + 1)), (Some(power_of_two(limit)), None));
}

#[test]
fn each_kind_of_work_is_counted() {
    let runs_out = |allowance: u64, task: &dyn Fn() -> Option<Interval>| {
        meter::with_allowance(allowance, || task().is_some() && meter::has_run_out())
    };
    let [x, half, many] = ["3", "0.5", "100000"].map(point);
    assert!(runs_out(100, &|| Some(x.add(&x))) && !runs_out(1_000, &|| Some(x.add(&x))));
    assert!(runs_out(1_000, &|| Some(x.exp())) && runs_out(10_000, &|| x.pow(&half)));
    assert!(runs_out(10_000, &|| x.normal_cdf()) && runs_out(10_000, &|| x.factorial()));
    assert!(runs_out(10_000, &|| Some(Interval::point(&power_of_two(5_000), 64))));
    assert!(runs_out(300_000, &|| many.binom_cdf(&many.add(&many), &half)));
}

#[test]
fn a_kl_inverse_at_the_precision_of_floats_needs_no_series_from_mpfr() {
    let [q, c] = ["0.25", "0.125"].map(|text| Interval::point(&exact(text), 53));
    assert!(meter::with_allowance(2_000, || q.kl_upper(&c).is_some() && !meter::has_run_out()));
}

#[test]
fn tails_at_the_precision_of_floats_cost_only_floats() {
    let cost = |task: &dyn Fn() -> Option<Interval>| {
        let before = meter::total_spent();
        meter::with_allowance(u64::MAX, task).unwrap();
        meter::total_spent() - before
    };
    let [k, n, low, high] = ["400", "1600", "0.1875", "0.3125"].map(|text| Interval::point(&exact(text), 53));
    // The tail has some 200 terms that count, at 10 units each.
    for tail in [
        cost(&|| k.binom_cdf(&n, &low)),
        cost(&|| k.binom_cdf(&n, &high)),
        cost(&|| k.binom_upper(&n, &low)),
        cost(&|| k.binom_lower(&n, &low)),
    ] {
        assert!((3_000..5_000).contains(&tail), "{tail}");
    }
    assert!(cost(&|| low.normal_cdf()) < 3_000 && cost(&|| low.normal_quantile()) < 3_000);
}
