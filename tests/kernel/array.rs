//! Data and its origins, arrays, and distributions on the reals.

use std::sync::Arc;

use surebound::kernel::{Binder, Encloser, Head, Hypotheses, Op::*, Refusal::*, SpaceMap, Stored, Substitution};
use surebound::meter::with_allowance;
use surebound::number::{Array, Storage};

use crate::*;

pub fn array(values: &[f64]) -> impl Fn(&Term) -> Term + use<> {
    let stored = Stored::new("a", Arc::new(Array::new(Storage::F64(values.to_vec())).unwrap()));
    move |index| Term::new(Head::Entry(stored.clone()), vec![index.clone()])
}

fn product(index: &Variable, count: i64, factor: &Term) -> Term {
    Term::bind(Binder::Product, index, vec![count.into()], factor)
}

#[test]
fn entries_count_from_one_and_lie_in_their_range() {
    let (a, k) = (array(&[0.5, -2.0, 3.0]), number("k").1);
    assert_eq!((a(&int(1)), a(&int(3))), (ratio(1, 2).into(), int(3)));
    for index in [int(0), int(4), ratio(3, 2).into(), k.clone()] {
        refuses(Fact::defined(&a(&index), &[]), Undefined);
    }
    gives(Fact::in_domain(&a(&k)), k.among(&int(1), &int(3)), &[a(&k).defined()]);
    gives(Fact::property(&a(&k)), a(&k).at_least(-2).and(a(&k).at_most(3)), &[a(&k).defined()]);
    let whole = array(&[1.0, 4.0])(&k);
    assert!(Fact::property(&whole).unwrap().statement().arguments().contains(&whole.integer()));
    assert_ne!(array(&[1.0, 4.0])(&k), whole);
}

#[test]
fn a_sum_over_an_array_is_enclosed_only_where_each_term_is_defined() {
    let (a, (i, k)) = (array(&[0.5, 2.0, -1.0]), number("i"));
    let sum = |term: Term, first, last| term.sum(&i, &int(first), &int(last));
    assert_eq!(sum(a(&k).pow(2), 1, 3).normal(), ratio(21, 4).into());
    assert_eq!(sum(a(&(&k + 1)) * &k, 0, 2).normal(), int(0));
    for precision in [64, 512] {
        // log(1/2) + log(2) = 0
        let logs = sum(a(&k).log(), 1, 2);
        assert!(Fact::enclose(&logs.abs().at_most(ratio(1, 1_000_000_000_000)), &[], precision).is_ok());
        refuses(Fact::enclose(&logs.above(0), &[], precision), Mismatch);
        for undefined in
            [sum(a(&k).log() * int(0), 1, 3), sum(a(&k), 0, 2), sum(a(&(&k + 1)), 1, 3), sum(a(&(&k * 2)), 1, 2)]
        {
            refuses(Fact::enclose(&undefined.defined(), &[], precision), Undefined);
        }
    }
}

#[test]
fn a_remembered_sum_rests_on_no_range() {
    let (a, (i, k), two) = (array(&[1.5, 2.5]), number("i"), int(1).exp());
    let sum = (a(&k) * &two).sum(&i, &int(1), &int(2));
    let _ =
        Fact::enclose(&sum.at_most(100), &[&assume(&two.at_most(ratio(2_718_281_828_459_045, 10_i64.pow(15))))], 53);
    let just_below = ratio(4 * 2_718_281_828_459_045, 10_i64.pow(15));
    refuses(Fact::enclose(&sum.at_most(just_below), &[], 53), Mismatch);

    // Only the ranges show this factor to be defined.
    let factor = int(-1).log();
    let (sum, ranges) = ((a(&k) * &factor).sum(&i, &int(1), &int(2)), [factor.at_least(0), factor.at_most(1)]);
    needs(Fact::enclose(&sum.at_most(100), &[&assume(&ranges[0]), &assume(&ranges[1])], 53), &ranges);
    refuses(Fact::enclose(&sum.at_most(100), &[], 53), Undefined);
}

