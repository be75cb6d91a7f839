//! Workflow commands, which GitHub Actions shows beside the lines of a pull request.

use std::path::{Component, Path};

use super::escape::{escaped, escaped_lines};
use super::items;
use super::lines::LineCache;
use crate::check::{Row, Verdict};
use crate::diagnostic::{Diagnostic, Place};
use crate::present::{FileReport, ItemReport};

/// One line for each item that is not certified and for each error, and then a count.
///
/// `folder` leads from the root of the repository to the working directory. What `passes` is only a warning.
pub fn github(files: &[FileReport], errors: &[Diagnostic], folder: &Path, passes: impl Fn(Verdict) -> bool) -> String {
    let (mut text, mut cache) = (String::new(), LineCache::default());
    for item in items(files) {
        let Some(diagnostic) = &item.diagnostic else { continue };
        // GitHub shows few annotations of each level, so consequences must not crowd out their causes.
        let level = if passes(item.verdict) || item.verdict == Verdict::Blocked { "warning" } else { "error" };
        let place = main_place(item, diagnostic);
        let path = property(&path(folder, &place.source.name));
        let [(line, column), (end_line, end_column)] = ends(place, &mut cache);
        // Columns are allowed only within one line.
        let columns = if line == end_line { format!(",col={column},endColumn={end_column}") } else { String::new() };
        let code = diagnostic.code.map(|code| format!(" ({})", code.as_str())).unwrap_or_default();
        let title = format!("{}{code}", item.verdict.as_str());
        // The log shows the message alone, so it repeats the place.
        let position =
            format!("{}:{line}:{column}: {}", place.source.name, item.row.as_ref().map(row).unwrap_or_default());
        let message = data(&(escaped(&position) + &message(diagnostic)));
        text += &format!("::{level} file={path},line={line},endLine={end_line}{columns},title={title}::{message}\n");
    }
    text.extend(errors.iter().map(|error| format!("::error::{}\n", data(&message(error)))));
    let certified = items(files).filter(|item| item.verdict == Verdict::Certified).count();
    text + &format!("{certified} of {} certified\n", items(files).count())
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

fn row(row: &Row) -> String {
    format!("row {}{}: ", row.number, row.label.as_ref().map(|label| format!(" ({label})")).unwrap_or_default())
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
