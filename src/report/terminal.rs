//! The report that a person reads, with excerpts of the source.

use annotate_snippets::renderer::{AnsiColor, Style};
use annotate_snippets::{Group, Level, Renderer};
use anstream::adapter::strip_str;

use super::escape::{escaped, escaped_lines};
use super::excerpt::excerpts;
use super::lines::LineCache;
use super::listing::{VERDICTS, end_paragraph, listing};
use super::tally::Tally;
use crate::check::Verdict;
use crate::diagnostic::Diagnostic;
use crate::present::{FileReport, ItemReport};

/// Wider than any excerpt, since those are cut before they are rendered.
const RENDERED_WIDTH: usize = 10_000;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Colour {
    Plain,
    Ansi,
}

impl Colour {
    fn paint(self, style: Style, text: &str) -> String {
        match self {
            Colour::Plain => text.to_owned(),
            Colour::Ansi => format!("{style}{text}{style:#}"),
        }
    }

    fn verdict(self, verdict: Verdict) -> String {
        let colour = match verdict {
            Verdict::Certified => AnsiColor::Green,
            Verdict::Refuted | Verdict::Rejected => AnsiColor::Red,
            Verdict::Undecided | Verdict::Blocked | Verdict::Assumed => AnsiColor::Yellow,
        };
        self.paint(colour.on_default().bold(), verdict.as_str())
    }
}

pub fn section(file: &FileReport, colour: Colour) -> String {
    let mut cache = LineCache::default();
    let mut explain = |item: &ItemReport, _: &str| match &item.diagnostic {
        Some(diagnostic) => format!("\n{}\n", render(diagnostic, level(item.verdict), colour, &mut cache)),
        None => String::new(),
    };
    let mut text = listing(&file.blocks, |verdict| colour.verdict(verdict), &mut explain);
    end_paragraph(&mut text);
    text
}

pub fn heading(name: &str, colour: Colour) -> String {
    colour.paint(Style::new().bold(), &format!("== {} ==", escaped(name))) + "\n"
}

/// One error by itself, such as a file that cannot be read.
pub fn diagnostic(diagnostic: &Diagnostic, colour: Colour) -> String {
    render(diagnostic, Level::ERROR, colour, &mut LineCache::default())
}

fn level(verdict: Verdict) -> Level<'static> {
    match verdict {
        Verdict::Rejected => Level::ERROR,
        Verdict::Refuted => Level::ERROR.with_name(verdict.as_str()),
        _ => Level::WARNING.with_name(verdict.as_str()),
    }
}

fn render(diagnostic: &Diagnostic, level: Level<'static>, colour: Colour, cache: &mut LineCache) -> String {
    let mut title = level.primary_title(escaped(&diagnostic.message));
    if let Some(code) = diagnostic.code {
        title = title.id(code.as_str());
    }
    let group = Group::with_title(title)
        .elements(excerpts(&diagnostic.labels, cache))
        .elements(diagnostic.notes.iter().map(|note| Level::NOTE.message(escaped_lines(note, ""))))
        .elements(diagnostic.help.iter().map(|help| Level::HELP.message(escaped_lines(help, ""))));
    let renderer = if colour == Colour::Ansi { Renderer::styled() } else { Renderer::plain() };
    let rendered = renderer.term_width(RENDERED_WIDTH).render(&[group]);
    // An excerpt's position is given apart from its text, so the renderer adds a second, empty one.
    let is_empty_position = |line: &str| strip_str(line).to_string().trim() == ":::";
    rendered.lines().filter(|line| !is_empty_position(line)).flat_map(|line| [line, "\n"]).collect()
}

pub fn closing_count(tally: Tally, files: usize, colour: Colour) -> String {
    let counts = VERDICTS.map(|verdict| (tally.count(|it| it == verdict), verdict));
    let present = counts.into_iter().filter(|(count, _)| *count > 0);
    let parts: Vec<_> = present.map(|(count, verdict)| format!("{count} {}", colour.verdict(verdict))).collect();
    match files {
        _ if parts.is_empty() => String::new(),
        1 => format!("{}\n", parts.join(", ")),
        count => format!("{} in {count} files\n", parts.join(", ")),
    }
}
