//! The normal form and the kernel's tables, against the oracle.

use std::f64::consts::PI;

use surebound::kernel::{Binder, Family, MAX_MOMENT, Op::*, Refusal::Shape};

use crate::oracle::{assert_sound, grid, holds, is_close, value};
use crate::*;

/// Each numeric operation on variables, then the forms that a literal operand makes special.
pub fn applications() -> Vec<Term> {
    let x: [Term; 3] = numbers();
    let by_arity: [&[Op]; 3] = [
        &[Negate, Exp, Log, Abs, Floor, Ceil, Sinh, Cosh, Tanh, Factorial, NormalCdf, NormalQuantile],
        &[Subtract, Divide, Power, Min, Max, Binomial, Kl, KlUpper, KlLower],
        &[Add, Multiply, BinomCdf, BinomUpper, BinomLower],
    ];
    let mut terms = Vec::new();
    for (last, ops) in by_arity.iter().enumerate() {
        terms.extend(ops.iter().map(|op| Term::op(*op, x[..=last].to_vec())));
    }
    terms.extend([-4, -2, -1, 0, 1, 2, 3, 4, 6].map(|halves| x[0].pow(ratio(halves, 2))));
    terms
}

#[test]
fn domains_and_exact_values() {
    for term in applications() {
        for place in grid(&term.variables()) {
            let expected = value(&term, &place);
            assert_eq!(holds(&term.domain().unwrap(), &place, false), expected.is_some(), "{term:?} at {place:?}");
            let literal =
                place.iter().fold(term.clone(), |t, (x, at)| t.at(x, &Rational::from_f64(*at).unwrap().into()));
            if let Some(exact) = literal.as_number() {
                assert!(expected.is_some_and(|v| is_close(v, exact.to_f64())), "{term:?} at {place:?}");
            }
            assert!(expected.is_some() || Fact::enclose(&literal.defined(), &[], 64).is_err(), "{literal:?}");
        }
    }
}

#[test]
fn an_indicator_of_literals_is_its_relation() {
    for (indicator, relation, expected) in
        [(IfAtMost, AtMost, [1, 1, 0]), (IfLess, Less, [1, 0, 0]), (IfEqual, Equal, [0, 1, 0])]
    {
        assert_eq!([1, 2, 3].map(|x| int(x).with(indicator, 2)), expected.map(int));
        assert_eq!(indicator.indicated(), Some(relation));
    }
}

#[test]
fn properties_and_magnitudes() {
    for term in applications() {
        let bounds = &numbers::<3>()[..term.arguments().len()];
        // Six variables would make the grid too large.
        let bounds =
            if bounds.len() == 3 { vec![bounds[0].clone(), int(2), bounds[0].clone()] } else { bounds.to_vec() };
        for outcome in [Fact::property(&term), Fact::magnitude(&term, &bounds), Fact::integer(&term)] {
            if outcome.as_ref().is_ok_and(|fact| !fact.hypotheses().iter().any(is_false_of_literals)) {
                assert_sound(outcome);
            }
        }
    }
    let [a, b, c] = numbers();
    needs(Fact::property(&a.log()), &[a.log().defined()]);
    needs(Fact::magnitude(&a.exp(), std::slice::from_ref(&b)), &[a.abs().at_most(&b), a.exp().defined()]);
    refuses(Fact::magnitude(&(&a + &b), std::slice::from_ref(&c)), Shape);
    assert_sound(Fact::magnitude_between(&a, &b, &c));
}

/// Being true is not enough: a row that is missing, or weaker than it could be, loses proofs.
#[test]
fn each_function_has_its_sharp_properties() {
    let arithmetic = [Add, Subtract, Multiply, Divide, Negate];
    for term in applications() {
        let (op, operands) = term.as_op().unwrap();
        assert_eq!(Fact::property(&term).is_ok(), !arithmetic.contains(&op), "{term:?}");
        let is_bounded = arithmetic.contains(&op) && op != Divide
            || [Abs, Min, Max, Exp, Sinh, Cosh, Tanh, Floor, Ceil].contains(&op)
            || op == Power && operands[1].as_number().is_some_and(Rational::is_positive);
        assert_eq!(Fact::magnitude(&term, operands).is_ok(), is_bounded, "{term:?}");
    }
    let [a, b] = numbers();
    let (floor, ceil) = (a.apply(Floor), a.apply(Ceil));
    for (term, part) in [
        (a.exp(), a.exp().at_least(&a + 1)),
        (a.log(), a.log().at_most(&a - 1)),
        (a.log(), a.log().at_least(int(1) - a.pow(-1))),
        (a.pow(2), a.pow(2).at_least(0)),
        (a.abs(), a.abs().at_least(-&a)),
        (floor.clone(), floor.above(&a - 1)),
        (ceil.clone(), ceil.below(&a + 1)),
    ] {
        assert!(Fact::property(&term).unwrap().statement().arguments().contains(&part), "{part:?}");
    }
    let bounds = [a.clone(), b.clone()];
    assert_eq!(Fact::magnitude(&(&a * &b), &bounds).unwrap().statement().arguments()[1], &a * &b);
    gives(Fact::magnitude_between(&a, &b, &int(1)), b.abs().at_most(a.abs() + 1), &[a.at_most(&b), b.at_most(1)]);
    let (root, inverse) = ([(a.clone(), Rational::HALF)], [(a.clone(), ratio(-1, 1))]);
    needs(Fact::power_of_product(&root, &2.into()), &[a.at_least(0)]);
    needs(Fact::power_of_product(&inverse, &2.into()), &[a.above(0)]);
}

