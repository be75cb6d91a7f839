//! Each tactic alone, on a goal that it is for, and on one that it must not prove.

use super::*;
use crate::kernel::{Op, Term};
use crate::prove::shape::Sides;
use crate::prove::table::{direct, search};
use crate::prove::tactics::example::{DRAW, lists, proves, rewrites, shows_defined, stated};
use crate::prove::tactics::logic::{after_learning, with_found};

#[test]
fn an_expectation_is_linear() {
    let items = format!("{DRAW}, X(Z) in [0, 1], a conclude E[z ~ P](a * X(z) + 2) = a * E[z ~ P](X(z)) + 2");
    rewrites(direct(rewrite_expectation), &items);
}

#[test]
fn an_expectation_is_finite_if_its_pieces_are() {
    let declarations = format!("{DRAW}, X(Z) in [0, 1], Y(Z)");
    shows_defined(search(split_expectation), &declarations, "assume finite(Y(P))", "E[z ~ P](X(z) - 2 * Y(z))");
}

#[test]
fn a_bounded_integrand_has_a_constant_size() {
    let declarations = format!("{DRAW}, a, b, X(Z) in [a, b], Y(Z) >= 0");
    proves(direct(constant_size), &declarations, "finite(E[z ~ P](exp(X(z))))", "finite(E[z ~ P](Y(z)))");
}

#[test]
fn a_bounded_multiple_of_an_integrable_term_has_a_size() {
    let declarations = format!("{DRAW}, X(Z) in [0, 1], Y(Z) assume finite(Y(P))");
    proves(direct(bounded_multiple), &declarations, "finite(E[z ~ P](X(z) * Y(z)))", "finite(E[z ~ P](X(z) * Y(z)^2))");
}

#[test]
fn a_term_between_integrable_ones_has_a_size() {
    let declarations = format!("{DRAW}, X(Z) assume finite(E[z ~ P](X(z)^2))");
    proves(search(between_integrable), &declarations, "finite(X(P))", "finite(E[z ~ P](X(z)^3))");
}

#[test]
fn an_average_has_the_range_of_its_integrand() {
    lists(direct(average_range), &format!("{DRAW}, X(Z) in [2, 3] conclude 2 <= X(P)"));
}

#[test]
fn masses_are_read_off_and_add_up_to_one() {
    let (mut context, goal) = stated("space H = {a, b} fix Q on H conclude Q = {a: 1/4, b: 3/4}");
    let [unknown, written] = [0, 1].map(|side| &goal.arguments()[side]);
    let first = Term::point(unknown.sort().space().unwrap(), 0);
    assert_eq!(mass_range(&mut context, &unknown.with(Op::Mass, &first)).unwrap().len(), 3);
    assert_eq!(*written_mass(&mut context, &written.with(Op::Mass, &first)).unwrap().right(), Term::from(1) / 4);
}

#[test]
fn averages_compare_as_their_integrands_do() {
    let tactic = search(|context, goal, limits| after_learning(context, &[compare_averages], goal, limits));
    proves(tactic, &format!("{DRAW}, X(Z) in [0, 1]"), "E[z ~ P](X(z)^2) <= X(P)", "X(P) <= E[z ~ P](X(z)^2)");
}

#[test]
fn a_linear_comparison_of_averages_is_shown_at_each_draw() {
    let declarations = format!("{DRAW}, X(Z) in [0, 1]");
    proves(search(by_pointwise), &declarations, "2 * X(P) <= 1 + E[z ~ P](X(z)^2)", "3 * X(P) <= 1 + E[z ~ P](X(z)^2)");
}

#[test]
fn jensen_holds_for_the_exponential() {
    let tactic = search(|context, goal, limits| with_found(context, jensen_instances, goal, limits));
    let declarations = format!("{DRAW}, X(Z) in [0, 1]");
    proves(tactic, &declarations, "exp(X(P)) <= E[z ~ P](exp(X(z)))", "exp(X(P)) >= E[z ~ P](exp(X(z)))");
}

#[test]
fn an_average_over_listed_points_is_written_out() {
    let declarations = "space H = {a, b} fix Q on H, f(H) assume f(a) = 1 and f(b) = 2";
    proves(search(by_listing), declarations, "f(Q) <= 2", "f(Q) < 2");
}

