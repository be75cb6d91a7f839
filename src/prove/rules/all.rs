//! The table of the rules that take a premise.

use super::change_of_measure::CHANGE_OF_MEASURE;
use super::independence::INDEPENDENCE;
use super::integrate::INTEGRATE;
use super::jensen::JENSEN;
use super::law::LAW;
use super::markov::MARKOV;
use super::monotone::MONOTONE;
use super::rule::Rule;
use super::tail_integral::TAIL_INTEGRAL;
use super::tonelli::TONELLI;
use super::ville::VILLE;

pub const RULES: &[&Rule] = &[
    &INTEGRATE,
    &LAW,
    &INDEPENDENCE,
    &TONELLI,
    &MARKOV,
    &CHANGE_OF_MEASURE,
    &MONOTONE,
    &JENSEN,
    &TAIL_INTEGRAL,
    &VILLE,
];
