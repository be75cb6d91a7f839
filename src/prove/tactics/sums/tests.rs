//! Each tactic alone, on a goal that it is for, and on one that it must not prove.

use super::*;
use crate::prove::table::{direct, search};
use crate::prove::tactics::example::{lists, proves, rewrites, shows_defined};
use crate::prove::tactics::logic::{after_learning, with_found};

#[test]
fn a_finite_sum_is_written_out_or_telescopes() {
    rewrites(direct(rewrite_sum), "fix x conclude sum[k in 1..3](x^k) = x + x^2 + x^3");
    rewrites(direct(rewrite_sum), "fix n in 1.. conclude sum[k in 1..n](k) = n * (n + 1) / 2");
}

#[test]
fn a_series_has_closed_forms() {
    rewrites(search(series_value), "conclude sum[k in 1..](3 / (k * (k + 1))) = 3");
}

#[test]
fn a_sum_has_the_range_of_its_terms() {
    lists(direct(sum_range), "fix n in 1.., a(1..n) in [2, 3] conclude 2 * n <= sum[k in 1..n](a(k))");
}

#[test]
fn a_series_is_nonnegative() {
    lists(direct(series_range), "space H fix w(H) assume sum[h in H](w(h)) <= 1 conclude 0 <= sum[h in H](w(h))");
}

#[test]
fn sums_compare_as_their_terms_do() {
    let tactic = search(|context, goal, limits| after_learning(context, &[learn_about_sums], goal, limits));
    let (squares, plain) = ("sum[k in 1..n](a(k)^2)", "sum[k in 1..n](a(k))");
    proves(
        tactic,
        "fix n in 1.., a(1..n) in [0, 1]",
        &format!("{squares} <= {plain}"),
        &format!("{plain} <= {squares}"),
    );
}

#[test]
fn what_is_the_same_in_each_factor_is_simplified() {
    let product = |sd: &str| format!("product[i in 1..3](normal(mean = i, sd = {sd}))");
    rewrites(direct(rewrite_constants), &format!("fix s > 0 conclude {} = {}", product("abs(s)"), product("s")));
}

#[test]
fn a_supremum_of_a_bounded_term_is_finite() {
    shows_defined(search(finite_supremum), "space H fix f(H)", "assume forall h: f(h) <= 1", "sup[h in H](f(h))");
}

#[test]
fn a_supremum_has_the_range_of_its_values() {
    lists(direct(supremum_range), "space H fix f(H) in [2, 3] conclude 2 <= sup[h in H](f(h))");
}

#[test]
fn a_short_maximum_is_written_out() {
    rewrites(direct(written_out_maximum), "fix x conclude max[k in 1..2](k * x) = max(x, 2 * x)");
}

#[test]
fn a_supremum_is_found_where_the_slope_vanishes() {
    rewrites(direct(at_stationary_point), "fix y conclude sup[x in real](x * y - x^2 / 2) = y^2 / 2");
}

#[test]
fn a_maximum_is_at_least_each_value() {
    let tactic = search(|context, goal, limits| with_found(context, values_below, goal, limits));
    let declarations = "fix n in 1.., a(1..n), i in 1..n";
    proves(tactic, declarations, "a(i) <= max[k in 1..n](a(k))", "a(i) >= max[k in 1..n](a(k))");
}

#[test]
fn a_maximum_is_at_most_a_bound_on_each_value() {
    let declarations = "fix n in 1.., a(1..n), c assume forall k in 1..n: a(k) <= c";
    proves(search(by_each_value), declarations, "max[k in 1..n](a(k)) <= c", "max[k in 1..n](2 * a(k)) <= c");
}

#[test]
fn a_maximum_is_attained() {
    let declarations = "fix n in 1.., a(1..n), c assume forall k in 1..n: a(k) < c";
    proves(search(by_attainment), declarations, "max[k in 1..n](a(k)) < c", "max[k in 1..n](a(k)) < c - 1");
}

#[test]
fn two_sums_are_swapped() {
    let tactic = search(|context, goal, limits| after_learning(context, &[learn_swapped_sums], goal, limits));
    let swapped =
        |term: &str| format!("sum[i in 1..n](sum[j in 1..m](a(i, j))) = sum[j in 1..m](sum[i in 1..n]({term}))");
    proves(tactic, "fix n in 1.., m in 1.., a(1..n, 1..m)", &swapped("a(i, j)"), &swapped("a(i, j)^2"));
}
