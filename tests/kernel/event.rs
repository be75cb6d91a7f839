//! Events, their prices, and the way out of the kernel.

use surebound::kernel::{Axiom, Indices, Refusal::*, Substitution};

use crate::*;

/// Markov's inequality for `X = lambda * mean(f)`, and a number `late` chosen after the sample.
struct Case {
    setting: Setting,
    sample: Variable,
    s: Variable,
    lambda: Variable,
    late: Variable,
    x: Term,
}

impl Case {
    fn new() -> Case {
        let setting = Setting::new(&[]);
        let sample = Variable::sample("S", setting.space.clone(), &[]);
        let ((s, fresh), (lambda, weight)) = (declare("s", sample.sort().clone()), number("lambda"));
        let late = Variable::declare("late", Vec::new(), Sort::Number, std::slice::from_ref(&sample));
        let x = weight * setting.f.expectation(&setting.z, &fresh.apply(Op::Empirical));
        Case { setting, sample, s, lambda, late, x }
    }

    fn markov(&self, x: &Term, c: &Term, d: &Term) -> Outcome {
        Fact::markov(&[&self.sample], &x.expectation(&self.s, &self.setting.draws), c, d, "markov")
    }

    fn fact(&self, d: &Term) -> Fact {
        self.markov(&self.x, &int(1), d).unwrap()
    }

    fn too_late(&self, variable: &Variable) -> Refusal {
        DependsOnSample { variable: variable.clone(), sample: self.sample.clone() }
    }
}

#[test]
fn markov() {
    let (case, [c, d]) = (Case::new(), numbers());
    let Case { sample, s, x, late, setting: Setting { draws, .. }, .. } = &case;
    let (moment, seen) = (x.expectation(s, draws), x.at(s, &sample.into()));
    let was_drawn = Term::from(sample).with(Op::Drawn, draws);
    let conditions = [moment.at_most(&c), x.at_least(0).almost(s, draws), c.above(0), d.above(0), was_drawn];
    let fact = needs(case.markov(x, &c, &d), &conditions);
    assert_eq!(*fact.statement(), seen.at_most(&c / &d));
    let [event] = fact.events() else { panic!("one event") };
    let guarded = Term::op(Op::And, conditions.to_vec()).implies(fact.statement().clone());
    assert_eq!((event.sample(), event.statement(), event.cost()), (sample, &guarded, &d));
    for (variable, term) in [(late, Term::from(late)), (sample, seen)] {
        refuses(case.markov(&(x * &term), &c, &d), case.too_late(variable));
        refuses(case.markov(x, &term, &d), case.too_late(variable));
        refuses(case.markov(x, &c, &term), case.too_late(variable));
    }
    refuses(Fact::markov(&[&Variable::new("T", s.sort().clone())], &moment, &c, &d, "markov"), Shape);
}

#[test]
fn drawn() {
    let case = Case::new();
    let Case { sample, s, x, late, setting: Setting { draws, .. }, .. } = &case;
    let almost = x.above(0).almost(s, draws);
    let fact = needs(Fact::drawn(sample, &almost), &[almost, Term::from(sample).with(Op::Drawn, draws)]);
    assert_eq!((fact.statement(), fact.events()[0].cost()), (&x.at(s, &sample.into()).above(0), &int(0)));
    refuses(Fact::drawn(sample, &x.above(late).almost(s, draws)), case.too_late(late));
    refuses(Fact::drawn(sample, &x.above(x.at(s, &sample.into())).almost(s, draws)), case.too_late(sample));
    refuses(Fact::drawn(sample, &x.above(0).forall(s)), Shape);
}

