//! Products of spaces and of distributions.

use surebound::kernel::{Op::*, Refusal::*, SpaceMap, Substitution};

use crate::*;

#[test]
fn a_product_is_known_by_its_factors() {
    let [a, b] = [(); 2].map(|()| Setting::new(&["a", "b"]).space);
    assert_eq!(a.product(&b), a.product(&b));
    assert_ne!(a.product(&b), b.product(&a));
    assert_ne!(a.product(&b).product(&a), a.product(&b.product(&a)));
    assert!(!a.product(&b).is_listed());
}

#[test]
fn pairs() {
    let [a, b] = [(); 2].map(|()| Term::from(&Setting::new(&[]).z));
    let pair = a.with(Pair, &b);
    for (part, value) in [(pair.apply(First), &a), (pair.apply(Second), &b)] {
        gives(Fact::part_of_pair(&part), part.equals(value), &[part.defined()]);
    }
    for other in [declare("w", pair.sort().clone()).1.apply(First), a.apply(First), pair] {
        refuses(Fact::part_of_pair(&other), Shape);
    }
    let partial = Term::call(&Variable::declare("h", vec![Sort::Number], b.sort().clone(), &[]), vec![int(0)]);
    refuses(Fact::defined(&a.with(Pair, &partial).apply(First), &[]), Undefined);
}

#[test]
fn distributions() {
    let [a, b] = [(); 2].map(|()| Setting::new(&[]));
    let (w, point) = declare("w", Sort::Point(a.space.product(&b.space)));
    let (f, q, p) = (applied("f", &[&point]).1, a.q.with(Product, &b.q), a.p.with(Product, &b.p));
    let (mean, at_pair) = (f.expectation(&w, &q), f.at(&w, &Term::from(&a.z).with(Pair, &b.z)));
    let nested = at_pair.expectation(&b.z, &b.q).expectation(&a.z, &a.q);
    gives(Fact::product_expectation(&mean), mean.equals(nested), &[mean.defined()]);
    let joint = declare("J", q.sort().clone()).1;
    refuses(Fact::product_expectation(&f.expectation(&w, &joint)), Shape);
    refuses(Fact::product_expectation(&f.above(0).almost(&w, &q)), Shape);

    let (kl, sum) = (q.with(RelativeEntropy, &p), a.q.with(RelativeEntropy, &a.p) + b.q.with(RelativeEntropy, &b.p));
    gives(Fact::product_relative_entropy(&kl), kl.equals(&sum), &[kl.defined().or(sum.defined())]);
    for (left, right) in [(&joint, &p), (&q, &joint), (&q, &b.p.with(Product, &a.p))] {
        refuses(Fact::product_relative_entropy(&left.with(RelativeEntropy, right)), Shape);
    }
}

#[test]
fn a_product_is_replaced_only_through_its_factors() {
    let [a, b, c] = [(); 3].map(|()| Setting::new(&[]).space);
    let map = |statement: &Term, from: &Space, to: &Space| {
        let spaces = vec![SpaceMap { from: from.clone(), to: to.clone(), points: Vec::new() }];
        assume(statement).instantiate(&Substitution { spaces, values: Vec::new() })
    };
    let point = |space: Space| declare("w", Sort::Point(space));
    let all = |(w, point): (Variable, Term)| point.defined().forall(&w);
    for to in [c.clone(), a.product(&b)] {
        let image = all(point(to.product(&b)));
        gives(map(&all(point(a.product(&b))), &a, &to), image.clone(), &[image]);
    }
    refuses(map(&Term::truth(), &a.product(&b), &c), Shape);
    refuses(map(&point(a.product(&b)).1.defined(), &b, &c), Shape);
}
