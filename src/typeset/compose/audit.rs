//! An item of a `for`, as a table with a line for each row.

use super::reasons::reasons;
use super::{Composer, counted};
use crate::check::{Audit, ItemKind, Joint, Verdict};
use crate::present::ItemReport;
use crate::typeset::document::{Inline, Line, Part, name, words};

const MAX_LABEL_LENGTH: usize = 40;
/// How many rows are named before a reason that they share.
const MAX_NAMED_ROWS: usize = 12;

/// How many rows have each verdict.
pub fn tally(audit: &Audit, rows: &[&ItemReport]) -> Line {
    let counts = counted(&rows.iter().map(|item| item.verdict).collect::<Vec<_>>());
    [vec![words("Rows of "), name(&audit.table), words(": ")], counts, vec![words(".")]].concat()
}

impl Composer<'_> {
    /// The table, and why the rows that failed did so.
    pub fn audit(&mut self, rows: &[&ItemReport]) {
        let is_show = rows.iter().all(|item| item.kind == ItemKind::Show);
        let headings = ["row", "name", "verdict", if is_show { "value" } else { "bound" }, "reported", "short by"];
        let lines: Vec<_> = rows.iter().map(|item| cells(item)).collect();
        let is_used = |column: &usize| lines.iter().any(|line| !line[*column].is_empty());
        let columns: Vec<usize> = (0..headings.len()).filter(is_used).collect();
        let has_figures = columns.last() > Some(&2);
        if has_figures || rows.iter().any(|item| item.verdict != rows[0].verdict) {
            self.parts.push(Part::Table {
                headings: columns.iter().map(|column| headings[*column]).collect(),
                rows: lines.iter().map(|line| columns.iter().map(|column| line[*column].clone()).collect()).collect(),
            });
        }
        if rows.iter().any(|item| is_short(item)) {
            let note = "Each bound is rounded outward. Where the reported one falls short of it, the reported one is \
                        not certified.";
            self.parts.push(Part::Paragraph(vec![words(note)]));
        }
        let failed: Vec<_> = rows.iter().filter(|item| item.diagnostic.is_some() && !is_short(item)).collect();
        let message = |item: &ItemReport| item.diagnostic.as_ref().map(|diagnostic| diagnostic.message.clone());
        for alike in failed.chunk_by(|a, b| message(a) == message(b)) {
            let numbers: Vec<_> = alike.iter().filter_map(|item| Some(item.row.as_ref()?.number.to_string())).collect();
            let label = match &numbers[..] {
                [only] => format!("row {only}"),
                _ if numbers.len() == rows.len() => "all rows".to_owned(),
                _ if numbers.len() <= MAX_NAMED_ROWS => format!("rows {}", numbers.join(", ")),
                _ => format!("{} rows from row {}", numbers.len(), numbers[0]),
            };
            self.list(super::ledger::labelled(&label, reasons(alike[0])));
        }
    }

    /// People report their best row, and only this probability covers that choice.
    pub fn joint(&mut self, audit: &Audit) {
        let Some(Joint { rows: count, probability, has_gaps }) = audit.joint.as_ref().filter(|_| audit.is_last) else {
            return;
        };
        let rows = if *count == 1 { "1 row".to_owned() } else { format!("{count} rows") };
        let mut line = vec![words(format!("The bounds for {rows} of ")), name(&audit.table)];
        line.extend(has_gaps.then(|| words(", where one was certified,")));
        line.extend(match probability.value().is_zero() {
            true => vec![words(" have no confidence left together.")],
            false => vec![
                words(" hold together with probability at least "),
                self.math(&probability.formula()),
                words(", given the ledgers."),
            ],
        });
        self.parts.push(Part::Paragraph(line));
    }
}

fn is_short(item: &ItemReport) -> bool {
    item.line().falls_short() && has_standing(item)
}

/// A row that is ill-formed or blocked has no number to copy.
fn has_standing(item: &ItemReport) -> bool {
    !matches!(item.verdict, Verdict::Rejected | Verdict::Blocked)
}

fn cells(item: &ItemReport) -> [Line; 6] {
    let row = item.row.as_ref();
    let numbers = if has_standing(item) { item.line().numbers() } else { Default::default() };
    let [bound, reported, shortfall] = numbers.map(|digits| Vec::from_iter(digits.map(words)));
    let label = |label: &String| match label.char_indices().nth(MAX_LABEL_LENGTH) {
        Some((end, _)) => name(format!("{}...", &label[..end])),
        None => name(label),
    };
    [
        Vec::from_iter(row.map(|row| words(row.number.to_string()))),
        Vec::from_iter(row.and_then(|row| row.label.as_ref()).map(label)),
        [Inline::Verdict(item.verdict)].into_iter().chain(item.is_vacuous.then(|| words(", vacuous"))).collect(),
        bound,
        reported,
        shortfall,
    ]
}
