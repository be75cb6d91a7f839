//! Checks the distribution functions and their inverses against exact sums, one another, and values from mpmath.

use proptest::prelude::*;

use super::tests::{assert_encloses, contains, ends, exact, point, range, seeded};
use crate::number::{Interval, Rational};

fn exact_cdf(k: i64, n: i64, p: &Rational) -> Rational {
    let ways = |j: i64| Rational::from(n).binomial(&j.into()).unwrap();
    let mass = |j| ways(j) * p.checked_pow(j).unwrap() * (Rational::ONE - p).checked_pow(n - j).unwrap();
    (0..=k).fold(Rational::ZERO, |sum, j| sum + mass(j))
}

fn probabilities() -> impl Strategy<Value = Rational> {
    (1..1000i64, prop_oneof![Just(3), 3..12i64], any::<bool>()).prop_map(|(digits, places, is_near_one)| {
        let small = exact(&format!("{digits}e-{places}"));
        if is_near_one { Rational::ONE - small } else { small }
    })
}

fn is_narrow(interval: &Interval) -> bool {
    let width = interval.upper().unwrap() - interval.lower().unwrap();
    width <= Rational::HALF.checked_pow(i64::from(interval.precision()) - 45).unwrap()
}

proptest! {
    #![proptest_config(seeded(300))]

    #[test]
    fn binom_cdf_contains_the_exact_sum(k in 0..70i64, rest in 0..70i64, p in probabilities(), bits in 8..150u32) {
        let [count, n, chance] = [&k.into(), &(k + rest).into(), &p].map(|value| Interval::point(value, bits));
        let cdf = count.binom_cdf(&n, &chance).unwrap();
        prop_assert!(contains(&cdf, &exact_cdf(k, k + rest, &p)) && is_narrow(&cdf));
    }

    #[test]
    fn binomial_limits_bracket_the_chance(k in 0..20i64, rest in 1..20i64, d in probabilities(), bits in 48..150u32) {
        let [count, others, n, chance] =
            [&k.into(), &rest.into(), &(k + rest).into(), &d].map(|value| Interval::point(value, bits));
        let (upper, lower) = (count.binom_upper(&n, &chance).unwrap(), others.binom_lower(&n, &chance).unwrap());
        for limit in [upper, lower.complement()] {
            let tail = |p: Option<Rational>| exact_cdf(k, k + rest, &p.unwrap());
            prop_assert!(tail(limit.upper()) <= d && d <= tail(limit.lower()) && is_narrow(&limit));
        }
    }

    #[test]
    fn kl_inverses_undo_kl(q in probabilities(), p in probabilities(), bits in 48..150u32) {
        let c = Interval::point(&q, 400).kl(&Interval::point(&p, 400)).unwrap().at_precision(bits);
        let center = Interval::point(&q, bits);
        let inverse = if p >= q { center.kl_upper(&c) } else { center.kl_lower(&c) }.unwrap();
        prop_assert!(contains(&inverse, &p) && is_narrow(&inverse));
    }

    #[test]
    fn the_quantile_undoes_the_normal_cdf(thousandths in -30_000..5_000i64, bits in 48..150u32) {
        let x = Rational::ratio(thousandths, 1000).unwrap();
        let quantile = Interval::point(&x, bits).normal_cdf().unwrap().normal_quantile().unwrap();
        prop_assert!(contains(&quantile, &x) && is_narrow(&quantile));
    }
}

#[test]
fn the_edges_of_each_domain_are_exact() {
    let [zero, quarter, one, ten] = ["0", "0.25", "1", "10"].map(point);
    assert_eq!(ends(&range("0.25", "0.5").kl_upper(&range("0", "")).unwrap()), (0.25, 1.0));
    assert_eq!(ends(&range("0.25", "0.5").kl_lower(&range("0", "")).unwrap()), (0.0, 0.5));
    assert_eq!(ends(&one.kl_upper(&ten).unwrap()), (1.0, 1.0));
    assert_eq!(ends(&zero.kl_lower(&ten).unwrap()), (0.0, 0.0));
    assert_eq!(ends(&one.binom_cdf(&ten, &range("0", "1")).unwrap()), (0.0, 1.0));
    assert_eq!(ends(&zero.binom_cdf(&zero, &one).unwrap()), (1.0, 1.0));
    assert_eq!(ends(&ten.binom_upper(&ten, &quarter).unwrap()), (1.0, 1.0));
    assert_eq!(ends(&zero.binom_lower(&ten, &quarter).unwrap()), (0.0, 0.0));
    assert_eq!(ends(&range("", "0").normal_cdf().unwrap()), (0.0, 0.5));
    assert_eq!(ends(&point("0.5").normal_quantile().unwrap()), (0.0, 0.0));
}

