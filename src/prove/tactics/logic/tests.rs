//! Each tactic alone, on a goal that it is for, and on one that it must not prove.

use super::*;
use crate::prove::table::{direct, search};
use crate::prove::tactics::example::{DRAW, proves, shows_defined, stated};

#[test]
fn a_quantifier_and_its_guard_are_opened() {
    proves(search(prove_universal), "", "forall x > 1: x > 0", "forall x > 1: x > 2");
}

#[test]
fn what_holds_almost_everywhere_is_known_of_a_draw() {
    let declarations = format!("{DRAW}, X(Z) assume forall z ~ P: X(z) >= 1");
    proves(search(prove_almost), &declarations, "forall z ~ P: X(z) > 0", "forall z ~ P: X(z) > 1");
}

#[test]
fn the_opposite_of_a_goal_is_rounded() {
    proves(direct(by_negation), "fix j in 0.., k in 0.. assume 2 * j <= 2 * k + 1", "j <= k", "j < k");
}

#[test]
fn an_implicit_bound_is_refuted_from_the_opposite() {
    proves(search(by_implicit_bound), "fix x > 0 assume x + exp(x) <= 1 + e", "x <= 1", "x <= 0.9");
}

#[test]
fn a_goal_is_tried_again_with_instances() {
    let tactic = search(|context, goal, limits| after_learning(context, &[instantiate_for_goal], goal, limits));
    proves(tactic, "fix f(0..), k in 1.. assume forall j in 0..: f(j) <= j", "f(2 * k) <= 2 * k", "f(2 * k) <= k");
}

#[test]
fn a_partial_function_is_defined_where_a_fact_speaks_of_it() {
    shows_defined(direct(defined_by_instance), "fix f(1..9), k in 1..", "assume k <= 9", "f(k)");
}

#[test]
fn a_domain_condition_is_proved() {
    shows_defined(search(by_domain_condition), "fix x, y", "assume x < y", "log(y - x)");
}

#[test]
fn the_cases_of_a_function_are_split_first() {
    let (mut context, goal) = stated("fix x conclude abs(x)^3 >= x^3");
    let either = next_split(&mut context, &goal, &[]).unwrap();
    assert_eq!(either.statement().arguments().len(), 2);
    assert!(next_split(&mut context, &goal, &[either.statement().clone()]).is_none());
}

#[test]
fn a_term_that_stands_in_a_quantified_fact_is_defined() {
    let fact = "assume forall t > 0: X(P) <= t + c";
    shows_defined(direct(defined_in_universal), &format!("{DRAW}, X(Z), c"), fact, "X(P)");
}
