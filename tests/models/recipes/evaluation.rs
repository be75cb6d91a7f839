//! Spaces of integers, and totals over arrays that stand inside one another.

use surebound::kernel::{Binder, Extent, Fact, Head, Op::*, Sort, Space, Term, Variable};

use super::{Recipe, tightest};
use crate::draw::Draw;

pub const RECIPES: &[Recipe] = &[
    ("evaluated", |d| {
        let old = if d.one_in(4) { d.number(2) } else { over_finitely_many(d) };
        let written = old.written_out().map_or(old.clone(), |(written, _)| written);
        let part = d.part_of(&written, |part| *part.sort() == Sort::Number).filter(|_| d.one_in(2));
        let new = part.map_or(written.clone(), |part| written.replace(&[(part, d.number(0))]));
        let (k, other, first, last) = (d.index(), d.number(0), d.end(), d.end());
        let around: fn(&Term, &Variable, &Term, [&Term; 2]) -> Term = d.pick(&[
            |term, _, _, _| term.clone(),
            |term, _, other, _| term * other,
            |term, k, _, [first, last]| term.sum(k, first, last),
        ]);
        let [old, new] = [old, new].map(|term| around(&term, &k, &other, [&first, &last]));
        Fact::evaluated(&old, &new)
    }),
    ("round_trip", |d| {
        let (own, other) = (ends(d), ends(d));
        let point = Term::from(&Variable::new("point", sort(own)));
        let number = if d.one_in(2) { Term::from(&d.index()) } else { d.number(1) };
        Fact::round_trip(&if d.one_in(2) {
            number.as_member(own).apply(Real)
        } else {
            point.apply(Real).as_member(other)
        })
    }),
    ("property", |d| Fact::property(&Term::from(&Variable::new("point", sort(ends(d)))).apply(Real))),
    ("integer", |d| Fact::integer(&nested_total(d))),
    ("enclose", |d| {
        let (total, precision, sign) = (nested_total(d), d.pick(&[53, 256]), d.pick(&[1, -1]));
        tightest(|bound| Fact::enclose(&(&total * sign).at_most(bound), &[], precision))
    }),
    ("normalize", |d| Fact::assume(&nested_total(d).defined())?.normalize()),
];

fn ends(d: &mut Draw) -> (i64, i64) {
    d.pick(&[(1, 3), (1, 3), (1, 2), (0, 2)])
}

fn sort((first, last): (i64, i64)) -> Sort {
    Sort::Point(Space::integers(first, last).unwrap())
}

/// A number at each point, which is now and then 0, negative or undefined.
fn at_point(d: &mut Draw, point: &Variable) -> Term {
    let (k, number) = (Variable::new("k", Sort::Number), Term::from(point).apply(Real));
    let value = if d.one_in(2) { d.entry(Term::from(&k)) } else { d.of(&k, 1) };
    d.pick(&[value.abs(), value.abs(), value]).at(&k, &number)
}

fn categorical(d: &mut Draw, (first, last): (i64, i64)) -> Term {
    let uniform = Term::op(Uniform, vec![first.into(), last.into()]);
    d.several(0, 2, |_| Variable::new("j", sort((first, last))))
        .iter()
        .fold(uniform, |prior, j| Term::bind(Binder::Reweight, j, vec![prior], &at_point(d, j)))
}

fn over_finitely_many(d: &mut Draw) -> Term {
    let ends = ends(d);
    let j = Variable::new("j", sort(ends));
    match d.random.below(6) {
        0 => at_point(d, &j).expectation(&j, &categorical(d, ends)),
        1 => at_point(d, &j).series(&j, None),
        2 => Term::bind(Binder::Supremum(Extent::Every), &j, Vec::new(), &at_point(d, &j)),
        3 | 4 => categorical(d, ends).with(RelativeEntropy, categorical(d, ends)),
        _ => {
            let (z, sample) = (d.variable(&Sort::Point(d.words.opaque.clone())), d.sample());
            let run = Term::op(Run, vec![sample.clone(), d.end(), d.end()]);
            d.of(&z, 1).expectation(&z, &d.pick(&[sample, run]).apply(Empirical))
        }
    }
}

/// The inner total reads the matrix in either order, or runs up to the outer index. An index may leave its axis.
fn nested_total(d: &mut Draw) -> Term {
    let [i, j] = ["i", "j"].map(|name| Variable::new(name, Sort::Number));
    let (outer, inner) = (Term::from(&i), Term::from(&j));
    let matrix = Head::Entry(d.words.arrays.iter().find(|array| array.name() == "matrix").unwrap().clone());
    let (entry, rows, last) = match d.random.below(4) {
        0 => (Term::new(matrix, vec![outer.clone(), inner.clone()]), 2, d.pick(&[3, 3, 3, 4]).into()),
        1 => (Term::new(matrix, vec![inner.clone(), outer.clone()]), 3, 2.into()),
        2 => (d.entry(&outer + &inner - 1), 2, 3.into()),
        _ => (d.entry(inner.clone()), 4, &outer - d.pick(&[0, 1])),
    };
    let others = [outer.clone(), inner.clone(), d.entry(outer), d.entry(inner), d.rational().into()];
    let body = entry.with(d.pick(&[Add, Multiply, Divide, Max, IfAtMost, IfLess, IfEqual]), d.pick(&others));
    let total = |d: &mut Draw, body: Term, index: &Variable, last: Term| {
        let binder = d.pick(&[Binder::Sum, Binder::Sum, Binder::Supremum(Extent::Integers)]);
        Term::bind(binder, index, vec![1.into(), last], &body)
    };
    let within = total(d, body, &j, last);
    let shaped = d.pick(&[within.pow(2), (&within / 8).exp(), within]);
    total(d, shaped, &i, rows.into()) / d.pick(&[1, 8])
}