#[test]
fn the_variables_of_an_event_stay_fixed() {
    let (case, [d]) = (Case::new(), numbers());
    let Case { sample, s, x, lambda, late, setting, .. } = &case;
    let fact = case.fact(&d);
    let put = |fact: &Fact, variable: &Variable, value: Term| fact.instantiate(&Substitution::single(variable, &value));
    refuses(put(&fact, lambda, late.into()), case.too_late(late));
    refuses(put(&fact, lambda, x.at(s, &sample.into())), case.too_late(sample));
    let resample = Variable::sample("W", setting.space.clone(), std::slice::from_ref(sample));
    refuses(put(&fact, lambda, x.at(s, &Term::from(&resample))), case.too_late(&resample));
    let other = Variable::sample("T", setting.space.clone(), &[]);
    let held_out = put(&fact, lambda, x.at(s, &Term::from(&other))).unwrap();
    refuses(
        put(&held_out, sample, Term::from(&other)),
        DependsOnSample { variable: other.clone(), sample: other.clone() },
    );
    assert_eq!(*put(&fact, sample, Term::from(&other)).unwrap().events()[0].sample(), other);
    let bare = fact.hypotheses().iter().fold(fact.clone(), |fact, hypothesis| fact.discharge(hypothesis).unwrap());
    let not_uniform = |variable: &Variable| NotUniform { variable: variable.clone(), sample: sample.clone() };
    refuses(bare.generalize(lambda), not_uniform(lambda));
    let point = put(&bare, lambda, setting.g.clone()).unwrap();
    refuses(point.almost(&setting.z, &setting.p, &[]), not_uniform(&setting.z));
}

#[test]
fn a_name_that_saw_one_sample_is_not_left_in_an_event_when_that_sample_is_replaced() {
    let case = Case::new();
    let other = Variable::sample("T", case.setting.space.clone(), &[]);
    let learned = Variable::declare("learned", Vec::new(), Sort::Number, std::slice::from_ref(&other));
    let fact = case.fact(&int(1)).instantiate(&Substitution::single(&case.lambda, &Term::from(&learned))).unwrap();
    let put = |pairs: [(&Variable, &Variable); 2]| {
        let values = pairs.map(|(from, to)| (from.clone(), Term::from(to).into())).to_vec();
        fact.instantiate(&Substitution { spaces: Vec::new(), values })
    };
    let [first, second] = ["A", "B"].map(|name| Variable::sample(name, case.setting.space.clone(), &[]));
    refuses(put([(&case.sample, &first), (&other, &second)]), Shape);
    assert_eq!(*put([(&case.sample, &first), (&other, &other)]).unwrap().events()[0].sample(), first);
}

#[test]
fn union_over_integers() {
    let (case, [m, n]) = (Case::new(), numbers());
    let (i, j) = (&case.lambda, Term::from(&case.late));
    let (k, cost) = (Term::from(i), Term::from(i) / 100);
    let (fact, paid) = (case.fact(&cost), cost.with(Op::Max, 0));
    let between = |first: &Term, last: Option<&Term>| Indices::Integers(first.clone(), last.cloned());
    for (indices, range, total) in [
        (between(&m, Some(&n)), k.among(&m, &n), paid.sum(i, &m, &n)),
        (between(&m, None), k.integer().and(k.at_least(&m)), paid.series(i, Some(&m))),
    ] {
        let conditions: Vec<_> = fact.hypotheses().iter().chain([&range]).map(|own| own.at(i, &j)).collect();
        let chosen = needs(fact.union(i, &indices, &j), &conditions);
        assert_eq!(*chosen.statement(), fact.statement().at(i, &j));
        let each = range.implies(fact.events()[0].statement().clone()).forall(i);
        let [event] = chosen.events() else { panic!("one event") };
        assert_eq!((event.statement(), event.cost()), (&each, &total));
        assert!(fact.union(i, &indices, &j.log()).unwrap().hypotheses().contains(&j.log().defined()));
        refuses(fact.union(&case.late, &indices, &j), case.too_late(&case.late));
        refuses(fact.union(&case.setting.z, &indices, &Term::from(&case.setting.z)), Shape);
        refuses(fact.union(&applied("f", &[&n]).0, &indices, &j), Shape);
        refuses(chosen.instantiate(&Substitution::single(m.as_variable().unwrap(), &j)), case.too_late(&case.late));
    }
    for (end, reason) in [(j.clone(), case.too_late(&case.late)), (k, NotFree)] {
        for indices in [between(&end, Some(&n)), between(&m, Some(&end)), between(&end, None)] {
            refuses(fact.union(i, &indices, &j), reason.clone());
        }
    }
}

