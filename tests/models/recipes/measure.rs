//! Expectations, products, listed spaces, and laws.

use surebound::kernel::{Binder, Fact, Family, Op::*, Refusal::Shape, Sort, Space, Term, Variable};

use super::logic::freed;
use super::sums::weighted;
use super::{Attempt, Recipe, borrowed, refuting};
use crate::draw::{Draw, has_binder};

pub const RECIPES: &[Recipe] = &[
    ("almost", almost),
    ("drop_almost", |d| {
        let (x, distribution) = d.measure();
        d.premise(|own| has_binder(own, Binder::Almost), |d| d.statement(1).almost(&x, &distribution)).drop_almost()
    }),
    ("integrand_defined", |d| on_integrand(d, Fact::integrand_defined)),
    ("absolutely_integrable", |d| on_integrand(d, Fact::absolutely_integrable)),
    ("expectation_of_constant", |d| on_integrand(d, Fact::expectation_of_constant)),
    ("expectation_linear", |d| {
        let (x, distribution) = d.measure();
        Fact::expectation_linear(&x, &distribution, &weighted(d, &x, |d| d.of(&x, 1)))
    }),
    ("expectation_compare", |d| {
        let (x, distribution) = d.measure();
        Fact::expectation_compare(&x, &distribution, &d.about(&x, |d| d.comparison(1)))
    }),
    ("dominated", |d| {
        let (x, distribution) = d.measure();
        Fact::dominated(&x, &distribution, &d.of(&x, 1), &d.of(&x, 1))
    }),
    ("swap", |d| {
        let (x, outer) = d.measure();
        let (y, inner) = d.about(&x, Draw::measure);
        let term = d.about(&x, |d| d.of(&y, 1));
        Fact::swap((&x, &outer), (&y, &inner), &term, &if d.one_in(2) { term.abs() } else { d.of(&y, 0) })
    }),
    ("absolutely_continuous", |d| {
        let (x, q, prior) = two_measures(d);
        Fact::absolutely_continuous(&x, &q, &prior, &d.saying(&x, 1))
    }),
    ("own_relative_entropy", |d| Fact::own_relative_entropy(&d.measure().1)),
    ("change_of_measure", |d| {
        let (x, q, prior) = two_measures(d);
        let g = d.of(&x, 1);
        Fact::change_of_measure(&x, &q, &prior, &g, &if d.one_in(2) { g.clone() } else { d.of(&x, 0) })
    }),
    ("expected_mean", |d| on_draws(d, Fact::expected_mean)),
    ("independence", |d| on_draws(d, Fact::independence)),
    ("variance_of_mean", |d| on_draws(d, Fact::variance_of_mean)),
    ("part_of_pair", |d| {
        let (a, b) = (d.space(), d.space());
        Fact::part_of_pair(&d.point(&a).with(Pair, d.point(&b)).apply(d.pick(&[First, Second])))
    }),
    ("product_expectation", |d| {
        let product = d.measure().1.with(Product, d.measure().1);
        let pair = Variable::new("pair", product.sort().draw().ok_or(Shape)?);
        Fact::product_expectation(&d.of(&pair, 2).expectation(&pair, &product))
    }),
    ("product_relative_entropy", |d| {
        let ((_, q, p), (_, r, o)) = (two_measures(d), two_measures(d));
        Fact::product_relative_entropy(&q.with(Product, r).with(RelativeEntropy, p.with(Product, o)))
    }),
    ("power_relative_entropy", |d| {
        let (k, space, count) = (d.index(), d.space(), d.pick(&[1, 2, 3]));
        let mut power =
            || Term::bind(Binder::Product, &k, vec![count.into()], &d.about(&k, |d| d.distribution(&space)));
        Fact::power_relative_entropy(&power().with(RelativeEntropy, power()))
    }),
    ("normal_law", |d| Fact::normal_law(&normal(d))),
    ("normal_relative_entropy", |d| Fact::normal_relative_entropy(&normal(d).with(RelativeEntropy, normal(d)))),
    ("listed_point", |d| Fact::listed_point(&any_point(d))),
    ("distinct_points", |d| Fact::distinct_points(&any_point(d), &any_point(d)).and_then(|fact| refuting(d, fact))),
    ("masses", |d| Fact::masses(&d.measure().1)),
    ("listed_almost", |d| {
        let (x, q) = d.measure();
        Fact::listed_almost(&x, &q, &d.saying(&x, 1))
    }),
    ("listed_expectation", |d| {
        let (x, q) = d.measure();
        Fact::listed_expectation(&x, &q, &d.of(&x, 2), &null_points(d))
    }),
    ("listed_relative_entropy", |d| {
        let (_, q, prior) = two_measures(d);
        Fact::listed_relative_entropy(&q, &prior, &null_points(d))
    }),
    ("law_support", |d| Fact::law_support(&law(d))),
    ("law_moment", |d| Fact::law_moment(&law(d), d.random.below(7) as i64)),
    ("law_exponential_moment", |d| Fact::law_exponential_moment(&law(d), &d.number(1))),
    ("law_quadratic_moment", |d| Fact::law_quadratic_moment(&law(d), &d.number(0), &(d.number(0) / 8))),
];

