//! Interval evaluation of each operation, alone and summed over an array, against the oracle.

use surebound::kernel::{Encloser, Head, MAX_SUMMANDS, Op::*, Refusal::*, Stored};
use surebound::meter;
use surebound::number::{Array, Interval, Storage};

use crate::array::array;
use crate::oracle::{is_close, value};
use crate::tables::applications;
use crate::*;

fn ends(term: &Term, precision: u32) -> Option<(f64, f64)> {
    Encloser::new(precision).enclose(term).map(|range| (range.lower_f64(), range.upper_f64()))
}

fn width(range: Interval) -> f64 {
    (range.upper().unwrap() - range.lower().unwrap()).to_f64()
}

#[track_caller]
fn assert_near(found: Option<(f64, f64)>, expected: Option<f64>, term: &Term) {
    let agrees = found.zip(expected).map(|((low, high), value)| is_close(low, value) && is_close(high, value));
    assert!(agrees.unwrap_or(found.is_none() && expected.is_none()), "{term:?}: {found:?} for {expected:?}");
}

/// Between them, these lie inside the domain of every operation.
const OPERANDS: [[f64; 3]; 4] = [[0.25, 0.625, 0.5], [2.0, 5.0, 0.25], [5.0, 2.0, 3.0], [-1.5, 3.0, 1.0]];

#[test]
fn each_operation_is_enclosed() {
    for (term, operands) in applications().iter().flat_map(|term| OPERANDS.map(|operands| (term, operands))) {
        let place: Vec<_> = term.variables().into_iter().zip(operands).collect();
        let mut encloser = Encloser::new(64);
        place.iter().for_each(|(x, at)| encloser.learn(&Term::from(x).equals(Rational::from_f64(*at).unwrap())));
        assert_near(encloser.enclose(term).map(|own| (own.lower_f64(), own.upper_f64())), value(term, &place), term);
    }
    let pi = Term::from(&Variable::file("run", Vec::new())).with(Datum, Term::op(Pi, Vec::new()));
    assert_near(ends(&pi, 64), Some(std::f64::consts::PI), &pi);
}

#[test]
fn each_operation_is_summed_over_an_array() {
    let ((i, k), [x, y]) = (number("i"), numbers());
    let forms = [(&x + 1).log(), (int(1) + &x).log(), (&x + 2).log(), (&x + &y).log(), x.exp().log(), x.abs().log()];
    for (term, operands) in applications().iter().chain(&forms).flat_map(|term| OPERANDS.map(|own| (term, own))) {
        let place: Vec<_> = term.variables().into_iter().zip(operands).collect();
        let body = place.iter().fold(term.clone(), |body, (x, at)| body.at(x, &array(&[*at; 2])(&k)));
        let sum = body.sum(&i, &int(1), &int(2));
        assert_near(ends(&sum, 64), value(term, &place).map(|each| 2.0 * each), &sum);
    }
}

/// Too many to add up one by one, so each of these needs its formula.
#[test]
fn a_long_sum_reads_its_entries_at_a_shift() {
    let ((i, k), count) = (number("i"), MAX_SUMMANDS as i64 + 1);
    let a = array(&(1..=count + 5).map(|own| own as f64).collect::<Vec<_>>());
    let (first, file) = (int(3), Term::from(&Variable::file("run", Vec::new())));
    for (index, shift) in [(k.clone(), 0), (&k + 3, 3), (int(2) + &k, 2), (&k - 2, -2), (&k * 1, 0), (&k + &k - &k, 0)]
    {
        let sum = (a(&index) - &k).sum(&i, &first, &file.with(Datum, count + 2));
        let (low, high) = ends(&sum, 64).unwrap();
        assert!(low <= (shift * count) as f64 && high - low < 1e-3 && (shift * count) as f64 <= high, "{sum:?}");
    }
    for index in [&k * &k, &k * 2, &k + Rational::HALF] {
        assert_eq!(ends(&a(&index).sum(&i, &int(1), &int(count)), 64), None);
    }
    let backwards = (a(&(int(4) - &k)) * &k).sum(&i, &int(1), &int(3));
    assert_eq!(ends(&backwards, 64), Some((10.0, 10.0)));
}

