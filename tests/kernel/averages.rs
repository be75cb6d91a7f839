//! Averages of sums, over products and under densities, and two integrals against quadrature.

use surebound::kernel::{Binder, Encloser, Family, Refusal::*};

use crate::*;

/// By the midpoint rule.
fn integral(low: f64, high: f64, height: impl Fn(f64) -> f64) -> f64 {
    let step = (high - low) / 20_000.0;
    (0..20_000).map(|k| height(low + (f64::from(k) + 0.5) * step) * step).sum()
}

fn holds(statement: &Term) -> bool {
    Fact::enclose(statement, &[], 64).is_ok()
}

pub fn is_near(term: &Term, value: f64) -> bool {
    let error = term - Rational::from_f64(value).unwrap();
    holds(&error.abs().at_most(Rational::from_f64(1e-5 * (1.0 + value.abs())).unwrap()))
}

#[test]
fn the_ends_of_an_inner_sum_do_not_vary() {
    let ((j, outer), (k, _)) = (number("j"), number("k"));
    for (first, last) in [(&outer, &int(3)), (&int(1), &outer)] {
        refuses(Fact::total_of_sum(&int(1).sum(&k, first, last).sum(&j, &int(1), &int(3))), NotFree);
    }
}

#[test]
fn the_two_draws_of_a_product_are_new() {
    let Setting { z, p, q, f, .. } = Setting::new(&[]);
    let (w, product) = (Variable::new("w", z.sort().clone()), p.with(Op::Product, q));
    let pair = Variable::new("pair", product.sort().draw().unwrap());
    refuses(Fact::product_integrable(&int(1).expectation(&pair, &product), (&z, &z), &int(1)), NotFree);
    for draws in [(&z, &w), (&w, &z)] {
        refuses(Fact::product_integrable(&f.expectation(&pair, &product), draws, &f), NotFree);
    }
}

#[test]
fn a_weight_captures_no_variable() {
    let Setting { z, p, q, f, .. } = Setting::new(&[]);
    let reweighted = Term::bind(Binder::Reweight, &Variable::new("w", z.sort().clone()), vec![p], &f);
    refuses(Fact::reweighted_expectation(&z, &reweighted, &f), NotFree);
    refuses(Fact::reweighted_almost(&z, &reweighted, &f.above(0)), NotFree);
    refuses(Fact::reweighted_relative_entropy(&z, &reweighted, &q), NotFree);
}

#[test]
fn the_level_of_a_tail_is_in_the_bound_alone() {
    let (Setting { z, p, f, .. }, (u, level)) = (Setting::new(&[]), number("u"));
    let (g, zero) = ((-&level).exp(), int(0));
    refuses(Fact::tail_integral(&z, &p, &f, (&u, &g), &f), NotFree);
    refuses(Fact::tail_integral(&z, &p, &f, (&u, &g), &level), NotFree);
    refuses(Fact::tail_integral(&z, &p, &(&f + &level), (&u, &g), &zero), NotFree);
    let moving = Term::bind(Binder::Reweight, &z, vec![p.clone()], &(&f * &level).exp());
    refuses(Fact::tail_integral(&z, &moving, &f, (&u, &g), &zero), NotFree);
    // It is 0 at the start, and jumps.
    refuses(Fact::tail_integral(&z, &p, &f, (&u, &(zero.with(Op::IfLess, &level) * g)), &zero), Shape);
}

#[test]
fn the_integral_of_an_exact_tail_is_the_mean_excess() {
    let (Setting { z, p, f, .. }, (u, level)) = (Setting::new(&[]), number("u"));
    // An exponential law of mean 2, whose tail is `exp(-u / 2)`.
    let g = (&level / -2).exp() * 2;
    for start in [0, 1, 3] {
        let tail = level.with(Op::IfLess, &f).expectation(&z, &p);
        let conditions = [
            int(start).defined(),
            level.at_least(start).implies(g.at_least(0)).forall(&u),
            level.above(start).implies(tail.at_most(-&g.derivative(&u, &level))).forall(&u),
        ];
        let fact = needs(Fact::tail_integral(&z, &p, &f, (&u, &g), &int(start)), &conditions);
        let [excess, bound] = fact.statement().under(Op::AtMost).unwrap() else { panic!("two sides") };
        assert_eq!(*excess, (&f - start).with(Op::Max, 0).expectation(&z, &p));
        assert!(is_near(bound, integral(0.0, 60.0, |x| (x - start as f64).max(0.0) * (-x / 2.0).exp() / 2.0)));
    }
}

#[test]
fn quadratic_moments_agree_with_quadrature() {
    let Setting { z, p, f, .. } = Setting::new(&[]);
    for (mean, sd, b) in [(0, 1, 0), (1, 1, -1), (-1, 2, 1), (2, 2, 0)] {
        for eighths in [-8, -1, 0, 1, 2, 4, 5] {
            let law = Term::bind(Binder::Law(Family::Normal), &z, vec![p.clone(), int(mean), int(sd)], &f);
            let (linear, square) = (int(b), int(eighths) / 8);
            let conditions = [law.clone(), linear.defined(), square.defined()];
            let fact = needs(Fact::law_quadratic_moment(&law, &linear, &square), &conditions);
            let [finite, infinite] = [0, 1].map(|part| fact.statement().arguments()[part].arguments());
            let [mean, sd, b, c] = [mean as f64, sd as f64, b as f64, eighths as f64 / 8.0];
            let height = |x: f64| (b * x + c * x * x - ((x - mean) / sd).powi(2) / 2.0).exp() / sd;
            let [near, far] = [20.0, 30.0].map(|end| integral(-end, end, height) / std::f64::consts::TAU.sqrt());
            let converges = far < 1.001 * near;
            assert_eq!((holds(&finite[0]), holds(&infinite[0])), (converges, !converges), "{mean} {sd} {b} {c}");
            let [moment, value] = finite[1].arguments() else { panic!("two sides") };
            assert_eq!(*moment, (linear * &f + square * f.pow(2)).exp().expectation(&z, &p));
            assert!(if converges { is_near(value, far) } else { Encloser::new(64).enclose(value).is_none() });
        }
    }
    let exponential = Term::bind(Binder::Law(Family::Exponential), &z, vec![p, int(1)], &f);
    refuses(Fact::law_quadratic_moment(&exponential, &int(0), &int(0)), Shape);
}
