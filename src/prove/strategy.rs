//! What is tried for each kind of goal, in what order, and for how many steps. The first success ends a table.

use super::table::{Row, direct, search, table};
use super::tactics::samples::{by_observed_values, is_aggregate, round_trip};
use super::tactics::sums::whole_total;
use crate::kernel::Op;
use crate::kernel::{Fact, Term};
use crate::prove::context::{Context, DEEP, Limits, QUICK, THOROUGH};
use crate::prove::shape::{
    any_part, is_application, is_derivative, is_divergence, is_expectation, is_indexed_product, is_sample_part,
    is_series, is_sum, is_supremum,
};
use crate::prove::tactics::algebra::{
    by_abstraction, by_asymptotic_bound, by_binomial_squares, by_both_inequalities, by_cited, by_cited_then_calculus,
    by_clearing_equation, by_difference, by_discriminant, by_dividing_out, by_elimination, by_exponentials,
    by_factoring, by_interval_arithmetic, by_inverting_quantile, by_linear_arithmetic, by_logarithms, by_multiplier,
    by_ordering, by_orthant, by_quadratic_cases, by_quadratic_formula, by_relaxing_kl, by_sign, by_sign_of_exponent,
    by_squaring, by_zero_exponent, closed_form, function_properties, has_quantile, has_reciprocals,
    has_tail_or_factorial, in_isolation, instantiate_at_inverses, is_kl, is_kl_at_its_inverse, is_symbolic_power,
    kl_at_its_inverse, kl_between_inverses, learn_identities, learn_kl_between, learn_kl_inverses, may_be_strict,
    may_have_closed_form, power_of_nonnegatives, rewrite_function,
};
use crate::prove::tactics::calculus::{
    by_cutting, by_derivative, by_few_boxes, by_limit_at_infinity, by_many_boxes, by_naming_product, by_reciprocal,
    by_sign_of_coefficient, by_symmetry, by_taylor_polynomial, by_turning_points, derivative_value,
    has_root_of_logarithms, has_steep_exponential, is_transcendental_surface, suits_calculus,
};
use crate::prove::tactics::logic::{
    Learner, after_learning, at_each_value, by_domain_condition, by_implicit_bound, by_negation, defined_by_instance,
    defined_in_universal, defined_like_known, instances_about, instantiate_for_cited, instantiate_for_goal,
    with_each_found, with_found,
};
use crate::prove::tactics::measure::{
    absolute_factor, absolute_value, average_range, averaged_instances, between_integrable, bounded_multiple,
    by_chances, by_density, by_listing, by_pointwise, by_pointwise_as_written, by_pointwise_with_given,
    cauchy_schwarz_instances, chords, compare_averages, constant_size, divergence_range, finite_divergence,
    finite_product_mean, has_binders, is_past_indicators, jensen_instances, learn_change_of_measure, learn_vanishing,
    learn_variational, markov_instances, mass_range, rewrite_divergence, rewrite_expectation, roots_of_products,
    split_expectation, sum_of_sizes, swapped_averages, uniform_bounds, union_instances, written_mass,
};
use crate::prove::tactics::samples::{learn_parts_of_means, redrawn, rewrite_part};
use crate::prove::tactics::sums::{
    at_stationary_point, by_attainment, by_each_value, finite_supremum, learn_about_sums, learn_last_terms,
    learn_swapped_sums, rewrite_constants, rewrite_sum, series_range, series_value, sum_range, supremum_range,
    values_below, written_out_maximum,
};
use crate::prove::tactics::{GapGoal, SignGoal, SizeGoal};

/// A fact that shows a partial operation to be defined, once its operands are.
pub const DOMAIN: &[Row<Term>] = &[
    direct(defined_by_instance).on(is_application).last(),
    direct(by_observed_values).on(is_aggregate),
    search(finite_product_mean).on(is_expectation),
    direct(|context, mean| redrawn(context, mean, false)).on(is_expectation),
    search(split_expectation).on(is_expectation),
    direct(defined_in_universal).on(is_expectation).when(|_, _, limits| limits.reaches(THOROUGH)),
    direct(kl_at_its_inverse).on(is_kl_at_its_inverse).last(),
    search(series_value).on(is_series).last(),
    search(derivative_value).on(is_derivative).last(),
    search(finite_divergence).on(is_divergence).last(),
    search(finite_supremum).on(is_supremum).last(),
    direct(kl_between_inverses).on(is_kl),
    direct(defined_like_known).on(|term| is_kl(term) && any_part(term, &is_sample_part)),
    search(by_domain_condition).on(|term| !is_expectation(term)),
    direct(power_of_nonnegatives).on(is_symbolic_power),
];

