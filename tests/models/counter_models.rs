//! For each condition of a rule, an instance whose conclusion is false, and of whose conditions only that one fails.
//! Such a test fails if the kernel forgets the condition.

use surebound::kernel::{
    Binder, Convex, Extent, Fact, Family, Head, Op::*, Plan, Sort, Space, Summand, Term, Variable,
};
use surebound::number::Rational;

use crate::oracle::{Evaluator, Model, Truth, Value};
use crate::random::Random;
use crate::recipes::{Attempt, at_values, never_fails};

/// Two draws `x` and `y`, which are the numbers `k` and `j`, and an index `i`. The mass of `k` is `2^-k` under `p`,
/// and `3 * 4^-k` under `r`.
struct World {
    x: Variable,
    y: Variable,
    index: Variable,
    k: Term,
    j: Term,
    i: Term,
    p: Term,
    r: Term,
    model: Model,
}

impl World {
    fn new() -> World {
        let [x, y] = ["x", "y"].map(|name| Variable::new(name, Sort::Point(Space::reals())));
        let [k, j] = [&x, &y].map(|draw| Term::from(draw).apply(Real));
        let (index, mut model) = (Variable::new("i", Sort::Number), Model::countable(&[], &mut Random::of(0)));
        let [p, r] = [("P", 2), ("R", 4)].map(|(name, base)| {
            let distribution = Variable::new(name, Sort::Distribution(Space::reals()));
            model.set(&distribution, Value::geometric(base));
            Term::from(&distribution)
        });
        World { x, y, i: Term::from(&index), index, k, j, p, r, model }
    }

    fn truth(&self, statement: &Term) -> Truth {
        Evaluator::patient(&self.model).truth(statement)
    }

    #[track_caller]
    fn fails_one_condition(&self, instance: Attempt) {
        let fact = instance.unwrap();
        assert_eq!(self.truth(fact.statement()), Truth::False, "{:?}", fact.statement());
        let truths = fact.hypotheses().iter().map(|condition| (self.truth(condition), condition));
        let unmet: Vec<_> = truths.filter(|(truth, _)| *truth < Truth::Likely).collect();
        assert!(matches!(unmet[..], [(Truth::False, _)]), "{unmet:?}");
    }

    #[track_caller]
    fn bears_out(&self, instance: Attempt) {
        let fact = instance.unwrap();
        for statement in fact.hypotheses().iter().chain([fact.statement()]) {
            assert!(self.truth(statement) >= Truth::Likely, "{statement:?}");
        }
    }

    /// `2^k`, whose mean is infinite under `p`, and 3 under `r`.
    fn heavy(&self) -> Term {
        int(2).pow(&self.k)
    }

    fn mean(&self, term: &Term) -> Term {
        term.expectation(&self.x, &self.p)
    }

    fn reweighted(&self, weight: &Term) -> Term {
        Term::bind(Binder::Reweight, &self.x, vec![self.p.clone()], weight)
    }

    fn maximum(&self, first: Term, last: Term, value: &Term) -> Term {
        Term::bind(Binder::Supremum(Extent::Integers), &self.index, vec![first, last], value)
    }

    /// Its two iterated averages under `p` are 0 and 1.
    fn staircase(&self) -> Term {
        int(4).pow(&self.k) * (self.j.with(IfEqual, &self.k) - self.j.with(IfEqual, &self.k + 1) * 2)
    }

    /// The mean of a term in `x` and `y` under `p * p`.
    fn joint_mean(&self, term: &Term) -> Term {
        let product = self.p.with(Product, &self.p);
        let pair = Variable::new("pair", product.sort().draw().unwrap());
        let [first, second] = [First, Second].map(|part| Term::from(&pair).apply(part));
        term.at(&self.x, &first).at(&self.y, &second).expectation(&pair, &product)
    }

    /// A function of `i`.
    fn function(&self, region: &[Term], value: Term) -> Convex {
        Convex { variables: vec![self.index.clone()], region: Term::op(And, region.to_vec()), value }
    }
}

fn int(value: i64) -> Term {
    value.into()
}

fn undefined() -> Term {
    int(0).log()
}

/// On one space of two points.
fn coins<const N: usize>(quarters: [[i64; 2]; N]) -> (Variable, [Term; N]) {
    let space = Space::new("Coin", vec!["heads".to_owned(), "tails".to_owned()]);
    let coin = |masses: [i64; 2]| Term::new(Head::Masses(space.clone()), masses.map(|mass| int(mass) / 4).into());
    (Variable::new("side", Sort::Point(space.clone())), quarters.map(coin))
}

