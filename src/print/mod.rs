//! Terms and statements in the language's own spelling.
//!
//! A ledger is printed from here, so the text must mean exactly what the term does.

mod abbreviation;
mod arithmetic;
mod binder;
mod number;
mod printer;
mod quantifier;
mod statement;
#[cfg(test)]
mod tests;
mod text;
mod words;
mod writer;

pub use number::{Answer, Numeral};
pub use printer::Printer;
pub use statement::comparison_sign;
pub use words::has_word;
