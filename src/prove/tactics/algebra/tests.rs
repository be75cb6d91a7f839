//! Each tactic alone, on a goal that it is for, and on one that it must not prove.

use super::*;
use crate::prove::table::{direct, search};
use crate::prove::tactics::example::{lists, proves, rewrites, shows_defined};
use crate::prove::tactics::logic::after_learning;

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

#[test]
fn kl_is_finite_between_its_inverses() {
    let declarations = "fix q in [0, 1], c >= 0, p assume p <= kl_upper(q, c)";
    shows_defined(direct(kl_between_inverses), declarations, "assume p >= q", "kl(q, p)");
}

#[test]
fn a_fact_about_kl_relaxes_its_inverse() {
    let declarations = "fix q in [0, 1], c >= 0, p in [0, 1] assume p <= kl_upper(q, c)
        assume forall a, b where finite(kl(a, b)): b - a <= 0.25 + kl(a, b) / 2";
    proves(search(by_relaxing_kl), declarations, "p <= q + 0.25 + c / 2", "p <= q + c / 2");
}

#[test]
fn calculus_takes_what_cited_bounds_leave() {
    let tactic = search(by_cited_then_calculus).limits(|limits| Some(limits.with_derivatives(3)));
    let declarations = "fix x >= 0, c assume log(1 + x) - x <= exp(c)";
    proves(tactic, declarations, "-x^2 / 2 <= exp(c)", "-x^2 / 3 <= exp(c)");
}

#[test]
fn a_special_function_has_a_closed_form_at_an_end() {
    rewrites(direct(closed_form), "fix c >= 0 conclude kl_upper(0, c) = 1 - exp(-c)");
    rewrites(direct(closed_form), "fix n in 1.., p in [0, 1] conclude binom_cdf(n - 1, n, p) = 1 - p^n");
}

#[test]
fn identities_settle_exact_ties() {
    let tactic = || search(|context, goal, limits| after_learning(context, &[learn_identities], goal, limits));
    proves(tactic(), "", "binom_upper(50, 101, 0.5) = 0.5", "binom_upper(50, 100, 0.5) = 0.5");
    proves(tactic(), "fix x", "normal_cdf(x) + normal_cdf(-x) = 1", "normal_cdf(x) = normal_cdf(-x)");
}

#[test]
fn a_quantile_is_compared_through_the_distribution() {
    let declarations = "fix x, p in (0, 1) assume p <= normal_cdf(x)";
    proves(search(by_inverting_quantile), declarations, "normal_quantile(p) <= x", "normal_quantile(p) < x");
}

#[test]
fn factorials_and_tails_are_replaced_by_bounds() {
    proves(search(by_asymptotic_bound), "fix n in 1..", "factorial(n) >= (n / e)^n", "factorial(n) >= (n / 2)^n");
    proves(search(by_asymptotic_bound), "fix x >= 0", "1 - normal_cdf(x) <= exp(-x^2 / 2)", "normal_cdf(x) <= 0.9");
}

#[test]
fn a_power_of_nonnegative_numbers_is_defined() {
    shows_defined(direct(power_of_nonnegatives), "fix x >= 0, p", "assume p >= 0", "x^p");
}

#[test]
fn a_power_of_zero_depends_on_its_exponent() {
    proves(search(by_sign_of_exponent), "fix p in [0, 1]", "0^p <= 1 - p", "0^p <= p");
}

#[test]
fn the_exponent_zero_is_taken_apart() {
    proves(search(by_zero_exponent), "fix x > 0, n in 0..", "x^n >= 1 + n * (x - 1)", "x^n >= n * x");
}

#[test]
fn an_equation_is_cleared_of_reciprocals_and_roots() {
    proves(search(by_clearing_equation), "fix p > 1, q > 1 assume 1 / p + 1 / q = 1", "p + q >= 4", "p + q > 4");
    let roots = "fix x >= 0, y >= 0 assume sqrt(x + 1) + sqrt(y + 1) = 4";
    proves(search(by_clearing_equation), roots, "x + y >= 6", "x + y >= 6.1");
}

#[test]
fn a_multiple_of_a_constraint_is_subtracted() {
    proves(search(by_multiplier), "fix a, b assume a^2 + b^2 = 1", "a + b <= sqrt(2)", "a + b <= 1.41");
}

#[test]
fn a_quadratic_equation_is_solved() {
    proves(search(by_quadratic_formula), "fix x assume x^2 - x = 2", "x^3 >= -1", "x^3 >= 0");
}

#[test]
fn an_equation_is_shown_as_two_inequalities() {
    let declarations = "space Z fix P on Z, X(Z) in [0, 1], y assume X(P) <= y and exp(y) <= exp(X(P))";
    proves(search(by_both_inequalities), declarations, "X(P) = y", "X(P) = 2 * y");
}

#[test]
fn averages_are_taken_for_plain_numbers() {
    let declarations = "space Z fix P on Z, X(Z) in [0, 1], c let m = E[z ~ P]((X(z) - c)^2) assume m <= 1 / 4";
    proves(search(by_abstraction), declarations, "sqrt(m) <= 1 / 2", "sqrt(m) <= 1 / 4");
}

#[test]
fn a_bound_on_kl_and_its_inverse_follow_from_each_other() {
    let declarations = "fix q in (0, 1), p in (0, 1), c > 0";
    let inverts = search(|context, goal, limits| after_learning(context, &[learn_kl_inverses], goal, limits));
    proves(inverts, &format!("{declarations} assume kl(q, p) <= c"), "p <= kl_upper(q, c)", "p <= kl_lower(q, c)");
    let bounds = search(|context, goal, limits| after_learning(context, &[learn_kl_between], goal, limits));
    let between = format!("{declarations} assume kl_lower(q, c) <= p <= kl_upper(q, c)");
    proves(bounds, &between, "kl(q, p) <= c", "kl(q, p) <= c / 2");
}

#[test]
fn calculus_applies_once_each_leaf_is_a_variable() {
    let declarations = "space Z fix P on Z, X(Z) in [0, 1]";
    proves(search(in_isolation), declarations, "X(P) - X(P)^2 / 2 <= log(1 + X(P))", "X(P) <= log(1 + X(P))");
}