type IntegralRule = fn(&Variable, &Term, &Term) -> Attempt;

fn on_integrand(d: &mut Draw, rule: IntegralRule) -> Attempt {
    let (x, distribution) = d.measure();
    rule(&x, &distribution, &d.of(&x, 2))
}

fn on_draws(d: &mut Draw, rule: IntegralRule) -> Attempt {
    let (z, draws) = draws(d);
    rule(&z, &draws, &d.of(&z, 1))
}

/// The distribution may mention the variable, free.
fn draws(d: &mut Draw) -> (Variable, Term) {
    let z = d.variable(&Sort::Point(d.words.opaque.clone()));
    let draws = d.about(&z, Draw::draws);
    (z, draws)
}

fn two_measures(d: &mut Draw) -> (Variable, Term, Term) {
    let space = d.space();
    (d.variable(&Sort::Point(space.clone())), d.distribution(&space), d.distribution(&space))
}

fn any_point(d: &mut Draw) -> Term {
    let space = d.words.listed.clone();
    if d.one_in(2) { d.pick(&Term::points(&space)) } else { d.point(&space) }
}

fn null_points(d: &mut Draw) -> Vec<bool> {
    (0..d.words.listed.points().len()).map(|_| d.one_in(4)).collect()
}

fn normal(d: &mut Draw) -> Term {
    d.number(0).with(Normal, d.number(0))
}

/// A normal draw or a coin. No model here has a law of another family.
fn law(d: &mut Draw) -> Term {
    if d.one_in(2) {
        let (x, normal) = (Variable::new("r", Sort::Point(Space::reals())), normal(d));
        let outer = [std::slice::from_ref(&normal), normal.arguments()].concat();
        return Term::bind(Binder::Law(Family::Normal), &x, outer, &Term::from(&x).apply(Real));
    }
    let (x, distribution) = d.measure();
    let coin = d.of(&x, 0);
    let p = if d.one_in(4) { d.number(0) } else { coin.expectation(&x, &distribution) };
    Term::bind(Binder::Law(Family::Bernoulli), &x, vec![distribution, p], &coin)
}

fn almost(d: &mut Draw) -> Attempt {
    let (x, distribution) = d.measure();
    if d.one_in(6) {
        // What holds almost everywhere for each fixed `y` need not hold on the diagonal.
        let y = Variable::new("y", x.sort().clone());
        let (at_x, relation) = (d.of(&x, 0), d.pick(&[AtMost, Less, Equal]));
        let pair = at_x.with(relation, if d.one_in(2) { at_x.at(&x, &(&y).into()) } else { d.of(&y, 0) });
        let premise = Fact::assume(&pair.almost(&x, &distribution).at(&y, &(&x).into()))?;
        return Fact::assume(&pair.at(&y, &(&x).into()))?.almost(&x, &distribution, &[&premise]);
    }
    let mut fact = d.premise(|own| own.mentions(&x), |d| d.saying(&x, 1));
    let guards: Vec<_> = fact.hypotheses().iter().filter(|hypothesis| hypothesis.mentions(&x)).cloned().collect();
    if d.one_in(4) {
        fact = freed(&fact, &x)?;
    }
    let mut premise = |guard: &Term| {
        let under = if d.one_in(8) { d.term(distribution.sort(), 0) } else { distribution.clone() };
        (!d.one_in(8)).then(|| d.proof(&guard.almost(&x, &under)))
    };
    fact.almost(&x, &distribution, &borrowed(&guards.iter().filter_map(&mut premise).collect::<Vec<_>>()))
}
