//! Sums and maxima over arrays, inside one another, against the oracle.

use std::sync::Arc;

use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use surebound::kernel::{Binder, Encloser, Extent, Head, Op::*, Stored};
use surebound::number::{Array, Storage};

use crate::oracle::value;
use crate::*;

/// More than one block of a formula's lanes.
const ROWS: i64 = 70;
const COLUMNS: i64 = 3;

/// Quarters, so that floats add and compare them exactly.
fn quarters(name: &str, lengths: &[i64]) -> Stored {
    let values = (0..lengths.iter().product::<i64>()).map(|at| ((at * at + 3 * at) % 11 - 3) as f64 / 4.0).collect();
    Stored::with_axes(name, Arc::new(Array::new(Storage::F64(values)).unwrap()), lengths.to_vec())
}

fn entry(array: &Stored, indices: &[&Term]) -> Term {
    Term::new(Head::Entry(array.clone()), indices.iter().copied().cloned().collect())
}

fn maximum(body: &Term, index: &Variable, first: &Term, last: &Term) -> Term {
    Term::bind(Binder::Supremum(Extent::Integers), index, vec![first.clone(), last.clone()], body)
}

struct Maker<'a> {
    choices: std::slice::Iter<'a, u8>,
    list: Stored,
    matrix: Stored,
    /// The outermost first.
    indices: Vec<Term>,
}

impl Maker<'_> {
    fn below(&mut self, count: usize) -> usize {
        self.choices.next().map_or(0, |choice| usize::from(*choice) % count)
    }

    fn index(&mut self) -> Term {
        let [i, j] = [(); 2].map(|()| self.below(self.indices.len())).map(|at| self.indices[at].clone());
        match self.below(14) {
            0 => i + 1,
            1 => int(ROWS + 1) - i,
            2 => i + j,
            3 => i.with(Min, COLUMNS),
            4 => (&i * &i) / i,
            5 => int(2),
            _ => i,
        }
    }

    fn total(&mut self, depth: u32) -> Term {
        let ((k, index), outer) = (number("k"), self.indices[self.indices.len() - 1].clone());
        let (first, last) = match self.below(8) {
            0 => (int(1), outer),
            1 => (int(3), outer - 2),
            2 => (int(2), int(1)),
            3 => (int(1), int(COLUMNS + 1)),
            _ => (int(1), int(COLUMNS)),
        };
        let others = if self.below(2) == 0 { self.indices.clone() } else { Vec::new() };
        let saved = std::mem::replace(&mut self.indices, [others, vec![index]].concat());
        let body = self.term(depth);
        self.indices = saved;
        if self.below(3) == 0 { maximum(&body, &k, &first, &last) } else { body.sum(&k, &first, &last) }
    }

    fn term(&mut self, depth: u32) -> Term {
        match self.below(if depth == 0 { 4 } else { 12 }) {
            0 => entry(&self.list.clone(), &[&self.index()]),
            1 => entry(&self.matrix.clone(), &[&self.indices[0].clone(), &self.index().with(Min, COLUMNS)]),
            2 => {
                entry(&self.matrix.clone(), &[&self.indices[0].clone(), &self.indices[self.indices.len() - 1].clone()])
            }
            3 => [self.index(), ratio(1, 4).into(), int(0)][self.below(3)].clone(),
            4..7 => self.total(depth - 1),
            7 => self.term(depth - 1).apply([Negate, Abs, Floor][self.below(3)]),
            _ => {
                let op = [Add, Subtract, Multiply, Min, Max, IfAtMost, IfLess, IfEqual][self.below(8)];
                self.term(depth - 1).with(op, self.term(depth - 1))
            }
        }
    }
}

/// A rounded value may lie on both sides of a jump. Where no formula is laid out, exact values do not settle that.
fn may_tie(term: &Term) -> bool {
    let mut found = false;
    term.visit(&mut |part| {
        let is_indicator = part.as_op().is_some_and(|(op, _)| op.indicated().is_some());
        found |= part.under(Floor).is_some() || is_indicator && part.arguments().iter().any(has_total);
        true
    });
    found
}

fn has_total(term: &Term) -> bool {
    term.as_total().is_some() || term.arguments().iter().any(has_total)
}

