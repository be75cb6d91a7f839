//! Values for variables and spaces. The checks on events are in `event`.

use surebound::kernel::{Binder, Extent, Head, Refusal::*, SpaceMap, Substitution, Value};

use crate::*;

fn put(statement: &Term, variable: &Variable, parameters: &[&Variable], body: &Term) -> Outcome {
    let value = Value { parameters: parameters.iter().copied().cloned().collect(), body: body.clone() };
    assume(statement).instantiate(&Substitution { spaces: Vec::new(), values: vec![(variable.clone(), value)] })
}

#[test]
fn a_value_is_defined_and_never_captured() {
    let ((v, x), (w, y)) = (number("x"), number("y"));
    let result = y.log().at_most(&x).forall(&v);
    gives(put(&x.at_most(&y).forall(&w), &v, &[], &y.log()), result.clone(), &[result, y.log().defined()]);
    let Setting { z, g, .. } = Setting::new(&[]);
    let (f, call) = applied("f", &[&Term::from(&z)]);
    needs(put(&call.above(0), &f, &[&z], &g.log()), &[g.log().above(0), g.log().defined().forall(&z)]);
    let (f, call) = applied("f", &[&x]);
    let result = (&y * &x).sum(&w, &int(1), &int(2)).above(0).forall(&v);
    gives(put(&call.above(0).forall(&v), &f, &[&v], &(&y * &x).sum(&w, &int(1), &int(2))), result.clone(), &[result]);
}

#[test]
fn a_value_fits_its_variable() {
    let Setting { space, z, p, .. } = Setting::new(&[]);
    let (v, x) = number("x");
    let (f, sample) = (applied("f", &[&x]).0, Variable::sample("S", space.clone(), &[]));
    let late = Variable::declare("late", Vec::new(), Sort::Number, std::slice::from_ref(&sample));
    for (variable, parameters, body) in [
        (&v, vec![], p),
        (&v, vec![], Term::new(Head::Bound(0, Sort::Number), Vec::new())),
        (&f, vec![], x.clone()),
        (&f, vec![&z], x.clone()),
        (&f, vec![&f], x.clone()),
        (&f, vec![&late], x.clone()),
        (&sample, vec![], declare("s", Sort::Sample(space)).1),
    ] {
        refuses(put(&Term::truth(), variable, &parameters, &body), Shape);
    }
}

#[test]
fn a_function_keeps_an_argument_that_may_be_undefined() {
    let ((v, x), (k, _), [y]) = (number("x"), number("k"), numbers());
    let (f, call) = applied("f", &[&y.log()]);
    assert!(put(&call.defined(), &f, &[&v], &(&x * int(0))).is_ok());
    assert!(put(&Term::call(&f, vec![y.clone()]).defined(), &f, &[&v], &int(0)).is_ok());
    refuses(put(&call.defined(), &f, &[&v], &int(0)), Shape);
    refuses(put(&call.defined(), &f, &[&v], &x.sum(&k, &int(1), &y)), Shape);
}

#[test]
fn parameters_are_distinct() {
    let ((v, x), (w, _)) = (number("x"), number("y"));
    let (f, call) = applied("f", &[&int(0), &int(-1).log()]);
    assert!(put(&call.defined(), &f, &[&w, &v], &x).is_ok());
    refuses(put(&call.defined(), &f, &[&v, &v], &x), Shape);
}

#[test]
fn an_index_beyond_every_binder_is_invalid() {
    let far = Term::new(Head::Bound(u32::MAX, Sort::Number), Vec::new());
    assert_eq!(*far.sort(), Sort::Invalid);
    refuses(Fact::assume(&far.above(0).forall(&number("x").0)), Shape);
}

#[test]
fn spaces() {
    let [from, to, larger] = [&["a", "b"][..], &["c", "d"], &["e", "f", "g"]].map(Setting::new);
    let map = |statement: &Term, to: &Space, points: &[usize]| {
        let spaces = vec![SpaceMap { from: from.space.clone(), to: to.clone(), points: points.to_vec() }];
        assume(statement).instantiate(&Substitution { spaces, values: Vec::new() })
    };
    let certain = |space: &Space, masses: [i64; 2], at: usize| {
        Term::new(Head::Masses(space.clone()), masses.map(int).to_vec())
            .with(Op::Mass, Term::point(space, at))
            .equals(1)
    };
    let image = certain(&to.space, [0, 1], 1);
    gives(map(&certain(&from.space, [1, 0], 0), &to.space, &[1, 0]), image.clone(), &[image]);
    for (space, points) in [(&to.space, &[0, 0][..]), (&to.space, &[0, 1, 1]), (&larger.space, &[0, 1])] {
        refuses(map(&Term::truth(), space, points), Shape);
    }
    refuses(map(&from.p.defined(), &to.space, &[0, 1]), Shape);
}

#[test]
fn an_undefined_argument_is_not_lost_in_an_empty_sum() {
    let ((k, _), (x, parameter), [y]) = (number("k"), number("x"), numbers());
    let (f, call) = applied("f", &[&y.log()]);
    let is_put_in = |body: Term| {
        let value = Value { parameters: vec![x.clone()], body };
        Substitution { spaces: Vec::new(), values: vec![(f.clone(), value)] }.apply(&call).is_some()
    };
    assert!(is_put_in(parameter.sum(&k, &int(1), &int(1))));
    assert!(is_put_in(Term::bind(Binder::Supremum(Extent::Integers), &k, vec![int(1), y.clone()], &parameter)));
    assert!(!is_put_in(parameter.sum(&k, &int(2), &int(1))) && !is_put_in(parameter.sum(&k, &int(1), &y)));
}
