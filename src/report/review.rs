//! How reports differ from their snapshots. The text is coloured, for streams that drop colour where it is unwanted.

use std::collections::BTreeMap;

use annotate_snippets::renderer::{AnsiColor, Style};
use similar::{ChangeTag, TextDiff};

use super::escape::escaped;
use crate::snapshot::{Finding, Mode, Notice, State, Topic};

/// The most notices shown on one topic, so that a long table does not bury the other topics.
pub const MAX_ALIKE: usize = 20;

/// Each snapshot that differs, with its notices and its diff, and then a count.
pub fn review(findings: &[Finding], mode: Mode) -> String {
    let mut text = String::new();
    for Finding { snapshot, state } in findings {
        let body = match state {
            State::Unchanged => continue,
            State::Outdated { .. } if mode == Mode::Propose => continue,
            State::Missing { report } if mode == Mode::Propose => diff("", report),
            State::Missing { .. } | State::Outdated { .. } | State::Orphaned => String::new(),
            State::Changed { stored, report, notices } => notice_lines(notices) + &diff(stored, report),
        };
        let heading = format!("{} {}", word(state, mode), snapshot.strip_prefix(".").unwrap_or(snapshot).display());
        text += &(line(Style::new().bold(), &heading) + &body + if body.is_empty() { "" } else { "\n" });
    }
    text += &closing_count(findings, mode);
    let outdated = findings.iter().filter(|finding| matches!(finding.state, State::Outdated { .. })).count();
    if outdated > 0 && mode == Mode::Propose {
        let verb = if outdated == 1 { "is" } else { "are" };
        text += &format!("note: {outdated} {verb} from an earlier release; --update brings the ledgers up to date\n");
    }
    text
}

/// What was found, or what an update did about it.
pub fn word(state: &State, mode: Mode) -> &'static str {
    match (state, mode) {
        (State::Unchanged, _) | (State::Outdated { .. }, Mode::Propose) => "unchanged",
        (State::Missing { .. }, Mode::Propose) => "missing",
        (State::Missing { .. }, Mode::Update) => "created",
        (State::Changed { .. }, Mode::Propose) => "changed",
        (State::Changed { .. } | State::Outdated { .. }, Mode::Update) => "updated",
        (State::Orphaned, Mode::Propose) => "orphaned",
        (State::Orphaned, Mode::Update) => "removed",
    }
}

fn notice_lines(notices: &[Notice]) -> String {
    let width = notices.iter().map(|notice| notice.topic.as_str().len()).max().unwrap_or(0);
    let mut text = String::new();
    for alike in notices.chunk_by(|a, b| a.topic == b.topic) {
        let topic = alike[0].topic;
        let colour = match topic {
            _ if topic <= Topic::LooserBound => AnsiColor::Red,
            _ if topic < Topic::TighterBound => AnsiColor::Yellow,
            _ => AnsiColor::Green,
        };
        let style = colour.on_default().bold();
        let shown = alike.iter().take(MAX_ALIKE).map(|notice| format!("{}: {}", notice.subject, notice.detail));
        let rest = (alike.len() > MAX_ALIKE).then(|| format!("and {} more, in the diff", alike.len() - MAX_ALIKE));
        for detail in shown.chain(rest) {
            text += &format!("  {style}{:width$}{style:#}  {}\n", topic.as_str(), escaped(&detail));
        }
    }
    text
}

fn diff(stored: &str, report: &str) -> String {
    let mut text = String::new();
    for hunk in TextDiff::from_lines(stored, report).unified_diff().iter_hunks() {
        text += &line(AnsiColor::Cyan.on_default(), &hunk.header().to_string());
        for change in hunk.iter_changes() {
            let style = match change.tag() {
                ChangeTag::Delete => AnsiColor::Red.on_default(),
                ChangeTag::Insert => AnsiColor::Green.on_default(),
                ChangeTag::Equal => Style::new(),
            };
            text += &line(style, &format!("{}{}", change.tag(), change.value().trim_end()));
        }
    }
    text
}

fn line(style: Style, text: &str) -> String {
    format!("{style}{}{style:#}\n", escaped(text))
}

pub fn closing_count(findings: &[Finding], mode: Mode) -> String {
    let mut counts = BTreeMap::new();
    for finding in findings {
        *counts.entry(word(&finding.state, mode)).or_insert(0_usize) += 1;
    }
    let parts: Vec<_> = counts.iter().map(|(word, count)| format!("{count} {word}")).collect();
    if parts.is_empty() { String::new() } else { format!("snapshots: {}\n", parts.join(", ")) }
}