fn holds_closely(term: &Term, precision: u32, truth: f64) -> bool {
    let Some(found) = Encloser::new(precision).enclose(term) else { return false };
    let (low, high, slack) = (found.lower_f64(), found.upper_f64(), 1e-11 * (1.0 + truth.abs()));
    low - slack <= truth && truth <= high + slack && high - low <= 1e4 * slack
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 600, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..ProptestConfig::default() })]

    #[test]
    fn a_nested_total_is_what_the_oracle_says(choices in prop::collection::vec(any::<u8>(), 40), is_sum: bool) {
        let ((i, index), list, matrix) = (number("i"), quarters("a", &[2 * ROWS]), quarters("L", &[ROWS, COLUMNS]));
        let read = entry(&list, &[&index]);
        let body = Maker { choices: choices.iter(), list, matrix, indices: vec![index] }.term(2) + read;
        let total = if is_sum { body.sum(&i, &int(1), &int(ROWS)) } else { maximum(&body, &i, &int(1), &int(ROWS)) };
        let (truth, exact) = (value(&total, &[]), total.normal().as_number().map(Rational::to_f64));
        prop_assert!(exact.is_none() || exact == truth, "{total:?}");
        for precision in [64, 256] {
            let Some(found) = Encloser::new(precision).enclose(&total) else {
                prop_assert!(truth.is_none(), "{total:?}");
                continue;
            };
            let (low, high) = (found.lower_f64(), found.upper_f64());
            prop_assert!(truth.is_some_and(|truth| low <= truth && truth <= high), "{total:?}");
            prop_assert!(high - low < 1e-6 || may_tie(&total), "{total:?}");
        }
    }
}

#[test]
fn each_operation_of_a_formula_is_the_oracles() {
    let ((i, k), list) = (number("i"), quarters("a", &[ROWS]));
    let x = entry(&list, &[&k]) + 1;
    let powers = [-2, -1, 1, 2, 3, 4].map(|halves| x.pow(ratio(halves, 2)));
    for body in powers.into_iter().chain([int(3).pow(&x), x.exp().log(), x.log(), &k / &x, x.apply(Tanh)]) {
        let sum = body.sum(&i, &int(1), &int(ROWS));
        assert!(holds_closely(&sum, 64, value(&sum, &[]).unwrap()), "{body:?}");
    }
    let huge = (&x * 1_000_000_000_000).exp().log().sum(&i, &int(1), &int(ROWS));
    assert!(holds_closely(&huge, 64, 1e12 * value(&x.sum(&i, &int(1), &int(ROWS)), &[]).unwrap()));
}

/// Each has more terms than are ever added up one by one.
#[test]
fn long_totals_are_laid_out() {
    const SIDE: i64 = 500;
    let ((i, row), (j, column), matrix) = (number("i"), number("j"), quarters("L", &[SIDE, SIDE]));
    let at = |row: i64, column: i64| matrix.values().storage().get(((row - 1) * SIDE + column - 1) as usize).unwrap();
    let all = |term: Term, index| term.sum(index, &int(1), &int(SIDE));
    let by_rows = |of_row: &dyn Fn(i64) -> f64| (1..=SIDE).map(of_row).sum::<f64>();
    let (cell, top) = (entry(&matrix, &[&row, &column]), entry(&matrix, &[&int(1), &column]));

    let weighted = by_rows(&|i| by_rows(&|j| at(i, j).to_f64() * (j as f64).ln()));
    let term = &cell * column.log();
    assert!(holds_closely(&all(all(term.clone(), &j), &i), 64, weighted));
    assert!(holds_closely(&all(all(term, &i), &j), 64, weighted));

    for (first, lag) in [(1, 0), (1, 1), (3, 2)] {
        let running = by_rows(&|i| (first..=i - lag).map(|j| at(1, j).to_f64()).sum::<f64>().abs());
        assert!(holds_closely(&all(top.sum(&j, &int(first), &(&row - lag)).abs(), &i), 64, running));
    }
    let rising = by_rows(&|i| (1..=i).map(|j| at(1, j).to_f64() * j as f64).fold(f64::MIN, f64::max));
    assert!(holds_closely(&all(maximum(&(top * &column), &j, &int(1), &row), &i), 64, rising));

    let ties = by_rows(&|i| by_rows(&|j| f64::from(at(i, j) == ratio(1, 4))));
    let is_tie = (cell / 5).with(IfEqual, ratio(1, 20));
    assert!(ties > 0.0 && holds_closely(&all(all(is_tie, &j), &i), 64, ties));
}

