//! What the rules on supermartingales ask, and what they give.

use surebound::kernel::{Op::*, Process, Refusal::*};

use crate::*;

/// A process over the draws from `a` to `b`, whose terms are any functions of the index.
struct Case {
    setting: Setting,
    process: Process,
    index: Term,
    a: Term,
    b: Term,
}

impl Case {
    fn new(is_drawn: bool) -> Case {
        let (setting, (i, index), [a, b]) = (Setting::new(&[]), number("i"), numbers());
        let sample = match is_drawn {
            true => Variable::sample("S", setting.space.clone(), &[]),
            false => Variable::new("s", Sort::Sample(setting.space.clone())),
        };
        let (next, before) = (applied("t", &[&index, &(&setting.z).into()]).1.exp(), applied("c", &[&index]).1);
        let (law, z) = (setting.draws.clone(), setting.z.clone());
        let process = Process { sample, law, first: a.clone(), last: Some(b.clone()), i, z, next, before };
        Case { setting, process, index, a, b }
    }

    fn each(&self, statement: Term) -> Term {
        self.index.among(&self.a, &self.b).implies(statement).forall(&self.process.i)
    }

    fn ends(&self) -> Vec<Term> {
        let among_draws = |end: &Term| end.among(&int(1), &self.setting.n);
        vec![self.a.at_most(&self.b), among_draws(&self.a), among_draws(&self.b)]
    }

    fn step(&self) -> Term {
        self.process.next.expectation(&self.setting.z, &self.setting.p).at_most(&self.process.before)
    }

    fn before(&self, index: &Term) -> Term {
        self.process.before.at(&self.process.i, index)
    }

    /// `next`, at an index and the draw there.
    fn reached(&self, index: &Term) -> Term {
        let Process { sample, i, z, next, .. } = &self.process;
        next.at(i, index).at(z, &Term::from(sample).draw(index))
    }

    fn exponent(&self) -> Term {
        self.reached(&self.index).arguments()[0].clone()
    }

    fn supermartingale(&self) -> Vec<Term> {
        let (Process { i, z, next, before, .. }, following) = (&self.process, &self.index + 1);
        let reached = self.reached(&following);
        let link = reached.defined().implies(self.before(&(&following + 1)).at_most(&reached));
        vec![
            self.each(before.defined().implies(self.step())),
            self.each(next.defined().implies(next.at_least(0)).almost(z, &self.setting.p)),
            self.index.among(&(&self.a - 1), &(&self.b - 1)).implies(link).forall(i),
        ]
    }
}

#[test]
fn ville_bounds_the_process_at_every_index() {
    let (case, [d]) = (Case::new(true), numbers());
    let Case { process, index, a, .. } = &case;
    let adapted = Term::from(&process.sample).with(Adapted, &process.law);
    let always = [case.ends(), vec![d.above(0), adapted]].concat();

    let conditions = [always.clone(), case.supermartingale(), vec![case.before(a).above(0)]].concat();
    gives(Fact::ville(process, &d), case.each(case.before(&(index + 1)).below(case.before(a) / &d)), &conditions);
    assert_eq!(*Fact::ville(process, &d).unwrap().events()[0].cost(), d);

    let sum = (case.exponent() - process.before.log()).sum(&process.i, a, index);
    let conditions = [always, vec![case.each(case.step())]].concat();
    gives(Fact::ville_sum(process, &d), case.each(sum.below((int(1) / &d).log())), &conditions);
}

#[test]
fn the_mean_at_the_end_is_over_a_fresh_sample() {
    let (case, [c]) = (Case::new(false), numbers());
    let Case { process, a, b, .. } = &case;
    let Process { sample, law, i, before, .. } = process;
    let almost = |statement: Term| statement.almost(sample, law);

    let moment = case.exponent().sum(i, a, b).exp().expectation(sample, law);
    let conditions = [case.ends(), vec![almost(case.each(case.step()))]].concat();
    gives(Fact::moment_of_sum(process), moment.at_most(before.log().sum(i, a, b).exp()), &conditions);

    let end = case.before(&(b + 1));
    let surely = [case.supermartingale(), vec![case.before(a).at_most(&c), end.defined().implies(end.at_least(0))]];
    let conditions: Vec<_> = surely.concat().into_iter().map(almost).chain(case.ends()).collect();
    gives(Fact::final_mean(process, &c), end.expectation(sample, law).at_most(&c), &conditions);

    let first_draw = case.setting.f.at(&process.z, &Term::from(sample).draw(&case.index - 1));
    refuses(Fact::moment_of_sum(&Process { before: first_draw.clone(), ..process.clone() }), NotFree);
    refuses(Fact::final_mean(process, &first_draw), NotFree);
    refuses(Fact::final_mean(&Case::new(true).process, &c), NotFree);
    let of_its_own_size = case.setting.p.with(Draws, Term::from(sample).apply(Size));
    refuses(Fact::final_mean(&Process { law: of_its_own_size, ..process.clone() }, &c), NotFree);
}

#[test]
fn the_index_and_the_draw_are_plain_and_stay_in_their_places() {
    let Case { setting, process, index, .. } = Case::new(true);
    let late = |sort: &Sort| Variable::declare("late", Vec::new(), sort.clone(), std::slice::from_ref(&process.sample));
    for changed in [
        Process { i: late(&Sort::Number), ..process.clone() },
        Process { z: late(setting.z.sort()), ..process.clone() },
        Process { i: applied("j", &[&index]).0, ..process.clone() },
        Process { law: setting.p.with(Draws, &index), ..process.clone() },
        Process { before: setting.f.clone(), ..process.clone() },
        Process { last: Some(index.clone()), ..process.clone() },
    ] {
        refuses(Fact::ville_sum(&changed, &int(1)), NotFree);
    }
}
