//! The rules about single draws, runs and martingales. An adversary picks the stop, the bets and the cuts.

use surebound::kernel::{Binder, Fact, Op::*, Process, Refusal, Sort, Substitution, Term, Value, Variable};
use surebound::number::Rational;

use super::{Attempt, Recipe};
use crate::draw::Draw;

pub const RECIPES: &[Recipe] = &[
    ("sum_split", |d| Fact::sum_split(&d.sum(1), &d.end())),
    ("sum_shifted", |d| Fact::sum_shifted(&d.sum(1), &d.end())),
    ("drawn_size", |d| {
        let sample = d.drawn_sample().0;
        Fact::drawn_size(&Term::from(&sample).with(Adapted, any_law(d, &sample)))
    }),
    ("fresh_size", |d| Fact::fresh_size(&law(d))),
    ("drawn_run", |d| Fact::drawn_run(&law(d), &d.sample().run(index(d), index(d)))),
    ("adapted", |d| Fact::adapted(&d.sample(), &law(d))),
    ("part_value", |d| {
        let sample = built(d, 2);
        Fact::part_value(&[sample.apply(Size), sample.draw(index(d)), sample][d.random.below(3)])
    }),
    ("mean_as_sum", |d| {
        let z = d.words.named("z");
        Fact::mean_as_sum(&z, &built(d, 1), &d.of(&z, 1))
    }),
    ("mean_replaced", |d| {
        let (z, w) = (d.words.named("z"), d.words.named("w"));
        Fact::mean_replaced(&z, &Term::op(Replace, vec![d.sample(), index(d), (&w).into()]), &d.of(&z, 1))
    }),
    ("at_each_draw", |d| {
        let z = d.words.named("z");
        Fact::at_each_draw(&z, &built(d, 1), &d.saying(&z, 0))
    }),
    ("almost_every_draw", |d| {
        let (i, z) = (d.words.named("x"), d.words.named("z"));
        Fact::almost_every_draw(&law(d), &i, &z, &score(&(&z).into(), d).at_most(Term::from(&i) / 2))
    }),
    ("redraw", |d| {
        let (first, last) = (index(d), d.one_in(2).then(|| index(d)));
        let part = |s: &Term| last.as_ref().map_or(s.draw(&first), |last| s.run(&first, last));
        Fact::redraw(&mean_with(d, part), &first, last.as_ref())
    }),
    ("replace_draw", |d| Fact::replace_draw(&mean_with(d, Term::clone), &index(d))),
    ("splice_samples", |d| Fact::splice_samples(&mean_with(d, Term::clone), &d.end())),
    ("exchange", |d| {
        let k = index(d);
        Fact::exchange(&mean_with(d, |s| s.draw(&k)), &k, &index(d))
    }),
    ("ville_sum", |d| {
        let sample = d.drawn_sample().0;
        let fact = Fact::ville_sum(&factors(d, &sample), &chance(d))?;
        with_other_bets(d, fact)
    }),
    ("ville", |d| {
        let sample = d.drawn_sample().0;
        let fact = Fact::ville(&wealth(d, &sample), &chance(d))?;
        with_other_bets(d, fact)
    }),
    ("moment_of_sum", |d| {
        let s = d.words.named("s");
        Fact::moment_of_sum(&Process { before: d.pick(&[1, 2, 30]).into(), ..factors(d, &s) })
    }),
    ("final_mean", |d| {
        let s = d.words.named("s");
        Fact::final_mean(&wealth(d, &s), &d.pick(&[0, 1, 2, 2]).into())
    }),
    ("nested_family", |d| {
        let ((sample, law), s, t) = (d.drawn_sample(), d.words.named("s"), d.words.named("x"));
        let is_hit = score(&Term::from(&s).draw(1), d).with(d.pick(&[IfEqual, IfAtMost]), &t);
        let cost = chance(d);
        let rare = Fact::markov(&[&sample], &is_hit.expectation(&s, &law), &cost, &cost, "markov")?;
        // Only a range that can be listed lets a model decide whether the family is nested.
        let range = Fact::assume(&Term::from(&t).among(&0.into(), &d.pick(&[1, 2]).into()))?;
        Fact::conjunction(&[&rare, &range])?.conjunct(0)?.nested_family(&t, d.one_in(2))
    }),
    ("markov", on_runs),
    ("markov", on_two_samples),
];

fn chance(d: &mut Draw) -> Term {
    Rational::ratio(d.pick(&[5, 6, 7, 9]), 10).unwrap().into()
}

