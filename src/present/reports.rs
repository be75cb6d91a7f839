//! A file's outcome, with its terms spelt and its reasons worded.

use std::rc::Rc;

use super::ledger::LedgerText;
use super::message::diagnostic;
use super::spelling::Spelling;
use super::statement::statement;
use crate::check::{
    Audit, BlockOutcome, Figures, FileOutcome, ItemKind, ItemOutcome, Rounding, Row, Statement, Verdict,
};
use crate::diagnostic::{Diagnostic, Place, Source};
use crate::elaborate::BlockKind;
use crate::print::{Answer, Formula};
use crate::syntax;

/// It holds no term and no block, so it keeps none of the checker's work alive.
#[derive(Debug)]
pub struct FileReport {
    pub source: Rc<Source>,
    pub blocks: Vec<BlockReport>,
}

#[derive(Debug)]
pub struct BlockReport {
    /// The kind and the name. An item outside any block has none.
    pub heading: Option<(syntax::BlockKind, String)>,
    /// Under `for`, one may stand for many rows. `lines` has them all.
    pub items: Vec<ItemReport>,
    pub audit: Option<Audit>,
}

/// One claim, step, conclusion or `show`, or a declaration that failed. [`ItemOutcome`] explains the fields.
#[derive(Clone, Debug)]
pub struct ItemReport {
    pub kind: ItemKind,
    pub name: Option<String>,
    pub place: Place,
    pub verdict: Verdict,
    /// As it was written, with the value in place of a `?`. For `show`, the term.
    pub statement: Option<String>,
    /// Whether the statement opens with the `where` of a case.
    pub is_case: bool,
    pub value: Option<Answer>,
    pub rounding: Vec<Rounding>,
    pub is_vacuous: bool,
    pub cost: Option<Formula>,
    /// Present unless the verdict is `certified`.
    pub diagnostic: Option<Diagnostic>,
    pub ledger: Option<Box<LedgerText>>,
    pub row: Option<Row>,
}

impl FileReport {
    pub fn of(outcome: FileOutcome) -> FileReport {
        FileReport { source: outcome.source, blocks: outcome.blocks.into_iter().map(BlockReport::of).collect() }
    }
}

impl BlockReport {
    fn of(BlockOutcome { block, items, audit }: BlockOutcome) -> BlockReport {
        let kind = match block.kind {
            BlockKind::Setting => Some(syntax::BlockKind::Setting),
            BlockKind::Theorem => Some(syntax::BlockKind::Theorem),
            BlockKind::Certificate => Some(syntax::BlockKind::Certificate),
            BlockKind::Axiom(_) => Some(syntax::BlockKind::Axiom),
            BlockKind::Loose => None,
        };
        let spelling = Spelling::of(&block);
        let items = items.into_iter().map(|item| ItemReport::of(&spelling, item)).collect();
        BlockReport { heading: kind.zip(block.name.clone()), items, audit }
    }
}

impl ItemReport {
    fn of(spelling: &Spelling, item: ItemOutcome) -> ItemReport {
        let written = if let Some(Statement::Written(written)) = &item.statement { written } else { "" };
        ItemReport {
            statement: statement(spelling, &item),
            is_case: matches!(item.statement, Some(Statement::Case(_))),
            cost: item.cost.map(|cost| spelling.printer.brief_formula(&cost)),
            diagnostic: item.cause.map(|cause| diagnostic(spelling, &cause)),
            ledger: item.ledger.map(|ledger| Box::new(LedgerText::of(spelling, &ledger, written))),
            kind: item.kind,
            name: item.name,
            place: item.place,
            verdict: item.verdict,
            value: item.value,
            rounding: item.rounding,
            is_vacuous: item.is_vacuous,
            row: item.row,
        }
    }

    pub fn figures(&self) -> Option<&Figures> {
        self.row.as_ref()?.figures.as_deref()
    }

    /// `0.71..., rounded down; 0.79..., rounded up`
    pub fn rounding_in_words(&self) -> Option<String> {
        self.rounding.iter().map(Rounding::to_string).reduce(|lower, upper| format!("{lower}; {upper}"))
    }
}
