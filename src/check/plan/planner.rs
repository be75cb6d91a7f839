//! The state of planning one goal, and what it works out for each rule that makes an event.

use std::collections::BTreeMap;

use super::outline::Outline;
use crate::check::cite::{Condition, Position};
use crate::elaborate::{Citation, Cited};
use crate::kernel::{Fact, Term};

#[derive(Clone, Default)]
pub struct Derivation {
    /// What the rule gives.
    pub facts: Vec<Fact>,
    /// What the rules inside it gave on the way.
    pub steps: Vec<Fact>,
    /// What a theorem under `nested` needs, whatever the variable of `nested` is.
    pub conditions: Vec<Condition>,
    /// Whether it starts from a theorem's own fact and events. Otherwise it takes its start for granted.
    pub is_theorem_applied: bool,
}

pub(super) struct Planner<'a> {
    pub outline: &'a Outline,
    pub position: Position<'a>,
    /// The goal's guards, and the ranges of the enclosing unions.
    pub guards: Vec<Term>,
    pub derivations: BTreeMap<usize, Derivation>,
}

/// The fact, theorem or union at the heart of a chain of rules.
pub fn starting_point(citation: &Citation) -> Option<&Citation> {
    citation
        .with_premises()
        .find(|it| matches!(it.cited, Cited::Fact { .. } | Cited::Theorem { .. } | Cited::Union { .. }))
}