/// One step of simplification for a defined atom whose operands are simplified.
pub const REWRITE: &[Row<Term>] = &[
    direct(by_observed_values).on(is_aggregate),
    direct(whole_total).on(Term::runs_over_array),
    direct(round_trip).on(|term| matches!(term.as_op(), Some((Op::Real | Op::Member, _)))),
    direct(rewrite_expectation).on(is_expectation),
    direct(rewrite_constants).on(is_indexed_product),
    direct(rewrite_sum).on(is_sum),
    search(series_value).on(is_series),
    search(derivative_value).on(is_derivative),
    direct(rewrite_divergence).on(is_divergence),
    direct(written_out_maximum).on(is_supremum),
    direct(at_stationary_point).on(is_supremum),
    direct(rewrite_part).on(is_sample_part).last(),
    direct(written_mass),
    direct(closed_form).on(may_have_closed_form),
    direct(rewrite_function),
];

/// The bounds that a defined atom has without any citation.
pub const LEMMAS: &[Row<Term, Vec<Fact>>] = &[
    direct(average_range).on(is_expectation),
    direct(sum_range).on(is_sum),
    direct(series_range).on(is_series),
    direct(supremum_range).on(is_supremum),
    direct(divergence_range).on(is_divergence),
    direct(mass_range),
    direct(instances_about).on(is_application),
    direct(function_properties),
];

/// An integrable bound on the size of an integrand.
pub const SIZE: &[Row<SizeGoal>] = &[
    direct(constant_size),
    direct(bounded_multiple),
    direct(absolute_value),
    direct(absolute_factor).within(20_000),
    direct(sum_of_sizes),
    search(between_integrable),
];

/// A simplified comparison.
pub const GAP: &[Row<GapGoal>] = &[
    direct(by_cited).when(|_, _, limits| limits.reaches(QUICK)).within(8_000),
    search(by_sign).limits(|limits| Some(limits.at_most(QUICK))).within(150_000),
    search(by_relaxing_kl).when(|_, _, limits| limits.reaches(THOROUGH)).within(150_000),
    search(by_cited_then_calculus)
        .when(|_, _, limits| limits.reaches(THOROUGH))
        .limits(|limits| Some(limits.with_derivatives(3)))
        .within(30_000),
    search(by_sign).limits(|limits| Some(limits.at_most(DEEP))).within(150_000),
    search(by_sign).within(150_000),
];

/// A simplified inequality in variables alone. Calculus is the likelier way, so algebra gets little time before it.
pub const GAP_BEFORE_CALCULUS: &[Row<GapGoal>] = &[
    direct(by_cited).within(8_000),
    search(by_sign).limits(|limits| Some(limits.at_most(QUICK))).within(2_500),
    search(by_sign).limits(|limits| Some(limits.at_most(DEEP))).within(2_500),
];

/// Where the facts have no models, nothing else stops a quick search for a sign from wandering.
pub fn quick_sign_allowance(value: &Term) -> u64 {
    1_500 + 20 * u64::from(value.size())
}

/// The sign of a polynomial that no model refutes.
pub const SIGN: &[Row<SignGoal>] = &[
    search(by_linear_arithmetic),
    direct(by_interval_arithmetic),
    search(by_factoring),
    table(SIGN_BY_STEPS).when(may_be_strict).limits(Limits::shallower),
];

const SIGN_BY_STEPS: &[Row<SignGoal>] = &[
    search(by_elimination).on(has_reciprocals).last(),
    table(ANALYSIS).when(|_, _, limits| limits.derivatives > 0).last(),
    search(by_logarithms).on(|goal| goal.polynomial.term_count() == 2),
    table(ALGEBRA),
];

const ALGEBRA: &[Row<SignGoal>] = &[search(by_elimination), table(EQUIVALENT)];

const EQUIVALENT: &[Row<SignGoal>] = &[
    search(by_logarithms),
    search(by_dividing_out),
    search(by_exponentials),
    search(by_squaring),
    search(by_discriminant),
];

const ANALYSIS: &[Row<SignGoal>] = &[
    direct(by_orthant),
    table(ALGEBRA).when(|_, _, limits| limits.derivatives == 1).limits(quick_algebra).within(3_000),
    table(ALGEBRA).when(|_, _, limits| limits.derivatives > 1).limits(quick_algebra).within(500),
    direct(by_few_boxes),
    direct(by_ordering),
    table(CASCADE).when(|_, _, limits| limits.derivatives > 1),
];

const CASCADE: &[Row<SignGoal>] = &[
    search(by_naming_product).limits(|limits| Some(limits.deeper())),
    search(by_logarithms).on(has_steep_exponential),
    search(by_squaring).on(has_root_of_logarithms).limits(|limits| Some(limits.deeper())),
    search(by_taylor_polynomial).on(is_transcendental_surface).limits(Limits::after_derivative),
    search(by_derivative).limits(|limits| Some(limits.deeper())),
    table(ALGEBRA).limits(quick_algebra).within(3_000),
    search(by_symmetry),
    search(by_cutting),
    table(EQUIVALENT),
    direct(by_binomial_squares),
    search(by_reciprocal).limits(Limits::after_derivative),
    search(by_elimination).limits(Limits::after_derivative),
    search(by_sign_of_coefficient),
    search(by_quadratic_cases).when(|_, _, limits| limits.exceeds(QUICK)),
];