#[test]
fn refuses_a_box_that_leaves_the_domain() {
    let [zero, half, one, ten] = ["0", "0.5", "1", "10"].map(point);
    assert!(ten.kl_upper(&one).is_none() && half.kl_lower(&range("-1e-9", "1")).is_none());
    assert!(ten.binom_cdf(&one, &half).is_none() && half.binom_cdf(&ten, &half).is_none());
    assert!(one.binom_cdf(&ten, &ten).is_none() && one.neg().binom_cdf(&ten, &half).is_none());
    assert!(zero.binom_upper(&zero, &half).is_none() && one.binom_lower(&ten, &one).is_none());
    assert!(zero.normal_quantile().is_none() && range("0.5", "1").normal_quantile().is_none());
}

#[test]
fn a_billion_trials_are_within_reach() {
    let [k, n, d] = ["5e8", "1e9", "0.05"].map(point);
    let limit = k.binom_upper(&n, &d).unwrap();
    assert!(is_narrow(&limit) && contains(&k.binom_cdf(&n, &limit).unwrap(), &exact("0.05")));
}

#[test]
fn kl_inverses_agree_with_mpmath() {
    assert_encloses(point("0.1").kl_upper(&point("0.05")), "0.22007860110692461785602806809783");
    assert_encloses(point("0.1").kl_lower(&point("0.05")), "0.031278396272279365403000869344073");
    assert_encloses(point("0.99999").kl_upper(&point("1e-7")), "0.99999134834167793409489032450548");
    assert_encloses(point("0.99999").kl_lower(&point("1e-7")), "0.99998851835728212441000984014552");
    assert_encloses(point("0.99999").kl_upper(&point("1e-4")), "0.99999999983297936746965446071037");
    assert_encloses(point("0.99999").kl_lower(&point("1e-4")), "0.999863899895523023703531123298");
    assert_encloses(point("1e-300").kl_upper(&point("1e-300")), "3.1461932206205825852370610285214e-300");
    assert_encloses(point("1e-300").kl_lower(&point("1e-300")), "1.5859433956303936215339534198751e-301");
    assert_encloses(point("0.3").kl_upper(&point("1e-30")), "0.30000000000000064807406984078629");
    assert_encloses(point("0.3").kl_lower(&point("1e-30")), "0.29999999999999935192593015921424");
    assert_encloses(point("0.5").kl_upper(&point("100")), "1.0");
    assert_encloses(point("0.5").kl_lower(&point("100")), "3.4597413168418438266217036424477e-88");
    assert_encloses(point("0").kl_upper(&point("1e-20")), "9.99999999999999999995e-21");
    assert_encloses(point("1").kl_lower(&point("2")), "0.13533528323661269189399949497248");
}

#[test]
fn normal_values_agree_with_mpmath() {
    assert_encloses(point("1.96").normal_cdf(), "0.97500210485177956586341573095916");
    assert_encloses(point("-37").normal_cdf(), "5.7255712225245768226831925482732e-300");
    assert_encloses(point("1e-9").normal_cdf(), "0.50000000039894228040143267787346");
    assert_encloses(point("0.975").normal_quantile(), "1.9599639845400542355245944305206");
    assert_encloses(point("0.4999").normal_quantile(), "-2.5066283008803509892065010540783e-4");
    assert_encloses(point("1e-300").normal_quantile(), "-37.04709629936119923722296250786");
}

#[test]
fn binomial_values_agree_with_mpmath() {
    assert_encloses(point("3").binom_cdf(&point("1000000000"), &point("1e-8")), "0.010336050411092795683133603425723");
    assert_encloses(
        point("500000000").binom_cdf(&point("1000000000"), &point("0.5")),
        "0.50001261566260694688458910478701",
    );
    assert_encloses(
        point("250010000").binom_cdf(&point("1000000000"), &point("0.25")),
        "0.7674076158203165754027368231929",
    );
    assert_encloses(point("10").binom_cdf(&point("1000"), &point("0.5")), "2.4833387914896353294964116926092e-278");
    assert_encloses(point("5").binom_upper(&point("100"), &point("0.05")), "0.10225337764327450885791584497668");
    assert_encloses(point("5").binom_upper(&point("100"), &point("0.99")), "0.018147452173781080894819648651094");
    assert_encloses(
        point("0").binom_upper(&point("1000000000"), &point("1e-300")),
        "6.9077528931285366998999171959215e-7",
    );
    assert_encloses(
        point("1000").binom_upper(&point("1000000000"), &point("0.05")),
        "1.0536030938950859444774440505325e-6",
    );
    assert_encloses(point("3").binom_upper(&point("1000"), &point("1e-300")), "0.50826045163837133983343055736842");
    assert_encloses(point("7").binom_lower(&point("7"), &point("1e-300")), "1.389495494373137637129985217353e-43");
    assert_encloses(point("95").binom_lower(&point("100"), &point("0.05")), "0.89774662235672549114208415502332");
}
