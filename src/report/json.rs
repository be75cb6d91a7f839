//! The report that a program reads.

use serde::ser::SerializeSeq;
use serde::{Serialize, Serializer};
use serde_json::{Value, json};

use super::escape::is_control;
use super::lines::LineCache;
use crate::check::{ItemKind, Joint};
use crate::diagnostic::Diagnostic;
use crate::present::{BlockReport, FileReport, LedgerText, Line};
use crate::print::{Answer, Formula};

#[derive(Serialize)]
struct File<'a> {
    path: &'a str,
    #[serde(serialize_with = "items")]
    items: &'a [BlockReport],
    #[serde(skip_serializing_if = "Vec::is_empty")]
    tables: Vec<Value>,
}

#[derive(Serialize)]
struct Row<'a> {
    row: usize,
    #[serde(skip_serializing_if = "Option::is_none")]
    label: Option<&'a str>,
    #[serde(skip_serializing_if = "Option::is_none")]
    bound: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    reported: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    shortfall: Option<String>,
}

#[derive(Serialize)]
struct Item<'a> {
    kind: &'a str,
    block: Option<&'a str>,
    name: Option<&'a str>,
    line: usize,
    verdict: &'static str,
    #[serde(skip_serializing_if = "Option::is_none")]
    statement: Option<&'a str>,
    #[serde(skip_serializing_if = "Option::is_none")]
    value: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    enclosure: Option<Enclosure>,
    #[serde(skip_serializing_if = "Option::is_none")]
    rounding: Option<String>,
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    vacuous: bool,
    #[serde(skip_serializing_if = "Option::is_none")]
    cost: Option<&'a Formula>,
    #[serde(flatten)]
    row: Option<Row<'a>>,
    #[serde(flatten)]
    explanation: Option<Explanation<'a>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    ledger: Option<Value>,
}

#[derive(Serialize)]
struct Enclosure {
    lower: String,
    upper: String,
}

#[derive(Serialize)]
struct Explanation<'a> {
    #[serde(skip_serializing_if = "Option::is_none")]
    code: Option<&'static str>,
    message: &'a str,
    notes: &'a [String],
    #[serde(skip_serializing_if = "Option::is_none")]
    help: Option<&'a str>,
}

pub fn section(file: &FileReport) -> String {
    let audits = file.blocks.iter().filter_map(|block| block.audit.as_ref().filter(|audit| audit.is_last));
    let tables = audits.filter_map(|audit| {
        let Joint { rows, probability, .. } = audit.joint.as_ref()?;
        Some(json!({ "table": audit.table, "rows": rows, "probability": probability.to_string() }))
    });
    nested(&File { path: &file.source.name, items: &file.blocks, tables: tables.collect() }, "\n    ")
}

/// What stands before and after the sections of so many files. `errors` says why some of the run could not take place.
pub fn frame(files: usize, errors: &[String]) -> (String, String) {
    let (gap, errors) = (if files > 0 { "\n  " } else { "" }, nested(&errors, "\n  "));
    ("{\n  \"files\": [".to_owned(), format!("{gap}],\n  \"errors\": {errors}\n}}\n"))
}

/// JSON lets some control characters stand as they are, but this may be shown in a terminal too.
fn nested(value: &impl Serialize, line_break: &str) -> String {
    let text = serde_json::to_string_pretty(value).unwrap_or_default().replace('\n', line_break);
    if text.is_ascii() && !text.contains('\x7f') {
        return text;
    }
    let safe =
        |it: char| if it != '\n' && is_control(it) { format!("\\u{:04x}", u32::from(it)) } else { it.to_string() };
    text.chars().map(safe).collect()
}

/// One at a time, since a table may have a million.
fn items<S: Serializer>(blocks: &[BlockReport], serializer: S) -> Result<S::Ok, S::Error> {
    let (mut list, mut cache) = (serializer.serialize_seq(None)?, LineCache::default());
    for (block, line) in blocks.iter().flat_map(|block| block.lines().map(move |line| (block, line))) {
        list.serialize_element(&item(block, line, line.diagnostic().as_deref(), &mut cache))?;
    }
    list.end()
}

fn item<'a>(
    block: &'a BlockReport,
    line: Line<'a>,
    diagnostic: Option<&'a Diagnostic>,
    cache: &mut LineCache,
) -> Item<'a> {
    let (Line { item, row, .. }, value, figures) = (line, line.value(), line.figures());
    let figures = figures.as_deref();
    let has_ends = |value: &&Answer| item.kind == ItemKind::Show || matches!(value, Answer::Between(..));
    Item {
        kind: item.kind.keyword(),
        block: block.heading.as_ref().map(|(_, name)| name.as_str()),
        name: item.name.as_deref(),
        line: cache.lines(&item.place.source).index(item.place.span.start) + 1,
        verdict: item.verdict.as_str(),
        statement: item.statement.as_deref(),
        value: value.as_ref().map(ToString::to_string),
        enclosure: value.as_deref().filter(has_ends).map(|value| {
            let (lower, upper) = value.ends();
            Enclosure { lower: lower.to_string(), upper: upper.to_string() }
        }),
        rounding: item.rounding_in_words(),
        vacuous: item.is_vacuous,
        cost: item.cost.as_ref(),
        row: row.map(|(row, label)| Row {
            row,
            label,
            bound: figures.map(|figures| figures.bound.to_string()),
            reported: figures.and_then(|figures| figures.reported.as_ref()).map(ToString::to_string),
            shortfall: figures.and_then(|figures| figures.shortfall.as_ref()).map(ToString::to_string),
        }),
        explanation: diagnostic.map(|diagnostic| Explanation {
            code: diagnostic.code.map(|code| code.as_str()),
            message: &diagnostic.message,
            notes: &diagnostic.notes,
            help: diagnostic.help.as_deref(),
        }),
        ledger: item.ledger.as_deref().filter(|_| !line.is_repeat()).map(ledger),
    }
}

impl Serialize for Formula {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(self)
    }
}

fn ledger(ledger: &LedgerText) -> Value {
    let fixed = ledger.fixed.iter().map(|(sample, values)| json!({ "before": sample.to_string(), "values": values }));
    let events = ledger
        .events
        .iter()
        .map(|it| json!({ "sample": it.sample(), "origin": it.origin.to_string(), "cost": it.cost }));
    let files =
        ledger.files.iter().map(|it| json!({ "name": it.name, "taken": it.taken, "fingerprint": it.fingerprint }));
    json!({
        "probability": ledger.probability,
        "fixed": fixed.collect::<Value>(),
        "chosen": ledger.chosen.iter().map(ToString::to_string).collect::<Value>(),
        "definitions": ledger.definitions,
        "assumed": ledger.assumed,
        "restricting": ledger.restricting,
        "observed": ledger.observed,
        "read": ledger.read,
        "files": files.collect::<Value>(),
        "events": events.collect::<Value>(),
        "axioms": ledger.axioms,
    })
}
