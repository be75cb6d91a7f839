//! What the uses of variables with no range have shown of their sorts so far.

use std::collections::BTreeMap;

use crate::diagnostic::Diagnostic;
use crate::kernel::{Sort, Space, Variable};

/// `Sort::Distribution` or `Sort::Sample`.
pub type SortOver = fn(Space) -> Sort;

#[derive(Default)]
pub struct Inference {
    /// By where the variable's name is written. It is kept from one reading to the next.
    pub(super) sorts: BTreeMap<usize, Sort>,
    pub(super) open: BTreeMap<Variable, Open>,
    pub(super) is_revised: bool,
    /// A stand-in was used for a term whose space is not known yet. The reading fails with this if it is the last.
    pub(super) unsettled: Option<Diagnostic>,
}

#[derive(Clone, Copy)]
pub(super) struct Open {
    pub(super) position: usize,
    /// Set if the variable is a draw from the one named at `position`.
    pub(super) source: Option<SortOver>,
}
