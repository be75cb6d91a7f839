//! Checks sums against exact arithmetic and one another, on every kind of storage.

use std::cmp::Ordering::{Equal, Less};
use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering};

use half::{bf16, f16};
use proptest::prelude::*;

use super::patterns::{COUNTED_AT_ONCE, MIN_INDICES};
use super::{ArrayFormula, HARDWARE_CHUNK, Linear, Method, Slot, Step, Total};
use crate::number::interval::tests::{contains, ends, exact, point, seeded};
use crate::number::{Array, Flaw, Interval, Rational, Storage};

const METHODS: [Method; 2] = [Method::Hardware, Method::Mpfr(100)];

fn array(storage: Storage) -> Arc<Array> {
    Arc::new(Array::new(storage).unwrap())
}

/// A formula, and the slot of its one entry.
fn entries(storage: Storage, offset: i64) -> (ArrayFormula, Slot) {
    let mut formula = ArrayFormula::default();
    let entry = formula.push(Step::Entry(array(storage), offset.into()));
    (formula, entry)
}

fn step(kind: u8, x: Slot, y: Slot) -> Step {
    use Step::*;
    let unary = [Negate, Square, Sqrt, Exp, Log, LogOnePlus, Abs].map(|step| step(x));
    let binary = [Add, Subtract, Multiply, Divide, Min, Max].map(|step| step(x, y));
    let other = Other(Arc::new(|values| Some(values[0].tanh().sub(&values[1]))), vec![x, y]);
    unary.into_iter().chain(binary).chain([other]).cycle().nth(kind.into()).unwrap()
}

proptest! {
    #![proptest_config(seeded(400))]

    #[test]
    fn the_methods_agree(
        values in prop::collection::vec(0.01..3.0f32, 1..150),
        choices in prop::collection::vec(any::<(u8, usize, usize)>(), 1..7),
    ) {
        let last = values.len() as i64;
        let (mut formula, entry) = entries(Storage::F32(values), -1);
        let mut slots = vec![entry, formula.push(Step::Index), formula.push(Step::Constant(point("0.75")))];
        for (kind, x, y) in choices {
            slots.push(formula.push(step(kind, slots[x % slots.len()], slots[y % slots.len()])));
        }
        for value in slots {
            if let Some(rough) = formula.sum(value, 1, last, Method::Hardware) {
                let fine = formula.sum(value, 1, last, Method::Mpfr(128)).unwrap();
                prop_assert!(rough.lower() <= fine.lower() && fine.upper() <= rough.upper());
            }
        }
    }

    #[test]
    fn an_array_knows_its_range(values in prop::collection::vec(-1e3..1e3f64, 1..100)) {
        let exact: Vec<_> = values.iter().map(|value| Rational::from_f64(*value).unwrap()).collect();
        let array = array(Storage::F64(values));
        prop_assert_eq!(array.range(), (exact.iter().min().unwrap(), exact.iter().max().unwrap()));
    }
}

proptest! {
    #![proptest_config(seeded(40))]

    /// The arrays repeat, so the long sum is a multiple of a short one, which MPFR adds up as it is written.
    #[test]
    fn a_long_sum_over_short_floats_is_looked_up_without_changing_it(
        values in prop::collection::vec(-2.0..3.0f32, 16),
        choices in prop::collection::vec((7..11u8, any::<usize>(), any::<usize>()), 1..8),
    ) {
        let repeats = MIN_INDICES / 8 + 1;
        let long = |from: usize| values[from..from + 8].iter().copied().cycle().take(8 * repeats as usize);
        let (mut formula, x) = entries(Storage::Bf16(long(0).map(bf16::from_f32).collect()), -1);
        let y = formula.push(Step::Entry(array(Storage::F16(long(8).map(f16::from_f32).collect())), (-1).into()));
        let parts = [Step::Multiply(x, y), Step::Constant(point("-0.3")), Step::Exp(y), Step::Constant(point("7"))];
        let mut slots = parts.map(|part| formula.push(part)).to_vec();
        let mut value = formula.push(Step::Exp(x));
        for (kind, other, side) in choices {
            let other = slots[other % slots.len()];
            value = formula.push(if side % 2 == 0 { step(kind, value, other) } else { step(kind, other, value) });
            slots.push(value);
        }
        if let Some(short) = formula.sum(value, 1, 8, Method::Hardware).and(formula.sum(value, 1, 8, Method::Mpfr(128))) {
            let exact = short.mul(&Interval::point(&repeats.into(), 128));
            let rough = formula.sum(value, 1, 8 * repeats, Method::Hardware).unwrap();
            prop_assert!(rough.intersect(&exact).is_some());
            prop_assert!(rough.upper_f64() - rough.lower_f64() < 1e-3 * (1.0 + exact.upper_f64().abs()));
        }
    }
}