#[test]
fn inverses_of_kl() {
    let [q, p, c] = numbers();
    let between = q.with(KlLower, &c).at_most(&p).and(p.at_most(q.with(KlUpper, &c)));
    gives(Fact::kl_inverse(&q, &p, &c), between, &[q.with(Kl, &p).at_most(&c)]);
    assert_sound(Fact::kl_inverse(&q, &p, &c));
    for (op, q, c) in [(KlUpper, 1, 2), (KlLower, 0, 2), (KlUpper, 0, 0), (KlLower, 1, 0)] {
        assert_eq!(int(q).with(op, c), int(q));
    }
}

fn is_false_of_literals(statement: &Term) -> bool {
    !statement.has_variables() && !holds(statement, &[], false)
}

#[test]
fn trends() {
    let listed = [(Exp, 0), (Max, 1), (BinomLower, 2), (KlLower, 1), (Cosh, 0)].map(|(op, at)| op.trend(at));
    assert_eq!(listed, [Some((true, true)), Some((true, false)), Some((true, false)), Some((false, false)), None]);
    let [a, b] = numbers();
    for term in applications().iter().filter(|term| term.variables().len() == term.arguments().len()) {
        let (op, operands) = term.as_op().unwrap();
        for (position, is_strict) in (0..=operands.len()).flat_map(|position| [(position, false), (position, true)]) {
            let outcome = Fact::monotone(op, operands, position, &a, &b, is_strict);
            match op.trend(position) {
                Some((_, strict)) if position < operands.len() && (strict || !is_strict) => assert_sound(outcome),
                _ => refuses(outcome, Shape),
            }
        }
    }
}

#[test]
fn logarithms_and_powers() {
    let [a, b] = numbers();
    assert_sound(Fact::log_of_exp(&a.log()));
    assert_sound(Fact::exp_of_log(&a));
    let exponents = [-2, -1, 0, 1, 4].map(|halves| ratio(halves, 2));
    for k in &exponents {
        let factors = [(a.clone(), k.clone()), (b.clone(), ratio(2, 1))];
        assert_sound(Fact::log_of_product(&factors));
        exponents.iter().for_each(|power| assert_sound(Fact::power_of_product(&factors, power)));
    }
}

#[test]
fn derivatives() {
    let (v, x) = number("x");
    for term in applications() {
        for variable in term.variables() {
            for inner in [&x * 2, int(1) - &x] {
                let outcome = Fact::derivative(&v, &term.at(&variable, &inner), &x);
                let no_row = [Floor, Ceil, Factorial, NormalQuantile, Binomial, KlUpper, KlLower];
                if term
                    .as_op()
                    .is_some_and(|(op, _)| [&no_row[..], &[BinomCdf, BinomUpper, BinomLower]].concat().contains(&op))
                {
                    refuses(outcome, Shape);
                } else {
                    assert_sound(outcome);
                }
            }
        }
    }
}

struct Random(u64);

impl Random {
    fn below(&mut self, count: usize) -> usize {
        self.0 = self.0.wrapping_mul(6_364_136_223_846_793_005).wrapping_add(1_442_695_040_888_963_407);
        (self.0 >> 33) as usize % count
    }

    /// Parts come from a pool of earlier terms, so that they recur and cancel.
    fn term(&mut self, pool: &[Term], index: &Variable) -> Term {
        let [a, b] = [(); 2].map(|()| &pool[self.below(pool.len())]);
        match self.below(14) {
            0 | 1 => a + b,
            2 => a - b,
            3 | 4 => a * b,
            5 | 6 => a / b,
            7 | 8 => a.pow(ratio(self.below(9) as i64 - 4, 2)),
            9 => a.pow(ratio(self.below(5) as i64 - 2, 3)),
            10 => a.exp(),
            11 => a.apply([Log, Abs, Negate][self.below(3)]),
            12 => a.pow(b),
            _ => a.sum(index, &int(0), &int(self.below(3) as i64 - 1)),
        }
    }
}

