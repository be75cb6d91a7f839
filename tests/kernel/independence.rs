//! Making draws of a fresh sample afresh, and permuting them.

use surebound::kernel::{Binder, Op::*, Refusal::*};

use crate::*;

struct Case {
    setting: Setting,
    fresh: Variable,
    s: Term,
}

impl Case {
    fn new() -> Case {
        let setting = Setting::new(&[]);
        let (fresh, s) = declare("s", Sort::Sample(setting.space.clone()));
        Case { setting, fresh, s }
    }

    fn f_at(&self, index: impl Into<Term>) -> Term {
        self.setting.f.at(&self.setting.z, &self.s.draw(index))
    }

    fn mean_of_g(&self, over: Term) -> Term {
        self.setting.g.expectation(&self.setting.z, &over.apply(Empirical))
    }

    fn mean(&self, term: Term) -> Term {
        term.expectation(&self.fresh, &self.setting.draws)
    }
}

fn apart(a: &Term, b: &Term) -> Term {
    a.below(b).or(b.below(a))
}

#[test]
fn what_holds_almost_everywhere_holds_of_each_draw() {
    let (case, (i, index)) = (Case::new(), number("i"));
    let Setting { z, p, n, draws, f, .. } = &case.setting;
    let each = |statement: Term| index.among(&int(1), n).implies(statement).forall(&i);
    gives(
        Fact::almost_every_draw(draws, &i, z, &f.above(&index)),
        each(case.f_at(&index).above(&index)).almost(&case.fresh, draws),
        &[draws.defined(), each(f.above(&index).almost(z, p))],
    );
    refuses(Fact::almost_every_draw(&p.with(Draws, &index), &i, z, &f.above(0)), NotFree);
}

#[test]
fn a_draw_is_made_afresh_if_the_rest_sees_others() {
    let (case, [k, m]) = (Case::new(), numbers());
    let Setting { z, p, n, draws, f, .. } = &case.setting;
    let (in_range, inner) = (k.among(&int(1), n), f.expectation(z, p));
    let alone = case.mean(case.f_at(&k));
    let conditions = [inner.defined().and(draws.defined()), in_range.clone()];
    gives(Fact::redraw(&alone, &k, None), alone.equals(case.mean(inner)), &conditions);

    let pair = case.mean(case.f_at(&k) * case.f_at(&m));
    let redrawn = case.mean((f * case.f_at(&m)).expectation(z, p));
    gives(Fact::redraw(&pair, &k, None), pair.equals(redrawn), &[apart(&m, &k), pair.defined(), in_range]);
    refuses(Fact::redraw(&f.expectation(z, p), &k, None), Shape);
    let any_law = declare("L", draws.sort().clone()).1;
    refuses(Fact::replace_draw(&case.f_at(1).expectation(&case.fresh, &any_law), &k), Shape);
}

#[test]
fn runs_that_move_with_a_sum_are_apart_at_each_index() {
    let (case, (j, index), [k]) = (Case::new(), number("j"), numbers());
    let moving = case.f_at(index.pow(2));
    let mean = case.mean(case.f_at(&k) * moving.sum(&j, &int(1), &int(3)).exp());
    let each = Term::op(And, vec![apart(&index.pow(2), &k)]);
    let conditions =
        [index.among(&int(1), &int(3)).implies(each).forall(&j), mean.defined(), k.among(&int(1), &case.setting.n)];
    needs(Fact::redraw(&mean, &k, None), &conditions);
    let to_a_draw = case.mean(case.f_at(&k) * moving.sum(&j, &int(1), &case.f_at(9)));
    refuses(Fact::redraw(&to_a_draw, &k, None), NotFree);
}

#[test]
fn a_run_is_made_afresh_from_its_own_laws() {
    let (case, (i, _), [a, b]) = (Case::new(), number("i"), numbers());
    let Setting { p, n, draws, .. } = &case.setting;
    let (mean, (r, run)) = (case.mean(case.mean_of_g(case.s.run(&a, &b))), declare("r", case.s.sort().clone()));
    let inner = case.mean_of_g(run).expectation(&r, &Term::bind(Binder::Independent, &i, vec![&b - &a + 1], p));
    let conditions = [inner.defined().and(draws.defined()), a.among(&int(1), n), b.among(&int(1), n), a.at_most(&b)];
    gives(Fact::redraw(&mean, &a, Some(&b)), mean.equals(case.mean(inner)), &conditions);
}

#[test]
fn new_draws_may_stand_in_for_old_ones() {
    let (case, [k]) = (Case::new(), numbers());
    let (Setting { z, p, n, draws, .. }, (late, t)) = (&case.setting, declare("t", case.s.sort().clone()));
    let mean = case.mean(case.mean_of_g(case.s.clone()));
    let with = |op, new: Term| case.mean_of_g(Term::op(op, vec![case.s.clone(), k.clone(), new]));
    let new = declare("y", z.sort().clone());
    let replaced = case.mean(with(Replace, new.1).expectation(&new.0, p));
    gives(Fact::replace_draw(&mean, &k), mean.equals(replaced), &[mean.defined(), k.among(&int(1), n)]);
    let spliced = case.mean(with(Splice, t).expectation(&late, draws));
    gives(Fact::splice_samples(&mean, &k), mean.equals(spliced), &[mean.defined(), k.among(&int(0), n)]);
}

#[test]
fn draws_are_permuted_only_under_means_that_hold_them_all() {
    let (case, [k, count, m]) = (Case::new(), numbers());
    let (Setting { z, n, f, .. }, s) = (&case.setting, &case.s);
    let with_mean = |over: Term| case.mean(case.f_at(&k) * case.mean_of_g(over));
    let always = |mean: &Term| vec![mean.defined(), k.among(&int(1), &count), count.among(&int(1), n)];
    let mean = with_mean(s.run(1, &m));
    let any_of_them = (f * case.mean_of_g(s.run(1, &m))).expectation(z, &s.run(1, &count).apply(Empirical));
    let conditions = [always(&mean), vec![count.at_most(&m)]].concat();
    gives(Fact::exchange(&mean, &k, &count), mean.equals(case.mean(any_of_them)), &conditions);

    let later = with_mean(s.run(3, &m));
    needs(Fact::exchange(&later, &k, &count), &[always(&later), vec![count.below(3)]].concat());
    let unrelated = with_mean(declare("t", s.sort().clone()).1.run(1, &m));
    needs(Fact::exchange(&unrelated, &k, &count), &always(&unrelated));
}
