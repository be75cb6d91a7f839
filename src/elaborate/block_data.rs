//! What a block has taken from files.

use std::collections::BTreeMap;
use std::rc::Rc;

use super::datum::Datum;
use super::settled::Settled;
use crate::kernel::{Term, Value, Variable};

#[derive(Debug, Default)]
pub struct BlockData {
    /// All that the block and what it cites have read, by the names that the files' own timing gives them.
    pub read: BTreeMap<Variable, Rc<Datum>>,
    /// What the name of each datum that may depend on a sample stands for.
    pub values: BTreeMap<Variable, Value>,
    /// The given names whose values come from data, each with its value as a formula in the data's names.
    pub given: Vec<(String, Term)>,
    /// Arrays that were declared fixed, each with what it was read from, and dimensions and given functions with data.
    pub fixed: Vec<(String, String)>,
    /// Data that only a cited theorem takes as fixed, each with the theorem's name.
    pub inherited: Vec<(Rc<Datum>, String)>,
    /// The names that `choose` gave to data, each with what it was read from.
    pub chosen: Vec<(Variable, String)>,
    pub readings: Vec<Reading>,
    /// What it takes as fixed. A block that cites it does so too.
    pub(super) settled: Vec<Settled>,
}

/// A number that comes from data.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Reading {
    /// What a hypothesis says is equal to it.
    pub subject: Option<Term>,
    /// In the names of the data.
    pub source: Term,
    pub value: Term,
}