#[test]
fn union_over_points() {
    let (case, [d]) = (Case::new(), numbers());
    let Setting { z, g: cost, .. } = &case.setting;
    let late = Variable::declare("h", Vec::new(), z.sort().clone(), std::slice::from_ref(&case.sample));
    let (fact, j) = (case.fact(cost), Term::from(&late));
    let conditions: Vec<_> = fact.hypotheses().iter().map(|hypothesis| hypothesis.at(z, &j)).collect();
    let chosen = needs(fact.union(z, &Indices::Points, &j), &conditions);
    let each = cost.above(0).implies(fact.events()[0].statement().clone()).forall(z);
    let [event] = chosen.events() else { panic!("one event") };
    assert_eq!((event.statement(), event.cost()), (&each, &cost.with(Op::Max, 0).series(z, None)));
    refuses(fact.union(&late, &Indices::Points, &j), case.too_late(&late));
    refuses(fact.union(&case.lambda, &Indices::Points, &d), Shape);

    // Uncountably many events that cost nothing do not hold together.
    let free = Fact::drawn(&case.sample, &case.x.differs(cost).almost(&case.s, &case.setting.draws)).unwrap();
    assert!(free.union(z, &Indices::Points, &j).unwrap().hypotheses().contains(&int(0).above(0)));
    let apart = case.fact(&d);
    assert_eq!(needs(apart.union(z, &Indices::Points, &j), apart.hypotheses()).events(), apart.events());
}

#[test]
fn nested() {
    let (case, (t, c), [d, e]) = (Case::new(), number("t"), numbers());
    let (late, seen) = (Term::from(&case.late), case.x.at(&case.s, &Term::from(&case.sample)));
    let fact = case.markov(&case.x, &c, &d).unwrap();
    let (guards, others): (Vec<_>, Vec<_>) = fact.hypotheses().iter().cloned().partition(|own| own.mentions(&t));
    let all = Term::op(Op::And, guards).implies(fact.statement().clone()).forall(&t);
    let uniform = needs(fact.nested(&t), &others);
    let [event] = uniform.events() else { panic!("one event") };
    assert_eq!(*uniform.statement(), all);
    assert_eq!((event.statement(), event.cost()), (&Term::op(Op::And, others).implies(all), &d.with(Op::Max, 0)));
    refuses(uniform.instantiate(&Substitution::single(&case.lambda, &late)), case.too_late(&case.late));

    let beside = |other: Fact| Fact::conjunction(&[&fact, &other]).unwrap().conjunct(0).unwrap();
    let both = beside(case.fact(&e));
    let [first, second] = [0, 1].map(|at| both.events()[at].cost().with(Op::Max, 0));
    assert_eq!(*both.nested(&t).unwrap().events()[0].cost(), first + second);
    let axiom = Axiom { name: "bound".into(), source: "a book".into(), is_built_in: false };
    let trusting = beside(Fact::axiom(axiom.clone(), &[], &e.above(0), None).unwrap());
    assert_eq!(trusting.nested(&t).unwrap().axioms(), [axiom]);

    refuses(fact.nested(&case.lambda), NotFree);
    refuses(beside(case.fact(&c)).nested(&t), NotFree);
    refuses(fact.nested(&case.late), case.too_late(&case.late));
    refuses(fact.nested(&applied("f", &[&c]).0), Shape);
    refuses(beside(assume(&seen.at_most(&c))).nested(&t), case.too_late(&case.sample));
    refuses(beside(assume(&late.above(0))).nested(&t), case.too_late(&case.late));
    refuses(assume(&seen.at_most(&d)).nested(&t), Shape);
    let other = Variable::sample("T", case.setting.space.clone(), &[]);
    refuses(fact.nested(&other), NotFree);
    refuses(
        beside(fact.instantiate(&Substitution::single(&case.sample, &Term::from(&other))).unwrap()).nested(&t),
        Shape,
    );

    let claiming = |goal: Term| {
        let axiom = Axiom { name: "goal".into(), source: "a book".into(), is_built_in: false };
        Fact::conjunction(&[&fact, &Fact::axiom(axiom, &[], &goal, None).unwrap()]).unwrap().conjunct(1).unwrap()
    };
    refuses(claiming(seen.equals(&c)).nested(&t), Shape);
    refuses(claiming(d.at_most(&seen * &c)).nested(&t), case.too_late(&case.sample));
    refuses(claiming(late.at_most(&c)).nested(&t), case.too_late(&case.late));
}

