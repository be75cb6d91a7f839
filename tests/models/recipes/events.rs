//! The rules that make, join and pay for events.

use surebound::kernel::{Axiom, Event, Fact, Hypotheses, Indices, Op::*, Plan, Refusal, Sort, Summand, Term, Variable};
use surebound::number::Rational;

use super::logic::freed;
use super::{Attempt, Recipe};
use crate::claim::Claim;
use crate::draw::Draw;

pub const RECIPES: &[Recipe] = &[
    ("as_fact", |d| Plan::of(&on_events(d)?)?.as_fact()),
    ("markov", |d| {
        let centre = d.one_in(6).then(|| observed_mean(d));
        if let Some(centre) = centre { markov_near(d, &centre) } else { markov(d, None) }
    }),
    ("drawn", |d| {
        let (sample, s, law) = fresh_sample(d);
        let z = d.variable(&Sort::Point(d.words.opaque.clone()));
        let each = d.saying(&z, 0).almost(&z, &Term::from(&s).apply(Empirical));
        Fact::drawn(&sample, &if d.one_in(2) { each } else { d.saying(&s, 1) }.almost(&s, &law))
    }),
    ("chance", |d| {
        let (sample, _, law) = fresh_sample(d);
        never_fails(&on_events(d)?, d.pick(&[1, 1, 1, 3]))?.chance(&sample, &law)
    }),
    ("at_any_sample", |d| {
        let (sample, other, _) = fresh_sample(d);
        let fact = d.premise(|own| own.mentions(&sample), |d| d.saying(&sample, 1));
        if d.one_in(3) { fact } else { freed(&fact, &sample)? }.at_any_sample(&sample, &other)
    }),
    ("union", union),
    ("nested", |d| {
        let (t, first) = (d.index(), d.index());
        let fact = match d.earlier(|fact| !fact.events().is_empty() && fact.statement().mentions(&t)) {
            Some(fact) => fact,
            None => {
                let (sample, s, law) = fresh_sample(d);
                let index = d.one_in(3).then_some(&t);
                let moment = statistic(d, &s, index).expectation(&s, &law);
                let bound = if d.one_in(2) { &moment + d.of(&t, 1).abs() } else { d.of(&t, 1) };
                let cost = if d.one_in(4) { d.of(&first, 0) } else { chance(d, 1) };
                Fact::markov(&[&sample], &moment, &bound, &cost, "markov")?
            }
        };
        fact.nested(&t)
    }),
    // An axiom is only as true as what it asserts, so it is made to assert what was proved.
    ("axiom", |d| {
        let fact = on_events(d)?;
        let p = Term::from(1) - Event::total_cost(fact.events());
        let axiom = Axiom { name: "proved".to_owned(), source: String::new(), is_built_in: false };
        Fact::axiom(axiom, fact.hypotheses(), fact.statement(), Some(&p))
    }),
];

/// A drawn sample, a variable for a fresh one, and a law that is mostly theirs.
fn fresh_sample(d: &mut Draw) -> (Variable, Variable, Term) {
    let (sample, law) = d.drawn_sample();
    let s = if d.one_in(12) { sample.clone() } else { d.variable(sample.sort()) };
    (sample, s, if d.one_in(6) { d.draws() } else { law })
}

/// A large one, split into so many shares.
fn chance(d: &mut Draw, shares: i64) -> Term {
    Rational::ratio(d.pick(&[3, 5, 7, 9]), 10 * shares).unwrap().into()
}

/// Markov's inequality is tight for a statistic that is 0 or one other number, so most of these are spiky.
/// With an index, each of its values tends to have the spike at other samples.
fn statistic(d: &mut Draw, s: &Variable, index: Option<&Variable>) -> Term {
    let z = Variable::new("draw", Sort::Point(d.words.opaque.clone()));
    let loss = d.words.named("loss");
    let score = match index.filter(|_| !d.one_in(5)) {
        Some(h) if *h.sort() == loss.parameters()[0] => Term::call(&loss, vec![h.into(), (&z).into()]),
        Some(k) if *k.sort() == Sort::Number => d.of(&z, 0) - k,
        _ => d.about(index.unwrap_or(&z), |d| d.of(&z, 1)),
    };
    let mean = score.expectation(&z, &Term::from(s).apply(Empirical));
    let (shifted, spike) = (&mean - d.rational(), (Term::from(1) - mean.abs() * 2).with(Max, 0));
    let step = shifted.with(IfLess, 0);
    d.pick(&[mean.pow(4), mean.abs(), (&mean * 3).exp(), shifted.with(Max, 0), spike, step, shifted, mean])
}

