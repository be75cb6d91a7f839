//! What an item states, as it is reported.

use super::spelling::Spelling;
use crate::check::{ItemOutcome, Statement};
use crate::print::Answer;
use crate::print::Numeral;
use crate::syntax::tokenize;

/// A goal as it was written, with the value in place of a `?`. For `show`, the term.
pub fn statement(spelling: &Spelling, item: &ItemOutcome) -> Option<String> {
    Some(match item.statement.as_ref()? {
        Statement::Written(written) | Statement::Case(written) => {
            // One statement stands over all the rows of a table.
            let value = item.value.as_ref().filter(|_| item.row.is_none());
            value.and_then(|value| answered(written, value)).unwrap_or_else(|| written.to_string())
        }
        Statement::Shown(term) => {
            // The term has numbers where the user wrote the names of data.
            let has_data = term.has_entries() || term.without_origins() != *term;
            let written = || Some(item.place.text().strip_prefix("show")?.trim().to_owned());
            has_data.then(written).flatten().unwrap_or_else(|| spelling.printer.print(term))
        }
    })
}

/// The user's text with the value in place of its `?` or `?(places)`, or with each end in place of one.
fn answered(written: &str, value: &Answer) -> Option<String> {
    let (lower, upper) = value.ends();
    let with_lower = filled(written, lower)?;
    Some(filled(&with_lower, upper).unwrap_or(with_lower))
}

fn filled(written: &str, value: &Numeral) -> Option<String> {
    let tokens = tokenize(written).ok()?;
    let (first, last) = match &tokens[tokens.iter().position(|token| token.text == "?")?..] {
        [mark, opening, _, closing, ..] if opening.text == "(" => (mark, closing),
        rest => (rest.first()?, rest.first()?),
    };
    Some(format!("{}{value}{}", &written[..first.span.start], &written[last.span.end..]))
}