#[test]
fn axioms() {
    let (case, [p]) = (Case::new(), numbers());
    let axiom = Axiom { name: "bound".into(), source: "a book".into(), is_built_in: false };
    let state = |hypotheses: &[Term], goal: &Term, p| Fact::axiom(axiom.clone(), hypotheses, goal, p);
    let late = Term::from(&case.late);
    let (hypotheses, goal) = ([Term::from(&case.sample).with(Op::Drawn, &case.setting.draws)], late.above(0));
    let fact = needs(state(&hypotheses, &goal, Some(&p)), &hypotheses);
    let claim = Term::op(Op::And, hypotheses.to_vec()).implies(goal.clone()).forall(&case.late);
    assert_eq!((fact.events()[0].statement(), fact.events()[0].cost()), (&claim, &(int(1) - &p)));
    let derived = fact.instantiate(&Substitution::default()).unwrap().discharge(&goal).unwrap();
    assert_eq!(Fact::conjunction(&[&assume(&goal), &derived]).unwrap().axioms(), std::slice::from_ref(&axiom));
    refuses(state(&hypotheses, &goal, Some(&late)), case.too_late(&case.late));
    refuses(state(&[], &goal, Some(&p)), Shape);
    let other = Term::from(&Variable::sample("T", case.setting.space.clone(), &[]));
    refuses(state(&hypotheses, &other.defined(), Some(&p)), Shape);
}

#[test]
fn each_event_is_paid_for_once() {
    let (case, [d, p]) = (Case::new(), numbers());
    let both = |c: i64| Fact::conjunction(&[&case.fact(&d), &case.markov(&case.x, &int(c), &d).unwrap()]).unwrap();
    let cost = d.with(Op::Max, 0);
    assert_eq!(both(1).budget(&p), cost.at_most(int(1) - &p));
    assert_eq!(both(2).budget(&p), (&cost + &cost).at_most(int(1) - &p));
}

#[test]
fn sealing() {
    let (case, [d, p]) = (Case::new(), numbers());
    let (fact, late) = (case.fact(&d), Term::from(&case.late));
    let (goal, budget) = (fact.statement(), assume(&fact.budget(&p)));
    let block = |assumed: &[Term], observed: &[Term]| Hypotheses {
        assumed: [fact.hypotheses(), assumed].concat(),
        observed: observed.to_vec(),
        axioms: Vec::new(),
    };
    let (usual, price) = (block(budget.hypotheses(), &[]), Some((&p, &budget)));
    assert_eq!(fact.sealed(goal, &usual, price).unwrap().probability(), Some(&p));
    refuses(fact.sealed(&d.above(0), &usual, price), Mismatch);
    refuses(fact.sealed(goal, &Hypotheses::default(), None), Unsupported);
    refuses(fact.sealed(goal, &usual, Some((&d, &budget))), Mismatch);
    refuses(fact.sealed(goal, &block(&[], budget.hypotheses()), price), Unsupported);

    let seen = assume(&budget.statement().and(late.above(0))).conjunct(0).unwrap();
    refuses(fact.sealed(goal, &block(seen.hypotheses(), &[]), Some((&p, &seen))), Unsupported);
    let bare = fact.hypotheses().iter().fold(fact.clone(), |fact, hypothesis| fact.discharge(hypothesis).unwrap());
    let on_event = Fact::conjunction(&[&budget, &bare]).unwrap().conjunct(0).unwrap();
    refuses(fact.sealed(goal, &usual, Some((&p, &on_event))), Unsupported);
    let (sure, chosen) = (assume(goal), &late * int(0));
    let free = Fact::combine(&sure.budget(&chosen), &[], &[]).unwrap();
    refuses(sure.sealed(goal, &block(sure.hypotheses(), &[]), Some((&chosen, &free))), Unsupported);
}