#[test]
fn the_oracle_tells_finite_means_from_infinite_ones() {
    let w = World::new();
    let (k, heavy) = (&w.k, w.heavy());
    for (mean, value) in [(w.mean(k), 2), (w.mean(&k.pow(2)), 6), (heavy.expectation(&w.x, &w.r), 3)] {
        assert_eq!(w.truth(&(mean - value).abs().below(int(1) / 1_000)), Truth::True);
    }
    for term in [-&heavy, int(-2).pow(k), &heavy + 3, k.exp(), heavy.exp()] {
        assert_eq!(w.truth(&w.mean(&term).defined()), Truth::False, "{term:?}");
    }
    // These converge, or diverge, too slowly to tell.
    for term in [&heavy / k, &heavy / k.pow(2), (int(199) / 100).pow(k) * k] {
        assert_eq!(w.truth(&w.mean(&term).defined()), Truth::Unknown, "{term:?}");
    }
}

#[test]
fn an_infinite_mean_obeys_no_rule() {
    let w = World::new();
    let (x, p, heavy) = (&w.x, &w.p, w.heavy());
    w.fails_one_condition(Fact::absolutely_integrable(x, p, &heavy));
    w.fails_one_condition(Fact::expectation_linear(x, p, &[(int(1), heavy.clone()), (int(-1), heavy.clone())]));
    w.fails_one_condition(Fact::expectation_compare(x, p, &heavy.at_least(0)));
    w.fails_one_condition(Fact::expectation_compare(x, p, &(-&heavy).at_most(0)));
    w.fails_one_condition(Fact::dominated(x, p, &int(1), &heavy));
    w.fails_one_condition(Fact::dominated(x, p, &heavy, &int(1)));
    w.fails_one_condition(Fact::change_of_measure(x, p, p, &w.k, &int(0)));
    w.fails_one_condition(Fact::change_of_measure(x, p, p, &-&heavy, &-&heavy));
    w.fails_one_condition(Fact::change_of_measure(x, p, p, &-&heavy, &int(0)));
    w.fails_one_condition(Fact::expected_mean(x, &p.with(Draws, 2), &heavy));
    w.fails_one_condition(Fact::independence(x, &p.with(Draws, 2), &w.k));
    w.fails_one_condition(Fact::variance_of_mean(x, &w.r.with(Draws, 1), &(&heavy * 100)));
}

#[test]
fn the_order_of_two_averages_can_matter() {
    let w = World::new();
    let (outer, inner, staircase) = ((&w.x, &w.p), (&w.y, &w.p), w.staircase());
    let swap = |bound: &Term| Fact::swap(outer, inner, &staircase, bound);
    let orders = swap(&int(1)).unwrap().statement().clone();
    assert_eq!(w.truth(&orders.arguments()[0].equals(0).and(orders.arguments()[1].equals(1))), Truth::True);
    w.fails_one_condition(Fact::product_expectation(&w.joint_mean(&staircase)));
    for bound in [int(1), staircase.abs()] {
        w.fails_one_condition(swap(&bound));
        w.fails_one_condition(Fact::product_integrable(&w.joint_mean(&staircase), (&w.x, &w.y), &bound));
    }
}

#[test]
fn sums() {
    let w = World::new();
    let (index, half, sign) = (&w.index, int(1) / 2, int(3) - &w.i * 2);
    w.fails_one_condition(Fact::sum_above_terms(&int(1).sum(index, &half, &int(2))));
    w.fails_one_condition(Fact::sum_above_terms(&int(1).sum(index, &int(0), &half)));
    w.fails_one_condition(Fact::sum_above_terms(&sign.sum(index, &int(1), &int(2))));
    w.fails_one_condition(Fact::total_of_sum(&w.mean(&(sign * w.heavy()).sum(index, &int(1), &int(2)))));
    w.fails_one_condition(Fact::total_of_sum(&int(1).sum(index, &int(1), &int(0)).sum(index, &half, &int(1))));
}

