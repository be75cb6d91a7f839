//! Finds a row that a spreadsheet or a script has worked out from the others.

use std::borrow::Cow;

use super::numeral::{is_numeral, is_word};
use super::reading::Records;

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
const MAX_LABEL_BYTES: usize = 40;

/// From the weakest sign to the strongest.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Sign {
    Statistic,
    Overall,
    Total,
}

/// The row, and its label. That is empty for a last row which alone has none.
pub fn find(records: &dyn Records) -> Option<(usize, String)> {
    let count = records.count();
    let last = count.checked_sub(1).filter(|&last| last > 0)?;
    let labels = |row| -> Vec<Cow<str>> {
        records.key(row).into_iter().chain(records.texts(row).into_iter().map(|(_, text)| text)).collect()
    };
    let others = |row, at| {
        (0..count)
            .filter(move |&other| other != row)
            .map(move |other| labels(other).into_iter().nth(at).unwrap_or_default())
    };
    for row in [0].into_iter().chain(count.saturating_sub(FOOTER_ROWS).max(1)..count) {
        for (at, label) in labels(row).into_iter().enumerate() {
            let Some(found) = sign(&label).filter(|&found| row > 0 || found > Sign::Statistic) else { continue };
            // A word that recurs among words is a value, such as the name of a reduction.
            let recurs =
                || others(row, at).any(|other| other == label) && !others(row, at).any(|other| is_numeral(&other));
            if !((found < Sign::Total && recurs()) || others(row, at).all(|other| sign(&other).is_some())) {
                return Some((row, label.into_owned()));
            }
        }
    }
    let is_unlabelled = labels(last).first().is_some_and(|label| label.is_empty());
    (last > 1 && is_unlabelled && others(last, 0).all(|other| is_word(&other))).then(|| (last, String::new()))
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
