//! Text to a tree with spans.
//!
//! The text is cut into tokens and the tokens into items. The grammar then reads each item alone,
//! so that an error in one cannot hide another.

mod boundary;
mod concrete;
mod explain;
mod file;
mod grammar;
mod hint;
mod item;
mod keyword;
mod lacking;
pub mod limits;
mod literal;
mod node;
mod size;
mod source;
mod statement;
mod term;
#[cfg(test)]
mod tests;
mod token;
mod tree;

pub use concrete::{Branch, Comment, Concrete};
pub use file::unnamed_broken;
pub use grammar::Rule;
pub use keyword::keywords;
pub use lacking::Lacking;
pub use size::Size;
pub use token::{Token, names_in, tokenize};
pub use tree::*;

use source::Source;

/// The items of a file. What does not parse is there too, as [`ItemKind::Broken`].
pub fn parse_file(text: &str) -> Vec<Item> {
    parse_and_measure(text).0
}

/// The items of a file, and its size. A text past a limit is one broken item, and only its bytes count.
pub fn parse_and_measure(text: &str) -> (Vec<Item>, Size) {
    parse_items(text, &[])
}

/// The items of a file. Those that start with one of these keywords are passed over unread.
pub fn parse_without(text: &str, skipped: &[&str]) -> Vec<Item> {
    parse_items(text, skipped).0
}

fn parse_items(text: &str, skipped: &[&str]) -> (Vec<Item>, Size) {
    let parsed = token::tokenize(text).and_then(|tokens| file::items(text, &tokens, skipped));
    parsed.unwrap_or_else(|error| (vec![file::unnamed_broken(error)], Size { bytes: text.len(), ..Size::default() }))
}

/// The one item that these parts of a text make together.
pub fn parse_pieces(text: &str, pieces: impl IntoIterator<Item = Span>) -> Option<Item> {
    let tokens = pieces.into_iter().map(|piece| token::tokenize_from(text.get(..piece.end)?, piece.start).ok());
    file::items(text, &tokens.collect::<Option<Vec<_>>>()?.concat(), &[]).ok()?.0.pop()
}

pub fn parse_term(text: &str) -> Result<Expr, SyntaxError> {
    let tokens = token::tokenize(text)?;
    term::term(&Source { text, tokens: &tokens }.parse(Rule::whole_term)?)
}

pub fn parse_statement(text: &str) -> Result<Statement, SyntaxError> {
    let tokens = token::tokenize(text)?;
    statement::statement(&Source { text, tokens: &tokens }.parse(Rule::whole_statement)?)
}
