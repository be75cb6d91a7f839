//! Arithmetic, intervals, the built-in functions, and calculus.

use surebound::kernel::{Cut, Fact, Op, Op::*, Sort, Stuck, Summand, Term};
use surebound::number::Rational;

use super::{Attempt, Recipe, borrowed, refuting, tightest};
use crate::draw::Draw;

pub const RECIPES: &[Recipe] = &[
    ("combine", combine),
    ("normalize", |d| {
        let term = d.number(3);
        d.premise(|own| own.under(Equal).is_some(), |_| term.defined()).normalize()
    }),
    ("trichotomy", |d| Fact::trichotomy(&d.number(2), &d.number(1))),
    ("irreflexivity", |d| refuting(d, Fact::irreflexivity()?)),
    ("integer", |d| Fact::integer(&if d.one_in(2) { d.number(2) } else { d.application(0) })),
    ("discrete", |d| Fact::discrete(&d.number(1), &d.rational())),
    ("enclose", |d| {
        let ((_, ranges, term), relation, precision) = (over_a_box(d), relation(d), d.pick(&[24, 53, 64, 256]));
        tightest(|bound| Fact::enclose(&term.with(relation, bound), &borrowed(&ranges), precision))
    }),
    ("cover", cover),
    ("each_index", |d| {
        let (k, range, relation) = (d.index(), (d.pick(&[0, 1, 1, 2]), d.pick(&[0, 3, 4, 5])), relation(d));
        let shift = d.pick(&[0, 0, 1, -1]);
        let entry = d.entry(Term::from(&k) + shift);
        let term = entry.with(d.pick(&[Add, Multiply, Divide, Power, Max]), d.of(&k, 1));
        Fact::each_index(&k, range, &term.with(relation, d.number(0)))
    }),
    ("property", |d| Fact::property(&if d.one_in(8) { d.rare(0) } else { d.application(0) })),
    ("log_of_exp", |d| Fact::log_of_exp(&d.number(1))),
    ("exp_of_log", |d| Fact::exp_of_log(&d.number(1))),
    ("log_of_product", |d| Fact::log_of_product(&factors(d))),
    ("power_of_product", |d| Fact::power_of_product(&factors(d), &d.rational())),
    ("kl_inverse", |d| Fact::kl_inverse(&d.number(0), &d.number(0), &d.number(1))),
    ("closed_forms", |d| Fact::closed_forms(&special(d, &[KlUpper, Binomial, BinomCdf, BinomUpper]))),
    ("identities", |d| Fact::identities(&special(d, &[KlUpper, BinomCdf, BinomUpper, NormalCdf, NormalQuantile]))),
    ("asymptotic_bounds", |d| Fact::asymptotic_bounds(&special(d, &[NormalCdf, Factorial]))),
    ("kl_between", |d| Fact::kl_between(&d.number(0), &d.number(0), &d.number(1))),
    ("binomial_inverse", |d| {
        let (k, n) = (d.pick(&[0, 1, 2]), d.pick(&[0, 1, 2, 3]));
        Fact::binomial_inverse(&k.into(), &n.into(), &d.number(0), &d.number(0))
    }),
    ("monotone", |d| {
        let application = d.application(0);
        let (op, operands) = application.as_op().unwrap_or((Add, &[]));
        let position = d.random.below(operands.len().max(1));
        Fact::monotone(op, operands, position, &d.number(0), &Term::from(&d.index()), d.one_in(3))
    }),
    ("magnitude", |d| {
        let term = d.application(0);
        let bound = |operand: &Term| if d.one_in(2) { operand.abs() } else { d.number(0) };
        Fact::magnitude(&term, &term.arguments().iter().map(bound).collect::<Vec<_>>())
    }),
    ("magnitude_between", |d| Fact::magnitude_between(&d.number(0), &d.number(1), &d.number(0))),
    ("derivative", |d| {
        let x = d.index();
        let term = if d.one_in(2) { d.of(&x, 2) } else { d.about(&x, |d| d.application(1)) };
        Fact::derivative(&x, &term, &d.number(0))
    }),
    ("mean_value", |d| {
        let x = d.index();
        Fact::mean_value(&x, &d.of(&x, 2), &d.number(0), &d.number(0), d.one_in(2))
    }),
];

