//! What a term sees of a sample, and the side conditions of the rules about its parts.

use surebound::kernel::{
    Binder, Fact, Hypotheses, Indices, Op::*, Plan, Process, Refusal, Sort, Space, Substitution, Term, Value, Variable,
};

struct Case {
    sample: Variable,
    s: Term,
    population: Term,
    law: Term,
    score: Variable,
    i: Variable,
    z: Variable,
}

impl Case {
    fn new() -> Case {
        let space = Space::new("Z", Vec::new());
        let (sample, point) = (Variable::sample("S", space.clone(), &[]), Sort::Point(space.clone()));
        let population = Term::from(&Variable::new("P", Sort::Distribution(space)));
        let (score, z) = (Variable::declare("X", vec![point.clone()], Sort::Number, &[]), Variable::new("z", point));
        Case { s: (&sample).into(), sample, law: population.with(Draws, 10), population, score, i: number("i"), z }
    }

    fn at(&self, point: Term) -> Term {
        Term::call(&self.score, vec![point])
    }

    fn chosen(&self, source: Term) -> Variable {
        Variable::from_parts("c", Vec::new(), Sort::Number, &[source])
    }

    /// The ends of each span, or `None` if the term may see any draw.
    fn sight(&self, term: &Term) -> Option<Vec<[Term; 2]>> {
        let spans = term.sight(&self.sample).ok()?;
        Some(spans.into_iter().map(|span| [span.first.normal(), span.last.unwrap().normal()]).collect())
    }

    /// An event over a sample of its own, about `X` of its first draw and a number `y`, put on a run.
    fn on_run(&self, run: &Term, y: &Term) -> Result<Fact, Refusal> {
        let (own, fresh) = (Variable::sample("T", self.z.sort().space().unwrap().clone(), &[]), self.fresh());
        let centre = number("y");
        let moment = (self.at(Term::from(&fresh).draw(1)) - &centre).abs().expectation(&fresh, &self.law);
        let values = vec![(own.clone(), run.clone().into()), (centre, y.clone().into())];
        Fact::markov(&[&own], &moment, &1.into(), &1.into(), "markov")?
            .instantiate(&Substitution { spaces: Vec::new(), values })
    }

    fn fresh(&self) -> Variable {
        Variable::new("s", self.sample.sort().clone())
    }

    fn process(&self, rate: Term) -> Process {
        let next = (rate * self.at((&self.z).into())).exp();
        let (sample, law, i, z) = (self.sample.clone(), self.law.clone(), self.i.clone(), self.z.clone());
        Process { sample, law, first: 1.into(), last: Some(10.into()), i, z, next, before: 1.into() }
    }
}

fn number(name: &str) -> Variable {
    Variable::new(name, Sort::Number)
}

fn is_too_late(outcome: Result<Fact, Refusal>) -> bool {
    matches!(outcome, Err(Refusal::DependsOnSample { .. }))
}

#[test]
fn a_term_sees_its_runs_and_the_ranges_of_its_sums() {
    let case = Case::new();
    let (s, k) = (&case.s, Term::from(&case.i));
    let ends = |first: i64, last: i64| Some(vec![[first.into(), last.into()]]);
    assert_eq!(case.sight(&case.at(s.run(3, 9).run(2, 4).draw(2))), ends(5, 5));
    assert_eq!(case.sight(&case.at(s.draw(Term::from(9) - &k)).sum(&case.i, &2.into(), &4.into())), ends(5, 7));
    assert_eq!(case.sight(&(&case.chosen(s.run(2, 6))).into()), ends(2, 6));
    assert_eq!(case.sight(&Term::op(Splice, vec![s.clone(), 3.into(), (&case.fresh()).into()])), ends(1, 3));
    for anywhere in [
        case.at(s.draw((&k - 3).pow(2))).sum(&case.i, &1.into(), &5.into()),
        case.at(s.draw(case.at(s.draw(1)))),
        case.at(s.draw(&k)).sum(&case.i, &1.into(), &case.at(s.draw(1))),
        (&case.chosen(s.run(1, &case.chosen(s.draw(1))))).into(),
        (&Variable::declare("late", Vec::new(), Sort::Number, &[case.chosen(s.draw(1))])).into(),
    ] {
        assert_eq!(case.sight(&anywhere), None, "{anywhere:?}");
    }
}

