//! The report that a spreadsheet reads: one line for each item, and for each row under `for`.

use super::escape::escaped;
use super::lines::LineCache;
use super::listing::VACUOUS;
use crate::check::ItemKind;
use crate::present::{FileReport, ItemReport};
use crate::print::Formula;

const HEADINGS: [&str; 13] = [
    "file",
    "line",
    "block",
    "statement",
    "row",
    "label",
    "verdict",
    "bound",
    "reported",
    "shortfall",
    "joint",
    "message",
    "probability",
];

/// A spreadsheet would run a cell that starts as a formula does.
fn text(text: &str) -> String {
    let text = escaped(text);
    if text.trim_start().starts_with(['=', '+', '-', '@']) { format!("'{text}") } else { text }
}

/// `None` if the item has no result, or one that holds surely.
fn probability(item: &ItemReport, stated: Option<&Formula>) -> Option<String> {
    let has_result = item.verdict.passes(true) || item.figures().is_some();
    let of_step = item.cost.as_ref().map(|cost| format!("1 - ({cost})"));
    of_step.or(stated.filter(|_| item.kind == ItemKind::Conclude).map(Formula::to_string)).filter(|_| has_result)
}

pub fn csv(files: &[FileReport]) -> String {
    // Unless it is quoted, a spreadsheet that expects semicolons would start a new cell inside a text.
    let mut writer = csv::WriterBuilder::new().quote_style(csv::QuoteStyle::NonNumeric).from_writer(Vec::new());
    let (mut records, mut cache) = (vec![HEADINGS.map(str::to_owned)], LineCache::default());
    for file in files {
        for block in &file.blocks {
            let joint = block.audit.as_ref().and_then(|audit| audit.joint.as_ref());
            // A block has one conclusion, and under `for` one of its rows has the ledger of all.
            let stated = block.items.iter().find_map(|item| item.ledger.as_ref()?.probability.as_ref());
            records.extend(block.items.iter().map(|item| {
                let row = item.row.as_ref();
                let [bound, reported, shortfall] = item.numbers().map(Option::unwrap_or_default);
                [
                    text(&file.source.name),
                    (cache.lines(&item.place.source).index(item.place.span.start) + 1).to_string(),
                    text(block.heading.as_ref().map_or("", |(_, name)| name)),
                    text(item.statement.as_deref().unwrap_or_default()),
                    row.map(|row| row.number.to_string()).unwrap_or_default(),
                    text(row.and_then(|row| row.label.as_deref()).unwrap_or_default()),
                    item.verdict.as_str().to_owned(),
                    bound,
                    reported,
                    shortfall,
                    joint.map(|joint| joint.probability.to_string()).unwrap_or_default(),
                    text(item.diagnostic.as_ref().map_or(if item.is_vacuous { VACUOUS } else { "" }, |it| &it.message)),
                    text(&probability(item, stated).unwrap_or_default()),
                ]
            }));
        }
    }
    // Writing to memory cannot fail.
    records.iter().for_each(|record| _ = writer.write_record(record));
    String::from_utf8(writer.into_inner().unwrap_or_default()).unwrap_or_default()
}