/// The identity, as a slow function that counts its calls.
fn counting(operand: Slot, calls: &Arc<AtomicUsize>) -> Step {
    let calls = calls.clone();
    let function = move |values: &[Interval]| {
        calls.fetch_add(1, Ordering::Relaxed);
        Some(values[0].clone())
    };
    Step::Other(Arc::new(function), vec![operand])
}

#[test]
fn a_slow_function_of_a_short_float_runs_once_for_each_value() {
    let (count, calls) = (MIN_INDICES + 4, Arc::new(AtomicUsize::new(0)));
    let values = || (-1..=count).map(|at| at.rem_euclid(4) as f32);
    for storage in
        [Storage::Bf16(values().map(bf16::from_f32).collect()), Storage::F16(values().map(f16::from_f32).collect())]
    {
        let (mut formula, x) = entries(storage, 0);
        let y = formula.push(Step::Entry(array(Storage::U8(vec![2; count as usize])), (-1).into()));
        let (slow, three) = (formula.push(counting(x, &calls)), formula.push(Step::Constant(point("3"))));
        let square = formula.push(Step::Multiply(x, slow));
        let product = formula.push(Step::Multiply(square, y));
        let quotient = formula.push(Step::Divide(x, y));
        // 3 * (quotient - square + 3) / 3 + x * y
        let mut value = formula.push(Step::Subtract(quotient, square));
        let plain = formula.push(Step::Multiply(x, y));
        for (step, other) in
            [(Step::Add as fn(_, _) -> _, three), (Step::Multiply, three), (Step::Divide, three), (Step::Add, plain)]
        {
            value = formula.push(step(value, other));
        }
        for (value, mean, most_calls) in [(value, "3.25", 4), (product, "7", 1 << 16)] {
            let sum = formula.sum(value, 1, count, Method::Hardware).unwrap();
            assert!(contains(&sum, &(exact(mean) * Rational::from(count))) && sum.upper_f64() - sum.lower_f64() < 1e-3);
            assert_eq!(calls.swap(0, Ordering::Relaxed), most_calls);
        }
        let greatest = formula.total(Total::Maximum, square, 1, count, Method::Hardware).unwrap();
        assert!(contains(&greatest, &9.into()) && greatest.upper_f64() < 9.1);
        calls.store(0, Ordering::Relaxed);
    }
}

#[test]
fn the_counts_of_all_threads_add_up() {
    let count = 3 * COUNTED_AT_ONCE as i64;
    let (mut formula, x) = entries(Storage::Bf16(vec![bf16::from_f32(4.0); count as usize]), -1);
    let root = formula.push(Step::Sqrt(x));
    let log = formula.push(Step::Log(root));
    let sum = formula.sum(log, 1, count, Method::Hardware).unwrap();
    assert!((sum.upper_f64() / count as f64 - 2_f64.ln()).abs() < 1e-12);
}

#[test]
fn a_long_sum_over_short_floats_reads_just_its_own_entries() {
    let values = (0..2 * MIN_INDICES + 3).map(|at| bf16::from_f32((at % 2) as f32)).collect();
    let (values, mut formula) = (array(Storage::Bf16(values)), ArrayFormula::default());
    let mut logs = |offset, stride| {
        let entry = formula.push(Step::Entry(values.clone(), Linear { offset, strides: vec![stride] }));
        let log = formula.push(Step::Log(entry));
        formula.sum(log, 0, MIN_INDICES, Method::Hardware).map(|sum| contains(&sum, &Rational::ZERO))
    };
    assert_eq!([logs(1, 2), logs(1, 0), logs(0, 2), logs(1, 1)], [Some(true), Some(true), None, None]);
}

