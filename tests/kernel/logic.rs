//! Natural deduction, equality, binding and definedness.

use surebound::kernel::{Head, MAX_SIZE, Refusal::*};

use crate::*;

#[test]
fn a_fact_is_a_closed_statement_of_modest_size() {
    let (v, x) = number("x");
    let loose = Term::new(Head::Bound(0, Sort::Number), Vec::new()).above(&x);
    gives(Fact::assume(&x.above(0)), x.above(0), &[x.above(0)]);
    for bad in [x.clone(), x.above(Term::truth()), loose.forall(&v), loose] {
        refuses(Fact::assume(&bad), Shape);
    }
    refuses(Fact::assume(&Term::op(Op::Add, vec![x; MAX_SIZE as usize]).above(0)), TooLarge);
}

#[test]
fn connectives() {
    let [a, b, c] = numbers().map(|x| x.above(0));
    let (rule, either) = (a.implies(b.clone()), a.or(b.clone()));
    gives(assume(&a).discharge(&a), a.implies(a.clone()), &[]);
    gives(assume(&b).discharge(&a), rule.clone(), std::slice::from_ref(&b));
    gives(assume(&rule).modus_ponens(&assume(&a)), b.clone(), &[a.clone(), rule.clone()]);
    refuses(assume(&rule).modus_ponens(&assume(&b)), Shape);
    refuses(assume(&either).modus_ponens(&assume(&a)), Shape);
    let both = Fact::conjunction(&[&assume(&a), &assume(&b)]).unwrap();
    gives(both.conjunct(1), b.clone(), &[a.clone(), b.clone()]);
    refuses(both.conjunct(2), Shape);
    refuses(assume(&either).conjunct(0), Shape);
    gives(assume(&a).weaken(&either), either.clone(), std::slice::from_ref(&a));
    refuses(assume(&c).weaken(&either), Shape);
    refuses(assume(&a).weaken(both.statement()), Shape);
}

#[test]
fn given_keeps_what_the_proofs_rest_on() {
    let [a, b, c] = numbers().map(|x| x.above(0));
    let from = |goal: &Term, other: &Term| Fact::conjunction(&[&assume(goal), &assume(other)])?.conjunct(0);
    let (first, second) = (from(&a, &b).unwrap(), from(&b, &a).unwrap());
    needs(first.given(&[&first, &second, &assume(&c)]), &[a.clone(), b.clone()]);
    needs(first.given(&[&assume(&b.and(c.clone())).conjunct(0).unwrap()]), &[a, b.and(c)]);
}

#[test]
fn each_case_loses_its_own_hypothesis() {
    let [a, b] = numbers().map(|x| x.above(0));
    let (either, goal) = (a.or(b.clone()), b.or(a.clone()));
    let [left, right] = [&a, &b].map(|case| assume(case).weaken(&goal).unwrap());
    let split = |branches: &[Fact]| assume(&either).cases(&goal, branches);
    gives(split(&[left.clone(), right.clone()]), goal.clone(), std::slice::from_ref(&either));
    needs(split(&[right.clone(), left.clone()]), &[either.clone(), a.clone(), b.clone()]);
    refuses(split(std::slice::from_ref(&left)), Shape);
    refuses(split(&[left.clone(), assume(&b)]), Shape);
    refuses(assume(&a.implies(b)).cases(&goal, &[left, right]), Shape);
}

#[test]
fn quantifiers() {
    let ((v, x), (w, y)) = (number("x"), number("y"));
    let truth = Fact::defined(&x, &[]).unwrap();
    gives(truth.generalize(&v), x.defined().forall(&v), &[]);
    refuses(assume(&x.above(0)).generalize(&v), NotFree);
    refuses(truth.generalize(&applied("f", &[&x]).0), Shape);
    refuses(truth.generalize(&Variable::sample("S", Setting::new(&[]).space, &[])), Shape);
    let (all, defined) = (x.at_most(&y).forall(&w).forall(&v), y.log().defined());
    let uncaptured = y.log().at_most(&x).forall(&v);
    gives(assume(&all).specialize(&assume(&defined)), uncaptured, &[all.clone(), defined]);
    refuses(assume(&all).specialize(&assume(&y.above(0))), Shape);
    let Setting { z, p, f, .. } = Setting::new(&[]);
    let point = assume(&Term::from(&z).defined());
    refuses(assume(&x.defined().forall(&v)).specialize(&point), Shape);
    refuses(assume(&f.above(0).almost(&z, &p)).specialize(&point), Shape);
}

