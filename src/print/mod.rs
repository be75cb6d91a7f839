//! Terms and statements in the language's own spelling.
//!
//! A ledger is printed from here, so the text must mean exactly what the term does.

mod abbreviation;
mod arithmetic;
mod binder;
mod quantifier;
mod statement;
#[cfg(test)]
mod tests;
mod text;
mod writer;

use crate::kernel::{Term, Value};
use abbreviation::Abbreviations;
use writer::Writer;

/// The most characters that [`Printer::brief`] keeps.
const BRIEF_LENGTH: usize = 300;

#[derive(Clone, Debug, Default)]
pub struct Printer {
    abbreviations: Abbreviations,
}

impl Printer {
    /// A printer that folds these abbreviations back. They come oldest first.
    pub fn new(abbreviations: &[(String, Value)]) -> Printer {
        Printer { abbreviations: Abbreviations::new(abbreviations) }
    }

    pub fn print(&self, term: &Term) -> String {
        Writer::new(&self.abbreviations, term).write(term).string
    }

    /// For messages: a long term is cut, and ends in `...`.
    pub fn brief(&self, term: &Term) -> String {
        let text = self.print(term);
        match text.char_indices().nth(BRIEF_LENGTH) {
            Some((end, _)) => format!("{} ...", text[..end].trim_end()),
            None => text,
        }
    }
}