#[test]
fn a_sealed_axiom_is_listed_with_its_statement() {
    let state = |name: &str, statement: &Term| {
        let axiom = Axiom { name: name.into(), source: "a book".into(), is_built_in: true };
        Fact::axiom(axiom, &[], statement, None).unwrap()
    };
    let listing = |axioms: &[Fact]| Hypotheses { axioms: axioms.to_vec(), ..Hypotheses::default() };
    let (goal, truth, p) = (Term::falsehood(), Term::truth(), int(2));
    let fact = state("a", &goal);
    assert!(fact.sealed(&goal, &listing(&[state("a", &goal)]), None).is_ok());
    for axioms in [vec![], vec![state("b", &goal)], vec![state("a", &truth)]] {
        refuses(fact.sealed(&goal, &listing(&axioms), None), Unsupported);
    }
    let sure = Fact::conjunction(&[]).unwrap();
    let budget = state("a", &sure.budget(&p));
    refuses(sure.sealed(&truth, &listing(&[]), Some((&p, &budget))), Unsupported);
}

#[test]
fn a_sealed_sample_depends_on_what_its_distribution_does() {
    let Case { sample, late, setting: Setting { space, p, .. }, .. } = Case::new();
    let seal = |drawn: &Variable, draws: &Term| {
        let goal = Term::from(drawn).with(Op::Drawn, draws);
        assume(&goal).sealed(&goal, &Hypotheses { assumed: vec![goal.clone()], ..Hypotheses::default() }, None)
    };
    for draws in [Term::from(&sample).apply(Op::Empirical).with(Op::Draws, 1), p.with(Op::Draws, &late)] {
        assert!(seal(&Variable::sample("T", space.clone(), std::slice::from_ref(&sample)), &draws).is_ok());
        refuses(seal(&Variable::sample("T", space.clone(), &[]), &draws), Unsupported);
        refuses(seal(&sample, &draws), Unsupported);
    }
}

#[test]
fn a_sample_is_checked_even_if_the_proof_does_not_use_it() {
    let Case { sample, setting: Setting { space, .. }, .. } = Case::new();
    let (sure, draws) = (Fact::conjunction(&[]).unwrap(), Term::from(&sample).apply(Op::Empirical).with(Op::Draws, 1));
    for (sources, expected) in [(vec![sample], None), (vec![], Some(Unsupported))] {
        let drawn = Term::from(&Variable::sample("T", space.clone(), &sources)).with(Op::Drawn, &draws);
        for listed in [vec![drawn.and(Term::truth())], vec![drawn]] {
            let assumed = Hypotheses { assumed: listed.clone(), ..Hypotheses::default() };
            for block in [assumed, Hypotheses { observed: listed, ..Hypotheses::default() }] {
                assert_eq!(sure.sealed(sure.statement(), &block, None).err(), expected);
            }
        }
    }
}

#[test]
fn an_axiom_with_probability_one_is_not_sure() {
    let (case, [c]) = (Case::new(), numbers());
    let axiom = Axiom { name: "atomless".into(), source: "a book".into(), is_built_in: false };
    let sample = Term::from(&case.sample);
    let (assumed, goal) = (vec![sample.with(Op::Drawn, &case.setting.draws)], case.x.at(&case.s, &sample).differs(&c));
    let state = |p: Option<&Term>| Fact::axiom(axiom.clone(), &assumed, &goal, p).unwrap();
    let block = Hypotheses { assumed: assumed.clone(), observed: Vec::new(), axioms: vec![state(Some(&int(1)))] };
    assert!(state(Some(&int(1))).sealed(&goal, &block, None).is_ok());
    refuses(state(None).sealed(&goal, &block, None), Unsupported);
}