#[test]
fn suprema() {
    let w = World::new();
    let (i, half) = (&w.i, int(1) / 2);
    let (plain, with_pole) = (w.maximum(int(1), int(2), i), w.maximum(int(1), int(2), &(i - 1).pow(-1)));
    w.fails_one_condition(Fact::supremum_above(&with_pole));
    w.fails_one_condition(Fact::maximum_written_out(&with_pole));
    w.fails_one_condition(Fact::supremum_least(&plain, &int(1), &int(1)));
    w.fails_one_condition(Fact::supremum_least(&w.maximum(half.clone(), int(2), i), &int(2), &int(1)));
    w.fails_one_condition(Fact::supremum_least(&w.maximum(int(0), half, i), &int(2), &int(0)));
    for (lower, upper) in [(Less, AtMost), (AtMost, Less)] {
        let extent = Extent::Reals { lower: Some(lower), upper: Some(upper) };
        let empty = Term::bind(Binder::Supremum(extent), &w.index, vec![int(1), int(1)], i);
        w.fails_one_condition(Fact::supremum_least(&empty, &int(2), &int(1)));
    }
    w.fails_one_condition(Fact::maximum_attained(&plain, &Term::falsehood()));
    w.fails_one_condition(Fact::maximum_attained(&w.maximum(int(2), int(1), i), &Term::falsehood()));
}

#[test]
fn vanishing_and_tails() {
    let w = World::new();
    let (x, p, u) = (&w.x, &w.p, &w.i);
    w.fails_one_condition(Fact::vanishes(x, p, &int(-1)));
    w.fails_one_condition(Fact::vanishes(x, p, &int(1)));
    let tail_integral = |g: Term, start: Term| Fact::tail_integral(x, p, &w.k, (&w.index, &g), &start);
    w.fails_one_condition(tail_integral(int(1), undefined()));
    w.fails_one_condition(tail_integral(-u, int(0)));
    w.fails_one_condition(tail_integral(int(1), int(0)));
    // The sign is needed at the start too, where this one is undefined.
    w.fails_one_condition(tail_integral(int(9) / u, int(0)));
    let rate = int(2).log();
    w.bears_out(tail_integral((-u * &rate).exp() * 2 / rate, int(1)));
}

#[test]
fn densities() {
    let w = World::new();
    let (x, k, heavy) = (&w.x, &w.k, w.heavy());
    let [flat, cut, signed, infinite] =
        [int(1), int(1).with(IfLess, k), k * 2 - 3, heavy.clone()].map(|weight| w.reweighted(&weight));
    w.fails_one_condition(Fact::reweighted_expectation(x, &signed, &int(1)));
    w.fails_one_condition(Fact::reweighted_expectation(x, &infinite, &heavy.pow(-1)));
    w.fails_one_condition(Fact::reweighted_expectation(x, &flat, &heavy));
    w.fails_one_condition(Fact::reweighted_expectation(x, &cut, &((k - 1) / (k - 1))));
    w.fails_one_condition(Fact::reweighted_almost(x, &w.reweighted(&int(0)), &Term::falsehood()));
    w.fails_one_condition(Fact::reweighted_almost(x, &cut, &k.above(2)));
    w.fails_one_condition(Fact::reweighted_relative_entropy(x, &infinite, &w.p));
    w.fails_one_condition(Fact::reweighted_relative_entropy(x, &cut, &w.p));
    let (side, [fair, sure]) = coins([[2, 2], [4, 0]]);
    let unchanged = Term::bind(Binder::Reweight, &side, vec![sure], &int(1));
    w.fails_one_condition(Fact::reweighted_relative_entropy(&side, &unchanged, &fair));
    w.bears_out(Fact::reweighted_relative_entropy(x, &w.reweighted(k), &w.r));
    for weight in [int(0), k * 2 - 3, heavy] {
        assert_eq!(w.truth(&w.reweighted(&weight).domain().unwrap()), Truth::False);
    }
}

#[test]
fn cross_entropy() {
    let (w, (_, [fair, sure, short])) = (World::new(), coins([[2, 2], [4, 0], [2, 1]]));
    for (q, prior) in [(&fair, &sure), (&fair, &short), (&short, &fair)] {
        w.fails_one_condition(Fact::listed_cross_entropy(q, prior));
    }
}