#[test]
fn rewriting() {
    let (v, x) = number("x");
    let [y, z] = numbers();
    let (equation, start) = (assume(&x.equals(&y)), assume(&x.exp().above(&x)));
    gives(start.rewrite(&[&equation], &y.exp().above(&x)), y.exp().above(&x), &[x.equals(&y), x.exp().above(&x)]);
    refuses(start.rewrite(&[&equation], &z.exp().above(&x)), Mismatch);
    refuses(start.rewrite(&[&equation], &x.equals(x.exp())), Mismatch);
    refuses(start.rewrite(&[&assume(&x.at_most(&y))], &y.exp().above(&x)), Shape);
    refuses(assume(&x.above(0).forall(&v)).rewrite(&[&equation], &y.above(0).forall(&v)), Mismatch);
    refuses(assume(&Term::truth()).rewrite(&[], &x.above(0).and(y.above(0))), Mismatch);
    let Setting { space, draws, .. } = Setting::new(&[]);
    let [s, t] = ["S", "T"].map(|name| Term::from(&Variable::sample(name, space.clone(), &[])));
    refuses(assume(&s.with(Op::Drawn, &draws)).rewrite(&[&assume(&s.equals(&t))], &t.with(Op::Drawn, &draws)), Shape);
}

#[test]
fn what_shows_a_term_defined() {
    let Setting { space, z, p, f, .. } = Setting::new(&[]);
    let ((k, _), (s, _)) = (number("k"), declare("s", Sort::Sample(space)));
    let [x, n] = numbers();
    let log = x.log();
    for (term, premise, is_shown) in [
        (x.exp() + &f, Term::truth(), true),
        (&log * int(0), Term::truth(), false),
        (log.pow(0), Term::truth(), false),
        (int(1) / 0, Term::truth(), false),
        (applied("h", &[&x]).1, Term::truth(), false),
        (f.expectation(&z, &p), f.defined().almost(&z, &p), false),
        (log.clone(), x.above(0), true),
        (log.clone(), x.at_least(0), false),
        (log.log(), log.above(0), true),
        (&log / &n, n.differs(0), false),
        (log.clone(), log.above(0).negation(), false),
        (log.clone(), (&log * &f).expectation(&z, &p).defined(), true),
        (log.clone(), log.sum(&k, &int(1), &n).defined(), false),
        (log.clone(), Term::truth().almost(&s, &p.with(Op::Draws, &log)), true),
        (log.clone(), log.above(0).almost(&z, &p), false),
    ] {
        assert_eq!(Fact::defined(&term, &[&assume(&premise)]).is_ok(), is_shown, "{term:?} from {premise:?}");
    }
    gives(Fact::in_domain(&log), x.above(0), &[log.defined()]);
}

#[test]
fn domains_of_distributions_and_binders() {
    let Setting { space, z, p, q, n, draws, f, .. } = Setting::new(&["a", "b"]);
    let (v, k) = number("k");
    let [a, b] = numbers();
    let each = k.among(&a, &b).implies(k.log().defined()).forall(&v);
    let covered = |point: &Term| p.with(Op::Mass, point).above(0).or(q.with(Op::Mass, point).equals(0));
    for (term, parts) in [
        (draws, vec![n.integer(), n.at_least(1)]),
        (k.log().sum(&v, &a, &b), vec![a.integer(), b.integer(), each]),
        (f.log().expectation(&z, &p), vec![f.log().defined().almost(&z, &p)]),
        (q.with(Op::RelativeEntropy, &p), Term::points(&space).iter().map(covered).collect()),
        (
            Term::new(Head::Masses(space), vec![a.clone(), b.clone()]),
            vec![a.at_least(0), b.at_least(0), (&a + &b).equals(1)],
        ),
    ] {
        assert_eq!(term.domain(), Some(Term::join(Op::And, parts)));
    }
    let Setting { p, q, .. } = Setting::new(&[]);
    refuses(Fact::in_domain(&q.with(Op::RelativeEntropy, &p)), Shape);
    refuses(Fact::in_domain(&k.derivative(&v, &a)), Shape);
}

#[test]
fn a_rewrite_keeps_the_relation_and_the_number_of_parts() {
    let [a, b, c] = numbers();
    let (equation, both) = (assume(&a.equals(&b)), assume(&a.at_most(&c).or(c.at_most(0))));
    refuses(assume(&a.at_most(&c)).rewrite(&[&equation], &b.below(&c)), Refusal::Mismatch);
    refuses(both.rewrite(&[&equation], &Term::op(Op::Or, vec![b.at_most(&c)])), Refusal::Mismatch);
}

#[test]
fn conjunctions_are_taken_apart_to_one_level_or_to_all() {
    let [a, b, c] = numbers().map(|x| x.above(0));
    let nested = a.and(b.clone()).and(c.clone());
    assert_eq!(nested.conjuncts(), [&a, &b, &c]);
    assert_eq!(nested.outer_conjuncts(), [a.and(b), c.clone()]);
    assert_eq!(c.outer_conjuncts(), std::slice::from_ref(&c));
}