#[test]
fn an_event_on_a_run_takes_only_what_sees_other_draws() {
    let case = Case::new();
    let (s, m) = (&case.s, Term::from(&number("m")));
    let early = Term::from(&case.chosen(s.run(1, 5)));
    assert!(case.on_run(&s.run(6, 10), &early).is_ok());
    assert!(is_too_late(case.on_run(&s.run(5, 10), &early)));
    assert!(is_too_late(case.on_run(s, &early)));
    assert!(is_too_late(case.on_run(&s.run(&early + 6, 10), &0.into())));
    let fact = case.on_run(&s.run(&m, 10), &early).unwrap();
    let apart = Term::from(5).below(&m);
    assert!(fact.hypotheses().contains(&apart));
    assert_eq!(fact.events()[0].statement().under(Implies).unwrap()[0], apart);
}

#[test]
fn a_union_over_cuts_is_about_the_whole_sample_and_no_choice_moves_with_it() {
    let case = Case::new();
    let (s, k) = (&case.s, Term::from(&case.i));
    let union = |y: Term| {
        case.on_run(&s.run(&k + 1, 10), &y)?.union(&case.i, &Indices::Integers(1.into(), Some(5.into())), &2.into())
    };
    assert_eq!(union(0.into()).unwrap().events()[0].scope(), std::slice::from_ref(s));
    assert_eq!(union((&case.chosen(s.run(1, &k))).into()).err(), Some(Refusal::NotFree));
}

#[test]
fn two_samples_on_one_event_are_distinct_and_in_order() {
    let case = Case::new();
    let later = Variable::sample("W", case.z.sort().space().unwrap().clone(), std::slice::from_ref(&case.sample));
    let (s, t) = (case.fresh(), case.fresh());
    let moment = Term::from(1).expectation(&t, &case.law).expectation(&s, &case.law);
    let markov = |samples: [&Variable; 2]| Fact::markov(&samples, &moment, &1.into(), &1.into(), "markov");
    assert_eq!(markov([&case.sample, &later]).unwrap().events()[0].scope().len(), 2);
    assert!(is_too_late(markov([&later, &case.sample])) && is_too_late(markov([&case.sample, &case.sample])));
}

#[test]
fn a_step_sees_only_earlier_draws_and_its_range_and_cost_see_none() {
    let case = Case::new();
    let (s, k, seen) = (&case.s, Term::from(&case.i), case.at(case.s.draw(1)));
    let fair = case.process(case.at(s.draw(&k - 1)));
    assert!(Fact::ville_sum(&fair, &1.into()).is_ok());
    assert!(is_too_late(Fact::ville_sum(&case.process(case.at(s.draw(&k))), &1.into())));
    assert!(is_too_late(Fact::ville(&Process { before: case.at(s.draw(&k)), ..fair.clone() }, &1.into())));
    assert!(is_too_late(Fact::ville_sum(&Process { first: seen.clone(), ..fair.clone() }, &1.into())));
    assert!(is_too_late(Fact::ville_sum(&fair, &seen)));
    assert_eq!(Fact::ville_sum(&fair, &k).err(), Some(Refusal::NotFree));
    assert_eq!(Fact::ville_sum(&Process { last: None, ..fair.clone() }, &1.into()).err(), Some(Refusal::Shape));
    // The mean at the end is over a fresh sample.
    assert_eq!(Fact::moment_of_sum(&fair).err(), Some(Refusal::NotFree));
}

#[test]
fn a_draw_that_settles_another_index_is_not_made_afresh() {
    let case = Case::new();
    let fresh = case.fresh();
    let s = Term::from(&fresh);
    let mean = case.at(s.draw(case.at(s.draw(1)))).expectation(&fresh, &case.law);
    assert_eq!(Fact::redraw(&mean, &1.into(), None).err(), Some(Refusal::NotFree));
    assert_eq!(Fact::exchange(&mean, &1.into(), &2.into()).err(), Some(Refusal::NotFree));
    let laws = Variable::declare("D", vec![Sort::Number], case.population.sort().clone(), &[]);
    let unequal = Term::bind(Binder::Independent, &case.i, vec![2.into()], &Term::call(&laws, vec![(&case.i).into()]));
    let first = case.at(s.draw(1)).expectation(&fresh, &unequal);
    assert_eq!(Fact::exchange(&first, &1.into(), &2.into()).err(), Some(Refusal::Shape));
}

