//! Finite sums, induction, and series.

use surebound::kernel::{Fact, Op::*, Term, Variable};

use super::Recipe;
use crate::draw::Draw;

pub const RECIPES: &[Recipe] = &[
    ("sum_written_out", |d| Fact::sum_written_out(&d.sum(1))),
    ("sum_step", |d| Fact::sum_step(&d.sum(1))),
    ("sum_compare", |d| {
        let (k, first, last) = (d.index(), d.end(), d.end());
        let comparison = d.about(&k, |d| d.comparison(1));
        let (relation, sides) = comparison.as_op().unwrap();
        let other_last = if d.one_in(6) { d.end() } else { last.clone() };
        Fact::sum_compare(&sides[0].sum(&k, &first, &last), relation, &sides[1].sum(&k, &first, &other_last))
    }),
    ("sum_linear", |d| {
        let k = d.index();
        Fact::sum_linear(&k, &d.end(), &d.end(), &weighted(d, &k, |d| d.of(&k, 1)))
    }),
    ("sum_telescopes", |d| {
        let k = d.index();
        Fact::sum_telescopes(&k, &d.end(), &d.end(), &d.of(&k, 1))
    }),
    ("induction", |d| {
        let k = d.index();
        Fact::induction(&k, &d.end(), &d.saying(&k, 1))
    }),
    ("series_terms", |d| Fact::series_terms(&d.series())),
    ("series_compare", |d| {
        let ((k, first), relation) = (d.series_range(), d.pick(&[AtMost, AtMost, Equal, Less]));
        let left = d.summand(&k);
        let right = if d.one_in(2) { left.abs() } else { d.summand(&k) };
        Fact::series_compare(&left.series(&k, first.as_ref()), relation, &right.series(&k, first.as_ref()))
    }),
    ("series_linear", |d| {
        let (k, first) = d.series_range();
        Fact::series_linear(&k, first.as_ref(), &weighted(d, &k, |d| d.summand(&k)))
    }),
    ("series_partial", |d| Fact::series_partial(&d.series(), &d.end())),
    ("series_geometric", |d| Fact::series_geometric(&d.end(), &d.number(0))),
    ("series_telescoping", |d| Fact::series_telescoping(&d.end(), &d.number(0))),
    ("series_listed", |d| Fact::series_listed(&d.series())),
];

/// Weights and terms. Now and then a weight mentions the variable, which it must not.
pub fn weighted(d: &mut Draw, x: &Variable, term: impl Fn(&mut Draw) -> Term) -> Vec<(Term, Term)> {
    d.several(0, 2, |d| (if d.one_in(6) { d.of(x, 0) } else { d.number(1) }, term(d)))
}
