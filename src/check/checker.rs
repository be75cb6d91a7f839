//! What is kept from one block to the next.

use std::collections::HashMap;
use std::rc::Rc;

use super::outcome::ItemOutcome;
use super::pick::Pick;
use super::rows::Rows;
use super::template::Template;
use crate::elaborate::{Block, BlockKind};
use crate::kernel::{Fact, Plan, Term};

#[derive(Clone, Copy, Debug)]
pub struct Options {
    /// Scales the work limit.
    pub effort: u32,
    /// The significant digits of an enclosure that `show` prints.
    pub digits: u32,
}

impl Default for Options {
    fn default() -> Options {
        Options { effort: 1, digits: 12 }
    }
}

/// Checks each block once, when its file is checked or when it is first cited.
#[derive(Default)]
pub struct Checker {
    pub(crate) options: Options,
    pub(super) axioms: Vec<Fact>,
    checked: Cache,
    /// While the blocks of a `for` are checked.
    pub(super) rows: Rows,
    /// The blocks of that `for`, as they were checked for those rows.
    checked_for_rows: Cache,
}

/// By the address of the block, which the entry keeps alive.
type Cache = HashMap<*const Block, (Rc<Block>, Rc<Checked>)>;

/// What one pass over a block found.
pub struct Checked {
    pub outcomes: Vec<ItemOutcome>,
    /// The conclusion, or the claim of a loose block, if it is certified or assumed.
    pub result: Option<Fact>,
    /// The events that the result was sealed with.
    pub plan: Plan,
    pub hypotheses: Vec<Term>,
    pub tuned: Vec<Pick>,
    /// For each outcome, how to repeat it on a row of the table, where that is known.
    pub(super) templates: Vec<Option<Template>>,
}

impl Checker {
    pub fn new(options: Options) -> Checker {
        Checker { options, ..Checker::default() }
    }

    pub(super) fn cache(&mut self, block: &Block) -> &mut Cache {
        if block.table.is_some() { &mut self.checked_for_rows } else { &mut self.checked }
    }

    /// What was derived for other rows does not hold of these.
    pub(super) fn turn_to(&mut self, rows: Rows) {
        self.rows = rows;
        self.checked_for_rows.clear();
    }

    /// Drops the results of the blocks that nothing else holds, and that so cannot be cited again.
    pub fn forget_unused(&mut self) {
        let mut count = usize::MAX;
        // A block that goes lets go of those that it cites.
        while self.checked.len() < count {
            count = self.checked.len();
            self.checked.retain(|_, (block, _)| Rc::strong_count(block) > 1);
        }
        let declaring = self.checked.values().filter(|(it, _)| it.is_shipped || matches!(it.kind, BlockKind::Axiom(_)));
        self.axioms = declaring.filter_map(|(_, it)| it.result.clone()).filter(|it| !it.axioms().is_empty()).collect();
    }
}
