//! The report that a program reads.

use serde::{Serialize, Serializer};
use serde_json::{Value, json};

use super::escape::is_control;
use super::lines::LineCache;
use crate::check::{ItemKind, Joint};
use crate::diagnostic::Diagnostic;
use crate::present::{BlockReport, FileReport, ItemReport, LedgerText};
use crate::print::Formula;

#[derive(Serialize)]
struct Document<'a> {
    files: Vec<File<'a>>,
    errors: Vec<&'a str>,
}

#[derive(Serialize)]
struct File<'a> {
    path: &'a str,
    items: Vec<Item<'a>>,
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

/// One document. `errors` says why some of the run could not take place.
pub fn json(files: &[FileReport], errors: &[Diagnostic]) -> String {
    let mut cache = LineCache::default();
    let files = files.iter().map(|file| {
        let pairs = file.blocks.iter().flat_map(|block| block.items.iter().map(move |item| (block, item)));
        let audits = file.blocks.iter().filter_map(|block| block.audit.as_ref().filter(|audit| audit.is_last));
        let tables = audits.filter_map(|audit| {
            let Joint { rows, probability } = audit.joint.as_ref()?;
            Some(json!({ "table": audit.table, "rows": rows, "probability": probability.to_string() }))
        });
        let items = pairs.map(|(block, report)| item(block, report, &mut cache)).collect();
        File { path: &file.source.name, items, tables: tables.collect() }
    });
    let document = Document { files: files.collect(), errors: errors.iter().map(|error| &*error.message).collect() };
    let mut text = String::new();
    // JSON lets some control characters stand as they are, but this may be shown in a terminal too.
    for character in serde_json::to_string_pretty(&document).unwrap_or_default().chars() {
        match character != '\n' && is_control(character) {
            true => text += &format!("\\u{:04x}", u32::from(character)),
            false => text.push(character),
        }
    }
    text + "\n"
}

fn item<'a>(block: &'a BlockReport, item: &'a ItemReport, cache: &mut LineCache) -> Item<'a> {
    Item {
        kind: item.kind.keyword(),
        block: block.heading.as_ref().map(|(_, name)| name.as_str()),
        name: item.name.as_deref(),
        line: cache.lines(&item.place.source).index(item.place.span.start) + 1,
        verdict: item.verdict.as_str(),
        statement: item.statement.as_deref(),
        value: item.value.as_ref().map(ToString::to_string),
        enclosure: item.value.as_ref().filter(|_| item.kind == ItemKind::Show).map(|value| {
            let (lower, upper) = value.ends();
            Enclosure { lower: lower.to_string(), upper: upper.to_string() }
        }),
        rounding: item.rounding.as_ref().map(ToString::to_string),
        vacuous: item.is_vacuous,
        cost: item.cost.as_ref(),
        row: item.row.as_ref().map(|row| Row {
            row: row.number,
            label: row.label.as_deref(),
            bound: row.figures.as_ref().map(|figures| figures.bound.to_string()),
            reported: row.figures.as_ref().and_then(|figures| figures.reported.as_ref()).map(ToString::to_string),
            shortfall: row.figures.as_ref().and_then(|figures| figures.shortfall.as_ref()).map(ToString::to_string),
        }),
        explanation: item.diagnostic.as_ref().map(|diagnostic| Explanation {
            code: diagnostic.code.map(|code| code.as_str()),
            message: &diagnostic.message,
            notes: &diagnostic.notes,
            help: diagnostic.help.as_deref(),
        }),
        ledger: item.ledger.as_deref().map(ledger),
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
