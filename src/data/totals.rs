//! Finds a row that a spreadsheet or a script has worked out from the others.

use std::borrow::Cow;

use super::model::Records;
use super::numeral::{is_numeral, is_word};
use super::problem::quoted;

/// These mark a total however often they occur.
const TOTALS: [&str; 9] = ["total", "totals", "subtotal", "totale", "gesamt", "summe", "итого", "合计", "合計"];
/// These may head a table too, and may have a word or two beside them, as in `macro avg`.
const OVERALL: [&str; 4] = ["overall", "average", "averages", "avg"];
const STATISTICS: [&str; 18] = [
    "sum",
    "mean",
    "median",
    "std",
    "sd",
    "stdev",
    "stddev",
    "sem",
    "variance",
    "min",
    "max",
    "count",
    "summary",
    "mittelwert",
    "moyenne",
    "somme",
    "promedio",
    "平均",
];
/// How many rows at the end are looked at. pandas' `describe` adds eight.
const FOOTER_ROWS: usize = 8;
/// A table that is short enough to have been laid out for a reader is searched for subtotals too.
const MAX_SEARCHED_ROWS: usize = 1_000;
const MAX_LABEL_BYTES: usize = 40;
/// How far, relatively, a written sum may be from the sum of the written cells.
const ROUNDING: f64 = 1e-6;

/// From the weakest sign to the strongest.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Sign {
    Statistic,
    Overall,
    Total,
}

/// Such a row, and what gives it away.
pub fn find(records: &dyn Records) -> Option<(usize, String)> {
    let last = records.count().checked_sub(1).filter(|&last| last > 0)?;
    let named = named_as_summary(records).map(|(row, label)| (row, format!("says {}", quoted(&label))));
    named.or_else(|| Some((last, odd_footer(records, last).filter(|_| last > 1)?.to_owned())))
}

fn labels(records: &dyn Records, row: usize) -> Vec<Cow<'_, str>> {
    records.key(row).into_iter().chain(records.texts(row).into_iter().map(|(_, text)| text)).collect()
}

/// The cell at this place in each row but one.
fn others(records: &dyn Records, row: usize, at: usize) -> impl Iterator<Item = Cow<'_, str>> {
    let rows = (0..records.count()).filter(move |&other| other != row);
    rows.map(move |other| labels(records, other).into_iter().nth(at).unwrap_or_default())
}

fn named_as_summary(records: &dyn Records) -> Option<(usize, String)> {
    let count = records.count();
    let footer = count.saturating_sub(FOOTER_ROWS).max(1);
    let middle = 1..if count <= MAX_SEARCHED_ROWS { footer } else { 0 };
    for row in [0].into_iter().chain(footer..count).chain(middle.clone()) {
        let (weakest, places) = match row {
            0 => (Sign::Overall, usize::MAX),
            _ if middle.contains(&row) => (Sign::Total, 1),
            _ => (Sign::Statistic, usize::MAX),
        };
        for (at, label) in labels(records, row).into_iter().enumerate().take(places) {
            let Some(found) = sign(&label).filter(|&found| found >= weakest) else { continue };
            let others = || others(records, row, at);
            // A word that recurs among words is a value, such as the name of a reduction.
            let recurs = || others().any(|other| other == label) && !others().any(|other| is_numeral(&other));
            if !((found < Sign::Total && recurs()) || others().all(|other| sign(&other).is_some())) {
                return Some((row, label.into_owned()));
            }
        }
    }
    // A record may say so with a field that the others lack.
    let usual = records.texts(0);
    let mut fields = records.texts(count - 1).into_iter().map(|(name, _)| name);
    let field = fields.find(|name| sign(name).is_some() && usual.iter().all(|(usual, _)| usual != name))?;
    Some((count - 1, field.into_owned()))
}

/// How the last row stands out, in whatever language it is labelled.
fn odd_footer(records: &dyn Records, last: usize) -> Option<&'static str> {
    let cells = labels(records, last);
    let first = cells.first()?;
    let above = || others(records, last, 0);
    let start = above().next()?.parse::<u32>().ok().filter(|start| *start <= 1);
    let are_numbered = |start| above().zip(start..).all(|(cell, number)| cell.parse() == Ok(number));
    if first.is_empty() && above().all(|other| is_word(&other)) {
        Some("has no label")
    } else if last > 2 && (first.is_empty() || is_word(first)) && cells.len() > 1 && start.is_some_and(are_numbered) {
        Some("is not numbered as the others are")
    } else {
        has_sums(records, last, &cells).then_some("has the sum of each column")
    }
}

/// Floats will do, since a doubt only asks which rows are data. A few small numbers add up by chance too often.
fn has_sums(records: &dyn Records, last: usize, cells: &[Cow<str>]) -> bool {
    let mut summands = 0;
    for (at, cell) in cells.iter().enumerate().filter(|(_, cell)| !cell.is_empty()) {
        let Ok(total) = cell.parse::<f64>() else { return false };
        let (mut sum, mut count) = (0.0, 0);
        for value in others(records, last, at).map(|other| other.parse::<f64>().unwrap_or(f64::NAN)) {
            (sum, count) = (sum + value, count + usize::from(value > 0.0));
            if !(0.0..=total * (1.0 + ROUNDING)).contains(&sum) {
                return false;
            }
        }
        if count < 3 || sum < total * (1.0 - ROUNDING) {
            return false;
        }
        summands += count;
    }
    summands >= 6
}

fn sign(label: &str) -> Option<Sign> {
    if label.len() > MAX_LABEL_BYTES {
        return None;
    }
    let label = label.to_lowercase();
    let words: Vec<&str> = label.split([' ', ':', '.', '*', '(', ')', '_']).filter(|word| !word.is_empty()).collect();
    let has = |known: &[&str]| words.len() <= 3 && words.iter().any(|word| known.contains(word));
    if has(&TOTALS) {
        Some(Sign::Total)
    } else if has(&OVERALL) || words == ["all"] {
        Some(Sign::Overall)
    } else {
        let is_statistic = |word: &&str| STATISTICS.contains(word) || ["±", "+/-", "dev"].contains(word);
        (has(&STATISTICS) && words.iter().all(is_statistic)).then_some(Sign::Statistic)
    }
}
