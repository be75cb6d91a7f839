//! Convexity from a second derivative, and the inequalities of Jensen and of Cauchy and Schwarz.

use surebound::kernel::{Binder, Convex, Refusal::*};

use crate::averages::is_near;
use crate::*;

fn function(variables: &[&Variable], region: &[Term], value: Term) -> Convex {
    Convex {
        variables: variables.iter().copied().cloned().collect(),
        region: Term::op(Op::And, region.to_vec()),
        value,
    }
}

#[test]
fn the_region_is_a_box_with_an_inside() {
    let ((x, a), (y, b)) = (number("x"), number("y"));
    let concave = |region: &[Term]| Fact::convex_by_derivative(&function(&[&x, &y], region, -&b.pow(2)));
    // On a segment there is no inside at which to ask for the derivative.
    assert!(concave(&[a.at_least(0), a.at_most(0)]).unwrap().hypotheses().contains(&int(0).below(0)));
    refuses(concave(&[a.at_most(&b), b.at_most(&a)]), Shape);
    refuses(concave(&[a.equals(0)]), Shape);
    refuses(concave(&[a.pow(2).at_least(1)]), Shape);
    refuses(concave(&[a.differs(0)]), Shape);
    refuses(Fact::convex_by_derivative(&function(&[&x, &x], &[], a.pow(2))), Shape);
    refuses(Fact::convex_by_derivative(&function(&[&x, &y], &[a.at_least(0), b.at_least(0)], a.pow(&b))), Shape);
}

#[test]
fn the_bend_agrees_with_second_differences() {
    let ((x, a), (y, b)) = (number("x"), number("y"));
    type Formula = fn(f64, f64) -> f64;
    let cases: [(Term, Formula); 4] = [
        (a.pow(2) / &b, |x, y| x * x / y),
        (&a * (&a / &b).log(), |x, y| x * (x / y).ln()),
        ((a.exp() + b.exp()).log(), |x, y| (x.exp() + y.exp()).ln()),
        ((&a * &b).pow(Rational::HALF), |x, y| (x * y).sqrt()),
    ];
    for (value, formula) in cases {
        let fact = Fact::convex_by_derivative(&function(&[&x, &y], &[a.above(0), b.above(0)], value)).unwrap();
        let condition = fact.hypotheses().iter().max_by_key(|condition| condition.size()).unwrap();
        for values in [[1, 2, 1, 0], [1, 2, 0, 1], [3, 1, 1, -1], [2, 3, 2, 1]] {
            let inside = values.iter().fold(condition.clone(), |statement, value| statement.open(&int(*value)));
            let [zero, bend] = inside.arguments()[1].arguments().last().unwrap().arguments() else { panic!("a sign") };
            let [x, y, dx, dy] = values.map(|value| value as f64);
            let along = |step: f64| formula(x + step * dx, y + step * dy);
            assert!(
                *zero == int(0) && is_near(bend, (along(1e-4) - 2.0 * along(0.0) + along(-1e-4)) * 1e8),
                "{bend:?}"
            );
        }
    }
}

#[test]
fn jensen_has_one_function_and_a_total_weight_of_one() {
    let (Setting { z, p, f, g, .. }, (x, a), (k, index)) = (Setting::new(&[]), number("x"), number("k"));
    let (mean, values, square) = (int(0).expectation(&z, &p), [f.clone()], function(&[&x], &[], a.pow(2)));
    assert!(Fact::jensen(&mean, &z, &square, &values, None).is_ok());
    refuses(Fact::jensen(&mean, &z, &function(&[&x], &[], &a * &g), &values, None), NotFree);
    refuses(Fact::jensen(&mean, &z, &function(&[&x], &[a.at_least(&g)], a.pow(2)), &values, None), NotFree);
    refuses(Fact::jensen(&mean, &z, &square, &[], None), Shape);
    refuses(Fact::jensen(&int(0).sum(&k, &int(1), &int(2)), &k, &square, &[index], None), Shape);
}

#[test]
fn a_frame_is_an_expectation_or_a_finite_sum() {
    let (Setting { z, p, f, g, .. }, (k, index)) = (Setting::new(&[]), number("k"));
    refuses(Fact::cauchy_schwarz(&int(0).series(&z, None), &z, &f, &g), Shape);
    refuses(Fact::cauchy_schwarz(&int(0).derivative(&k, &int(0)), &k, &index, &index), Shape);
    refuses(Fact::cauchy_schwarz(&Term::bind(Binder::Reweight, &z, vec![p], &int(1)), &z, &f, &g), Shape);
    refuses(Fact::cauchy_schwarz(&int(0).sum(&k, &int(1), &index), &k, &index, &index), Shape);
}

#[test]
fn convexity_is_about_chords() {
    let ((x, a), [(u, left), (v, right), (t, share)]) = (number("x"), ["u", "v", "t"].map(number));
    let square = function(&[&x], &[a.at_least(0), a.below(2)], a.pow(2));
    let (inside, mix) = (|at: &Term| square.region.at(&x, at), |a: Term, b: Term| &share * a + (int(1) - &share) * b);
    let between = mix(left.clone(), right.clone());
    let given = Term::op(Op::And, vec![inside(&left), inside(&right), share.at_least(0), share.at_most(1)]);
    let chord = given.implies(inside(&between).and(between.pow(2).at_most(mix(left.pow(2), right.pow(2)))));
    let fact = Fact::convex_by_derivative(&square).unwrap();
    assert_eq!(*fact.statement(), chord.forall(&t).forall(&v).forall(&u));
    // That it is defined, that its ends are in order, and its bend.
    assert!(fact.hypotheses().len() == 3 && fact.hypotheses().contains(&int(0).below(2)));
    let (y, b) = number("y");
    let two = function(&[&x, &y], &[a.at_most(1), b.at_most(1), a.at_least(1), b.at_least(1)], &a + &b);
    assert_eq!(Fact::convex_by_derivative(&two).unwrap().hypotheses().len(), 3);
    refuses(function(&[&Setting::new(&[]).z], &[], int(0)).statement(), Shape);
    refuses(function(&[&applied("f", &[&a]).0], &[], int(0)).statement(), Shape);
}

#[test]
fn a_weighted_mean_and_a_mixed_total_are_bounded() {
    let (Setting { z, p, f, g: weight, .. }, (x, a)) = (Setting::new(&[]), number("x"));
    let (frame, square) = (int(0).expectation(&z, &p), function(&[&x], &[a.at_least(0)], a.pow(2)));
    let mean = |term: &Term| (&weight * term).expectation(&z, &p) / weight.expectation(&z, &p);
    let (centre, above) = (mean(&f), mean(&f.pow(2)));
    let (inside, signs) = (square.region.at(&x, &f).almost(&z, &p), weight.at_least(0).almost(&z, &p));
    gives(
        Fact::jensen(&frame, &z, &square, std::slice::from_ref(&f), Some(&weight)),
        square.region.at(&x, &centre).and(centre.pow(2).at_most(&above)),
        &[square.statement().unwrap(), inside, signs, centre.defined(), above.defined()],
    );

    let (mixed, [first, second]) =
        ((&f * &weight).expectation(&z, &p), [&f, &weight].map(|it| it.pow(2).expectation(&z, &p)));
    let (both, conditions) = (&first * &second, [first.defined(), second.defined()]);
    let root = both.pow(Rational::HALF);
    let forms = Term::op(Op::And, vec![mixed.pow(2).at_most(both), mixed.at_most(&root), (-&mixed).at_most(root)]);
    gives(Fact::cauchy_schwarz(&frame, &z, &f, &weight), forms, &conditions);
}
