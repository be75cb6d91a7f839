//! The report that is kept in snapshots. It has no paths, line numbers or excerpts, which would churn.

use super::escape::escaped_lines;
use super::listing::listing;
use crate::present::{FileReport, ItemReport};

pub fn stable(file: &FileReport) -> String {
    listing(&file.blocks, |verdict| verdict.as_str().to_owned(), explanation)
}

fn explanation(item: &ItemReport, indent: &str) -> String {
    let Some(diagnostic) = &item.diagnostic else { return String::new() };
    let title = diagnostic.code.map_or_else(|| "reason".to_owned(), |code| format!("error[{}]", code.as_str()));
    let notes = diagnostic.notes.iter().map(|note| ("note", note));
    let help = diagnostic.help.iter().map(|help| ("help", help));
    let parts = [(title.as_str(), &diagnostic.message)].into_iter().chain(notes).chain(help);
    let hanging = format!("{indent}  ");
    parts.map(|(label, text)| format!("{indent}{label}: {}\n", escaped_lines(text, &hanging))).collect()
}
