//! Spaces of integers, matrices, and putting known values into a term.

use std::sync::Arc;

use surebound::kernel::{Binder, Encloser, Extent, Head, Op::*, Refusal::*, Stored};
use surebound::number::{Array, Storage};

use crate::array::array;
use crate::*;

fn point(name: &str, last: i64) -> (Variable, Term) {
    declare(name, Sort::Point(Space::integers(1, last).unwrap()))
}

fn categorical(weights: &[f64]) -> Term {
    let (count, (j, at)) = (weights.len() as i64, point("j", weights.len() as i64));
    Term::bind(Binder::Reweight, &j, vec![int(1).with(Uniform, count)], &array(weights)(&at.apply(Real)))
}

/// With each number that went to a point and back as it was.
fn value(term: &Term) -> f64 {
    let (written, _) = term.written_out().unwrap();
    fn plain(term: &Term) -> Term {
        match term.under(Real).and_then(|point| point[0].under(Member)) {
            Some(parts) => parts[0].clone(),
            None => term.map_arguments(|part, _| plain(part)),
        }
    }
    Encloser::new(128).enclose(&plain(&written)).unwrap().upper_f64()
}

#[test]
fn a_point_of_the_integers_is_one_of_them() {
    let (k, number) = (number("k").1, point("h", 3).1.apply(Real));
    let member = k.as_member((1, 3));
    assert!(Space::integers(2, 1).is_none());
    gives(Fact::in_domain(&member), k.among(&int(1), &int(3)), &[member.defined()]);
    gives(Fact::round_trip(&member.apply(Real)), member.apply(Real).equals(&k), &[member.apply(Real).defined()]);
    let known = Fact::property(&number).unwrap();
    assert_eq!(known.statement().arguments(), [number.integer(), number.at_least(1), number.at_most(3)]);
    refuses(Fact::round_trip(&number.as_member((1, 4))), Shape);
    refuses(Fact::property(&declare("x", Sort::Point(Space::reals())).1.apply(Real)), Shape);
}

#[test]
fn what_ranges_over_integers_is_written_out_as_sums() {
    let (q, prior, (j, at)) = (categorical(&[1.0, 0.0, 3.0]), categorical(&[2.0, 0.0, 2.0]), point("j", 3));
    assert!((value(&at.apply(Real).expectation(&j, &q)) - 2.5).abs() < 1e-12);
    assert!((value(&q.with(RelativeEntropy, &prior)) - 0.25 * 0.5_f64.ln() - 0.75 * 1.5_f64.ln()).abs() < 1e-12);
    // The sums are finite even where the prior lacks a point, so both distributions and their `KL` must be defined.
    let (_, conditions) = q.with(RelativeEntropy, &prior).written_out().unwrap();
    assert_eq!(conditions, [q.defined(), prior.defined()]);
    let (_, conditions) = at.apply(Real).series(&j, None).written_out().unwrap();
    assert_eq!(conditions, [at.apply(Real).at_least(0).forall(&j)]);
    assert!(at.apply(Real).expectation(&j, &declare("Q", q.sort().clone()).1).written_out().is_none());
}

#[test]
fn parts_that_differ_must_be_equal_at_every_index() {
    let ((i, k), [x, y, n]) = (number("i"), numbers());
    let (f, g) = (applied("f", &[&k]).1, applied("g", &[&k]).1);
    let (old, new) = (f.exp().sum(&i, &int(1), &n) + &x, g.exp().sum(&i, &int(1), &n) + &y);
    let at_each = k.among(&int(1), &n).implies(Term::op(And, vec![f.equals(&g)])).forall(&i);
    gives(Fact::evaluated(&old, &new), old.equals(&new), &[at_each, x.equals(&y), new.defined()]);
}

