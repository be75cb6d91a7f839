//! Plans: what a sealed fact may rest on, and what it pays.

use surebound::kernel::{Refusal::*, Substitution, joint_probability};

use crate::*;

/// Markov's inequality over `S`, at a temperature that is read from a file and was learned from `T`.
struct Case {
    setting: Setting,
    sample: Variable,
    name: Variable,
}

impl Case {
    fn new() -> Case {
        let setting = Setting::new(&[]);
        let [sample, other] = ["S", "T"].map(|name| Variable::sample(name, setting.space.clone(), &[]));
        Case { name: Variable::declare("run.t", Vec::new(), Sort::Number, &[other]), setting, sample }
    }

    fn datum(&self, value: i64) -> Term {
        Term::from(&self.name).with(Op::Datum, value)
    }

    fn markov(&self, temperature: &Term, cost: Rational) -> Fact {
        let (s, fresh) = declare("s", self.sample.sort().clone());
        let x = temperature * self.setting.f.expectation(&self.setting.z, &fresh.apply(Op::Empirical));
        Fact::markov(&[&self.sample], &x.expectation(&s, &self.setting.draws), &int(1), &cost.into(), "markov").unwrap()
    }
}

fn seal(fact: &Fact, plan: &Plan, p: Rational) -> Result<Fact, Refusal> {
    let (block, p) = (Hypotheses { assumed: fact.hypotheses().to_vec(), ..Hypotheses::default() }, Term::from(p));
    let budget = Fact::enclose(&plan.budget(&p), &[], 64)?;
    let certified = fact.seal(fact.statement(), &block, plan, Some((&p, &budget)))?;
    assert_eq!(certified.plan(), plan);
    Ok(certified.fact().clone())
}

#[test]
fn a_fact_may_rest_on_no_event_but_the_planned_ones() {
    let case = Case::new();
    let [first, second] = [1, 2].map(|temperature| case.markov(&int(temperature), ratio(1, 8)));
    assert!(seal(&first, &Plan::of(&first).unwrap(), ratio(7, 8)).is_ok());
    refuses(seal(&second, &Plan::of(&first).unwrap(), ratio(0, 1)), Unplanned);
    let free = Fact::drawn(
        &case.sample,
        &Term::truth().almost(&declare("s", case.sample.sort().clone()).0, &case.setting.draws),
    );
    refuses(seal(&free.unwrap(), &Plan::default(), ratio(0, 1)), Unplanned);
}

#[test]
fn every_planned_event_is_paid_for_once_whether_it_is_used_or_not() {
    let case = Case::new();
    let [first, second] = [1, 2].map(|temperature| case.markov(&int(temperature), ratio(1, 8)));
    let mut plan = Plan::default();
    [&second, &first, &second].into_iter().for_each(|fact| plan.add(&Plan::of(fact).unwrap()));
    refuses(seal(&first, &plan, ratio(7, 8)), Mismatch);
    assert_eq!(seal(&first, &plan, ratio(3, 4)).unwrap().events(), plan.events());
    assert_eq!(plan.as_fact().unwrap().events().len(), 2);
    plan.retain(|event| first.events().contains(event));
    assert_eq!(plan, Plan::of(&first).unwrap());
}

#[test]
fn a_plan_has_no_value_and_covers_its_events_at_every_value() {
    let case = Case::new();
    refuses(Plan::of(&case.markov(&case.datum(3), ratio(1, 8))), Unplanned);
    let planned = case.markov(&Term::from(&case.name), ratio(1, 8));
    let plan = Plan::of(&planned).unwrap();
    for value in [3, 4] {
        let fact = planned.instantiate(&Substitution::single(&case.name, &case.datum(value))).unwrap();
        assert!(seal(&fact, &plan, ratio(7, 8)).is_ok());
        refuses(seal(&case.markov(&int(value), ratio(1, 8)), &plan, ratio(7, 8)), Unplanned);
    }
}

#[test]
fn a_hidden_entry_keeps_its_index_and_hides_that_too() {
    let (array, index) = (Variable::file("run.grid", vec![Sort::Number]), Variable::file("run.best", Vec::new()));
    let entry = Term::call(&array, vec![Term::from(&index).with(Op::Datum, 2)]).with(Op::Datum, 7);
    assert_eq!((&entry + 1).hidden(), Term::call(&array, vec![(&index).into()]) + 1);
    assert!(entry.is_total() && entry.operands() == [int(7)]);
}

#[test]
fn a_table_pays_for_each_conclusion_of_each_row() {
    let [delta] = numbers();
    let rows = [1, 2, 3].map(|hundredths| [(delta.clone(), Term::from(ratio(hundredths, 100)))]);
    let joint = |probabilities: &[Term]| joint_probability(probabilities, rows.iter().map(|row| &row[..]));
    assert_eq!(joint(&[int(1) - &delta]), Some(ratio(94, 100)));
    assert_eq!(joint(&[int(1) - &delta, ratio(9, 10).into()]), Some(ratio(64, 100)));
    assert_eq!(joint(&[int(2), ratio(9, 10).into()]), Some(ratio(7, 10)));
    assert_eq!(joint(&[Rational::HALF.into()]), Some(Rational::ZERO));
    let irrational = joint(&[int(1) - int(-5).exp()]).unwrap();
    assert!(ratio(979_786, 1_000_000) < irrational && irrational < ratio(979_787, 1_000_000));
    assert_eq!(joint(&[number("p").1]), None);
    assert_eq!(joint(&[Case::new().datum(1)]), None);
}

#[test]
fn a_cost_from_a_file_is_planned_by_its_name() {
    let case = Case::new();
    let (s, _) = declare("s", case.sample.sort().clone());
    let moment = int(1).expectation(&s, &case.setting.draws);
    let at_cost = |cost: &Term| Fact::markov(&[&case.sample], &moment, &int(1), cost, "markov").unwrap();
    let plan = Plan::of(&at_cost(&(&case.name).into())).unwrap();
    assert!(plan.covers(&at_cost(&case.datum(1)).events()[0]));
}