#[test]
fn a_tie_in_a_long_sum_over_short_floats_is_settled_at_its_own_index() {
    let values = (0..MIN_INDICES + 4).map(|at| bf16::from_f32(if at < MIN_INDICES { 1.0 } else { 2.0 })).collect();
    let (mut formula, x) = entries(Storage::Bf16(values), 0);
    let [slow, level] = [x, formula.push(Step::Constant(point("2")))].map(|it| formula.push(Step::Log(it)));
    let reaches = |at: &[i64]| Some(i64::from(at[0] >= MIN_INDICES).into());
    let value = formula.push(Step::Indicator(level, Less..=Equal, slow, Some(Arc::new(reaches))));
    let (low, high) = ends(&formula.sum(value, 0, MIN_INDICES + 3, Method::Hardware).unwrap());
    assert!((3.9..=4.0).contains(&low) && (4.0..4.1).contains(&high));
}

#[test]
fn a_running_total_carries_over_from_chunk_to_chunk() {
    let last = 3 * HARDWARE_CHUNK as i64 + 5;
    let mut formula = ArrayFormula::default();
    let index = formula.push(Step::Index);
    let falling = formula.push(Step::Negate(index));
    let sums = formula.table(index, (1, last), Some(Total::Sum), 1).unwrap();
    let maxima = formula.table(falling, (0, last), Some(Total::Maximum), 0).unwrap();
    for at in 0..=last {
        for (table, expected) in [(&sums, at * (at + 1) / 2), (&maxima, 0)] {
            let found = table.get(at as usize).unwrap();
            assert!(contains(&found, &expected.into()) && found.upper_f64() - found.lower_f64() < 0.01);
        }
    }
    assert!(sums.get(last as usize + 1).is_none());
}

#[test]
fn a_running_total_is_lost_from_its_first_undefined_term() {
    let (gap, last) = (HARDWARE_CHUNK + 7, 4 * HARDWARE_CHUNK);
    let (mut formula, x) = entries(Storage::U8((0..=last).map(|at| u8::from(at != gap)).collect()), 0);
    let log = formula.push(Step::Log(x));
    for total in [Total::Sum, Total::Maximum] {
        let table = formula.table(log, (0, last as i64), Some(total), 0).unwrap();
        assert!((0..=last).all(|at| table.get(at).is_some() == (at < gap)));
    }
}

#[test]
fn an_indicator_is_in_doubt_just_where_its_sides_meet() {
    let range = |(low, high): (i64, i64)| Interval::between(Some(&low.into()), Some(&high.into()), 64);
    let ranges = [(0, 0), (1, 1), (0, 1), (1, 2), (2, 2)];
    for (x, y) in ranges.into_iter().flat_map(|x| ranges.map(|y| (x, y))) {
        for wanted in [Less..=Less, Less..=Equal, Equal..=Equal] {
            let cases = (x.0..=x.1).flat_map(|x| (y.0..=y.1).map(move |y| x.cmp(&y)));
            let cases: Vec<_> = cases.map(|order| Rational::from(i64::from(wanted.contains(&order)))).collect();
            let mut formula = ArrayFormula::default();
            let [x, y] = [x, y].map(|ends| formula.push(Step::Constant(range(ends))));
            let value = formula.push(Step::Indicator(x, wanted, y, None));
            for method in METHODS {
                let found = formula.total(Total::Maximum, value, 1, 1, method).unwrap();
                assert_eq!((found.lower(), found.upper()), (cases.iter().min().cloned(), cases.iter().max().cloned()));
            }
        }
    }
}

#[test]
fn only_an_indicator_in_doubt_is_worked_out_exactly() {
    let (mut formula, x) = entries(Storage::Exact(["0", "0.1", "0.1", "1"].map(exact).to_vec()), 0);
    let (tenth, calls) = (formula.push(Step::Constant(point("0.1"))), Arc::new(AtomicUsize::new(0)));
    let counter = calls.clone();
    let decide = move |at: &[i64]| Some(i64::from(counter.fetch_add(1, Ordering::Relaxed) < 9 && at[0] <= 2).into());
    let value = formula.push(Step::Indicator(x, Less..=Equal, tenth, Some(Arc::new(decide))));
    for method in METHODS {
        let (low, high) = ends(&formula.sum(value, 0, 3, method).unwrap());
        assert!(2.9 < low && high < 3.1 && calls.swap(0, Ordering::Relaxed) == 2);
    }
}