#[test]
fn only_the_index_of_a_total_is_taken_for_an_integer() {
    let ((i, k), (other, x)) = (number("i"), number("x"));
    let total = |term: Term| term.sum(&i, &int(1), &int(3));
    assert!(total(&k * &k - 1).is_whole() && !total(&k / 2).is_whole());
    let under_a_quantifier = total(&k * &x).at_least(0).forall(&other);
    assert!(!under_a_quantifier.arguments().last().unwrap().arguments().iter().all(Term::is_whole));
}

#[test]
fn a_long_sum_counts_towards_the_limit_on_terms() {
    let ((i, k), a) = (number("i"), array(&[1.0; 6_001]));
    let counted = |last: u64| int(0).sum(&i, &int(1), &int(last as i64));
    for (spare, fits) in [(2, false), (3, true)] {
        let both = a(&k).sum(&i, &int(1), &int(6_001)) + counted(MAX_SUMMANDS - spare);
        assert_eq!(ends(&both, 2).is_some(), fits);
    }
}

#[test]
fn a_sum_leaves_hardware_floats_at_a_high_precision_if_it_is_short() {
    let ((i, k), [x], a) = (number("i"), numbers(), array(&[3.0; 300]));
    let width = |term: Term, last: i64, precision: u32| {
        let mut encloser = Encloser::new(precision);
        encloser.learn(&x.equals(1));
        width(encloser.enclose(&term.sum(&i, &int(1), &int(last))).unwrap())
    };
    let third = || int(1) / a(&k);
    assert!(width(third(), 2, 255) > 1e-17 && width(third(), 300, 16_384) > 1e-17);
    assert!(width(third() * int(1).exp(), 2, 64) < 1e-12);
    for factor in [x.clone(), int(1).exp()] {
        let [half, whole] = [256, 512].map(|precision| width(third() * &factor, 2, precision).log2());
        assert!((-130.0..-120.0).contains(&half) && (-258.0..-248.0).contains(&whole), "{half} {whole}");
    }
}

#[test]
fn a_sum_is_exact_if_it_is_short_and_rational() {
    let (i, k) = number("i");
    let sum = |term: Term, first: i64, last: i64| term.sum(&i, &int(first), &int(last)).normal().as_number().cloned();
    let (whole, halves) = (array(&[1.0, 2.0, 4.0, 8.0]), array(&vec![0.5; 100_002]));
    assert_eq!(
        [(1, 3), (2, 3), (3, 2), (0, 3), (2, 5)].map(|(a, b)| sum(whole(&k), a, b)),
        [Some(7.into()), Some(6.into()), Some(0.into()), None, None]
    );
    assert_eq!(sum(Term::op(Add, vec![whole(&k), k.clone(), whole(&(&k + 1))]), 1, 2), Some(12.into()));
    assert_eq!((sum(whole(&k).log(), 1, 1), sum(whole(&k).log(), 1, 2)), (Some(0.into()), None));
    // Fractions get 200,000 operations, and integers more.
    assert_eq!((sum(halves(&k), 1, 100_001), sum(halves(&k), 1, 100_002)), (Some(ratio(100_001, 2)), None));
    assert_eq!(sum(-&array(&vec![1.0; 70_000])(&k), 1, 70_000), Some((-70_000).into()));
    assert_eq!([4_094, 4_095].map(|power| sum(whole(&k).pow(power), 2, 2).is_some()), [true, false]);
    // A list of fractions is added without counting.
    let list = Array::new(Storage::Exact(vec![Rational::HALF; 100_004])).unwrap();
    let entry = Term::new(Head::Entry(Stored::new("list", list.into())), vec![k.clone()]);
    assert_eq!(sum(entry, 2, 100_003), Some(50_001.into()));
}