fn relation(d: &mut Draw) -> Op {
    d.pick(&[AtMost, AtMost, AtMost, Less, Less, Equal])
}

fn special(d: &mut Draw, ops: &[Op]) -> Term {
    let op = d.pick(ops);
    let count = match op {
        BinomCdf | BinomUpper => 3,
        KlUpper | Binomial => 2,
        _ => 1,
    };
    Term::op(op, d.several(count, count, |d| d.number(0)))
}

fn factors(d: &mut Draw) -> Vec<(Term, Rational)> {
    d.several(0, 2, |d| (d.number(0), d.rational()))
}

/// The gap of the goal is built from the summands, so it is the signs and the definedness that are put to the test.
fn combine(d: &mut Draw) -> Attempt {
    let is_comparison = |own: &Term| own.gap().is_some();
    let gap = |d: &mut Draw| (d.premise(is_comparison, |d| d.comparison(1)), d.pick(&[1, 1, 1, 1, 2, 0, -1]));
    let summands = d.several(0, 2, |d| Summand { weight: d.rational(), gaps: d.several(1, 2, gap) });
    let value = |summand: &Summand| {
        let power = |(fact, exponent): &(Fact, i64)| match fact.statement().arguments() {
            [a, b] => (b - a).pow(*exponent),
            _ => 1.into(),
        };
        Term::op(Multiply, summand.gaps.iter().map(power).collect()) * summand.weight.clone()
    };
    let start = d.number(1);
    let end = &start + Term::op(Add, summands.iter().map(value).collect()) + d.pick(&[0, 0, 0, 0, 1, -1]);
    let end = if d.one_in(2) { end.normal() } else { end };
    let defined: Vec<_> = (!d.one_in(4)).then(|| d.proof(&end.defined())).into_iter().collect();
    Fact::combine(&start.with(relation(d), end), &summands, &borrowed(&defined))
}

/// Two coordinates, premises that mostly bound them, and a term in them.
fn over_a_box(d: &mut Draw) -> (Vec<Term>, Vec<Fact>, Term) {
    let (x, y) = (d.variable(&Sort::Number), d.variable(&Sort::Number));
    let (coordinates, mut premises) = (vec![Term::from(&x), Term::from(&y)], Vec::new());
    for coordinate in &coordinates[..if x == y { 1 } else { 2 }] {
        let mut ends = [d.rational(), d.rational()];
        ends.sort();
        let [low, high] = ends.map(Term::from);
        let sides = [low.with(relation(d), coordinate), coordinate.at_most(high)];
        for side in &sides {
            premises.extend((!d.one_in(10)).then(|| d.proof(side)));
        }
    }
    let (term, constraint) = d.about(&x, |d| d.about(&y, |d| (d.number(2), d.comparison(1))));
    premises.extend(d.one_in(3).then(|| d.proof(&constraint)));
    (coordinates, premises, if d.one_in(2) { term } else { -&term })
}

fn cover(d: &mut Draw) -> Attempt {
    let ((coordinates, premises, term), relation, order) = (over_a_box(d), relation(d), d.pick(&[1, 2, 4]));
    tightest(|bound| {
        let mut cuts = 0..12;
        let mut cut = |stuck: Stuck| {
            let side = cuts.next()? % stuck.sides.len();
            let at = match &stuck.sides[side] {
                (Some(low), Some(high)) => (low + high) * Rational::HALF,
                _ => d.rational(),
            };
            Some(Cut { side, at, is_lower_first: d.one_in(2) })
        };
        Fact::cover(&term.with(relation, bound), &coordinates, &borrowed(&premises), (order, 64), &mut cut)
    })
}
