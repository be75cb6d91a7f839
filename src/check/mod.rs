//! Runs the items of a file in order, and gives each its verdict.

mod block;
mod cite;
mod counts;
mod digits;
mod drawing;
mod evaluate;
mod explain;
mod figures;
mod forget;
mod goal;
mod hypothesis;
mod ledger;
mod limit;
mod outcome;
mod phases;
mod plan;
mod price;
mod refusal;
mod table;
mod template;
mod unknown;
mod vacuous;
mod witness;

use std::rc::Rc;

pub use drawing::{Bound, Curve, Drawings, Meaning, Spending, Summand};
pub use outcome::{
    Audit, BlockOutcome, Figures, FileOutcome, ItemOutcome, Ledger, LedgerEvent, LedgerFile, Row, Verdict,
};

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
    checked: Cache,
    /// While the blocks of a `for` are checked.
    rows: table::Rows,
}

/// By the address of the block, which the entry keeps alive.
type Cache = std::collections::HashMap<*const Block, (Rc<Block>, Rc<block::Checked>)>;

impl Checker {
    pub fn new(options: Options) -> Checker {
        Checker { options, ..Checker::default() }
    }

    pub fn check(&mut self, file: &File) -> FileOutcome {
        let mut blocks = Vec::new();
        let table_of = |block: &Block| block.table.as_ref().map(Rc::as_ptr);
        for run in file.blocks.chunk_by(|a, b| table_of(a) == table_of(b)) {
            match run.first().and_then(|block| block.table.as_ref()) {
                Some(table) => blocks.extend(self.audit(table, run)),
                None => blocks.extend(run.iter().map(|block| outcome_of(block, self.block(block).outcomes.clone()))),
            }
        }
        FileOutcome { source: file.source.clone(), blocks }
    }

    fn cache(&mut self, block: &Block) -> &mut Cache {
        if block.table.is_some() { &mut self.rows.checked } else { &mut self.checked }
    }

    fn block(&mut self, block: &Rc<Block>) -> Rc<block::Checked> {
        if let Some((_, checked)) = self.cache(block).get(&Rc::as_ptr(block)) {
            return checked.clone();
        }
        let checked = Rc::new(block::Run::new(self, block).finish());
        self.cache(block).insert(Rc::as_ptr(block), (block.clone(), checked.clone()));
        checked
    }
}

fn outcome_of(block: &Block, items: Vec<ItemOutcome>) -> BlockOutcome {
    let keyword = match block.kind {
        BlockKind::Setting => Some("setting"),
        BlockKind::Theorem => Some("theorem"),
        BlockKind::Certificate => Some("certificate"),
        BlockKind::Axiom(_) => Some("axiom"),
        BlockKind::Loose => None,
    };
    BlockOutcome { heading: keyword.zip(block.name.clone()), items, audit: None }
}
