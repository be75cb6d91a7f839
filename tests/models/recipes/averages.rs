//! Densities, tails, and averages of sums and over products.

use surebound::kernel::{Fact, Op::*, Refusal::Shape, Sort, Term, Variable};

use super::Recipe;
use crate::draw::Draw;

pub const RECIPES: &[Recipe] = &[
    ("total_of_sum", |d| {
        let (x, frame) = frame(d);
        let binder = frame.as_binder().ok_or(Shape)?;
        Fact::total_of_sum(&Term::bind(binder.0, &x, binder.1.to_vec(), &d.about(&x, |d| d.sum(1))))
    }),
    ("vanishes", |d| {
        let (x, distribution) = d.measure();
        let term = d.of(&x, 1);
        Fact::vanishes(&x, &distribution, &d.pick(&[term.with(Max, 0), term]))
    }),
    ("tail_integral", |d| {
        let ((x, distribution), u) = (d.measure(), d.index());
        let (level, start) = (Term::from(&u), d.end());
        let integrals = [(d.end() - &level).exp(), d.number(0) / &level, d.number(0), d.of(&u, 2)];
        Fact::tail_integral(&x, &distribution, &d.of(&x, 0), (&u, &d.pick(&integrals)), &start)
    }),
    ("reweighted_expectation", |d| {
        let (x, reweighted) = density(d);
        Fact::reweighted_expectation(&x, &reweighted, &d.of(&x, 1))
    }),
    ("reweighted_almost", |d| {
        let (x, reweighted) = density(d);
        let statement = if d.one_in(3) { reweighted.open(&Term::from(&x)).above(0) } else { d.saying(&x, 1) };
        Fact::reweighted_almost(&x, &reweighted, &statement)
    }),
    ("reweighted_relative_entropy", |d| {
        let (x, reweighted) = density(d);
        let q = d.about(&x, |d| d.term(reweighted.sort(), 0));
        Fact::reweighted_relative_entropy(&x, &reweighted, &q)
    }),
    ("product_integrable", |d| {
        let ((a, q), (b, r)) = (d.measure(), d.measure());
        let product = q.with(Product, r);
        let pair = Variable::new("pair", product.sort().draw().ok_or(Shape)?);
        let integrand = d.of(&pair, 2);
        let size = integrand.at(&pair, &Term::from(&a).with(Pair, &b)).abs();
        let bound = if d.one_in(2) { size } else { d.about(&a, |d| d.of(&b, 1)) };
        Fact::product_integrable(&integrand.expectation(&pair, &product), (&a, &b), &bound)
    }),
    ("listed_cross_entropy", |d| {
        let space = d.space();
        Fact::listed_cross_entropy(&d.distribution(&space), &d.distribution(&space))
    }),
    ("cauchy_schwarz", |d| {
        let (x, frame) = frame(d);
        Fact::cauchy_schwarz(&frame, &x, &d.of(&x, 1), &d.of(&x, 1))
    }),
];

/// A variable, and an expectation or a sum over it. The distribution or an end may mention the variable, free.
pub fn frame(d: &mut Draw) -> (Variable, Term) {
    let (k, (x, distribution)) = (d.index(), d.measure());
    match d.random.below(3) {
        0 => (k.clone(), Term::from(0).sum(&k, &d.end(), &d.end())),
        _ => (x.clone(), Term::from(0).expectation(&x, &distribution)),
    }
}

fn density(d: &mut Draw) -> (Variable, Term) {
    let space = d.space();
    (d.variable(&Sort::Point(space.clone())), d.reweighted(&space))
}