/// `T ~ empirical(S)^1` with `T` not declared to depend on `S`, stated through a bound variable.
#[test]
fn a_bound_variable_does_not_hide_the_source_of_a_sample() {
    let space = Space::new("Z", vec![]);
    let draws = Term::from(&Variable::new("P", Sort::Distribution(space.clone()))).with(Op::Draws, 1);
    let [s, t] = ["S", "T"].map(|name| Variable::sample(name, space.clone(), &[]));
    let g = Variable::declare("g", vec![Sort::Sample(space.clone())], Sort::Number, &[]);
    let g = |s: &Variable| Term::call(&g, vec![s.into()]);
    let (c, u) = (Variable::new("c", Sort::Number), Variable::new("u", Sort::Sample(space.clone())));
    let atomless = g(&u).differs(&c).almost(&u, &draws);
    let q = Variable::new("Q", Sort::Distribution(space));
    let resampled = Term::from(&t).with(Op::Drawn, Term::from(&q).with(Op::Draws, 1));
    let hidden = Term::from(&q).equals(Term::from(&s).apply(Op::Empirical)).implies(resampled).forall(&q);
    let each = assume(&atomless.forall(&c)).specialize(&Fact::defined(&(&c).into(), &[]).unwrap()).unwrap();
    let fact = Fact::drawn(&s, &atomless).unwrap().given(&[&each]).unwrap();
    // `g(S) != g(T)` with probability 1, though `T` is a copy of `S`.
    let fact = fact.instantiate(&Substitution::single(&c, &g(&t))).unwrap();
    let (one, assumed) = (Term::from(1), vec![Term::from(&s).with(Op::Drawn, &draws), atomless.forall(&c), hidden]);
    let budget = Fact::enclose(&fact.budget(&one), &[], 64).unwrap();
    let block = Hypotheses { assumed, ..Hypotheses::default() };
    assert!(fact.sealed(fact.statement(), &block, Some((&one, &budget))).is_err());
}

#[test]
fn an_event_keeps_its_origin_for_the_ledger() {
    let (case, [d]) = (Case::new(), numbers());
    let origin = |fact: Outcome| fact.unwrap().events()[0].origin().clone();
    let fact = case.fact(&d);
    let credited = fact.credited(|origin| origin.block = Some("lemma".to_owned()));
    assert_eq!(needs(credited.clone(), fact.hypotheses()).events(), fact.events());
    assert_eq!(origin(credited).block.as_deref(), Some("lemma"));
    assert_eq!(origin(fact.union(&case.lambda, &Indices::Integers(int(1), None), &d)).indices, ["lambda"]);
    // Of several events that become one, the ledger names one that costs something.
    let (t, c) = number("t");
    let free = Fact::drawn(&case.sample, &case.x.above(0).almost(&case.s, &case.setting.draws)).unwrap();
    let both = Fact::conjunction(&[&case.markov(&case.x, &c, &d).unwrap(), &free]).unwrap().conjunct(0).unwrap();
    assert_eq!(origin(both.nested(&t)).rule, "markov");
}

#[test]
fn a_variable_is_in_an_event_even_if_only_its_cost_mentions_it() {
    let (case, (v, p)) = (Case::new(), number("p"));
    let axiom = Axiom { name: "bound".into(), source: "a book".into(), is_built_in: false };
    let fact = Fact::axiom(axiom, &[], &Term::from(&case.sample).defined(), Some(&p)).unwrap();
    refuses(fact.generalize(&v), NotUniform { variable: v.clone(), sample: case.sample.clone() });
    assert!(fact.generalize(&case.lambda).is_ok());
    let sure = Fact::drawn(&case.sample, &Term::truth().almost(&case.s, &case.setting.draws)).unwrap();
    assert!(sure.events()[0].mentions(&case.sample));
}

#[test]
fn a_derived_fact_rests_on_the_events_and_axioms_of_every_premise() {
    let (case, [d]) = (Case::new(), numbers());
    let fact = case.fact(&d);
    let axiom = Axiom { name: "bound".into(), source: "a book".into(), is_built_in: false };
    let trusting = Fact::axiom(axiom, &[], &d.above(0), None).unwrap();
    let wide = assume(&Term::op(Op::And, fact.hypotheses().to_vec()));
    let wider: Vec<_> = fact.hypotheses().iter().map(assume).chain([wide]).collect();
    let wider = Fact::conjunction(&wider.iter().collect::<Vec<_>>()).unwrap();
    assert_eq!(Fact::conjunction(&[&wider, &fact]).unwrap().events(), fact.events());
    assert_eq!(Fact::conjunction(&[&wider, &trusting]).unwrap().axioms(), trusting.axioms());
}
