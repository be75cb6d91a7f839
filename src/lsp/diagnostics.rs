//! Outcomes as the editor's diagnostics: each item that is not certified, and each value that was computed.

use lsp_types::{
    Diagnostic, DiagnosticRelatedInformation, DiagnosticSeverity as Severity, Location, NumberOrString, Range,
};

use super::analysis::{Analysis, Judged};
use super::document::Document;
use super::library::Copies;
use crate::check::Verdict;
use crate::diagnostic::Place;
use crate::present::ItemReport;
use crate::syntax::{self, Span};

pub fn diagnostics(analysis: &Analysis, library: &Copies) -> Vec<Diagnostic> {
    let judged = analysis.judged();
    judged.iter().filter_map(|item| setback(analysis, item, library).or_else(|| value(analysis, item))).collect()
}

pub fn plain(range: Range, severity: Severity, message: String) -> Diagnostic {
    Diagnostic {
        severity: Some(severity),
        source: Some("surebound".to_owned()),
        ..Diagnostic::new_simple(range, message)
    }
}

fn severity(verdict: Verdict) -> Severity {
    match verdict {
        Verdict::Refuted | Verdict::Rejected => Severity::ERROR,
        Verdict::Undecided | Verdict::Assumed => Severity::WARNING,
        Verdict::Blocked | Verdict::Certified => Severity::INFORMATION,
    }
}

/// Under `for`, that of the first of the worst rows.
fn setback(analysis: &Analysis, judged: &Judged, library: &Copies) -> Option<Diagnostic> {
    let failed: Vec<&ItemReport> = judged.rows.iter().copied().filter(|row| row.diagnostic.is_some()).collect();
    let item = failed.iter().min_by_key(|row| severity(row.verdict))?;
    let cause = item.diagnostic.as_ref()?;
    let is_inside = |span: &Span| (judged.part.start..=judged.part.end).contains(&span.start);
    let main = cause.labels.first().and_then(|(place, _)| analysis.span_of(place, judged)).filter(is_inside);
    let (main_label, others) = cause.labels.split_at(main.is_some().into());

    let mut lines = vec![format!("{}: {}", item.verdict.as_str(), cause.message)];
    lines.extend(main_label.iter().map(|(_, label)| label.clone()).filter(|label| !label.is_empty()));
    lines.extend(
        item.row.as_ref().map(|row| {
            format!("on row {}; not certified on {} of {} rows", row.number, failed.len(), judged.rows.len())
        }),
    );
    lines.extend(cause.notes.iter().map(|note| format!("note: {note}")));
    lines.extend(cause.help.iter().map(|help| format!("help: {help}")));
    let related = others.iter().filter_map(|(place, label)| {
        let message = if label.is_empty() { "here" } else { label }.to_owned();
        Some(DiagnosticRelatedInformation { location: location(analysis, judged, place, library)?, message })
    });
    let range = analysis.project.document.range(main.unwrap_or(judged.span));
    Some(Diagnostic {
        code: cause.code.map(|code| NumberOrString::String(code.as_str().to_owned())),
        related_information: Some(related.collect()),
        ..plain(range, severity(item.verdict), lines.join("\n"))
    })
}

fn location(analysis: &Analysis, judged: &Judged, place: &Place, library: &Copies) -> Option<Location> {
    let (project, source) = (&analysis.project, &place.source);
    if analysis.is_edited(place) {
        return Some(project.document.location(analysis.span_of(place, judged)?));
    }
    let path = if source.is_built_in { library.path(&source.name)? } else { project.edited().beside(&source.name) };
    Some(Document::at(&path.canonicalize().ok()?, &source.text)?.location(place.span))
}

/// What a `?` or a `show` came to, marked on that one word.
fn value(analysis: &Analysis, judged: &Judged) -> Option<Diagnostic> {
    let [item] = judged.rows[..] else { return None };
    let mark = if item.is_vacuous { " (vacuous)" } else { "" };
    let message = format!("{}: {}{mark}", item.verdict.as_str(), item.value.as_ref()?);
    let tokens = syntax::tokenize(analysis.project.edited().slice(judged.span)).ok()?;
    let word = tokens.iter().find(|token| token.text == "?").or(tokens.first())?.span;
    let span = Span { start: judged.span.start + word.start, end: judged.span.start + word.end };
    Some(plain(analysis.project.document.range(span), severity(item.verdict), message))
}
