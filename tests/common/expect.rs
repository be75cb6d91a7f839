//! The verdicts that a proof file asks for, so that they do not come from its snapshot alone.
//!
//! A comment `# expect: X` stands on the first line of an item, and an item without one must be certified.
//! `X` is a verdict, `rejected CODE`, `value DIGITS`, or `not-certified`. Under `for` it may be a list, with one
//! for each row.

use std::collections::{BTreeMap, BTreeSet};

use surebound::check::Verdict;
use surebound::diagnostic::Code;
use surebound::present::{FileReport, ItemReport};

pub const MARK: &str = "# expect:";

fn code(item: &ItemReport) -> Option<Code> {
    item.diagnostic.as_ref()?.code
}

fn meets(item: &ItemReport, expected: &str) -> bool {
    match expected.split_once(' ') {
        Some(("value", digits)) => {
            item.verdict == Verdict::Certified && item.value.as_ref().is_some_and(|value| value.to_string() == digits)
        }
        Some(("rejected", wanted)) => item.verdict == Verdict::Rejected && code(item).map(Code::as_str) == Some(wanted),
        // A slip of the pen is not the failure that was meant.
        _ if expected == "not-certified" => {
            !matches!(item.verdict, Verdict::Certified | Verdict::Assumed) && code(item) != Some(Code::Syntax)
        }
        _ => item.verdict.as_str() == expected,
    }
}

/// One line for each item with another verdict than it should have, and for each mark that stands on no item.
pub fn surprises(file: &FileReport) -> Vec<String> {
    let (name, text) = (&file.source.name, &file.source.text);
    let marked = (1..).zip(text.lines()).filter_map(|(number, line)| Some((number, line.split_once(MARK)?.1.trim())));
    let marks: BTreeMap<usize, Vec<&str>> = marked.map(|(line, mark)| (line, mark.split(", ").collect())).collect();
    let mut unused: BTreeSet<_> = marks.iter().map(|(line, list)| (*line, list.len())).collect();
    let mut found = Vec::new();
    for item in file.blocks.iter().flat_map(|block| block.spelt_out().items) {
        let item = &item;
        let line = text[..item.place.span.start].matches('\n').count() + 1;
        let row = item.row.as_ref().map_or(1, |row| row.number);
        let expected = match marks.get(&line).map_or(&[][..], Vec::as_slice) {
            [] => "certified",
            [only] => only,
            list => list.get(row - 1).unwrap_or(&"no such row"),
        };
        unused.remove(&(line, row));
        if !meets(item, expected) {
            let detail = item.diagnostic.as_ref().map(|diagnostic| diagnostic.message.clone());
            let detail = detail.or(item.value.as_ref().map(ToString::to_string));
            let got = format!("{} {}", item.verdict.as_str(), code(item).map_or("", Code::as_str));
            found.push(format!("{name}:{line}: expected {expected}, got {got}: {}", detail.unwrap_or_default()));
        }
    }
    found.extend(unused.iter().map(|(line, _)| format!("{name}:{line}: a mark on this line has no item")));
    let refusals = surebound::prove::take_unexpected_refusals();
    found.extend(refusals.iter().map(|unexpected| format!("{name}: a tactic did not expect {unexpected:?}")));
    found
}
