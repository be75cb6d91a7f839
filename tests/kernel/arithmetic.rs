//! Order, integers, enclosures, sums and calculus.

use surebound::kernel::{MAX_SUMMANDS, MAX_WRITTEN_TERMS, Refusal::*, Summand};

use crate::*;

#[test]
fn combining() {
    let [x] = numbers();
    let (weak, strict, zero) = (x.at_least(0), x.above(0), x.equals(0));
    for (goal, weight, premise, power, refusal) in [
        ((&x * 2).at_least(-1), 2, &weak, 1, None),
        (x.at_least(1), 1, &weak, 1, Some(Mismatch)),
        (x.pow(2).at_least(0), 1, &weak, 1, Some(Mismatch)),
        (x.pow(2).above(0), 1, &strict, 2, None),
        (x.above(-1), 1, &weak, 1, None),
        (x.above(0), 1, &weak, 1, Some(Mismatch)),
        (int(0).above(0), 0, &strict, 1, Some(Mismatch)),
        (x.at_most(0), -1, &weak, 1, Some(Mismatch)),
        (int(0).equals(&x), -1, &zero, 1, None),
        (int(0).equals(&x), 1, &weak, 1, Some(Mismatch)),
        (x.equals(1), 1, &zero, 1, Some(Mismatch)),
        (int(0).equals(1), 1, &zero, 0, Some(Undefined)),
        (x.at_least(0), 1, &weak, -1, Some(Undefined)),
        ((&x / &x).equals(1), 0, &weak, 1, Some(Undefined)),
        (x.at_least(0), 1, &strict, i64::MIN, Some(TooLarge)),
    ] {
        let summand = Summand { weight: weight.into(), gaps: vec![(assume(premise), power)] };
        let outcome = Fact::combine(&goal, &[summand], &[]).map(|fact| fact.hypotheses().to_vec());
        assert_eq!(outcome, refusal.map_or(Ok(vec![premise.clone()]), Err), "{goal:?}");
    }
    let (inverse, summand) = (x.pow(-1), Summand { weight: Rational::ONE, gaps: vec![(assume(&strict), -1)] });
    needs(Fact::combine(&inverse.above(0), &[summand], &[&assume(&inverse.defined())]), &[strict, inverse.defined()]);
    gives(assume(&(&x / &x).defined()).normalize(), (&x / &x).equals(1), &[(&x / &x).defined()]);
    refuses(assume(&weak.or(zero)).normalize(), Shape);
}

#[test]
fn oversized_normal_forms_do_not_pass_for_each_other() {
    let [a, b] = [number("x").1, number("x").1]
        .map(|x| (Term::join(Op::Add, (0..1500).map(|k| (&x + k).abs())).abs() + 1).pow(60).abs());
    refuses(Fact::combine(&a.equals(b), &[], &[]), TooLarge);
}

#[test]
fn order_and_integers() {
    let [a, b] = numbers();
    let cases = Term::op(Op::Or, vec![a.below(&b), a.equals(&b), a.above(&b)]);
    gives(Fact::trichotomy(&a, &b), cases, &[a.defined(), b.defined()]);
    gives(Fact::irreflexivity(), Term::falsehood(), &[int(0).below(0)]);
    gives(Fact::integer(&int(-3)), int(-3).integer(), &[]);
    needs(Fact::integer(&(&a * &b)), &[a.integer(), b.integer()]);
    needs(Fact::integer(&a.pow(&b)), &[a.integer(), b.integer(), b.at_least(0)]);
    for term in [&a / &b, a.exp(), a.clone(), Rational::HALF.into()] {
        refuses(Fact::integer(&term), Shape);
    }
    gives(Fact::discrete(&a, &ratio(-3, 2)), a.at_least(-1), &[a.integer(), a.above(ratio(-3, 2))]);
}

#[test]
fn enclosing() {
    let ((v, k), [x]) = (number("k"), numbers());
    let range = [x.at_least(0), x.at_most(1)];
    let sum = |last: Term| k.sum(&v, &int(1), &last);
    for (goal, refusal) in [
        (x.exp().below(3), None),
        (x.exp().at_most(2), Some(Mismatch)),
        (x.at_most(1), None),
        (x.below(1), Some(Mismatch)),
        (x.equals(0), Some(Mismatch)),
        (x.equals(1), Some(Mismatch)),
        (x.pow(Rational::HALF).defined(), None),
        (x.log().defined(), Some(Undefined)),
        (x.apply(Op::Factorial).defined(), Some(Undefined)),
        ((&x - 2).pow(&x).defined(), Some(Undefined)),
        (applied("f", &[&x]).1.defined(), Some(Undefined)),
        (sum(int(4)).equals(10), None),
        (sum(int(0)).equals(0), None),
        (sum(ratio(5, 2).into()).defined(), Some(Undefined)),
        (sum(int(MAX_SUMMANDS as i64 + 1)).defined(), Some(Undefined)),
    ] {
        let outcome = Fact::enclose(&goal, &[&assume(&range[0]), &assume(&range[1])], 64);
        match refusal {
            Some(reason) => assert_eq!(outcome.err(), Some(reason), "{goal:?}"),
            None => gives(outcome, goal, &range),
        }
    }
}

