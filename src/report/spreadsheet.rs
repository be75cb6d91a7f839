//! The report that a spreadsheet reads: one line for each item, and for each row under `for`.

use super::escape::escaped;
use super::lines::LineCache;
use super::listing::VACUOUS;
use crate::check::ItemKind;
use crate::present::{FileReport, ItemReport};
use crate::print::{Answer, Formula};

const HEADINGS: [&str; 15] = [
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
    "lower",
    "upper",
];

/// A spreadsheet would run a cell that starts as a formula does.
fn text(text: &str) -> String {
    let text = escaped(text);
    if text.trim_start().starts_with(['=', '+', '-', '@']) { format!("'{text}") } else { text }
}

/// `None` if the item has no result, or one that holds surely.
fn probability(item: &ItemReport, stated: Option<&String>) -> Option<String> {
    let has_result = item.verdict.passes(true) || item.figures().is_some();
    let of_step = item.cost.as_ref().map(|cost| format!("1 - ({cost})"));
    of_step.or(stated.filter(|_| item.kind == ItemKind::Conclude).cloned()).filter(|_| has_result)
}

fn written<R: IntoIterator<Item: AsRef<[u8]>>>(records: impl IntoIterator<Item = R>) -> String {
    // Unless it is quoted, a spreadsheet that expects semicolons would start a new cell inside a text.
    let mut writer = csv::WriterBuilder::new().quote_style(csv::QuoteStyle::NonNumeric).from_writer(Vec::new());
    // Writing to memory cannot fail.
    records.into_iter().for_each(|record| _ = writer.write_record(record));
    String::from_utf8(writer.into_inner().unwrap_or_default()).unwrap_or_default()
}

pub fn headings() -> String {
    written([HEADINGS])
}

pub fn section(file: &FileReport) -> String {
    let mut cache = LineCache::default();
    let lines = file.blocks.iter().flat_map(|block| {
        let joint = block.audit.as_ref().and_then(|audit| audit.joint.as_ref()).map(|it| it.probability.to_string());
        // A block has one conclusion, and under `for` one of its rows has the ledger of all.
        let stated = block.items.iter().find_map(|item| item.ledger.as_ref()?.probability.as_ref());
        let stated = stated.map(Formula::to_string);
        block.lines().map(move |line| (block, joint.clone(), probability(line.item, stated.as_ref()), line))
    });
    written(lines.map(|(block, joint, probability, line)| {
        let (item, (number, label)) = (line.item, line.row.unzip());
        let [lower, upper] = match &item.value {
            Some(Answer::Between(lower, upper)) => [lower, upper].map(ToString::to_string),
            _ => Default::default(),
        };
        let [bound, reported, shortfall] = line.numbers().map(Option::unwrap_or_default);
        [
            text(&file.source.name),
            (cache.lines(&item.place.source).index(item.place.span.start) + 1).to_string(),
            text(block.heading.as_ref().map_or("", |(_, name)| name)),
            text(item.statement.as_deref().unwrap_or_default()),
            number.map(|number| number.to_string()).unwrap_or_default(),
            text(label.flatten().unwrap_or_default()),
            item.verdict.as_str().to_owned(),
            bound,
            reported,
            shortfall,
            joint.unwrap_or_default(),
            text(line.diagnostic().as_ref().map_or(if item.is_vacuous { VACUOUS } else { "" }, |it| &it.message)),
            text(&probability.unwrap_or_default()),
            lower,
            upper,
        ]
    }))
}