#[test]
fn a_comparison_at_each_index_leaves_the_doubtful_ones() {
    let (a, (i, k), x) = (array(&[1.0, -1.0, 0.0]), number("i"), number("x").1);
    let all = |last, comparison: Term| k.among(&int(1), &int(last)).implies(comparison).forall(&i);
    gives(Fact::each_index(&i, (1, 3), &a(&k).above(-2)), all(3, a(&k).above(-2)), &[]);
    needs(Fact::each_index(&i, (1, 3), &a(&k).above(0)), &[int(-1).above(0), int(0).above(0)]);
    needs(Fact::each_index(&i, (1, 4), &a(&k).above(-2)), &[a(&int(4)).above(-2)]);
    needs(Fact::each_index(&i, (1, 1), &a(&k).above(&x)), &[int(1).above(&x)]);
    refuses(Fact::each_index(&i, (1, 3), &a(&k).equals(1)), Shape);
    refuses(Fact::each_index(&i, (1, 10_000), &k.below(0)), TooLarge);
}

#[test]
fn normal_distributions() {
    let [m, s, a, b] = numbers();
    let (q, prior) = (m.with(Normal, &s), a.with(Normal, &b));
    gives(Fact::in_domain(&q), s.above(0), &[q.defined()]);
    refuses(Fact::defined(&int(0).with(Normal, 0), &[]), Undefined);
    needs(Fact::normal_law(&q), &[q.defined()]);
    let other = declare("Q", q.sort().clone()).1;
    refuses(Fact::normal_law(&other), Shape);
    refuses(Fact::normal_relative_entropy(&q.with(RelativeEntropy, &other)), Shape);

    let fact = needs(Fact::normal_relative_entropy(&q.with(RelativeEntropy, &prior)), &[q.defined(), prior.defined()]);
    // The integral of q log(q / p), by the midpoint rule.
    let log_density = |x: f64, m: f64, s: f64| -((x - m) / s).powi(2) / 2.0 - (s * std::f64::consts::TAU.sqrt()).ln();
    let integrand = |x| log_density(x, 1.0, 2.0).exp() * (log_density(x, 1.0, 2.0) - log_density(x, -2.0, 3.0));
    let integral: f64 = (-3_000..3_000).map(|k| integrand(f64::from(k) / 100.0) / 100.0).sum();
    let value = fact.statement().arguments()[1].replace(&[(m, int(1)), (s, int(2)), (a, int(-2)), (b, int(3))]);
    let error = (value - Rational::from_f64(integral).unwrap()).abs();
    assert!(Fact::enclose(&error.at_most(ratio(1, 1_000_000_000)), &[], 64).is_ok());
}

#[test]
fn indexed_products() {
    let (i, k) = number("i");
    let (q, prior) = (k.with(Normal, 1), int(0).with(Normal, &k));
    let kl = product(&i, 3, &q).with(RelativeEntropy, product(&i, 3, &prior));
    let sum = q.with(RelativeEntropy, &prior).sum(&i, &int(1), &int(3));
    gives(Fact::power_relative_entropy(&kl), kl.equals(&sum), &[sum.defined()]);
    refuses(Fact::power_relative_entropy(&product(&i, 3, &q).with(RelativeEntropy, product(&i, 4, &prior))), Shape);
    let joint = declare("J", product(&i, 3, &q).sort().clone()).1;
    refuses(Fact::power_relative_entropy(&product(&i, 3, &q).with(RelativeEntropy, joint)), Shape);
    assert_eq!(*product(&i, 0, &q).sort(), Sort::Invalid);

    let whole = product(&i, 3, &prior);
    gives(Fact::in_domain(&whole), k.among(&int(1), &int(3)).implies(prior.defined()).forall(&i), &[whole.defined()]);
    let part = declare("x", Sort::Point(Space::reals().power(3))).1.with(Coordinate, &k);
    gives(Fact::in_domain(&part), k.among(&int(1), &int(3)), &[part.defined()]);
}

#[test]
fn no_space_is_put_for_the_reals_or_for_a_power() {
    let other = Setting::new(&[]).space;
    for from in [Space::reals(), other.power(2)] {
        let spaces = vec![SpaceMap { from, to: other.clone(), points: Vec::new() }];
        refuses(assume(&Term::truth()).instantiate(&Substitution { spaces, values: Vec::new() }), Shape);
    }
}

