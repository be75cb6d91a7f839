//! What messages and ledgers need to know of the block that they speak of.

use crate::check::{Figure, printer};
use crate::diagnostic::Diagnostic;
use crate::elaborate::{Block, Content, Item};
use crate::kernel::{Op, Term};
use crate::print::{Formula, Printer};

/// The most facts that a message repeats.
pub const MAX_SHOWN: usize = 6;

/// A block, and a printer that knows its names.
pub struct Spelling<'a> {
    pub block: &'a Block,
    pub printer: Printer,
}

impl<'a> Spelling<'a> {
    pub fn of(block: &'a Block) -> Spelling<'a> {
        Spelling { block, printer: printer(block) }
    }

    pub fn brief(&self, term: &Term) -> String {
        self.printer.brief(term)
    }

    pub fn figure(&self, figure: &Figure) -> Formula {
        match figure {
            Figure::AsItStands(term) => self.printer.brief_formula(term),
            Figure::Exact(value) => self.printer.formula(&value.clone().into()),
            Figure::FirstDigits(digits) => digits.formula(),
        }
    }
}

/// The first hypothesis of a block that is wanted, with the item that states it. Each part of a conjunction counts.
pub fn find_hypothesis(block: &Block, is_wanted: impl Fn(&Term) -> bool) -> Option<(&Item, &Term)> {
    fn find_part<'t>(statement: &'t Term, is_wanted: &impl Fn(&Term) -> bool) -> Option<&'t Term> {
        if is_wanted(statement) {
            return Some(statement);
        }
        statement.under(Op::And)?.iter().find_map(|part| find_part(part, is_wanted))
    }
    block.items.iter().find_map(|item| match &item.content {
        Content::Hypothesis(_, statement) => Some((item, find_part(statement, &is_wanted)?)),
        _ => None,
    })
}

/// A diagnostic that has yet to be given its code and its main place.
pub fn says(message: impl Into<String>) -> Diagnostic {
    Diagnostic::new(None, message)
}
