//! Series, over the integers and over a space.

use surebound::kernel::Refusal::*;

use crate::oracle::{grid, holds, is_close, value};
use crate::*;

#[test]
fn over_the_integers() {
    let ((v, k), [m, n, c]) = (number("k"), numbers());
    let [f, g] = ["f", "g"].map(|name| applied(name, &[&k]).1);
    let total = |term: &Term| term.series(&v, Some(&m));
    let each = |statement: Term| k.integer().and(k.at_least(&m)).implies(statement).forall(&v);
    let (left, right, finite) = (total(&f), total(&g), f.sum(&v, &m, &n));
    let terms = each(f.at_least(0).and(f.at_most(&left)));
    gives(Fact::series_terms(&left), left.at_least(0).and(terms), &[left.defined()]);
    refuses(Fact::series_terms(&finite), Shape);
    refuses(Fact::defined(&total(&int(1)), &[]), Undefined);

    for (relation, count) in [(Op::AtMost, 3), (Op::Equal, 2)] {
        let conditions = [right.defined(), each(f.with(relation, &g)), each(f.at_least(0))];
        gives(Fact::series_compare(&left, relation, &right), left.with(relation, &right), &conditions[..count]);
    }
    refuses(Fact::series_compare(&left, Op::Less, &right), Shape);
    refuses(Fact::series_compare(&left, Op::AtMost, &g.series(&v, Some(&n))), Shape);
    refuses(Fact::series_compare(&left, Op::AtMost, &g.derivative(&v, &m)), Shape);
    refuses(Fact::series_compare(&finite, Op::AtMost, &finite), Shape);

    let linear = |weight: &Term| Fact::series_linear(&v, Some(&m), &[(weight.clone(), f.clone())]);
    gives(linear(&c), total(&(&c * &f)).equals(&c * &left), &[m.integer(), c.at_least(0), c.defined(), left.defined()]);
    refuses(linear(&g), NotFree);

    gives(Fact::series_partial(&left, &n), finite.at_most(&left), &[left.defined(), n.integer()]);
    refuses(Fact::series_partial(&f.derivative(&v, &m), &n), Shape);
}

#[test]
fn over_a_space() {
    let Setting { space, z, p, n: c, f, g, .. } = Setting::new(&["a", "b"]);
    let (total, opaque) = (f.series(&z, None), Setting::new(&[]));
    let terms = f.at_least(0).and(f.at_most(&total)).forall(&z);
    gives(Fact::series_terms(&total), total.at_least(0).and(terms), &[total.defined()]);
    let linear = |weight: &Term| Fact::series_linear(&z, None, &[(weight.clone(), f.clone())]);
    gives(linear(&c), (&c * &f).series(&z, None).equals(&c * &total), &[c.at_least(0), c.defined(), total.defined()]);
    refuses(linear(&g), NotFree);
    refuses(Fact::series_compare(&total, Op::AtMost, &opaque.f.series(&opaque.z, None)), Shape);
    refuses(Fact::series_partial(&total, &c), Shape);

    let [a, b] = [0, 1].map(|at| f.at(&z, &Term::point(&space, at)));
    gives(Fact::series_listed(&total), total.equals(&a + &b), &[a.at_least(0), b.at_least(0)]);
    refuses(Fact::series_listed(&opaque.f.series(&opaque.z, None)), Shape);
    refuses(Fact::series_listed(&f.expectation(&z, &p)), Shape);
    for series in [c.series(&number("k").0, None), f.series(&z, Some(&c))] {
        assert_eq!(*series.sort(), Sort::Invalid);
    }
}

#[test]
fn closed_forms() {
    let [m, a] = numbers();
    let geometric = needs(Fact::series_geometric(&m, &a), &[m.integer(), a.below(0)]);
    let telescoping = needs(Fact::series_telescoping(&m, &a), &[m.integer(), (&m + &a).above(0)]);
    for fact in [geometric, telescoping] {
        let [series, closed] = fact.statement().under(Op::Equal).unwrap() else { panic!("two sides") };
        assert_eq!(series.operands(), std::slice::from_ref(&m));
        let (k, term) = series.open_fresh().unwrap();
        let (first, rest) = (term.at(&k, &m), closed.at(m.as_variable().unwrap(), &(&m + 1)));
        let far = closed.at(m.as_variable().unwrap(), &int(100_000_000));
        // The closed form falls by one term at each step, and tends to 0.
        for place in grid(&closed.variables()) {
            if fact.hypotheses().iter().all(|condition| holds(condition, &place, false)) {
                let at = |term: &Term| value(term, &place).unwrap();
                assert!(is_close(at(closed), at(&first) + at(&rest)) && is_close(at(&far), 0.0), "{place:?}");
            }
        }
    }
}
