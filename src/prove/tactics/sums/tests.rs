//! Each tactic alone, on a goal that it is for, and on one that it must not prove.

use super::*;
use crate::prove::table::{direct, search};
use crate::prove::tactics::example::{lists, proves, rewrites};
use crate::prove::tactics::logic::after_learning;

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
