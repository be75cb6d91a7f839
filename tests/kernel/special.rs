//! The tables of the statistical functions, against the oracle.

use surebound::kernel::{Op::*, Refusal::Shape};

use crate::oracle::{assert_sound, grid, holds, value};
use crate::tables::applications;
use crate::*;

const TABLES: [fn(&Term) -> Outcome; 3] = [Fact::closed_forms, Fact::identities, Fact::asymptotic_bounds];

/// Each row of each table, with its application.
fn rows() -> Vec<(Term, Term)> {
    let mut rows = Vec::new();
    for (term, table) in applications().iter().flat_map(|term| TABLES.map(|table| (term, table))) {
        if table(term).is_ok() {
            let fact = needs(table(term), &[term.defined()]);
            rows.extend(fact.statement().arguments().iter().map(|row| (term.clone(), row.clone())));
        }
    }
    rows
}

#[test]
fn each_row_holds_and_is_reached() {
    assert_eq!(rows().len(), 28);
    for (term, row) in rows() {
        let mut places = grid(&term.variables());
        places.retain(|place| value(&term, place).is_some() && holds(&row.arguments()[0], place, false));
        assert!(!places.is_empty(), "{row:?}");
        assert!(places.iter().all(|place| holds(&row, place, true)), "{row:?}");
    }
    TABLES.iter().for_each(|table| refuses(table(&number("x").1.exp()), Shape));
}

#[test]
fn each_part_of_each_guard_is_needed() {
    for (term, row) in rows() {
        let [guard, statement] = row.arguments() else { panic!("{row:?}") };
        let parts = guard.under(And).unwrap_or(std::slice::from_ref(guard));
        // Gordon's bound is negative beyond its guard. The guard tells the search which tail is the small one.
        if term.under(NormalCdf).is_some() && guard.under(AtMost).is_some() && statement.under(Less).is_some() {
            continue;
        }
        for dropped in parts {
            let rest = Term::op(And, parts.iter().filter(|part| *part != dropped).cloned().collect());
            let fails = |place: &Vec<_>| {
                value(&term, place).is_some()
                    && holds(&rest, place, false)
                    && !holds(statement, place, true)
                    && !holds(dropped, place, false)
            };
            assert!(grid(&term.variables()).iter().any(fails), "{row:?} without {dropped:?}");
        }
    }
}

/// The grid stops at 3, where a wrong constant may not yet show.
#[test]
fn asymptotic_bounds_hold_and_are_sharp_far_out() {
    let (x, operand) = number("x");
    for (op, places) in [(Factorial, [1.0, 7.0, 30.0, 100.0]), (NormalCdf, [-0.01, -4.0, -12.0, -30.0])] {
        let fact = Fact::asymptotic_bounds(&operand.apply(op)).unwrap();
        assert!(places.iter().all(|at| holds(fact.statement(), &[(x.clone(), *at)], false)));
        for row in fact.statement().arguments().iter().rev().take(2) {
            let sides = row.arguments()[1].arguments();
            let ratio = value(&(&sides[0] / &sides[1]), &[(x.clone(), places[3])]).unwrap();
            assert!((ratio - 1.0).abs() < 2e-3, "{row:?}");
        }
    }
}

/// Without any one hypothesis, the statement fails somewhere on the grid.
fn assert_hypotheses_needed(fact: &Fact) {
    for dropped in fact.hypotheses() {
        let rest = Term::op(And, fact.hypotheses().iter().filter(|kept| *kept != dropped).cloned().collect());
        let fails = |place: &Vec<_>| holds(&rest, place, false) && !holds(fact.statement(), place, true);
        assert!(grid(&fact.statement().variables()).iter().any(fails), "{dropped:?}");
    }
}

#[test]
fn kl_is_small_between_its_inverses() {
    let [q, p, c] = numbers();
    let between = [q.with(KlLower, &c).at_most(&p), p.at_most(q.with(KlUpper, &c))];
    gives(Fact::kl_between(&q, &p, &c), q.with(Kl, &p).at_most(&c), &between);
    assert_sound(Fact::kl_between(&q, &p, &c));
    assert_hypotheses_needed(&Fact::kl_between(&q, &p, &c).unwrap());
}

#[test]
fn the_binomial_limit_inverts_the_tail() {
    let [k, n, p, d] = numbers();
    let defined = [(BinomCdf, &p), (BinomUpper, &d)]
        .map(|(op, last)| Term::op(op, vec![k.clone(), n.clone(), last.clone()]).defined());
    assert_sound(Fact::binomial_inverse(&k, &n, &p, &d));
    assert_hypotheses_needed(&needs(Fact::binomial_inverse(&k, &n, &p, &d), &defined));
}
