//! The trusted core. Only the rules here make a [`Fact`], and only `Fact::seal` a [`Certified`].
//!
//! | file | rules |
//! |---|---|
//! | `logic` | `assume` `given` `discharge` `modus_ponens` `conjunction` `conjunct` `weaken` `cases` `generalize` `specialize` `rewrite` |
//! | `instantiate` | `instantiate` |
//! | `domain` | `defined` `in_domain` |
//! | `arithmetic` | `combine` `normalize` `trichotomy` `irreflexivity` `integer` `discrete` |
//! | `enclose` | `enclose` |
//! | `cover` | `cover` |
//! | `functions` | `property` `log_of_exp` `exp_of_log` `log_of_product` `power_of_product` `kl_inverse` `monotone` `magnitude` `magnitude_between` |
//! | `calculus` | `derivative` `mean_value` |
//! | `sums` | `sum_written_out` `sum_step` `sum_compare` `sum_linear` `sum_telescopes` `induction` |
//! | `series` | `series_terms` `series_compare` `series_linear` `series_partial` `series_geometric` `series_telescoping` `series_listed` |
//! | `expectation` | `almost` `drop_almost` `integrand_defined` `absolutely_integrable` `expectation_of_constant` `expectation_linear` `expectation_compare` `dominated` `swap` `absolutely_continuous` `own_relative_entropy` `change_of_measure` `almost_each_draw` `expected_mean` `independence` `variance_of_mean` |
//! | `product` | `part_of_pair` `product_expectation` `product_relative_entropy` `power_relative_entropy` |
//! | `gaussian` | `normal_law` `normal_relative_entropy` |
//! | `array` | `each_index` |
//! | `listed` | `listed_point` `distinct_points` `masses` `listed_almost` `listed_expectation` `listed_relative_entropy` |
//! | `family` | `law_support` `law_moment` `law_exponential_moment` |
//! | `event` | `markov` `drawn` `union` `nested` `axiom` |
//! | `plan` | `as_fact` |
//! | `seal` | `seal` |
//!
//! `seal` charges for a [`Plan`], and refuses a fact that rests on any other event. `joint_probability` adds up a table.
//!
//! Most rules take terms, and give a fact whose hypotheses are the rule's conditions. `Fact::given` removes them.

mod arithmetic;
mod array;
mod build;
mod calculus;
mod cover;
mod domain;
mod enclose;
mod event;
mod expectation;
mod fact;
mod family;
mod fraction;
mod functions;
mod gaussian;
mod instantiate;
mod joint;
mod layout;
mod listed;
mod logic;
mod normal;
mod operation;
mod plan;
mod polynomial;
mod product;
mod seal;
mod series;
mod sort;
mod space;
mod substitute;
mod sums;
mod taylor;
mod term;

pub use arithmetic::Summand;
pub use array::Stored;
pub use cover::{Cut, Side, Stuck};
pub use enclose::{Encloser, MAX_SUMMANDS, apply_to_intervals};
pub use event::{Axiom, Event, Indices};
pub use fact::{Fact, Refusal};
pub use family::{Family, MAX_MOMENT};
pub use fraction::{Fraction, is_radicand};
pub use instantiate::{SpaceMap, Substitution, Value};
pub use joint::joint_probability;
pub use normal::small_factors;
pub use operation::{Binder, Op};
pub use plan::Plan;
pub use polynomial::{MAX_MONOMIALS, Monomial, Polynomial};
pub use seal::{Certified, Hypotheses};
pub use sort::{Sort, Variable};
pub use space::Space;
pub use sums::MAX_WRITTEN_TERMS;
pub use term::{Head, Label, MAX_DEPTH, MAX_SIZE, Term};