#[test]
fn a_relative_entropy_has_closed_forms() {
    rewrites(direct(rewrite_divergence), "space H fix Q on H conclude KL(Q, Q) = 0");
    rewrites(direct(rewrite_divergence), "space H = {a, b} conclude KL({a: 1}, {a: 1/4, b: 3/4}) = log(4)");
    shows_defined(
        search(finite_divergence),
        "space H fix Q on H, R on H",
        "assume finite(KL(Q, R))",
        "KL(Q * Q, R * R)",
    );
}

#[test]
fn the_size_of_an_integrable_term_is_integrable() {
    let declarations = format!("{DRAW}, X(Z), Y(Z) assume finite(X(P))");
    proves(direct(absolute_value), &declarations, "finite(E[z ~ P](abs(X(z))))", "finite(E[z ~ P](abs(Y(z))))");
}

#[test]
fn the_greater_of_two_terms_has_a_size() {
    let mean = |function: &str| format!("finite(E[z ~ P]({function}(X(z), Y(z))))");
    proves(direct(sum_of_sizes), &format!("{DRAW}, X(Z), Y(Z), f(real, real)"), &mean("max"), &mean("f"));
}

#[test]
fn a_product_of_independent_integrable_factors_is_integrable() {
    let declarations = format!("{DRAW}, X(Z)");
    shows_defined(search(finite_product_mean), &declarations, "assume finite(X(P))", "E[u ~ P * P](X(u[1]) * X(u[2]))");
}

#[test]
fn cauchy_schwarz_bounds_the_mean_of_a_product() {
    let tactic = search(|context, goal, limits| with_found(context, cauchy_schwarz_instances, goal, limits));
    let declarations = format!("{DRAW}, X(Z) in [0, 1], Y(Z) in [0, 1]");
    let (left, right) = ("E[z ~ P](X(z) * Y(z))^2", "E[z ~ P](X(z)^2) * E[z ~ P](Y(z)^2)");
    proves(tactic, &declarations, &format!("{left} <= {right}"), &format!("{right} <= {left}"));
}

#[test]
fn a_sum_of_averages_is_compared_as_it_was_written() {
    let declarations = format!("{DRAW}, n in 1.., X(1..n, Z) in [0, 1]");
    let bound = |term: &str| format!("E[z ~ P](max[i in 1..n](X(i, z))) <= E[z ~ P](sum[i in 1..n]({term}))");
    proves(search(by_pointwise_as_written), &declarations, &bound("X(i, z)"), &bound("X(i, z)^2"));
}

#[test]
fn a_nonnegative_term_with_mean_zero_vanishes() {
    let tactic = search(|context, goal, limits| after_learning(context, &[learn_vanishing], goal, limits));
    let declarations = format!("{DRAW}, X(Z) in [0, 1], Y(Z) in [0, 1] assume X(P) = 0");
    proves(tactic, &declarations, "Pr[z ~ P](X(z) > 0) <= 0", "Pr[z ~ P](Y(z) > 0) <= 0");
}

#[test]
fn an_average_under_a_density_is_one_under_its_prior() {
    let declarations = format!("{DRAW}, w(Z) in [0, 2], X(Z) in [0, 1] assume w(P) = 1");
    let bound = |term: &str| format!("X(reweight[z ~ P](w(z))) <= E[z ~ P]({term})");
    proves(search(by_density), &declarations, &bound("w(z) * X(z)"), &bound("X(z)"));
}

#[test]
fn the_gibbs_distribution_minimises_the_free_energy() {
    let tactic = search(|context, goal, limits| after_learning(context, &[learn_variational], goal, limits));
    let declarations = format!("{DRAW}, Q on Z, X(Z) in [0, 1] assume finite(KL(Q, P))");
    let [least, other] = ["gibbs[z ~ P](-X(z))", "Q"].map(|law| format!("X({law}) + KL({law}, P)"));
    proves(tactic, &declarations, &format!("{least} <= {other}"), &format!("{other} <= {least}"));
}