#[test]
fn an_average_is_not_taken_apart() {
    let Setting { z, p, f, g, .. } = Setting::new(&[]);
    let (old, new) = (f.expectation(&z, &p), g.expectation(&z, &p));
    needs(Fact::evaluated(&old, &new), &[old.equals(&new), new.defined()]);
    refuses(Fact::evaluated(&old.at_most(1), &new.at_most(1)), Shape);
}

#[test]
fn an_index_stays_on_its_own_axis() {
    let values = Arc::new(Array::new(Storage::F64(vec![0.5, 1.0, 2.0, 4.0, 8.0, 16.0])).unwrap());
    let matrix = Stored::with_axes("m", values.clone(), vec![2, 3]);
    let entry = |row: &Term, column: &Term| Term::new(Head::Entry(matrix.clone()), vec![row.clone(), column.clone()]);
    assert_eq!(entry(&int(2), &int(1)), int(4));
    refuses(Fact::defined(&entry(&int(1), &int(4)), &[]), Undefined);
    let ((i, row), (j, column)) = (number("i"), number("j"));
    let total = |rows: i64, columns: i64| {
        let greatest =
            Term::bind(Binder::Supremum(Extent::Integers), &j, vec![int(1), int(columns)], &entry(&row, &column));
        greatest.log().sum(&i, &int(1), &int(rows))
    };
    let range = Encloser::new(53).enclose(&total(2, 3)).unwrap();
    assert!(range.lower_f64() <= 32_f64.ln() && 32_f64.ln() <= range.upper_f64() && range.upper_f64() < 3.4658);
    assert!(Encloser::new(53).enclose(&total(1, 4)).is_none());
    assert!(Stored::with_axes("m", values, vec![2, 2]).lengths(2).is_none());
}

#[test]
fn weights_multiply_and_each_total_over_points_is_one_over_numbers() {
    let (j, at) = point("j", 3);
    let (number, q) = (at.apply(Real), categorical(&[1.0, 0.0, 3.0]));
    let twice = Term::bind(Binder::Reweight, &j, vec![q.clone()], &number);
    assert!((value(&number.expectation(&j, &twice)) - 2.8).abs() < 1e-12);
    assert!((value(&number.expectation(&j, &int(1).with(Uniform, 3))) - 2.0).abs() < 1e-12);
    assert!((value(&number.series(&j, None)) - 6.0).abs() < 1e-12);
    assert!((value(&Term::bind(Binder::Supremum(Extent::Every), &j, Vec::new(), &number)) - 3.0).abs() < 1e-12);
    let other = categorical(&[1.0, 5.0, 2.0]);
    assert!((value(&q.with(RelativeEntropy, &other)) - 0.25 * 2_f64.ln() - 0.75 * 3_f64.ln()).abs() < 1e-12);
    gives(
        Fact::round_trip(&number.as_member((1, 3))),
        number.as_member((1, 3)).equals(&at),
        &[number.as_member((1, 3)).defined()],
    );
}

#[test]
fn only_terms_of_one_form_are_compared_by_their_parts() {
    let [x, y, w] = numbers();
    let (f, _) = applied("f", &[&x]);
    let datum = w.with(Datum, x.exp());
    for (old, new) in [
        (x.exp(), y.log()),
        (&x + &y, Term::op(Add, vec![x.clone(), y.clone(), w.clone()])),
        (Term::call(&f, vec![x.clone()]), Term::call(&f, vec![y.clone()])),
        (datum.clone(), int(1)),
    ] {
        needs(Fact::evaluated(&old, &new), &[old.equals(&new), new.defined()]);
    }
    needs(Fact::evaluated(&datum, &y.exp()), &[x.equals(&y), y.exp().defined()]);
    let loose = Term::new(Head::Bound(0, Sort::Number), Vec::new());
    refuses(Fact::evaluated(&loose, &x), Shape);
    refuses(Fact::evaluated(&x, &loose), Shape);
    refuses(Fact::evaluated(&point("a", 3).1, &point("b", 3).1), Shape);
}
