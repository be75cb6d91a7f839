//! Why an item is not certified.

use crate::present::ItemReport;
use crate::typeset::document::{Inline, Line, words};

pub fn reasons(item: &ItemReport) -> Vec<Line> {
    let Some(diagnostic) = &item.diagnostic else { return Vec::new() };
    let opening = diagnostic.code.map_or("Reason: ".to_owned(), |code| format!("Reason ({}): ", code.as_str()));
    let notes = diagnostic.notes.iter().map(|note| vec![words("Note: "), Inline::Quote(note.clone())]);
    [vec![words(opening), Inline::Quote(diagnostic.message.clone())]].into_iter().chain(notes).collect()
}