#[test]
fn a_file_may_depend_on_every_sample() {
    let (file, setting) = (Variable::file("run", Vec::new()), Setting::new(&[]));
    let datum = Term::from(&file).with(Datum, ratio(1, 20));
    assert_eq!(datum.normal(), ratio(1, 20).into());
    assert!(!datum.is_sample_free());

    let sample = Variable::sample("S", setting.space.clone(), &[]);
    let moment = int(1).expectation(&Variable::new("S", sample.sort().clone()), &setting.draws);
    assert!(Fact::markov(&[&sample], &moment, &int(1), &datum.normal(), "").is_ok());
    let refusal = DependsOnSample { variable: file.clone(), sample: sample.clone() };
    refuses(Fact::markov(&[&sample], &moment, &int(1), &datum, ""), refusal);

    let circular = Variable::sample("S", setting.space, std::slice::from_ref(&file));
    let drawn = Term::from(&circular).with(Drawn, setting.p.with(Draws, datum * 100));
    let block = Hypotheses { assumed: vec![drawn.clone()], ..Hypotheses::default() };
    refuses(assume(&drawn).sealed(&drawn, &block, None), Unsupported);
}

#[test]
fn a_power_follows_its_base() {
    let [from, to] = [(); 2].map(|()| Setting::new(&[]).space);
    let all = |space: &Space| {
        let (x, point) = declare("x", Sort::Point(space.power(2)));
        point.defined().forall(&x)
    };
    let spaces = vec![SpaceMap { from: from.clone(), to: to.clone(), points: Vec::new() }];
    gives(assume(&all(&from)).instantiate(&Substitution { spaces, values: Vec::new() }), all(&to), &[all(&to)]);
}

#[test]
fn each_index_takes_the_sign_of_the_gap_and_leaves_at_most_so_many() {
    let (a, (i, k)) = (array(&[1.0, 2.0, 3.0]), number("i"));
    needs(Fact::each_index(&i, (1, 3), &a(&k).at_most(2)), &[int(3).at_most(2)]);
    needs(Fact::each_index(&i, (1, 3), &a(&k).at_least(2)), &[int(2).at_most(1)]);
    assert_eq!(Fact::each_index(&i, (1, 2_000), &k.below(0)).unwrap().hypotheses().len(), 2_000);
    refuses(Fact::each_index(&i, (1, 2_001), &k.below(0)), TooLarge);
}

#[test]
fn arrays_are_told_apart_and_ordered_as_they_were_read() {
    let values = Arc::new(Array::new(Storage::U8(vec![1])).unwrap());
    let [first, second] = [(); 2].map(|()| Stored::new("a", values.clone()));
    assert!(first == first.clone() && first != second && first < second);
}

#[test]
fn a_sum_is_not_remembered_with_the_ranges_of_its_variables() {
    let (a, (i, k), [x]) = (array(&[1.5, 2.5]), number("i"), numbers());
    let goal = (a(&k) * &x).sum(&i, &int(1), &int(2)).at_most(5);
    assert!(Fact::enclose(&goal, &[&assume(&x.equals(1))], 64).is_ok());
    refuses(Fact::enclose(&goal, &[&assume(&x.equals(2))], 64), Mismatch);
}

#[test]
fn a_closed_sum_costs_the_same_when_it_is_remembered() {
    let (a, (i, k)) = (array(&[1.5, 2.5]), number("i"));
    let sum = (a(&k) * int(1).exp()).sum(&i, &int(1), &int(2));
    let is_enclosed = |allowance| with_allowance(allowance, || Encloser::new(64).enclose(&sum)).is_some();
    // The small allowance covers a look at the sum, and not its constant.
    assert_eq!([300, u64::MAX, 300].map(is_enclosed), [false, true, false]);
}

#[test]
fn each_index_takes_constants_at_128_bits() {
    let (a, (i, k)) = (array(&[1.0]), number("i"));
    let above_one = Term::from(Rational::HALF).pow(120).exp();
    needs(Fact::each_index(&i, (1, 1), &a(&k).below(above_one)), &[]);
}

#[test]
fn a_term_does_not_keep_itself_alive_through_its_expansion() {
    let values = Arc::new(Array::new(Storage::U8(vec![1])).unwrap());
    assert!(Term::new(Head::Entry(Stored::new("a", values.clone())), vec![number("k").1]).fraction().is_some());
    // These push it out of the cache of recent terms.
    (0..100_000).for_each(|k| drop(int(k)));
    assert_eq!(Arc::strong_count(&values), 1);
}