/// Mostly one that a short sample has. Now and then it is a variable, which may be a chosen one.
fn index(d: &mut Draw) -> Term {
    if d.one_in(6) { Term::from(&d.index()) } else { d.pick(&[1, 1, 2, 2, 3]).into() }
}

fn score(point: &Term, d: &Draw) -> Term {
    Term::call(&d.words.named("f"), vec![point.clone()])
}

/// The score of a draw, or its mean over a sample.
fn statistic(part: &Term, d: &Draw) -> Term {
    let z = Variable::new("draw", Sort::Point(d.words.opaque.clone()));
    match part.sort() {
        Sort::Point(_) => score(part, d),
        _ => score(&(&z).into(), d).expectation(&z, &part.apply(Empirical)),
    }
}

/// A sample that is cut and joined so many times.
fn built(d: &mut Draw, steps: usize) -> Term {
    let Some(steps) = steps.checked_sub(1) else { return d.sample() };
    let (whole, space) = (built(d, steps), d.words.opaque.clone());
    match d.random.below(4) {
        0 => whole.run(index(d), index(d)),
        1 => {
            Term::op(Replace, vec![whole.clone(), index(d), if d.one_in(3) { whole.draw(1) } else { d.point(&space) }])
        }
        2 => Term::op(Splice, vec![d.sample(), d.end(), whole]),
        _ => whole,
    }
}

/// The factor sees what `sources` gives it, at its index.
fn product(d: &mut Draw, sources: impl FnOnce(&Term) -> Vec<Term>, is_endless: bool) -> Term {
    let i = Variable::new("i", Sort::Number);
    let laws =
        Variable::from_parts("D", vec![i.clone()], Sort::Distribution(d.words.opaque.clone()), &sources(&(&i).into()));
    let count = (!is_endless).then(|| d.pick(&[2, 3]).into());
    Term::bind(Binder::Independent, &i, count.into_iter().collect(), &Term::call(&laws, vec![(&i).into()]))
}

/// Of finitely many independent draws.
fn law(d: &mut Draw) -> Term {
    if d.one_in(2) {
        product(d, |_| Vec::new(), false)
    } else {
        Term::from(&d.words.named("P")).with(Draws, d.pick(&[2, 3, 3]))
    }
}

/// For a drawn sample it may be endless, or depend on the past.
fn any_law(d: &mut Draw, sample: &Variable) -> Term {
    match d.random.below(6) {
        0 | 1 if sample.is_drawn() => product(d, |i| vec![Term::from(sample).run(1, i - 1)], false),
        2 if sample.is_drawn() => product(d, |_| Vec::new(), true),
        _ => law(d),
    }
}

/// The mean of a function of one part of a fresh sample, and of another that may well overlap it.
fn mean_with(d: &mut Draw, part: impl FnOnce(&Term) -> Term) -> Term {
    let s = d.words.named("s");
    let (whole, k) = (Term::from(&s), Variable::new("k", Sort::Number));
    let other = match d.random.below(7) {
        0 => 1.into(),
        1 => statistic(&whole, d),
        2 => statistic(&whole.draw(index(d)), d),
        3 => statistic(&whole.run(1, index(d)), d),
        4 => statistic(&whole.run(index(d), index(d)), d),
        5 => statistic(&whole.draw(Term::from(&k) * &k), d).sum(&k, &1.into(), &d.pick(&[0, 1]).into()),
        _ => statistic(&whole.draw(&k), d).sum(&k, &index(d), &index(d)),
    };
    (statistic(&part(&whole), d) * other).pow(2).expectation(&s, &law(d))
}

/// A bet for each index. Now and then it sees its own draw.
fn bet(d: &mut Draw, sample: &Variable, i: &Variable) -> Term {
    let last = Term::from(i) - d.pick(&[1, 1, 1, 1, 0]);
    if !sample.is_drawn() || d.one_in(4) {
        let k = Variable::new("k", Sort::Number);
        return score(&Term::from(sample).draw(&k), d).sum(&k, &1.into(), &last) + 1;
    }
    Term::call(
        &Variable::from_parts("bet", vec![i.clone()], Sort::Number, &[Term::from(sample).run(1, last)]),
        vec![i.into()],
    )
}