/// From a comparison: that a multiple of the indicator of its failure is at most 0.
pub fn never_fails(fact: &Fact, multiple: i64) -> Attempt {
    let Some((relation @ (AtMost | Less), [a, b])) = fact.statement().as_op() else { return Err(Refusal::Shape) };
    let failure = b.with(if relation == Less { IfAtMost } else { IfLess }, a);
    let (goal, defined) = ((&failure * multiple).at_most(0), Fact::defined(&failure, &[fact])?);
    let cases = Fact::property(&failure)?.given(&[&defined])?.conjunct(3)?;
    let case = |position: usize, part| Fact::assume(&cases.statement().arguments()[position])?.conjunct(part);
    let times = |weight: i64, fact: Fact| Summand { weight: weight.into(), gaps: vec![(fact, 1)] };
    let absurd = Fact::combine(&Term::from(0).below(0), &[times(1, case(0, 0)?), times(1, fact.clone())], &[])?;
    let if_failed = Fact::irreflexivity()?.given(&[&absurd])?.cases(&goal, &[])?;
    cases.cases(&goal, &[if_failed, Fact::combine(&goal, &[times(multiple, case(1, 1)?)], &[])?])
}

/// With an index, the cost leaves room for a union.
fn markov(d: &mut Draw, index: Option<&Variable>) -> Attempt {
    let (sample, s, law) = fresh_sample(d);
    let statistic = if d.one_in(6) { d.of(&s, 2) } else { statistic(d, &s, index) };
    let moment = statistic.expectation(&s, &law);
    let bound = if d.one_in(4) { d.number(1) } else { moment.clone() };
    let cost = match (index, d.random.below(6)) {
        (None, 0) => d.number(1),
        (None, _) => chance(d, 1),
        (Some(index), 0 | 1) => d.summand(index) / 4,
        (Some(_), _) => chance(d, 2),
    };
    Fact::markov(&[&sample], &moment, &bound, &cost, "markov")
}

fn mean_over(d: &Draw, sample: &Variable) -> Term {
    let z = d.words.named("z");
    Term::call(&d.words.named("f"), vec![(&z).into()]).expectation(&z, &Term::from(sample).apply(Empirical))
}

pub fn observed_mean(d: &mut Draw) -> Term {
    let (sample, _) = d.drawn_sample();
    mean_over(d, &sample)
}

/// That a sample's mean is not near the centre. This is false for sure if the centre is that very mean.
pub fn markov_near(d: &mut Draw, centre: &Term) -> Attempt {
    let (sample, s, law) = fresh_sample(d);
    let nearness = (Term::from(1) - (mean_over(d, &s) - centre).abs() * 8).with(Max, 0);
    let moment = nearness.expectation(&s, &law);
    Fact::markov(&[&sample], &moment, &moment, &chance(d, 1), "markov")
}

fn on_events(d: &mut Draw) -> Attempt {
    d.earlier(|fact| !fact.events().is_empty()).map_or_else(|| markov(d, None), Ok)
}

fn union(d: &mut Draw) -> Attempt {
    let (i, first) = d.series_range();
    let earlier = d.earlier(|fact| fact.events().iter().any(|event| event.mentions(&i)));
    let fact = earlier.map_or_else(|| markov(d, Some(&i)), Ok)?;
    let indices = match first {
        Some(first) if d.one_in(3) => Indices::Integers(first, None),
        Some(first) => Indices::Integers(first.clone(), Some(if d.one_in(2) { first + 1 } else { d.end() })),
        None => Indices::Points,
    };
    let chosen: Vec<_> = d.words.chosen.iter().map(Term::from).filter(|own| own.sort() == i.sort()).collect();
    fact.union(&i, &indices, &if d.one_in(4) { d.term(i.sort(), 1) } else { d.pick(&chosen) })
}

/// What docs/meaning.md promises of a sealed fact. The block may lack a hypothesis, or know its budget by observation.
pub fn seal(d: &mut Draw) -> Result<Claim, Refusal> {
    let fact = on_events(d)?;
    // The plan may lack the fact's events, or have others beside them.
    let mut plan = if d.one_in(8) { Plan::default() } else { Plan::of(&fact)? };
    if d.one_in(4) {
        plan.add(&Plan::of(&on_events(d)?)?);
    }
    let p = if d.one_in(2) { Term::from(1) - Event::total_cost(plan.events()) } else { d.number(0) };
    let budget = plan.budget(&if d.one_in(8) { d.number(0) } else { p.clone() });
    let mut block = Hypotheses::default();
    for hypothesis in fact.hypotheses().iter().chain([&budget]) {
        match d.random.below(16) {
            0 => {}
            1..4 => block.observed.push(hypothesis.clone()),
            _ => block.assumed.push(hypothesis.clone()),
        }
    }
    let certified = fact.seal(fact.statement(), &block, &plan, Some((&p, &Fact::assume(&budget)?)))?;
    let hypotheses = [block.assumed, block.observed].concat();
    Ok(Claim::with_probability(hypotheses, certified.fact().statement().clone(), certified.probability()))
}
