//! `law`: lets the search use the moments of a stated law.

use super::rule::{Method, Parameter, Rule};
use crate::prove::shape::states_law;

pub const LAW: Rule = Rule {
    name: "law",
    parameter: Parameter::None,
    usage: "`law(fact)`",
    premise: "law[z ~ P](t) = ...",
    help: |_| None,
    method: Method::Selects(states_law),
};
