//! Each tactic alone, on a goal that it is for, and on one that it must not prove.

use super::*;
use crate::prove::context::Limits;
use crate::prove::table::{direct, search};
use crate::prove::tactics::example::{proves, rewrites};

fn with_calculus(limits: Limits) -> Option<Limits> {
    Some(limits.with_derivatives(5))
}

#[test]
fn a_function_grows_from_its_anchor() {
    let tactic = search(by_derivative).limits(with_calculus);
    proves(tactic, "fix x >= 0", "log(1 + x) >= x - x^2 / 2", "log(1 + x) >= x - x^2 / 3");
}

#[test]
fn a_range_is_cut_where_the_slope_turns() {
    let tactic = search(by_cutting).limits(with_calculus);
    proves(tactic, "fix x in [0, 1]", "exp(-x) <= 1 - x / 2", "exp(-x) <= 1 - 0.7 * x");
}

#[test]
fn infinity_is_brought_to_zero() {
    let tactic = search(by_reciprocal).limits(with_calculus);
    proves(tactic, "fix x >= 1", "(x + 1) * log(1 + 1 / x) >= 1", "x * log(1 + 1 / x) >= 1");
}

#[test]
fn a_product_is_named() {
    let tactic = search(by_naming_product).limits(with_calculus);
    proves(
        tactic,
        "fix x > 0, t > 0",
        "exp(t * x) >= 1 + t * x + (t * x)^2 / 2",
        "exp(t * x) >= 1 + t * x + (t * x)^2",
    );
}

#[test]
fn a_logarithm_is_isolated_on_each_side_of_its_coefficient() {
    let tactic = search(by_sign_of_coefficient).limits(with_calculus);
    proves(tactic, "fix x > 0", "(x - 1) * log(x) >= 0", "(x - 2) * log(x) >= 0");
}

#[test]
fn a_few_boxes_settle_a_goal_with_slack() {
    proves(direct(by_few_boxes), "fix x in [0, 2]", "exp(x) > 2.5 * x", "exp(x) > 2.8 * x");
}

#[test]
fn many_boxes_settle_a_close_goal() {
    proves(direct(by_many_boxes), "fix x in [0, 2]", "exp(x) > 2.718 * x", "exp(x) > 2.719 * x");
}

#[test]
fn a_derivative_is_its_formula() {
    rewrites(search(derivative_value), "fix a > 0 conclude deriv[x = a](x * log(x)) = log(a) + 1");
}

#[test]
fn a_symmetric_function_is_taken_on_half_its_range() {
    let (tactic, entropy) = (search(by_symmetry).limits(with_calculus), "-p * log(p) - (1 - p) * log(1 - p)");
    proves(tactic, "fix p in (0, 1)", &format!("{entropy} <= log(2)"), &format!("{entropy} <= 0.69"));
}

#[test]
fn a_taylor_polynomial_fits_under_a_flat_function() {
    let tactic = search(by_taylor_polynomial).limits(with_calculus);
    let gap = "q * log(q / p) + (1 - q) * log((1 - q) / (1 - p)) - 2 * (q - p)^2";
    let [true_one, other] = ["4 / 9", "1 / 2"].map(|weight| format!("{gap} >= {weight} * (q - p)^4"));
    proves(tactic, "fix q in (0, 1), p in (0, 1)", &true_one, &other);
}

#[test]
fn a_range_is_cut_at_turning_points_that_move() {
    let tactic = search(by_turning_points).limits(with_calculus);
    let [true_one, other] = ["1", "0.9"].map(|weight| format!("2 * a * x^3 <= x^4 + {weight} * a^2 * x^2"));
    proves(tactic, "fix a > 0, x", &true_one, &other);
}

#[test]
fn a_tail_falls_to_its_limit() {
    let bound = |last: &str| format!("normal_cdf(-x) <= (1 / x - 1 / x^3 + {last}) * exp(-x^2 / 2) / sqrt(2 * pi)");
    proves(search(by_limit_at_infinity), "fix x > 0", &bound("3 / x^5"), &bound("2 / x^5"));
}