#[test]
fn the_normal_form_keeps_the_value() {
    let ((v, x), (w, y)) = (number("x"), number("y"));
    let places = grid(&[v.clone(), w]);
    let (mut random, mut compared) = (Random(1), 0);
    for _ in 0..300 {
        let mut pool = vec![x.clone(), y.clone(), &x + 1, &x - &y, int(random.below(7) as i64 - 2)];
        for _ in 0..8 {
            let term = random.term(&pool, &v);
            let normal = term.normal();
            for place in &places {
                let is_tame =
                    |part: &Term| value(part, place).is_none_or(|v| v == 0.0 || (1e-2..1e2).contains(&v.abs()));
                if let Some(expected) = value(&term, place).filter(|_| pool.iter().chain([&term]).all(is_tame)) {
                    let found = value(&normal, place);
                    assert!(found.is_some_and(|v| is_close(v, expected)), "{term:?} is not {normal:?} at {place:?}");
                    compared += 1;
                }
            }
            pool.push(term);
        }
    }
    assert!(compared > 50_000, "{compared}");
}

/// The integral over the reals, by the trapezoid rule after `t = sinh(u)`.
fn integral(f: impl Fn(f64) -> f64) -> f64 {
    (-2_000..=2_000).map(|i| f64::from(i) / 100.0).map(|u| f(u.sinh()) * u.cosh() / 100.0).filter(|v| !v.is_nan()).sum()
}

fn average(family: Family, parameters: &[f64], f: impl Fn(f64) -> f64) -> f64 {
    match (family, parameters) {
        (Family::Normal, &[mean, sd]) => integral(|t| f(mean + sd * t) * (-t * t / 2.0).exp()) / (2.0 * PI).sqrt(),
        (Family::Exponential, &[mean]) => integral(|t| f(mean * t.exp()) * (t - t.exp()).exp()),
        (Family::Bernoulli, &[p]) => p * f(1.0) + (1.0 - p) * f(0.0),
        (Family::StudentT, &[df]) => {
            let density = |t: f64| (1.0 + t * t / df).powf(-(df + 1.0) / 2.0);
            integral(|t| f(t) * density(t)) / integral(density)
        }
        _ => panic!("no density for {family:?}"),
    }
}

#[test]
fn laws() {
    let Setting { z, p, f, .. } = Setting::new(&[]);
    // The parameters, the last finite moment, and the least `c > 0` tried whose exponential moment is infinite.
    for (family, parameters, last, pole) in [
        (Family::Normal, &[-0.5, 1.5][..], MAX_MOMENT, f64::INFINITY),
        (Family::Exponential, &[2.0], MAX_MOMENT, 0.5),
        (Family::Bernoulli, &[0.25], MAX_MOMENT, f64::INFINITY),
        (Family::StudentT, &[7.0], 6, 0.25),
    ] {
        let literal = |value: &f64| Term::from(Rational::from_f64(*value).unwrap());
        let given: Vec<_> = parameters.iter().map(literal).collect();
        let law = Term::bind(Binder::Law(family), &z, [std::slice::from_ref(&p), &given].concat(), &f);
        let check = |fact: Fact, integrand: Term, expected: Option<f64>| {
            let [finite, infinite] = [0, 1].map(|at| fact.statement().arguments()[at].arguments());
            let (expectation, sides) = (integrand.expectation(&z, &p), finite[1].arguments());
            assert_eq!((&sides[0], &infinite[1]), (&expectation, &expectation.defined().negation()));
            assert_eq!(
                [finite, infinite].map(|row| holds(&row[0], &[], false)),
                [expected.is_some(), expected.is_none()]
            );
            assert!(expected.is_none_or(|v| is_close(v, value(&sides[1], &[]).unwrap())), "{family:?} {integrand:?}");
        };
        for k in 1..=MAX_MOMENT {
            let expected = (k <= last).then(|| average(family, parameters, |t| t.powi(k as i32)));
            check(needs(Fact::law_moment(&law, k), std::slice::from_ref(&law)), f.pow(k), expected);
        }
        for c in [-1.0, 0.0, 0.25, 0.5, 1.0] {
            let is_finite = c < pole && (family != Family::StudentT || c == 0.0);
            let fact = needs(Fact::law_exponential_moment(&law, &literal(&c)), &[law.clone(), literal(&c).defined()]);
            check(fact, (literal(&c) * &f).exp(), is_finite.then(|| average(family, parameters, |t| (c * t).exp())));
        }
        refuses(Fact::law_moment(&law, 0), Shape);
        refuses(Fact::law_moment(&law, MAX_MOMENT + 1), Shape);
        let scale = given.last().unwrap();
        let (valid, support) = match family {
            Family::Normal | Family::StudentT => (scale.above(0), f.defined()),
            Family::Exponential => (scale.above(0), f.above(0)),
            Family::Bernoulli => (scale.at_least(0).and(scale.at_most(1)), f.equals(0).or(f.equals(1))),
        };
        gives(Fact::law_support(&law), valid.and(support.almost(&z, &p)), &[law]);
    }
}
