//! The trusted core. Only the rules here make a [`Fact`], and only `Fact::seal` a [`Certified`].
//!
//! | file | rules |
//! |---|---|
//! | `rules/logic/deduction` | `assume` `given` `discharge` `modus_ponens` `conjunction` `conjunct` `weaken` `cases` `generalize` `specialize` `rewrite` |
//! | `rules/logic/instantiate` | `instantiate` |
//! | `rules/logic/defined` | `defined` `in_domain` |
//! | `rules/real/arithmetic` | `combine` `normalize` `trichotomy` `irreflexivity` `integer` `discrete` |
//! | `rules/real/enclose` | `enclose` |
//! | `rules/real/cover` | `cover` |
//! | `rules/real/functions` | `property` `log_of_exp` `exp_of_log` `log_of_product` `power_of_product` `kl_inverse` `monotone` `magnitude` `magnitude_between` |
//! | `rules/real/special` | `closed_forms` `identities` `asymptotic_bounds` `kl_between` `binomial_inverse` |
//! | `rules/real/calculus` | `derivative` `mean_value` |
//! | `rules/sums/finite` | `sum_written_out` `sum_step` `sum_split` `sum_shifted` `sum_compare` `sum_linear` `sum_telescopes` `induction` `sum_above_terms` `total_of_sum` |
//! | `rules/sums/supremum` | `supremum_above` `supremum_least` `maximum_attained` `maximum_written_out` |
//! | `rules/sums/series` | `series_terms` `series_compare` `series_linear` `series_partial` `series_geometric` `series_telescoping` `series_listed` |
//! | `rules/sums/array` | `each_index` |
//! | `rules/sums/evaluation` | `evaluated` `round_trip` |
//! | `rules/measure/expectation` | `almost` `drop_almost` `integrand_defined` `absolutely_integrable` `expectation_of_constant` `expectation_linear` `expectation_compare` `dominated` `swap` `absolutely_continuous` `own_relative_entropy` `change_of_measure` `expected_mean` `independence` `variance_of_mean` `vanishes` `tail_integral` |
//! | `rules/measure/convexity` | `kl_convex` `convex_by_derivative` `jensen` `cauchy_schwarz` |
//! | `rules/measure/density` | `reweighted_expectation` `reweighted_almost` `reweighted_relative_entropy` |
//! | `rules/measure/product` | `part_of_pair` `product_expectation` `product_relative_entropy` `power_relative_entropy` `product_integrable` |
//! | `rules/measure/gaussian` | `normal_law` `normal_relative_entropy` |
//! | `rules/measure/listed` | `listed_point` `distinct_points` `masses` `listed_almost` `listed_expectation` `listed_relative_entropy` `listed_cross_entropy` |
//! | `rules/measure/laws` | `law_support` `law_moment` `law_exponential_moment` `law_quadratic_moment` |
//! | `rules/samples/parts` | `drawn_size` `fresh_size` `drawn_run` `adapted` `part_value` `mean_as_sum` `mean_replaced` `at_each_draw` |
//! | `rules/samples/independence` | `almost_every_draw` `redraw` `replace_draw` `splice_samples` `exchange` |
//! | `rules/samples/martingale` | `ville_sum` `ville` `moment_of_sum` `final_mean` |
//! | `rules/probability` | `markov` `drawn` `chance` `at_any_sample` `union` `nested` `nested_family` `axiom` |
//! | `plan` | `as_fact` |
//! | `seal` | `seal` |
//!
//! `seal` charges for a [`Plan`], and refuses a fact that rests on any other event. `joint_probability` adds up a table.
//! `shipped` reads what these rules derived from the library.
//!
//! Most rules take terms, and give a fact whose hypotheses are the rule's conditions. `Fact::given` removes them.
//!
//! The rules rest on `term`, which says what terms are, and on `enclosure`, which bounds their values.

mod enclosure;
mod event;
mod fact;
mod joint;
mod plan;
mod refusal;
mod rules;
mod seal;
mod shipped;
mod term;

pub use enclosure::{Encloser, MAX_SUMMANDS, apply_to_intervals};
pub use event::{Event, EventOrigin};
pub use fact::{Axiom, Fact};
pub use joint::joint_probability;
pub use plan::Plan;
pub use refusal::Refusal;
pub use rules::{
    Convex, Cut, Indices, MAX_MOMENT, MAX_WRITTEN_TERMS, Process, Side, SpaceMap, Stuck, Substitution, Summand, Value,
};
pub use seal::{Certified, Hypotheses};
pub use shipped::{Declared, SHIPPED};
pub use term::{
    Binder, Compiler, Extent, Family, Fraction, Head, Label, MAX_DEPTH, MAX_MONOMIALS, MAX_SIZE, Monomial, Op,
    Polynomial, Program, Sort, Space, Span, Stored, Term, Variable, is_radicand, small_factors,
};
