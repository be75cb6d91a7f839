//! The items of a `for`, each as a table with a line for each row.

use std::borrow::Cow;
use std::collections::BTreeMap;
use std::iter::repeat_n;

use super::escape::escaped;
use crate::check::{Audit, ItemKind, Joint, Verdict};
use crate::present::{BlockReport, ItemReport, Line};

const HEADINGS: [&str; 7] = ["row", "", "verdict", "bound", "reported", "short by", ""];
const VERDICT_COLUMN: usize = 2;
const MAX_LABEL_LENGTH: usize = 30;

/// Each item of the block, with each of its outcomes.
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

/// An item on each row.
pub fn lines_of<'a>(block: &'a BlockReport, item: &'a ItemReport) -> impl Iterator<Item = Line<'a>> + Clone {
    let rows = block.audit.iter().flat_map(|_| block.lines()).filter(|line| line.item.place.span == item.place.span);
    rows.chain(block.audit.is_none().then(|| item.line()))
}

fn cells(line: Line<'_>) -> [Cow<'_, str>; 7] {
    let (item, (number, label)) = (line.item, line.row.unzip());
    let [bound, reported, shortfall] = line.numbers().map(|digits| digits.unwrap_or_default().into());
    let (diagnostic, label) =
        (item.diagnostic.as_ref().filter(|_| !line.falls_short()), label.flatten().unwrap_or_default());
    [
        number.map(|number| number.to_string()).unwrap_or_default().into(),
        escaped(&label[..label.char_indices().nth(MAX_LABEL_LENGTH).map_or(label.len(), |(end, _)| end)]).into(),
        item.verdict.as_str().into(),
        bound,
        reported,
        shortfall,
        if item.is_vacuous { "vacuous".into() } else { escaped(diagnostic.map_or("", |it| &it.message)).into() },
    ]
}

/// Adds nothing if the rows all say the same, with no figures.
pub(super) fn add_table<'a>(
    text: &mut String,
    lines: impl Iterator<Item = Line<'a>> + Clone,
    indent: &str,
    paint: &impl Fn(Verdict) -> String,
) {
    let Some((first, first_cells)) = lines.clone().next().map(|line| (line, cells(line))) else { return };
    let (mut widths, mut are_alike, mut count) = ([0; 7], true, 0);
    for line in lines.clone().map(cells) {
        count += 1;
        are_alike = are_alike && line[3].is_empty() && line[VERDICT_COLUMN..] == first_cells[VERDICT_COLUMN..];
        widths.iter_mut().zip(&line).for_each(|(width, cell)| *width = cell.chars().count().max(*width));
    }
    if are_alike {
        return;
    }
    let mut headings = HEADINGS.map(Cow::from);
    if first.item.kind == ItemKind::Show {
        headings[3] = "value".into();
    }
    let columns: Vec<_> =
        (0..7).filter(|at| widths[*at] > 0).map(|at| (at, widths[at].max(headings[at].len()))).collect();
    // Growing by doubling would take three times the memory. A verdict's colours count too.
    let width: usize = columns.iter().map(|(_, width)| width + 2).sum();
    text.reserve((count + 1) * (indent.len() + width + paint(first.item.verdict).len()));
    let mut write = |line: &[Cow<str>; 7], verdict: Option<&String>| {
        *text += indent;
        for (at, width) in &columns {
            *text += verdict.filter(|_| *at == VERDICT_COLUMN).map_or(&*line[*at], String::as_str);
            text.extend(repeat_n(' ', width + 2 - line[*at].chars().count()));
        }
        text.truncate(text.trim_end().len());
        text.push('\n');
    };
    write(&headings, None);
    let mut painted = BTreeMap::new();
    for line in lines {
        write(&cells(line), Some(painted.entry(line.item.verdict as u8).or_insert_with(|| paint(line.item.verdict))));
    }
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
    let Joint { rows, probability, has_gaps } = audit.joint.as_ref().filter(|_| audit.is_last)?;
    let (rows, table) = (if *rows == 1 { "1 row".to_owned() } else { format!("{rows} rows") }, &audit.table);
    let table = if *has_gaps { format!("{table}, where one was certified,") } else { table.clone() };
    Some(match probability.value().is_zero() {
        true => format!("the bounds for {rows} of {table} have no confidence left together: give each a smaller delta"),
        false => format!("the bounds for {rows} of {table} hold together with probability at least {probability}"),
    })
}