/// A table has no way round a term that cannot be laid out.
#[test]
fn inner_totals_are_part_of_the_formula() {
    let ((i, row), (j, column)) = (number("i"), number("j"));
    let (list, matrix) = (quarters("a", &[ROWS]), quarters("L", &[ROWS, COLUMNS]));
    let (cell, item) = (entry(&matrix, &[&row, &column]), entry(&list, &[&column]));
    let across = |term: Term| term.sum(&j, &int(1), &int(COLUMNS));
    let so_far = |first: i64, lag: i64| item.sum(&j, &int(first), &(&row - lag));
    for term in [
        across(&cell * &column),
        across(&cell * (&column + 1).log() * row.log()),
        maximum(&(&cell - 5), &j, &int(1), &int(COLUMNS)),
        so_far(1, 0).exp() * entry(&list, &[&row]),
        so_far(3, 2),
        maximum(&item, &j, &int(1), &row),
        (so_far(1, 0) / 5).with(IfEqual, ratio(1, 20)),
    ] {
        let table = term.tabulated(&i, (1, ROWS)).unwrap();
        for index in 1..=ROWS {
            let (found, truth) =
                (table.get(index as usize - 1).unwrap(), value(&term.at(&i, &int(index)), &[]).unwrap());
            let is_near = |end: f64| (end - truth).abs() <= 1e-9 * (1.0 + truth.abs());
            assert!(is_near(found.lower_f64()) && is_near(found.upper_f64()), "{term:?} at {index}");
        }
    }
    assert!(row.sum(&j, &int(1), &row).tabulated(&i, (1, ROWS)).is_none());
}

#[test]
fn no_index_strays_into_the_next_row() {
    let ((i, k), matrix) = (number("i"), quarters("L", &[2, ROWS]));
    for (row, shift, is_defined) in [(1, 0, true), (1, 1, false), (2, -1, false)] {
        let sum = entry(&matrix, &[&int(row), &(&k + shift)]).exp().sum(&i, &int(1), &int(ROWS));
        assert_eq!(Encloser::new(64).enclose(&sum).is_some(), is_defined);
    }
    assert_eq!(quarters("L", &[2, 3]).lengths(2), Some(vec![2, 3]));
    for wrong in [vec![3, 3], vec![-2, -3], vec![]] {
        let misread = Stored::with_axes("L", quarters("L", &[6]).values().clone(), wrong);
        assert_eq!([0, 1, 2].map(|indices| misread.lengths(indices)), [None, Some(vec![6]), None]);
    }
}

#[test]
fn an_index_that_cancels_must_still_be_defined() {
    let ((i, k), list) = (number("i"), quarters("a", &[ROWS]));
    let sum = entry(&list, &[&(&k * (&k - 5) / (&k - 5))]).exp().sum(&i, &int(1), &int(ROWS));
    assert!(Encloser::new(64).enclose(&sum).is_none());
}

#[test]
fn nesting_has_a_limit() {
    let ((i, row), (j, column), list) = (number("i"), number("j"), quarters("a", &[200_000]));
    let all = |term: Term, index| term.sum(index, &int(1), &int(100_000));
    assert!(Encloser::new(64).enclose(&all(all(entry(&list, &[&(row + column)]).exp(), &j), &i)).is_none());
}

#[test]
fn a_table_has_each_value_from_the_first() {
    let ((i, k), list) = (number("i"), quarters("a", &[ROWS]));
    // Hardware floats lose the first factor.
    let term = (&k * 20).exp() * (&k * -20).exp() * entry(&list, &[&k]);
    let table = term.tabulated(&i, (2, ROWS)).unwrap();
    for index in 2..=ROWS {
        let (found, truth) =
            (table.get(index as usize - 2).unwrap(), value(&entry(&list, &[&int(index)]), &[]).unwrap());
        assert!(found.lower_f64() <= truth && truth <= found.upper_f64() && found.upper_f64() - truth < 1e-9);
    }
    assert!(table.get(ROWS as usize - 1).is_none());
}

#[test]
fn a_count_is_whole() {
    let ((i, k), list) = (number("i"), quarters("a", &[ROWS]));
    let x = entry(&list, &[&k]);
    let is_whole = |body: Term| body.sum(&i, &int(1), &int(ROWS)).is_whole();
    assert!(is_whole(x.with(IfLess, 1) * &k + x.apply(Floor)) && !is_whole(x));
}

#[test]
fn a_sum_is_cut_or_moved_and_one_of_integers_is_an_integer() {
    let ((k, index), [a, b, m]) = (number("k"), numbers());
    let term = applied("f", &[&index]).1;
    let sum = term.sum(&k, &a, &b);
    let parts = term.sum(&k, &a, &m) + term.sum(&k, &(&m + 1), &b);
    gives(Fact::sum_split(&sum, &m), sum.equals(parts), &[sum.defined(), m.among(&a, &b)]);
    let moved = term.at(&k, &(&index - &m)).sum(&k, &(&a + &m), &(&b + &m));
    gives(Fact::sum_shifted(&sum, &m), sum.equals(moved), &[sum.defined(), m.integer()]);
    let each = index.among(&a, &b).implies(term.integer()).forall(&k);
    gives(Fact::integer(&sum), sum.integer(), &[sum.defined(), each]);
    refuses(Fact::integer(&term.series(&k, Some(&a))), Refusal::Shape);
}
