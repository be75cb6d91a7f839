//! Terms and statements in the language's own spelling.
//!
//! A ledger is printed from here, so the text must mean exactly what the term does. A term becomes a
//! [`Formula`], which `text` spells and `typeset` lays out.

mod abbreviation;
mod arithmetic;
mod binder;
mod brackets;
mod decimal;
mod formula;
mod number;
mod packed;
mod printer;
mod quantifier;
mod statement;
#[cfg(test)]
mod tests;
mod text;
mod writer;

pub use decimal::Decimal;
pub use formula::{Binding, End, Formula, Operator, Range, Relation};
pub use number::{Answer, Numeral};
pub use packed::ShortNumeral;
pub use printer::Printer;
