//! Keeps a checker small that lives through many versions of a file.

use std::rc::Rc;

use super::Checker;
use crate::elaborate::BlockKind;

impl Checker {
    /// Drops the results of the blocks that nothing else holds, and that so cannot be cited again.
    pub fn forget_unused(&mut self) {
        let mut count = usize::MAX;
        // A block that goes lets go of those that it cites.
        while self.checked.len() < count {
            count = self.checked.len();
            self.checked.retain(|_, (block, _)| Rc::strong_count(block) > 1);
        }
        let axioms = self.checked.values().filter(|(block, _)| matches!(block.kind, BlockKind::Axiom(_)));
        self.axioms = axioms.filter_map(|(_, checked)| checked.result.clone()).collect();
    }
}