#[test]
fn convexity() {
    let w = World::new();
    let v = &w.i;
    let at_midpoint = |region: &[Term], value: Term| {
        let mut values = [int(-1), int(1), int(1) / 2].into_iter();
        at_values(Fact::convex_by_derivative(&w.function(region, value))?, || values.next().unwrap())
    };
    w.fails_one_condition(at_midpoint(&[], v.pow(2) + undefined()));
    w.fails_one_condition(at_midpoint(&[], -&v.pow(2)));
    w.fails_one_condition(at_midpoint(&[], -&v.abs()));
    w.fails_one_condition(at_midpoint(&[v.at_least(-1)], -&(v + 1).log()));
    w.bears_out(at_midpoint(&[v.at_least(-1)], -&(v + 1).pow(Rational::HALF)));

    // A saddle is convex along each axis.
    let other = Variable::new("other", Sort::Number);
    let saddle = Convex { variables: vec![w.index.clone(), other.clone()], region: Term::truth(), value: v * &other };
    let mut values = [int(-1), int(1), int(1), int(-1), int(1) / 2].into_iter();
    w.fails_one_condition(at_values(Fact::convex_by_derivative(&saddle).unwrap(), || values.next().unwrap()));
}

#[test]
fn jensen_and_cauchy_schwarz() {
    let w = World::new();
    let (x, v, heavy) = (&w.x, &w.i, w.heavy());
    let [under_p, under_r] = [&w.p, &w.r].map(|distribution| int(0).expectation(x, distribution));
    let jensen = |frame: &Term, x: &Variable, f: Convex, value: Term, weight: Option<&Term>| {
        Fact::jensen(frame, x, &f, &[value], weight)?.given(&[&Fact::convex_by_derivative(&f)?])
    };
    w.fails_one_condition(Fact::jensen(&under_p, x, &w.function(&[], -&v.pow(2)), std::slice::from_ref(&w.k), None));
    w.fails_one_condition(jensen(&under_p, x, w.function(&[v.at_least(0)], v.pow(2)), -&w.k, None));
    w.fails_one_condition(jensen(&under_r, x, w.function(&[], v.pow(2)), heavy.clone(), None));
    w.fails_one_condition(jensen(&under_p, x, w.function(&[], v.exp()), -&heavy, None));
    let m = Variable::new("m", Sort::Number);
    let (two_terms, signed) = (int(0).sum(&m, &int(1), &int(2)), int(5) - int(3) * &m);
    w.fails_one_condition(jensen(&two_terms, &m, w.function(&[], v.pow(2)), Term::from(&m), Some(&signed)));
    w.fails_one_condition(Fact::cauchy_schwarz(&under_r, x, &heavy, &int(1)));
    w.fails_one_condition(Fact::cauchy_schwarz(&under_r, x, &int(1), &heavy));
}

#[test]
fn normal_quadratic_moments() {
    let w = World::new();
    let law =
        |sd: i64| Term::bind(Binder::Law(Family::Normal), &w.x, vec![int(0).with(Normal, 1), int(0), int(sd)], &w.k);
    w.fails_one_condition(Fact::law_quadratic_moment(&law(2), &int(1), &int(0)));
}

#[test]
fn chances() {
    let w = World::new();
    let (sample, draws) = (Variable::sample("S", Space::reals(), &[]), w.p.with(Draws, 1));
    let (s, empirical) = (Variable::new("s", sample.sort().clone()), Term::from(&sample).apply(Empirical));
    let seen = w.k.expectation(&w.x, &empirical);
    let moment = seen.at(&sample, &Term::from(&s)).expectation(&s, &draws);
    let markov = |c: i64, cost: Term| Fact::markov(&[&sample], &moment, &int(c), &cost, "markov").unwrap();
    let chance = |fact: Attempt| fact?.chance(&sample, &draws);
    w.bears_out(chance(never_fails(&markov(3, int(1) / 2), 1)));
    w.fails_one_condition(chance(never_fails(&markov(3, int(1) / 2), 64)));

    let on_events = Plan::of(&markov(3, undefined())).unwrap().as_fact().unwrap();
    w.fails_one_condition(chance(Fact::combine(&int(0).at_most(0), &[], &[&on_events])));

    let each_defined = Fact::defined(&w.k, &[]).unwrap().almost(&w.x, &empirical, &[]).unwrap();
    let defined = Fact::defined(&seen.exp(), &[&each_defined]).unwrap();
    let positive = Fact::property(&seen.exp()).unwrap().given(&[&defined]).unwrap().conjunct(0).unwrap();
    let summand = Summand { weight: Rational::ONE, gaps: vec![(positive, 1)] };
    w.fails_one_condition(chance(Fact::combine(&(-&seen.exp()).at_most(0), &[summand], &[])));
}