#[test]
fn sums() {
    let ((v, k), [a, b, c]) = (number("k"), numbers());
    let (f, g) = (applied("f", &[&k]).1, applied("g", &[&k]).1);
    let (sum, at) = (|t: &Term| t.sum(&v, &a, &b), |place: Term| f.at(&v, &place));
    let (short, written) = (f.sum(&v, &int(1), &int(2)), at(int(1)) + at(int(2)));
    gives(Fact::sum_written_out(&short), short.equals(&written), &[written.defined()]);
    refuses(Fact::sum_written_out(&f.sum(&v, &Rational::HALF.into(), &int(2))), Shape);
    refuses(Fact::sum_written_out(&f.sum(&v, &int(0), &int(MAX_WRITTEN_TERMS))), TooLarge);

    let split = a.at_most(&b).implies(sum(&f).equals(f.sum(&v, &a, &(&b - 1)) + at(b.clone())));
    let from_second = a.at_most(&b).implies(sum(&f).equals(at(a.clone()) + f.sum(&v, &(&a + 1), &b)));
    let cases = vec![b.below(&a).implies(sum(&f).equals(0)), split, from_second];
    gives(Fact::sum_step(&sum(&f)), Term::op(Op::And, cases), &[sum(&f).defined()]);

    let each = k.among(&a, &b).implies(f.at_most(&g)).forall(&v);
    gives(
        Fact::sum_compare(&sum(&f), Op::AtMost, &sum(&g)),
        sum(&f).at_most(sum(&g)),
        &[a.integer(), b.integer(), each],
    );
    refuses(Fact::sum_compare(&sum(&f), Op::Less, &sum(&g)), Shape);
    refuses(Fact::sum_compare(&sum(&f), Op::AtMost, &short), Shape);

    let linear = |weight: &Term| Fact::sum_linear(&v, &a, &b, &[(weight.clone(), f.clone())]);
    gives(
        linear(&c),
        sum(&(&c * &f)).equals(&c * sum(&f)),
        &[a.integer(), b.integer(), c.defined(), sum(&f).defined()],
    );
    refuses(linear(&k), NotFree);

    let (steps, ends) = (sum(&(at(&k + 1) - &f)), at(&b + 1) - at(a.clone()));
    let conditions = [steps.defined(), ends.defined(), a.at_most(&b + 1)];
    gives(Fact::sum_telescopes(&v, &a, &b, &f), steps.equals(&ends), &conditions);

    let range = k.integer().and(k.at_least(&a));
    let step = range.implies(f.above(0).implies(at(&k + 1).above(0))).forall(&v);
    let conditions = [a.integer(), at(a.clone()).above(0), step];
    gives(Fact::induction(&v, &a, &f.above(0)), range.implies(f.above(0)).forall(&v), &conditions);
    refuses(Fact::induction(&v, &k, &f.above(0)), NotFree);
}

#[test]
fn calculus() {
    let ((v, x), [a, b]) = (number("x"), numbers());
    let (function, call) = applied("f", &[&x]);
    for term in [call.clone(), x.apply(Op::Floor), x.derivative(&v, &x)] {
        refuses(Fact::derivative(&v, &term, &a), Shape);
    }
    refuses(Fact::derivative(&function, &a, &a), Shape);
    needs(Fact::derivative(&v, &b.log(), &a.log()), &[b.log().defined(), a.log().defined(), int(0).defined()]);
    assert!(Fact::derivative(&v, &x.pow(&b), &a).unwrap().hypotheses().contains(&a.above(0)));
    // The general formula for a power would divide by the base.
    needs(Fact::derivative(&v, &x.pow(0), &int(0)), &[int(0).defined(), int(1).defined()]);
    let continuous = [x.abs(), x.pow(&b), x.apply(Op::Tanh)].map(|t| (t, true));
    for (t, is_continuous) in
        [x.apply(Op::Floor).exp(), b.pow(&x), call].map(|t| (t, false)).into_iter().chain(continuous)
    {
        for relation in [Op::AtMost, Op::Less] {
            let slope = t.derivative(&v, &x);
            let closed = x.at_least(&a).and(x.at_most(&b)).implies(if is_continuous { &t } else { &slope }.defined());
            let open = x.above(&a).and(x.below(&b)).implies(int(0).with(relation, slope));
            let conditions = [a.with(relation, &b), closed.forall(&v), open.forall(&v)];
            let conclusion = t.at(&v, &a).with(relation, t.at(&v, &b));
            gives(Fact::mean_value(&v, &t, &a, &b, relation == Op::Less), conclusion, &conditions);
        }
    }
}

#[test]
fn oversized_terms_do_not_cancel() {
    let [x, y] = ["x", "x"].map(|name| number(name).1);
    let big = |x: &Term| {
        let s = Term::op(Op::Add, (0..1500).map(|k| (x + k).abs()).collect()).abs() + 1;
        s.pow(20).abs() * s.pow(21).abs()
    };
    assert!(Fact::combine(&(big(&x) - big(&y)).exp().equals(1), &[], &[]).is_err());
    let [a, b] = [x, y].map(|x| x.apply(Op::Empirical));
    assert_eq!(*a.sort(), Sort::Invalid);
    assert!(a != b && a.cmp(&b).is_ne());
}