#[test]
fn every_storage_is_enclosed() {
    let storages = [
        Storage::F16(vec![f16::MIN_POSITIVE_SUBNORMAL, f16::MAX, f16::NEG_ZERO]),
        Storage::Bf16(vec![bf16::MIN_POSITIVE_SUBNORMAL, bf16::MIN, bf16::PI]),
        Storage::F32(vec![1e-45, f32::MAX, -f32::MAX]),
        Storage::F64(vec![1e300, 5e-324, -1e300]),
        Storage::I8(vec![i8::MIN, i8::MAX, 0]),
        Storage::I16(vec![i16::MIN, i16::MAX, 0]),
        Storage::I32(vec![i32::MIN, i32::MAX, 0]),
        Storage::I64(vec![i64::MIN, i64::MAX, (1 << 53) + 1]),
        Storage::U8(vec![u8::MAX; 3]),
        Storage::U16(vec![u16::MAX; 3]),
        Storage::U32(vec![u32::MAX; 3]),
        Storage::Exact(["0.1", "-1e-400", "123456789012345678901234567890.1"].map(exact).to_vec()),
    ];
    for storage in storages {
        let values = [0, 1, 2].map(|at| storage.get(at).unwrap());
        let (formula, entry) = entries(storage, 0);
        for (first, last) in [(0, 0), (1, 1), (2, 2), (0, 2)] {
            let truth = (first..=last).fold(Rational::ZERO, |sum, at| sum + &values[at as usize]);
            assert!(METHODS.iter().all(|method| contains(&formula.sum(entry, first, last, *method).unwrap(), &truth)));
        }
    }
}

#[test]
fn a_sum_is_tight_and_the_same_on_any_threads() {
    let count = 70 * HARDWARE_CHUNK as i64 + 5;
    let (mut formula, entry) = entries(Storage::F32((0..count).map(|at| (at % 1009) as f32 / -97.0).collect()), 0);
    let power = formula.push(Step::Exp(entry));
    let value = formula.push(Step::LogOnePlus(power));
    let sums = |threads| {
        rayon::ThreadPoolBuilder::new().num_threads(threads).build().unwrap().install(|| {
            [(count - 1, Method::Hardware), (3000, Method::Mpfr(64))].map(|(last, method)| {
                let sum = formula.sum(value, 0, last, method).unwrap();
                (sum.lower().unwrap(), sum.upper().unwrap())
            })
        })
    };
    let alone = sums(1);
    assert_eq!(alone, sums(4));
    assert!(alone.iter().all(|(lo, hi)| hi - lo < lo * exact("1e-12")));
}

/// These bits came from a processor with wide vectors, and from one without.
#[test]
fn a_sum_is_the_same_on_any_processor() {
    let mut formula = ArrayFormula::default();
    let index = formula.push(Step::Index);
    let value =
        [Step::Log, Step::Sqrt, Step::Exp, Step::LogOnePlus].iter().fold(index, |x, step| formula.push(step(x)));
    assert_eq!(
        ends(&formula.sum(value, 1, 20_000, Method::Hardware).unwrap()),
        (60578.26516436755, 60578.265164370154)
    );
}

#[test]
fn a_sum_refuses_what_may_be_undefined() {
    let (mut formula, entry) = entries(Storage::F64(vec![1.0, 0.0, 1e300]), -1);
    let [log, power] = [Step::Log(entry), Step::Exp(entry)].map(|step| formula.push(step));
    let hidden = formula.push(Step::Max(log, entry));
    for method in METHODS {
        let is_some = |value, first, last| formula.sum(value, first, last, method).is_some();
        assert!(is_some(entry, 1, 3) && is_some(hidden, 1, 1) && is_some(power, 1, 2));
        assert!(!is_some(entry, 0, 3) && !is_some(entry, 1, 4) && !is_some(entry, i64::MIN, i64::MAX));
        assert!(!is_some(hidden, 1, 2) && !is_some(power, 1, 3));
        assert_eq!(ends(&formula.sum(log, 5, 4, method).unwrap()), (0.0, 0.0));
        assert!(ArrayFormula::default().sum(log, 1, 1, method).is_none());
    }
}

