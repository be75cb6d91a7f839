//! Outcomes in words. Each term is spelt, and each reason is worded, once and here.
//!
//! `report`, `typeset` and `lsp` lay out the result. Numbers and kinds keep their types, so none of them has to take a
//! sentence apart.

mod citation;
mod conflict;
mod ledger;
mod line;
mod message;
mod reports;
mod rounding;
mod spelling;
mod statement;

pub use ledger::{Choice, EventText, FileText, LedgerText, OriginText};
pub use line::Line;
pub use reports::{BlockReport, FileReport, ItemReport};
