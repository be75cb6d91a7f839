//! The items of a `for`, each as a table with a line for each row.

use super::escape::escaped;
use crate::check::{Audit, BlockOutcome, ItemOutcome, Verdict};

const HEADINGS: [&str; 7] = ["row", "", "verdict", "bound", "reported", "short by", ""];
const VERDICT_COLUMN: usize = 2;
const MAX_LABEL_LENGTH: usize = 30;

/// Each item of the block, with its outcome on every row.
pub fn by_item(block: &BlockOutcome) -> Vec<Vec<&ItemOutcome>> {
    let mut items: Vec<Vec<&ItemOutcome>> = Vec::new();
    for item in &block.items {
        match items.iter_mut().find(|own| block.audit.is_some() && own[0].place.span == item.place.span) {
            Some(rows) => rows.push(item),
            None => items.push(vec![item]),
        }
    }
    items.sort_by_key(|rows| block.audit.as_ref().map(|_| rows[0].place.span.start));
    items
}

fn cells(item: &ItemOutcome) -> [String; 7] {
    let (row, text) = (item.row.as_ref(), |text: Option<&String>| text.cloned().unwrap_or_default());
    let figures = row.and_then(|row| row.figures.as_ref());
    let label = row.and_then(|row| row.label.as_deref()).unwrap_or_default();
    [
        row.map(|row| row.number.to_string()).unwrap_or_default(),
        escaped(&label.chars().take(MAX_LABEL_LENGTH).collect::<String>()),
        item.verdict.as_str().to_owned(),
        text(item.value.as_ref().or(figures.map(|own| &own.bound))),
        text(figures.and_then(|own| own.reported.as_ref())),
        text(figures.and_then(|own| own.shortfall.as_ref())),
        match item.is_vacuous {
            true => "vacuous".to_owned(),
            false => escaped(&text(item.diagnostic.as_ref().filter(|_| !is_short(item)).map(|own| &own.message))),
        },
    ]
}

/// Then the figures say all that there is to say.
pub(super) fn is_short(item: &ItemOutcome) -> bool {
    item.row.as_ref().and_then(|row| row.figures.as_ref()).is_some_and(|own| own.shortfall.is_some())
}

/// Empty if the rows all say the same, with no figures.
pub(super) fn table(rows: &[&ItemOutcome], indent: &str, paint: &impl Fn(Verdict) -> String) -> String {
    let lines: Vec<_> = rows.iter().map(|item| cells(item)).collect();
    if lines.iter().all(|line| line[3].is_empty() && line[VERDICT_COLUMN..] == lines[0][VERDICT_COLUMN..]) {
        return String::new();
    }
    let mut headings = HEADINGS.map(str::to_owned);
    if rows[0].keyword == "show" {
        headings[3] = "value".to_owned();
    }
    let width = |column: usize| lines.iter().map(|line| line[column].chars().count()).max().filter(|width| *width > 0);
    let columns: Vec<_> = (0..HEADINGS.len()).filter_map(|at| Some((at, width(at)?.max(headings[at].len())))).collect();
    let write = |line: &[String; 7], verdict: Option<Verdict>| {
        let cell = |(at, width): &(usize, usize)| {
            let text = verdict.filter(|_| *at == VERDICT_COLUMN).map_or_else(|| line[*at].clone(), paint);
            format!("{text}{}  ", " ".repeat(width - line[*at].chars().count()))
        };
        format!("{indent}{}\n", columns.iter().map(cell).collect::<String>().trim_end())
    };
    let body = lines.iter().zip(rows).map(|(line, item)| write(line, Some(item.verdict)));
    write(&headings, None) + &body.collect::<String>()
}

/// An empty row may be a run that failed, so the report does not pass over it in silence.
pub(super) fn skipped(audit: &Audit) -> String {
    match audit.empty_rows {
        0 => String::new(),
        1 => ", 1 empty row skipped".to_owned(),
        count => format!(", {count} empty rows skipped"),
    }
}

/// People report their best row, and only this probability covers that choice.
pub fn joint(audit: &Audit) -> Option<String> {
    let (rows, probability) = audit.joint.as_ref().filter(|_| audit.is_last)?;
    let (rows, table) = (if *rows == 1 { "1 row".to_owned() } else { format!("{rows} rows") }, &audit.table);
    Some(match probability.as_str() {
        "0" => format!("the bounds for {rows} of {table} have no confidence left together: give each a smaller delta"),
        _ => format!("the bounds for {rows} of {table} hold together with probability at least {probability}"),
    })
}
