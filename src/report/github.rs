//! Workflow commands, which GitHub Actions shows beside the lines of a pull request.

use std::path::{Component, Path};

use super::audit::{by_item, lines_of};
use super::escape::{escaped, escaped_lines};
use super::lines::LineCache;
use super::review::{MAX_ALIKE, word};
use crate::check::Verdict;
use crate::diagnostic::{Diagnostic, Place};
use crate::present::{FileReport, ItemReport, Line};
use crate::snapshot::{Finding, Mode, State, proof_of};

/// The most further rows that one annotation names.
const MAX_NAMED_ROWS: usize = 20;

/// GitHub shows ten annotations of each level. So consequences are only warnings, and the rows of an item share one.
pub fn section(file: &FileReport, folder: &Path, allows_axioms: bool) -> String {
    let (mut text, mut cache) = (String::new(), LineCache::default());
    for (block, item) in file.blocks.iter().flat_map(|block| by_item(block).into_iter().map(move |it| (block, it[0]))) {
        for (level, is_warning) in [("error", false), ("warning", true)] {
            let is_mild = |verdict: Verdict| verdict.passes(allows_axioms) || verdict == Verdict::Blocked;
            let mut failed = lines_of(block, item)
                .filter(|it| it.item.diagnostic.is_some() && is_mild(it.item.verdict) == is_warning);
            let Some((first, diagnostic)) = failed.next().and_then(|line| Some((line, line.diagnostic()?))) else {
                continue;
            };
            let place = main_place(item, &diagnostic);
            let path = property(&path(folder, &place.source.name));
            let [(line, column), (end_line, end_column)] = ends(place, &mut cache);
            // Columns are allowed only within one line.
            let columns =
                if line == end_line { format!(",col={column},endColumn={end_column}") } else { String::new() };
            let code = diagnostic.code.map(|code| format!(" ({})", code.as_str())).unwrap_or_default();
            let title = format!("{}{code}", first.item.verdict.as_str());
            // The log shows the message alone, so it repeats the place.
            let position = format!("{}:{line}:{column}: {}", place.source.name, row(first));
            let message = data(&(escaped(&position) + &message(&diagnostic) + &later_rows(failed)));
            text +=
                &format!("::{level} file={path},line={line},endLine={end_line}{columns},title={title}::{message}\n");
        }
    }
    text
}

fn later_rows<'a>(mut lines: impl Iterator<Item = Line<'a>>) -> String {
    let named = |line: Line| Some(format!("\n{}", escaped(&(row(line) + &line.diagnostic()?.message))));
    let text: String = lines.by_ref().take(MAX_NAMED_ROWS).filter_map(named).collect();
    text + &Some(lines.count())
        .filter(|rest| *rest > 0)
        .map(|rest| format!("\nand {rest} more rows"))
        .unwrap_or_default()
}

pub fn error(error: &Diagnostic) -> String {
    format!("::error::{}\n", data(&message(error)))
}

/// One annotation for each snapshot that differs, on its proof. After an update it is only a notice.
pub fn annotated_findings(findings: &[Finding], mode: Mode, folder: &Path) -> String {
    let annotation = |Finding { snapshot, state }: &Finding| {
        let (file, notices) = match state {
            State::Unchanged | State::Outdated { .. } => return None,
            State::Orphaned => (snapshot.clone(), &[][..]),
            State::Missing { .. } => (proof_of(snapshot), &[][..]),
            State::Changed { notices, .. } => (proof_of(snapshot), &notices[..]),
        };
        let (word, level) = (word(state, mode), if mode == Mode::Propose { "error" } else { "notice" });
        let mut lines = vec![format!("{word} {}", snapshot.display())];
        let shown = notices.chunk_by(|a, b| a.topic == b.topic).flat_map(|alike| alike.iter().take(MAX_ALIKE));
        lines.extend(shown.map(|it| format!("{}: {}: {}", it.topic.as_str(), it.subject, it.detail)));
        lines.extend(
            Some(notices.len() + 1 - lines.len()).filter(|rest| *rest > 0).map(|rest| format!("and {rest} more")),
        );
        let message = data(&lines.iter().map(|line| escaped(line)).collect::<Vec<_>>().join("\n"));
        Some(format!(
            "::{level} file={},title=snapshot {word}::{message}\n",
            property(&path(folder, &file.to_string_lossy()))
        ))
    };
    findings.iter().filter_map(annotation).collect()
}

/// The first place that lies in the item's own file. Another may lie in the library, or outside the repository.
fn main_place<'a>(item: &'a ItemReport, diagnostic: &'a Diagnostic) -> &'a Place {
    let mut places = diagnostic.labels.iter().map(|(place, _)| place);
    places.find(|place| place.source.name == item.place.source.name).unwrap_or(&item.place)
}

/// The line and column of the first character and of the last, counting from 1.
fn ends(place: &Place, cache: &mut LineCache) -> [(usize, usize); 2] {
    let lines = cache.lines(&place.source);
    [place.span.start, place.span.end.saturating_sub(1).max(place.span.start)].map(|offset| {
        let range = lines.range(lines.index(offset));
        let before = |(at, character): &(usize, char)| range.start + at + character.len_utf8() <= offset;
        (lines.index(offset) + 1, place.source.text[range.clone()].char_indices().take_while(before).count() + 1)
    })
}

/// As git spells it, since GitHub matches it with the paths of the diff.
fn path(folder: &Path, name: &str) -> String {
    let (whole, mut parts) = (folder.join(name), Vec::new());
    for part in whole.components() {
        match part {
            Component::CurDir => {}
            Component::ParentDir if parts.last().is_some_and(|last| last != "..") => _ = parts.pop(),
            Component::RootDir => parts.extend(parts.is_empty().then(|| "".into())),
            _ => parts.push(part.as_os_str().to_string_lossy()),
        }
    }
    parts.join("/")
}

fn row(line: Line) -> String {
    let Some((number, label)) = line.row else { return String::new() };
    format!("row {number}{}: ", label.map(|label| format!(" ({label})")).unwrap_or_default())
}

fn message(diagnostic: &Diagnostic) -> String {
    let notes = diagnostic.notes.iter().map(|note| format!("\nnote: {}", escaped_lines(note, "  ")));
    let help = diagnostic.help.iter().map(|help| format!("\nhelp: {}", escaped_lines(help, "  ")));
    escaped(&diagnostic.message) + &notes.chain(help).collect::<String>()
}

/// A line break would end the command, and let the rest of a user's text be read as another.
fn data(text: &str) -> String {
    text.replace('%', "%25").replace('\n', "%0A")
}

fn property(text: &str) -> String {
    data(&escaped(text)).replace(':', "%3A").replace(',', "%2C")
}
