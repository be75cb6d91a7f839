//! What the rules of consistency look at.

use crate::elaborate::{Item, Origin};
use crate::kernel::Term;

/// A hypothesis that the author wrote, with its position among the block's items.
pub(super) struct Hypothesis<'b> {
    pub(super) position: usize,
    pub(super) item: &'b Item,
    pub(super) origin: Origin,
    pub(super) statement: &'b Term,
}
