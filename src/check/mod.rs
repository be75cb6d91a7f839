//! Runs the items of a file in order, and gives each its verdict.

mod block;
mod cite;
mod explain;
mod goal;
mod ledger;
mod outcome;
mod price;
mod refusal;
mod witness;

use std::rc::Rc;

pub use outcome::{BlockOutcome, FileOutcome, ItemOutcome, Ledger, LedgerEvent, Verdict};

use crate::elaborate::{Block, BlockKind, File};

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
    options: Options,
    axioms: Vec<crate::kernel::Fact>,
    /// By the address of the block, which the entry keeps alive.
    checked: std::collections::HashMap<*const Block, (Rc<Block>, Rc<block::Checked>)>,
}

impl Checker {
    pub fn new(options: Options) -> Checker {
        Checker { options, ..Checker::default() }
    }

    pub fn check(&mut self, file: &File) -> FileOutcome {
        let outcome = |block: &Rc<Block>| {
            let keyword = match block.kind {
                BlockKind::Setting => Some("setting"),
                BlockKind::Theorem => Some("theorem"),
                BlockKind::Certificate => Some("certificate"),
                BlockKind::Axiom(_) => Some("axiom"),
                BlockKind::Loose => None,
            };
            BlockOutcome { heading: keyword.zip(block.name.clone()), items: self.block(block).outcomes.clone() }
        };
        FileOutcome { source: file.source.clone(), blocks: file.blocks.iter().map(outcome).collect() }
    }

    fn block(&mut self, block: &Rc<Block>) -> Rc<block::Checked> {
        if let Some((_, checked)) = self.checked.get(&Rc::as_ptr(block)) {
            return checked.clone();
        }
        let checked = Rc::new(block::Run::new(self, block).finish());
        self.checked.insert(Rc::as_ptr(block), (block.clone(), checked.clone()));
        checked
    }
}