/// A statement that resisted a thorough search by its form. This table is tried again in each case of a split.
pub const WITH_MORE_FACTS: &[Row<Term>] = &[
    search(at_each_value),
    search(|context, goal, limits| after_learning(context, LIKELY_FACTS, goal, limits)),
    search(|context, goal, limits| after_learning(context, SPECIAL_FACTS, goal, limits)),
    table(ABOUT_AVERAGES).when(is_past_indicators),
    search(in_isolation).when(has_binders).within(20_000),
];

const ABOUT_AVERAGES: &[Row<Term>] = &[
    search(by_chances),
    table(BY_STRUCTURE).when(has_binders).rationed(),
    search(|context, goal, limits| after_learning(context, &[compare_averages], goal, limits)),
    search(by_pointwise),
    search(by_listing),
    table(BY_RARE_FACTS).when(has_binders).rationed(),
    search(|context, goal, limits| after_learning(context, &[learn_vanishing], goal, limits)).rationed(),
];

/// The steps that a paper takes without comment, for a goal about averages, sums or suprema.
const BY_STRUCTURE: &[Row<Term>] = &[
    search(by_pointwise_as_written).within(30_000),
    search(|context, goal, limits| with_found(context, values_below, goal, limits)).within(30_000),
    search(|context, goal, limits| with_found(context, markov_instances, goal, limits)).within(60_000),
    search(|context, goal, limits| with_found(context, union_instances, goal, limits)).within(60_000),
    search(by_pointwise_with_given).within(60_000),
    search(by_each_value).within(100_000),
    search(by_abstraction).within(40_000),
    search(|context, goal, limits| with_found(context, cauchy_schwarz_instances, goal, limits)).within(60_000),
    search(|context, goal, limits| with_found(context, roots_of_products, goal, limits)).within(60_000),
    search(|context, goal, limits| with_each_found(context, jensen_instances, goal, limits)).within(80_000),
    search(|context, goal, limits| with_found(context, averaged_instances, goal, limits)).within(30_000),
];

const BY_RARE_FACTS: &[Row<Term>] = &[
    search(|context, goal, limits| after_learning(context, RARE_FACTS, goal, limits)),
    search(|context, goal, limits| with_found(context, chords, goal, limits)).within(30_000),
    search(|context, goal, limits| with_found(context, uniform_bounds, goal, limits)).within(60_000),
    search(|context, goal, limits| with_found(context, swapped_averages, goal, limits)).within(20_000),
    search(by_attainment),
    search(by_density),
    search(by_both_inequalities),
];

const RARE_FACTS: &[Learner] = &[learn_change_of_measure, learn_variational, learn_swapped_sums];

const LIKELY_FACTS: &[Learner] = &[instantiate_for_goal, learn_about_sums, learn_kl_inverses, instantiate_for_cited];

const SPECIAL_FACTS: &[Learner] =
    &[learn_identities, learn_kl_between, instantiate_at_inverses, learn_last_terms, learn_parts_of_means];

/// A statement with no cases left to split.
pub const LAST_RESORT: &[Row<Term>] = &[
    search(by_sign_of_exponent),
    search(by_clearing_equation).within(400_000),
    search(by_multiplier).within(400_000),
    search(by_quadratic_formula).within(400_000),
    search(by_inverting_quantile).on(has_quantile).within(400_000),
    search(by_asymptotic_bound).on(has_tail_or_factorial).when(has_room).within(400_000),
    search(by_limit_at_infinity).on(has_tail_or_factorial).when(has_room).within(400_000),
    search(by_implicit_bound).within(100_000),
    table(CALCULUS).when(suits_calculus),
    direct(by_negation).within(20_000),
    search(by_zero_exponent).when(has_room).within(300_000),
];

const CALCULUS: &[Row<Term>] = &[
    search(by_difference).limits(|limits| Some(limits.with_derivatives(5))).within(300_000),
    search(by_turning_points).limits(|limits| Some(limits.with_derivatives(5))),
    search(by_difference).within(100_000),
    direct(by_many_boxes).within(600_000),
    search(by_difference).limits(|limits| Some(limits.with_derivatives(10))).within(600_000),
];

/// A guess at a sub-goal gets a short stage, which a long shot would only use up.
fn has_room(context: &mut Context, _: &Term, _: Limits) -> bool {
    context.work.left() > 60_000 * context.work.effort()
}

fn quick_algebra(limits: Limits) -> Option<Limits> {
    Some(limits.at_most(QUICK).with_derivatives(0))
}
