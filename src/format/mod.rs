//! The one layout of a proof file. Only the space between tokens and comments changes.
//!
//! `joints` says what may stand between two tokens, `comments` ties each comment to a token, `breaks` picks the
//! author's line breaks that stay, `wrap` breaks one item into lines, and `page` puts the items' lines together.

mod breaks;
mod comments;
mod joints;
mod measure;
mod page;
mod wrap;

use crate::syntax::{Concrete, Size, SyntaxError};

/// Far more than any text has been seen to need.
const MAX_PASSES: usize = 8;

#[derive(Debug)]
pub enum Refusal {
    /// The first syntax error.
    Syntax(SyntaxError),
    /// The new layout would be read differently.
    WouldChange,
}

/// The text in its standard layout, with its own kind of line ending.
pub fn format(text: &str) -> Result<String, Refusal> {
    let original = Concrete::parse(text).map_err(Refusal::Syntax)?;
    let mut formatted = page::lay_out(&original);
    if formatted == text {
        return Ok(formatted);
    }
    // A comment that moves up to its item's first line no longer forces a break, so one pass may not be the last.
    for _ in 0..MAX_PASSES {
        // Spaces and line breaks may take a text past the limit on bytes.
        Size { bytes: formatted.len(), ..Size::default() }.check().map_err(Refusal::Syntax)?;
        let reread = Concrete::parse(&formatted).ok().filter(|reread| original.reads_like(reread));
        let next = page::lay_out(&reread.ok_or(Refusal::WouldChange)?);
        if next == formatted {
            return Ok(formatted);
        }
        formatted = next;
    }
    Err(Refusal::WouldChange)
}