#[test]
fn a_measure_is_changed_at_the_price_of_its_divergence() {
    let tactic = search(|context, goal, limits| after_learning(context, &[learn_change_of_measure], goal, limits));
    let declarations = format!("{DRAW}, Q on Z, X(Z) in [0, 1] assume finite(KL(Q, P))");
    let bound = |price: &str| format!("X(Q) <= {price} * KL(Q, P) + log(E[z ~ P](exp(X(z))))");
    proves(tactic, &declarations, &bound("1"), &bound("0"));
}

#[test]
fn a_relative_entropy_is_nonnegative() {
    lists(direct(divergence_range), &format!("{DRAW}, Q on Z assume finite(KL(Q, P)) conclude 0 <= KL(Q, P)"));
}

#[test]
fn a_mean_square_is_below_the_chord_of_its_range() {
    let tactic = search(|context, goal, limits| with_found(context, chords, goal, limits));
    let declarations = format!("{DRAW}, a, b > a, X(Z) in [a, b]");
    let (square, chord) = ("E[z ~ P](X(z)^2)", "(a + b) * X(P) - a * b");
    proves(tactic, &declarations, &format!("{square} <= {chord}"), &format!("{chord} <= {square}"));
}

#[test]
fn an_average_is_below_what_bounds_its_body_throughout() {
    let tactic = search(|context, goal, limits| with_found(context, uniform_bounds, goal, limits));
    let declarations = format!("{DRAW}, X(Z) in [0, 1] let top = sup[z in Z](X(z))");
    proves(tactic, &declarations, "X(P) <= top", "X(P) <= top / 2");
}

#[test]
fn a_chance_is_at_most_a_known_moment_over_its_value_at_the_edge() {
    let tactic = search(|context, goal, limits| with_found(context, markov_instances, goal, limits));
    let declarations = format!("{DRAW}, X(Z), t assume E[z ~ P](exp(X(z))) <= 2");
    proves(tactic, &declarations, "Pr[z ~ P](X(z) >= t) <= 2 * exp(-t)", "Pr[z ~ P](X(z) <= t) <= 2 * exp(-t)");
}

#[test]
fn a_chance_is_at_most_those_of_the_events_that_cover_it() {
    let tactic = search(|context, goal, limits| with_found(context, union_instances, goal, limits));
    let declarations = format!("{DRAW}, X(Z), d assume Pr[z ~ P](X(z) > 1) <= d and Pr[z ~ P](X(z) < -1) <= d");
    proves(tactic, &declarations, "Pr[z ~ P](abs(X(z)) > 1) <= 2 * d", "Pr[z ~ P](abs(X(z)) >= 1) <= 2 * d");
}

#[test]
fn an_instance_of_a_quantified_fact_is_averaged() {
    let tactic = search(|context, goal, limits| with_found(context, averaged_instances, goal, limits));
    let declarations = format!("{DRAW}, X(Z) in [0, 1] assume forall x in [0, 1]: exp(x) <= 1 + 2 * x");
    proves(tactic, &declarations, "E[z ~ P](exp(X(z))) <= 1 + 2 * X(P)", "E[z ~ P](exp(X(z))) <= 1 + X(P)");
}

#[test]
fn a_constant_is_read_as_the_mean_of_a_density() {
    let declarations = format!("{DRAW}, w(Z) in [0, 2], X(Z) in [0, 1] assume w(P) = 1");
    let bound = |most: &str| format!("E[z ~ P](w(z) * X(z)) <= {most}");
    proves(search(by_pointwise_with_given), &declarations, &bound("1"), &bound("0.5"));
}

#[test]
fn a_square_is_compared_with_a_product_of_totals_through_their_roots() {
    let tactic = search(|context, goal, limits| with_found(context, roots_of_products, goal, limits));
    let declarations = format!("{DRAW}, X(Z) in [1, 2], Y(Z) in [1, 2]");
    let bound = |body: &str| format!("E[z ~ P]({body}(X(z), Y(z)))^2 <= X(P) * Y(P)");
    proves(tactic, &declarations, &bound("min"), &bound("max"));
}

#[test]
fn a_factor_has_the_same_size_without_its_absolute_value() {
    let declarations = format!("{DRAW}, X(Z), Y(Z), W(Z) assume finite(E[z ~ P](X(z) * Y(z)))");
    let mean = |other: &str| format!("finite(E[z ~ P](abs(X(z)) * {other}(z)))");
    proves(direct(absolute_factor), &declarations, &mean("Y"), &mean("W"));
}