/// Puts another sequence for the bets, which may see more or less than they do.
fn with_other_bets(d: &mut Draw, fact: Fact) -> Attempt {
    let bets = fact.statement().variables().into_iter().find(|variable| variable.name() == "bet");
    let Some(bets) = bets.filter(|_| d.one_in(3)) else { return Ok(fact) };
    let (i, sample) = (Variable::new("i", Sort::Number), Term::from(fact.events()[0].sample()));
    let body = score(&sample.draw(Term::from(&i) - d.pick(&[0, 1])), d);
    let other = Variable::from_parts(
        "other",
        vec![i.clone()],
        Sort::Number,
        &[sample.run(1, Term::from(&i) - d.pick(&[0, 1, 2]))],
    );
    let body = if d.one_in(3) { body } else { Term::call(&other, vec![(&i).into()]) };
    fact.instantiate(&Substitution { spaces: Vec::new(), values: vec![(bets, Value { parameters: vec![i], body })] })
}

/// Each factor is an exponential, with its exact mean for a bound.
fn factors(d: &mut Draw, sample: &Variable) -> Process {
    let (i, z, law) = (Variable::new("i", Sort::Number), d.words.named("z"), any_law(d, sample));
    let next = (bet(d, sample, &i) * score(&(&z).into(), d) * 2).exp();
    let before = next.expectation(&z, &law.draw_law(&(&i).into()).unwrap());
    Process {
        sample: sample.clone(),
        first: d.pick(&[1, 1, 2]).into(),
        last: law.draw_count().flatten().cloned(),
        law,
        i,
        z,
        next,
        before,
    }
}

/// The money in a game that is mostly fair, and in which it may go below 0.
fn wealth(d: &mut Draw, sample: &Variable) -> Process {
    let (i, z, law) = (Variable::new("i", Sort::Number), d.words.named("z"), any_law(d, sample));
    let result = score(&(&z).into(), d);
    let price = if d.one_in(6) { 0.into() } else { result.expectation(&z, &law.draw_law(&(&i).into()).unwrap()) };
    let gain = bet(d, sample, &i) * (result - price);
    let before = gain.at(&z, &Term::from(sample).draw(&i)).sum(&i, &1.into(), &(Term::from(&i) - 1)) + d.pick(&[1, 2]);
    let next = &before + gain * if d.one_in(6) { 0 } else { 1 };
    Process {
        sample: sample.clone(),
        first: d.pick(&[1, 1, 2]).into(),
        last: law.draw_count().flatten().cloned(),
        law,
        i,
        z,
        next,
        before,
    }
}

/// That a run's mean is not near a centre. The adversary picks the run, and the draws that the centre sees.
fn on_runs(d: &mut Draw) -> Attempt {
    let ((sample, _), s, centre) = (d.drawn_sample(), d.words.named("s"), d.words.named("y"));
    let (whole, law) = (Term::from(&sample), law(d));
    let (first, last, own) = (index(d), index(d), Variable::sample("own", d.words.opaque.clone(), &[]));
    let run_law = law.run_law(&first, &last).ok_or(Refusal::Shape)?;
    let factors = Variable::new("law", run_law.sort().clone());
    let moment = statistic(&(&s).into(), d).with(IfEqual, &centre).expectation(&s, &(&factors).into());
    let fact = Fact::markov(&[&own], &moment, &moment, &chance(d), "markov")?;
    let seen = whole.run(index(d), index(d));
    let value = if d.one_in(2) {
        statistic(&seen, d)
    } else {
        (&Variable::from_parts("c", Vec::new(), Sort::Number, &[seen])).into()
    };
    let values = [(own, whole.run(&first, &last)), (factors, run_law), (centre, value)];
    let fact = fact
        .instantiate(&Substitution { spaces: Vec::new(), values: values.map(|(name, it)| (name, it.into())).into() })?;
    fact.given(&[&Fact::drawn_run(&law, &whole.run(first, last))?])
}

/// That two samples do not agree. Now and then they are one.
fn on_two_samples(d: &mut Draw) -> Attempt {
    let ((first, law), (second, other_law)) =
        (d.words.samples[0].clone(), d.words.samples[usize::from(!d.random.one_in(4))].clone());
    let [s, t] = ["s", "t"].map(|name| Variable::new(name, first.sort().clone()));
    let agree = statistic(&(&s).into(), d).with(IfEqual, statistic(&(&t).into(), d));
    let moment = agree.expectation(&t, &other_law).expectation(&s, &law);
    Fact::markov(&[&first, &second], &moment, &moment, &chance(d), "markov")
}
