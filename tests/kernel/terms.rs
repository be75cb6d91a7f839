//! Terms as data: their size, identity and order, what they mention, and putting one into another.

use std::hash::{BuildHasher, RandomState};

use surebound::kernel::{Binder, Head, Label, MAX_DEPTH, MAX_SIZE, Op::*};

use crate::array::array;
use crate::*;

fn bound(index: u32, sort: Sort) -> Term {
    Term::new(Head::Bound(index, sort), Vec::new())
}

#[test]
fn a_term_may_be_as_large_and_as_deep_as_the_limits() {
    let [x] = numbers();
    let wide = |size: u32| Term::op(Add, vec![x.clone(); size as usize - 1]);
    let deep = |depth: u32| (1..depth).fold(x.clone(), |term, _| term.exp());
    let check = |term: Term, is_over: bool| {
        assert_eq!((term.is_oversized(), *term.sort() == Sort::Invalid), (is_over, is_over));
        // Dropping it would recurse past a test's stack.
        std::mem::forget(term);
    };
    for (extra, is_over) in [(0, false), (1, true), (2, true)] {
        check(wide(MAX_SIZE + extra), is_over);
        check(deep(MAX_DEPTH + extra), is_over);
    }
    assert_eq!((&x + x.exp()).size(), 4);
}

#[test]
fn equal_terms_are_those_of_one_structure() {
    let [(v, x), (w, y)] = ["x", "x"].map(number);
    let (other, z) = number("z");
    let build = || [x.exp(), y.exp(), x.log(), &x + &y, &y + &x, x.above(0).forall(&v), x.above(0).forall(&w), int(1)];
    let first = build();
    // Equal terms are usually one node. These push the first ones out of the cache that sees to that.
    (0..60_000).for_each(|k| drop(int(k)));
    let hashes = RandomState::new();
    for (i, a) in first.iter().enumerate() {
        for (j, b) in build().iter().enumerate() {
            assert_eq!([a == b, a.cmp(b).is_eq()], [i == j; 2], "{a:?} {b:?}");
            assert_eq!(a.partial_cmp(b), Some(b.cmp(a).reverse()));
            assert!(i != j || hashes.hash_one(a) == hashes.hash_one(b));
        }
    }
    assert_ne!(hashes.hash_one(&x), hashes.hash_one(&z));
    assert!(x < x.exp() && v < w && v.partial_cmp(&w).is_some());

    let [named_x, named_z] = [x.above(0).forall(&v), z.above(0).forall(&other)];
    assert_eq!((&named_x, named_x.head()), (&named_z, named_z.head()));
    assert_eq!([named_x, named_z].map(|term| term.open_fresh().unwrap().0.name().to_owned()), ["x", "z"]);
    assert!(Label("x".into()) >= Label("z".into()));
}

/// Reports list the parts of a normal form in this order, so stored snapshots rest on it.
#[test]
fn the_order_of_terms_is_the_same_in_every_release() {
    let mut terms = ["a", "b", "c", "n", "delta", "lambda"].map(|name| number(name).1.exp());
    terms.sort();
    assert_eq!(format!("{terms:?}"), "[Exp[b], Exp[delta], Exp[n], Exp[a], Exp[c], Exp[lambda]]");
}

#[test]
fn variables_that_look_alike_stay_apart() {
    // The sixty-fourth after a variable has its name, its hash and its bit of the filter.
    let variables: Vec<_> = (0..200).map(|_| Variable::new("x", Sort::Number)).collect();
    let term = Term::from(&variables[0]).exp() + 1;
    for (position, variable) in variables.iter().enumerate() {
        let own = Term::from(variable).exp();
        assert_eq!((term.mentions(variable), own.variables()), (position == 0, vec![variable.clone()]));
        assert!(own.mentions(variable) && own.has_variables());
    }
    let sorts = [Sort::Number, Sort::Point(Space::reals())];
    assert_eq!(sorts.clone().map(|sort| bound(0, sort).sort().clone()), sorts);
    assert!(!int(1).exp().has_variables());
}

#[test]
fn what_a_variable_may_depend_on() {
    let space = Space::new("Z", Vec::new());
    let first = Variable::sample("S", space.clone(), &[]);
    let second = Variable::sample("T", space.clone(), std::slice::from_ref(&first));
    let (apart, file) = (Variable::sample("U", space, &[]), Variable::file("run", Vec::new()));
    let from = |source: &Variable| Variable::declare("x", Vec::new(), Sort::Number, std::slice::from_ref(source));
    for (variable, expected) in [
        (number("x").0, [false, false, false]),
        (first.clone(), [true, false, false]),
        (from(&second), [true, true, false]),
        (from(&from(&apart)), [false, false, true]),
        (from(&file), [true; 3]),
        (file.clone(), [true; 3]),
    ] {
        let term = Term::from(&variable).defined();
        assert_eq!([&first, &second, &apart].map(|sample| term.depends_on(sample)), expected);
        assert_eq!(term.is_sample_free(), expected == [false; 3]);
        assert_eq!(variable.is_file(), variable == file);
    }
}

#[test]
fn a_binder_opens_only_at_its_own_sort() {
    let ((v, x), point) = (number("x"), Term::from(&Setting::new(&[]).z));
    let forall = |body: Term| Term::new(Head::Binder(Binder::Forall, Sort::Number, Label("x".into())), vec![body]);
    assert_eq!(forall(bound(0, Sort::Number).above(0)).open(&x), x.above(0));
    for misfit in [
        Term::truth().forall(&v).open(&point),
        forall(bound(0, point.sort().clone()).defined()).open(&x),
        forall(bound(1, Sort::Number).above(0)).open(&x),
        x.open(&x),
    ] {
        assert_eq!(*misfit.sort(), Sort::Invalid);
    }
    // Under a further binder, only what reaches outside it moves.
    let (w, y) = number("y");
    let inner = y.sum(&w, &int(1), &x).at_most(&y).forall(&w).forall(&v);
    assert_eq!(inner.open(&int(2)).open(&int(3)), y.sum(&w, &int(1), &int(2)).at_most(3));
    assert!(applied("f", &[&x]).1.as_variable().is_none());
}

#[test]
fn a_term_is_shown_as_its_tree() {
    let (Setting { space, .. }, (v, x)) = (Setting::new(&["a", "b"]), number("x"));
    let mass =
        Term::new(Head::Masses(space.clone()), vec![x.clone(), array(&[1.0])(&x)]).with(Mass, Term::point(&space, 1));
    assert_eq!(format!("{:?}", mass.sum(&v, &int(1), &x)), "Sum[1, x, Mass[Z[#0, a[#0]], Z.1]]");
}

#[test]
fn a_term_that_is_built_again_is_not_expanded_again() {
    // Of several, since two nodes may happen to take the same place in the cache.
    let is_shared = |x: &Term| std::rc::Rc::ptr_eq(&(x + 1).fraction().unwrap(), &(x + 1).fraction().unwrap());
    assert!(numbers::<5>().iter().any(is_shared));
}