#[test]
fn a_mean_over_a_stream_of_listed_points_may_be_infinite() {
    let space = Space::new("Z", vec!["a".into(), "b".into()]);
    let (coin, s) =
        (Term::from(&Variable::new("P", Sort::Distribution(space.clone()))), Variable::new("s", Sort::Sample(space)));
    let mean =
        |count: Vec<Term>| Term::from(1).expectation(&s, &Term::bind(Binder::Independent, &number("i"), count, &coin));
    assert!(mean(vec![5.into()]).domain().is_some() && mean(Vec::new()).domain().is_none());
}

#[test]
fn how_a_sample_was_drawn_passes_to_no_equal_one() {
    let case = Case::new();
    let other = case.fresh();
    let drawn = Fact::assume(&case.s.with(Drawn, &case.law)).unwrap();
    let same = Fact::assume(&case.s.equals(&other)).unwrap();
    assert_eq!(drawn.rewrite(&[&same], &Term::from(&other).with(Drawn, &case.law)).err(), Some(Refusal::Shape));
    let size = Fact::assume(&case.s.apply(Size).equals(10)).unwrap();
    assert!(size.rewrite(&[&same], &Term::from(&other).apply(Size).equals(10)).is_ok());
    assert!(drawn.rewrite(&[&size], &case.s.with(Drawn, case.population.with(Draws, case.s.apply(Size)))).is_ok());
    assert_eq!(drawn.at_any_sample(&case.sample, &other).err(), Some(Refusal::Shape));
    let sized = Fact::drawn_size(drawn.statement()).unwrap().at_any_sample(&case.sample, &other).unwrap();
    assert!(sized.hypotheses().contains(&Term::from(&other).apply(Size).equals(case.s.apply(Size))));
}

#[test]
fn a_law_may_see_only_the_draws_before_its_own() {
    let case = Case::new();
    let is_sealed = |relation, lag: i64| {
        let seen = case.s.run(1, Term::from(&case.i) - lag);
        let laws = Variable::from_parts("D", vec![case.i.clone()], case.population.sort().clone(), &[seen]);
        let law = Term::bind(Binder::Independent, &case.i, vec![5.into()], &Term::call(&laws, vec![(&case.i).into()]));
        let block = Hypotheses { assumed: vec![case.s.with(relation, law)], ..Hypotheses::default() };
        Fact::conjunction(&[]).unwrap().seal(&Term::truth(), &block, &Plan::default(), None).is_ok()
    };
    assert!(is_sealed(Adapted, 1) && !is_sealed(Adapted, 0) && !is_sealed(Drawn, 1));
}

#[test]
fn a_value_may_see_what_its_variable_may_of_the_same_sample() {
    let case = Case::new();
    let (s, k, m) = (&case.s, Term::from(&case.i), Term::from(&number("m")));
    let other = Term::from(&Variable::sample("T", case.z.sort().space().unwrap().clone(), &[]));
    let conditions = |seen: Term, value: Term, scope: Term| {
        let rate = Variable::from_parts("rate", vec![case.i.clone()], Sort::Number, &[seen]);
        assert_eq!(rate.indices(), std::slice::from_ref(&case.i));
        let values = vec![(rate.clone(), Value { parameters: vec![case.i.clone()], body: case.at(value) })];
        Substitution { spaces: Vec::new(), values }.sight_conditions(&rate, &case.sample, &scope.span().unwrap()).ok()
    };
    assert_eq!(conditions(s.run(1, &k - 1), s.draw(&k - 1), s.clone()), Some(Vec::new()));
    assert_eq!(conditions(s.run(1, &k - 1), s.draw(&k), s.clone()), None);
    assert_eq!(conditions(other.run(1, &k - 1), s.draw(&k - 1), s.clone()), None);
    // A condition must be the same at every index.
    assert_eq!(conditions(other.draw(1), s.draw(&m), s.run(1, 5)), Some(vec![Term::from(5).below(&m)]));
    assert_eq!(conditions(other.draw(1), s.draw(&k), s.run(1, 5)), None);
}

#[test]
fn a_run_of_one_sample_shows_all_of_those_that_it_was_drawn_from() {
    let case = Case::new();
    let later = Variable::sample("W", case.z.sort().space().unwrap().clone(), std::slice::from_ref(&case.sample));
    let chosen = case.chosen(Term::from(&later).run(1, 2));
    assert!(chosen.sees_all_of(&case.sample) && !chosen.sees_all_of(&later));
    assert!(case.chosen(case.s.clone()).sees_all_of(&case.sample));
}
