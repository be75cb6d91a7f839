//! The lines that the stable and the terminal reports share.

use super::audit;
use super::escape::escaped;
use crate::check::{ItemKind, Verdict};
use crate::present::{BlockReport, ItemReport, LedgerText};
use crate::print::Formula;

pub(super) const NOTHING_TO_CHECK: &str = "nothing to check";

pub const VACUOUS: &str = "vacuous: no better than its range";

/// From the best to the worst. A block has the worst verdict of its items.
pub const VERDICTS: [Verdict; 6] =
    [Verdict::Certified, Verdict::Assumed, Verdict::Blocked, Verdict::Undecided, Verdict::Refuted, Verdict::Rejected];

const VERDICT_WIDTH: usize = "certified".len();
const LEDGER_WIDTH: usize = "fixed before S  ".len();

/// Writes the blocks. `paint` writes a verdict, and `explain` gives what follows an item, at the given indent.
pub(super) fn listing(
    blocks: &[BlockReport],
    paint: impl Fn(Verdict) -> String,
    mut explain: impl FnMut(&ItemReport, &str) -> String,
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
        if let Some((kind, name)) = &block.heading {
            let verdict = worst(block.items.iter()).map_or_else(|| NOTHING_TO_CHECK.to_owned(), &paint);
            text += &format!("{} {}: {verdict}\n", kind.keyword(), escaped(name));
        }
        let (indent, deeper) = if follows_heading { ("  ", "    ") } else { ("", "  ") };
        for rows in audit::by_item(block) {
            let (item, verdict) = (rows[0], worst(rows.iter().copied()).unwrap_or(Verdict::Certified));
            let lines = audit::lines_of(block, item);
            let ledger = rows.iter().find_map(|item| item.ledger.as_deref());
            let (padding, mut line) = (" ".repeat(VERDICT_WIDTH - verdict.as_str().len()), summary(item, ledger));
            line.extend(
                block.audit.as_ref().map(|audit| {
                    format!("     ({} in {}{})", count(lines.clone()), audit.table, audit::skipped(audit))
                }),
            );
            text += &format!("{indent}{}{padding}  {}\n", paint(verdict), escaped(&line));
            for (label, entry) in ledger.into_iter().flat_map(ledger_rows) {
                text += &format!("{deeper}{:LEDGER_WIDTH$} {}\n", escaped(&label), escaped(&entry));
            }
            block.audit.iter().for_each(|_| audit::add_table(&mut text, lines.clone(), deeper, &paint));
            let first_failure = rows.iter().find(|item| item.diagnostic.is_some() && !item.line().falls_short());
            text.extend(first_failure.map(|item| explain(item, deeper)));
        }
        text.extend(block.audit.as_ref().and_then(audit::joint).map(|line| format!("{indent}{}\n", escaped(&line))));
    }
    text
}

fn worst<'a>(items: impl Iterator<Item = &'a ItemReport> + Clone) -> Option<Verdict> {
    VERDICTS.into_iter().rfind(|verdict| items.clone().any(|item| item.verdict == *verdict))
}

fn count<T>(rows: impl Iterator<Item = T>) -> String {
    match rows.count() {
        1 => "1 row".to_owned(),
        count => format!("{count} rows"),
    }
}

/// Leaves one blank line after any text.
pub(super) fn end_paragraph(text: &mut String) {
    if !text.is_empty() && !text.ends_with("\n\n") {
        text.push('\n');
    }
}

/// The item much as it was written, with what was computed.
fn summary(item: &ItemReport, ledger: Option<&LedgerText>) -> String {
    let mut line = item.kind.keyword().to_owned();
    let probability = ledger.and_then(|ledger| ledger.probability.as_ref());
    line.extend(item.name.as_ref().map(|name| format!(" {name}")));
    line.extend(probability.map(|probability| format!(" with probability at least {probability}")));
    if let Some(statement) = &item.statement {
        let colon = if item.name.is_some() && !item.is_case || probability.is_some() { ":" } else { "" };
        line += &format!("{colon} {statement}");
    }
    let cost = item.cost.as_ref().map(|cost| format!("     (except with chance {cost})")).unwrap_or_default();
    if item.row.is_some() {
        return line + &cost;
    }
    // The value of a `?` is already in the statement.
    if let Some(value) = item.value.as_ref().filter(|_| item.kind == ItemKind::Show || item.statement.is_none())
        && item.statement != Some(value.to_string())
    {
        line += &format!(" {} {value}", value.relation());
    }
    line.extend(item.rounding_in_words().map(|rounding| format!("     ({rounding})")));
    line.extend(item.is_vacuous.then(|| format!("     ({VACUOUS})")));
    line + &cost
}

fn ledger_rows(ledger: &LedgerText) -> Vec<(String, String)> {
    let labelled = |label: &str, entries: &[Formula]| -> Vec<_> {
        entries.iter().map(|entry| (label.to_owned(), entry.to_string())).collect()
    };
    let listed = |values: &[Formula]| values.iter().map(Formula::to_string).collect::<Vec<_>>().join(", ");
    let fixed = ledger.fixed.iter().filter(|(_, values)| !values.is_empty());
    let events = ledger.events.iter();
    let mut rows: Vec<_> = fixed.map(|(sample, values)| (format!("fixed before {sample}"), listed(values))).collect();
    rows.splice(..0, labelled("where", &ledger.definitions));
    rows.extend(ledger.chosen.iter().map(|choice| ("chosen".to_owned(), choice.to_string())));
    let about_problem: Vec<_> = ledger.unrestricting().cloned().collect();
    rows.extend(labelled("assumed", &about_problem));
    rows.extend(ledger.restricting.iter().map(|it| ("restricted to".to_owned(), format!("samples with {it}"))));
    rows.extend(labelled("observed", &ledger.observed));
    rows.extend(labelled("read", &ledger.read));
    let files = ledger.files.iter().map(|it| format!("{}: {}, fingerprint {}", it.name, it.taken, it.fingerprint));
    rows.extend(files.map(|file| ("data".to_owned(), file)));
    rows.extend(
        events.map(|event| (format!("event on {}", event.sample()), format!("{}: {}", event.origin, event.cost))),
    );
    rows.extend(ledger.axioms.iter().map(|axiom| ("axiom".to_owned(), axiom.clone())));
    rows.extend(ledger.axioms.is_empty().then(|| ("axioms".to_owned(), "none".to_owned())));
    rows
}
