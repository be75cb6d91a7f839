//! Each tactic alone, on a goal that it is for, and on one that it must not prove.

use super::*;
use crate::prove::table::{direct, search};
use crate::prove::tactics::example::{lists, proves, rewrites, shows_defined};

#[test]
fn linear_arithmetic_adds_up_bounds() {
    proves(search(by_linear_arithmetic), "fix x, y, z assume x <= y and y < z", "x < z", "z <= x + 1");
}

#[test]
fn intervals_settle_a_goal_with_room_to_spare() {
    proves(direct(by_interval_arithmetic), "fix x in [0, 1]", "exp(x) < 3", "exp(x) < 2.7");
}

#[test]
fn factors_give_the_sign_of_their_product() {
    proves(search(by_factoring), "fix x >= 2", "x^2 - 3 * x + 2 >= 0", "x^2 - 3 * x + 2 > 0");
}

#[test]
fn elimination_takes_a_coefficient_of_known_sign() {
    proves(search(by_elimination), "fix a > 0, x, y, c assume x <= y and a * y <= c", "a * x <= c", "x <= c");
}

#[test]
fn cited_bounds_are_chained() {
    proves(direct(by_cited), "fix x, y assume exp(x) <= exp(y) + y", "2 * exp(x) <= 2 * exp(y) + 2 * y", "exp(x) <= y");
}

#[test]
fn a_quotient_has_a_sign_too() {
    proves(search(by_sign), "fix x > 0", "x / (1 + x) < 1", "x / (1 + x) < 0.99");
}

#[test]
fn a_difference_is_simplified_first() {
    proves(search(by_difference), "fix x > 0", "log(2 * x) > log(x)", "log(2 * x) > 2 * log(x)");
}

#[test]
fn logarithms_compare_an_exponential() {
    proves(search(by_logarithms), "fix d > 0, x assume x <= log(d)", "exp(x) <= d", "exp(2 * x) <= d");
}

#[test]
fn an_exponential_is_divided_out() {
    proves(search(by_dividing_out), "fix x < 1", "(1 - x) * exp(x) <= 1", "(1 - x) * exp(x) < 1");
}

#[test]
fn exponentials_join_logarithms() {
    proves(search(by_exponentials), "fix x > 0, y > 0 assume x * y >= 1", "log(x) + log(y) >= 0", "log(x) >= log(y)");
}

#[test]
fn squaring_removes_a_root() {
    proves(search(by_squaring), "fix x >= 0", "sqrt(1 + x) <= 1 + x / 2", "sqrt(1 + x) <= 1 + x / 3");
}

#[test]
fn a_quadratic_has_the_sign_of_its_discriminant() {
    proves(search(by_discriminant), "fix x, y", "x^2 + x * y + y^2 >= 0", "x^2 + 3 * x * y + y^2 >= 0");
}

#[test]
fn coefficients_are_measured_from_the_ends() {
    proves(direct(by_orthant), "fix x in [0, 1], y in [0, 1]", "x + y <= 1 + x * y", "x + y <= 1");
}

#[test]
fn a_symmetric_goal_is_split_by_order() {
    proves(direct(by_ordering), "fix x >= 0, y >= 0", "x^3 + y^3 >= x^2 * y + x * y^2", "x^3 + y^3 <= 2 * x^2 * y");
}

#[test]
fn squares_of_binomials_are_added_up() {
    let (sum, mixed) = ("x^2 + y^2 + z^2", "(x * y + y * z + z * x)");
    proves(direct(by_binomial_squares), "fix x, y, z", &format!("{sum} >= {mixed}"), &format!("{sum} >= 2 * {mixed}"));
}

#[test]
fn a_quadratic_is_split_where_its_lead_may_vanish() {
    let declarations = "fix a >= 0, x";
    proves(search(by_quadratic_cases), declarations, "a * x^2 + a * x + a + 1 >= 0", "a * x^2 + a * x + 1 >= 0");
}

#[test]
fn functions_are_simplified_as_far_as_signs_allow() {
    rewrites(direct(rewrite_function), "fix x > 0, y > 0 conclude log(x * y^2) = log(x) + 2 * log(y)");
    rewrites(direct(rewrite_function), "fix x <= 0 conclude abs(x) = -x");
    rewrites(direct(rewrite_function), "fix k in 1.. conclude floor(k) = k");
}

#[test]
fn a_function_has_its_tangent() {
    lists(direct(function_properties), "fix x conclude x + 1 <= exp(x)");
}

#[test]
fn kl_is_finite_at_its_inverse() {
    shows_defined(direct(kl_at_its_inverse), "fix q in [0, 1], c", "assume c >= 0", "kl(q, kl_upper(q, c))");
}
