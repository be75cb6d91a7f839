//! The lines that the stable and the terminal reports share.

use super::escape::escaped;
use crate::check::{BlockOutcome, ItemOutcome, Ledger, Verdict};

pub(super) const NOTHING_TO_CHECK: &str = "nothing to check";

/// From the best to the worst. A block has the worst verdict of its items.
pub(super) const VERDICTS: [Verdict; 6] =
    [Verdict::Certified, Verdict::Assumed, Verdict::Blocked, Verdict::Undecided, Verdict::Refuted, Verdict::Rejected];

const VERDICT_WIDTH: usize = "certified".len();
const LEDGER_WIDTH: usize = "fixed before S  ".len();

/// Writes the blocks. `paint` writes a verdict, and `explain` gives what follows an item, at the given indent.
pub(super) fn listing(
    blocks: &[BlockOutcome],
    paint: impl Fn(Verdict) -> String,
    mut explain: impl FnMut(&ItemOutcome, &str) -> String,
) -> String {
    if blocks.iter().all(|block| block.items.is_empty()) {
        return format!("{NOTHING_TO_CHECK}\n");
    }
    let mut text = String::new();
    let mut follows_heading = false;
    for block in blocks {
        if block.heading.is_some() || follows_heading {
            end_paragraph(&mut text);
        }
        follows_heading = block.heading.is_some();
        if let Some((keyword, name)) = &block.heading {
            let worst = VERDICTS.into_iter().rfind(|verdict| block.items.iter().any(|item| item.verdict == *verdict));
            let verdict = worst.map_or_else(|| NOTHING_TO_CHECK.to_owned(), &paint);
            text += &format!("{keyword} {}: {verdict}\n", escaped(name));
        }
        let (indent, deeper) = if follows_heading { ("  ", "    ") } else { ("", "  ") };
        for item in &block.items {
            let padding = " ".repeat(VERDICT_WIDTH.saturating_sub(item.verdict.as_str().len()));
            text += &format!("{indent}{}{padding}  {}\n", paint(item.verdict), escaped(&summary(item)));
            for (label, entry) in item.ledger.iter().flat_map(ledger_rows) {
                text += &format!("{deeper}{:LEDGER_WIDTH$} {}\n", escaped(&label), escaped(&entry));
            }
            text += &explain(item, deeper);
        }
    }
    text
}

/// Leaves one blank line after any text.
pub(super) fn end_paragraph(text: &mut String) {
    if !text.is_empty() && !text.ends_with("\n\n") {
        text.push('\n');
    }
}

/// The item much as it was written, with what was computed.
fn summary(item: &ItemOutcome) -> String {
    let mut line = item.keyword.clone();
    let probability = item.ledger.as_ref().and_then(|ledger| ledger.probability.as_ref());
    line.extend(item.name.as_ref().map(|name| format!(" {name}")));
    line.extend(probability.map(|probability| format!(" with probability at least {probability}")));
    if let Some(statement) = &item.statement {
        let is_case = item.keyword == "step" && statement.starts_with("where ");
        let colon = if item.name.is_some() && !is_case || probability.is_some() { ":" } else { "" };
        line += &format!("{colon} {statement}");
    }
    // The value of a `?` is already in the statement.
    if let Some(value) = item.value.as_ref().filter(|_| item.keyword == "show" || item.statement.is_none())
        && item.statement.as_ref() != Some(value)
    {
        line += &format!(" {} {value}", if value.starts_with('[') { "in" } else { "=" });
    }
    line.extend(item.rounding.as_ref().map(|rounding| format!("     ({rounding})")));
    line
}

fn ledger_rows(ledger: &Ledger) -> Vec<(String, String)> {
    let labelled = |label: &str, entries: &[String]| -> Vec<_> {
        entries.iter().map(|entry| (label.to_owned(), entry.clone())).collect()
    };
    let fixed = ledger.fixed.iter().filter(|(_, values)| !values.is_empty());
    let events = ledger.events.iter();
    let mut rows: Vec<_> =
        fixed.map(|(sample, values)| (format!("fixed before {sample}"), values.join(", "))).collect();
    rows.splice(..0, labelled("where", &ledger.definitions));
    rows.extend(labelled("chosen", &ledger.chosen));
    rows.extend(labelled("assumed", &ledger.assumed));
    rows.extend(labelled("observed", &ledger.observed));
    rows.extend(
        events.map(|event| (format!("event on {}", event.sample), format!("{}: {}", event.origin, event.cost))),
    );
    rows.extend(labelled("axiom", &ledger.axioms));
    rows.extend(ledger.axioms.is_empty().then(|| ("axioms".to_owned(), "none".to_owned())));
    rows
}