#[test]
fn a_formula_in_entries_is_not_multiplied_out() {
    let ((i, k), [x], a) = (number("i"), numbers(), array(&[1.0, 2.0]));
    let datum = Term::from(&Variable::file("run", Vec::new())).with(Datum, 2);
    let sum = |weight: Term, last: &Term| ((a(&k) + 1).pow(2) * weight).sum(&i, &int(1), last);
    assert_eq!(sum(&x + &x, &datum).normal(), sum((&x * 2).normal(), &int(2)));
    assert_eq!(sum(&datum * &x, &datum).without_origins(), sum(int(2) * &x, &int(2)));
    assert_eq!((a(&k) + a(&k)).abs().normal(), (a(&k) * 2).abs().normal());
    let product = Term::bind(surebound::kernel::Binder::Product, &i, vec![int(2)], &a(&k).with(Normal, 1));
    assert!(product.runs_over_array() && product.literal_ends() == Some((1, 2)));
}

#[test]
fn what_has_no_formula_is_enclosed_only_if_it_is_defined() {
    let (Setting { z, p, q, f, .. }, real) = (Setting::new(&["a", "b"]), declare("w", Sort::Point(Space::reals())).1);
    for term in [p.with(Mass, &z), real.apply(Real), f] {
        assert_eq!(ends(&term, 64), Some((f64::NEG_INFINITY, f64::INFINITY)));
    }
    assert_eq!([&p, &q.with(RelativeEntropy, &p)].map(|term| ends(term, 64)), [None; 2]);
    let [x, y] = numbers();
    refuses(Fact::enclose(&x.equals(&y), &[&assume(&x.equals(0)), &assume(&y.at_least(0))], 64), Mismatch);
    assert!(Fact::enclose(&x.equals(&y), &[&assume(&x.equals(1)), &assume(&int(1).equals(&y))], 64).is_ok());
}

#[test]
fn a_formula_that_reads_no_array_has_at_most_a_million_indices() {
    let ((i, k), a) = (number("i"), array(&vec![1.0; 1_000_001]));
    let covers = |term: &Term, last: i64| term.above(0).doubtful_indices(&i, (1, last), 1).is_some();
    let total = a(&k).sum(&i, &int(1), &int(2));
    assert!(covers(&k, 1_000_000) && !covers(&k, 1_000_001) && !covers(&(total * &k), i64::MAX));
    assert!(covers(&a(&k), 1_000_001));
}

#[test]
fn nothing_is_enclosed_once_the_meter_has_run_out() {
    let [x] = numbers();
    let (goal, unit) = (x.exp().at_most(3), [&assume(&x.at_least(0)), &assume(&x.at_most(1))]);
    let both = || {
        let cover = Fact::cover(&x.at_most(x.exp()), std::slice::from_ref(&x), &unit, (2, 64), &mut |_| None);
        [Fact::enclose(&goal, &unit, 64).is_ok(), cover.is_ok()]
    };
    assert_eq!([0, 1_000_000].map(|allowance| meter::with_allowance(allowance, both)), [[false; 2], [true; 2]]);
    assert_eq!(both(), [true; 2]);
}

#[test]
fn a_part_that_recurs_is_enclosed_once() {
    let doubled = (0..10).fold(int(1).exp(), |term, _| &term + &term);
    assert!(meter::with_allowance(50_000, || ends(&doubled, 64)).is_some());
    let [a, b, c] = [1, 2, 3].map(|k| int(k).exp());
    let in_turn = Term::op(Add, (0..300).map(|at| [&a, &b, &c][at % 3].clone()).collect());
    assert!(meter::with_allowance(100_000, || ends(&(in_turn + Term::op(Pi, Vec::new())), 64)).is_some());
}

#[test]
fn the_common_operations_are_summed_in_hardware_floats() {
    let ((i, k), a) = (number("i"), array(&[1e-30; 1_000]));
    let x = a(&k);
    let binary = [Add, Subtract, Multiply, Divide, Min, Max].map(|op| x.with(op, &k));
    let unary = [Negate, Abs, Exp, Log].map(|op| x.apply(op));
    for body in binary.into_iter().chain(unary).chain([x.pow(2), x.pow(Rational::HALF)]) {
        let is_cheap = || ends(&body.sum(&i, &int(1), &int(1_000)), 64).is_some() && !meter::has_run_out();
        assert!(meter::with_allowance(20_000, is_cheap), "{body:?}");
    }
    assert!(ends(&(&x + 1).log().sum(&i, &int(1), &int(2)), 64).unwrap().0 > 1.9e-30);
}
