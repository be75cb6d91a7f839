//! The items of a `for`, each as a table with a line for each row.

use super::escape::escaped;
use crate::check::{Audit, ItemKind, Joint, Verdict};
use crate::present::{BlockReport, ItemReport};

const HEADINGS: [&str; 7] = ["row", "", "verdict", "bound", "reported", "short by", ""];
const VERDICT_COLUMN: usize = 2;
const MAX_LABEL_LENGTH: usize = 30;

/// Each item of the block, with its outcome on every row.
pub fn by_item(block: &BlockReport) -> Vec<Vec<&ItemReport>> {
    let mut items: Vec<Vec<&ItemReport>> = Vec::new();
    for item in &block.items {
        match items.iter_mut().find(|rows| block.audit.is_some() && rows[0].place.span == item.place.span) {
            Some(rows) => rows.push(item),
            None => items.push(vec![item]),
        }
    }
    items.sort_by_key(|rows| block.audit.as_ref().map(|_| rows[0].place.span.start));
    items
}

fn cells(item: &ItemReport) -> [String; 7] {
    let row = item.row.as_ref();
    let [bound, reported, shortfall] = item.numbers().map(Option::unwrap_or_default);
    let diagnostic = item.diagnostic.as_ref().filter(|_| !item.falls_short());
    let label = row.and_then(|row| row.label.as_deref()).unwrap_or_default();
    [
        row.map(|row| row.number.to_string()).unwrap_or_default(),
        escaped(&label.chars().take(MAX_LABEL_LENGTH).collect::<String>()),
        item.verdict.as_str().to_owned(),
        bound,
        reported,
        shortfall,
        match item.is_vacuous {
            true => "vacuous".to_owned(),
            false => escaped(diagnostic.map_or("", |diagnostic| &diagnostic.message)),
        },
    ]
}

/// Empty if the rows all say the same, with no figures.
pub(super) fn table(rows: &[&ItemReport], indent: &str, paint: &impl Fn(Verdict) -> String) -> String {
    let lines: Vec<_> = rows.iter().map(|item| cells(item)).collect();
    if lines.iter().all(|line| line[3].is_empty() && line[VERDICT_COLUMN..] == lines[0][VERDICT_COLUMN..]) {
        return String::new();
    }
    let mut headings = HEADINGS.map(str::to_owned);
    if rows[0].kind == ItemKind::Show {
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
    let Joint { rows, probability } = audit.joint.as_ref().filter(|_| audit.is_last)?;
    let (rows, table) = (if *rows == 1 { "1 row".to_owned() } else { format!("{rows} rows") }, &audit.table);
    Some(match probability.value().is_zero() {
        true => format!("the bounds for {rows} of {table} have no confidence left together: give each a smaller delta"),
        false => format!("the bounds for {rows} of {table} hold together with probability at least {probability}"),
    })
}