#[test]
fn indices_reach_the_ends_of_their_range() {
    let mut formula = ArrayFormula::default();
    let index = formula.push(Step::Index);
    for first in [i64::MIN, i64::MAX - 99] {
        let truth = Rational::from(first) * Rational::from(100) + Rational::from(4950);
        assert!(
            METHODS.iter().all(|method| contains(&formula.sum(index, first, first + 99, *method).unwrap(), &truth))
        );
    }
}

#[test]
fn a_constant_is_computed_once() {
    let (calls, mut formula) = (Arc::new(AtomicUsize::new(0)), ArrayFormula::default());
    let one = formula.push(Step::Constant(point("1")));
    let value = formula.push(counting(one, &calls));
    assert!(contains(&formula.sum(value, 1, 1000, Method::Hardware).unwrap(), &1000.into()));
    assert_eq!(calls.load(Ordering::Relaxed), 1);
}

#[test]
fn doubtful_indices_come_in_order() {
    let mut values = vec![0.5; 3 * HARDWARE_CHUNK];
    (values[7], values[9_000], values[20_000], values[20_001]) = (0.0, -5e-324, -800.0, 5e-324);
    let last = values.len() as i64 - 1;
    let (mut formula, entry) = entries(Storage::F64(values), 0);
    let [power, root] = [Step::Exp(entry), Step::Sqrt(entry)].map(|step| formula.push(step));
    assert_eq!(formula.doubtful(entry, true, 0, last, 9), [7, 9_000, 20_000]);
    assert_eq!(formula.doubtful(entry, true, 0, last, 2), [7, 9_000]);
    assert_eq!(formula.doubtful(root, false, -1, last + 1, 9), [-1, 9_000, 20_000, last + 1]);
    assert_eq!(formula.doubtful(power, true, 0, last, 9), [0; 0]);
}

#[test]
fn an_array_names_its_first_flaw() {
    let flaw = |values: Vec<f32>| Array::new(Storage::F32(values)).unwrap_err();
    assert_eq!(flaw(vec![]), Flaw::Empty);
    for (at, bad) in [(0, f32::NAN), (40, -f32::NAN), (41, f32::INFINITY), (99, f32::NEG_INFINITY)] {
        assert_eq!(flaw((0..100).map(|index| if index == at { bad } else { 1.0 }).collect()), Flaw::NotFinite(at));
    }
}

#[test]
fn totals_are_exact() {
    assert_eq!(array(Storage::I64(vec![i64::MAX, i64::MAX, 2])).total(0, 2), Some(exact("18446744073709551616")));
    assert_eq!(array(Storage::Exact(["0.1", "0.2", "7"].map(exact).to_vec())).total(0, 1), Some(exact("0.3")));
    let [counts, huge, mixed] = [-1.0, 1e300, 0.5].map(|value| array(Storage::F64(vec![3.0, value])));
    assert!(counts.is_whole() && huge.is_whole() && !mixed.is_whole());
    assert_eq!([&counts, &huge, &mixed].map(|array| array.total(0, 1)), [Some(2.into()), None, None]);
    assert_eq!([counts.total(-1, 1), counts.total(0, 2), counts.total(1, 0)], [None, None, Some(Rational::ZERO)]);
}

#[test]
fn a_storage_counts_its_elements_and_one_of_them_is_a_total() {
    let counts = array(Storage::U8(vec![3, 4, 5]));
    assert_eq!((counts.storage().count(), counts.total(1, 1), counts.total(9, 0)), (3, Some(4.into()), Some(0.into())));
}

#[test]
fn an_ordinary_sum_or_sign_needs_no_second_look() {
    for storage in [Storage::F32(vec![0.5; 100]), Storage::U8(vec![3; 100]), Storage::Exact(vec![exact("0.1"); 100])] {
        let (mut formula, entry) = entries(storage, 0);
        let in_floats = |values: &[Interval]| {
            assert_eq!(values[0].precision(), 53);
            Some(values[0].clone())
        };
        let value = formula.push(Step::Other(Arc::new(in_floats), vec![entry]));
        assert!(
            formula.sum(value, 0, 99, Method::Hardware).is_some() && formula.doubtful(value, true, 0, 99, 1).is_empty()
        );
    }
}
