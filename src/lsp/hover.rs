//! Hover: an item's verdict, a fact's statement, a term's value, and what a name may depend on.

use lsp_types::{Hover, HoverContents, MarkupContent, MarkupKind};

use super::analysis::Analysis;
use super::cursor::{Cursor, Namespace};
use super::library;
use super::probe::{Knowledge, probe};
use super::project::{Origin, inner_items};
use super::scope::Symbol;
use crate::elaborate::{binder_form, heading};
use crate::present::{BlockReport, FileReport};
use crate::report;
use crate::syntax::{Expr, ExprKind, Item, ItemKind, Span};

/// A longer text is cut, such as the table of a `for`.
const MAX_LINES: usize = 40;

pub fn hover(analysis: &mut Analysis, offset: usize) -> Option<Hover> {
    let project = &analysis.project;
    let cursor = Cursor::at(project.edited(), offset);
    let item = *cursor.path.last().filter(|item| cursor.touches(item.span))?;
    let symbol = project.resolve(&cursor);
    let mention = cursor.mention.as_ref();
    let term = match (mention, cursor.term) {
        (Some(mention), _) if mention.namespace != Namespace::Value => None,
        (Some(mention), None) => Some(match &item.kind {
            ItemKind::Let { parameters, body, .. } if parameters.is_empty() => body.clone(),
            _ => Expr { kind: ExprKind::Name(mention.name.clone()), span: mention.name.span },
        }),
        (_, term) => term.filter(|term| !matches!(term.kind, ExprKind::Unknown { .. })).cloned(),
    };

    let mut sections = Vec::from_iter(symbol.and_then(|symbol| describe(analysis, symbol)));
    if let Some(term) = &term {
        let knowledge =
            probe(&mut analysis.draft, &mut analysis.checker, &cursor, term, project.edited().slice(term.span));
        analysis.checker.forget_unused();
        let written = mention.filter(|_| cursor.term.is_none()).map_or(term.span, |mention| mention.name.span);
        sections.extend(tell(project.edited().slice(written), &knowledge));
        if let ExprKind::Binder { head, .. } = &term.kind
            && sections.is_empty()
            && cursor.touches(head.span)
        {
            sections.extend(binder_form(&head.text).map(|form| format!("It is written {form}.")));
        }
    }
    if mention.is_none() && term.is_none() {
        sections.extend(verdict(analysis, item));
    }
    let span = mention.map(|mention| mention.name.span).or(term.map(|term| term.span));
    (!sections.is_empty()).then(|| Hover {
        contents: HoverContents::Markup(MarkupContent { kind: MarkupKind::Markdown, value: sections.join("\n\n") }),
        range: span.map(|span| project.document.range(span)),
    })
}

/// The text that declares a name. Of a block, the header.
pub fn declaration(symbol: Symbol<'_>) -> Option<&str> {
    let item = symbol.item?;
    let end = inner_items(item).first().map_or(item.span.end, |first| first.span.start);
    let text = symbol.home.slice(Span { start: item.span.start, end });
    Some(if end < item.span.end { text.lines().next()?.trim_end_matches([' ', '{']) } else { text })
}

fn describe(analysis: &Analysis, symbol: Symbol) -> Option<String> {
    let (item, home) = (symbol.item?, symbol.home);
    if symbol.namespace == Namespace::Value {
        return Some(fenced("bound", declaration(symbol)?));
    }
    let is_edited = home.origin == analysis.project.edited().origin;
    let is_top_level = home.items.iter().any(|other| std::ptr::eq(other, item));
    let described = match home.origin {
        Origin::Library(_) if is_top_level => library::description(&symbol.name.text),
        _ if is_edited && matches!(item.kind, ItemKind::Goal(_)) => verdict(analysis, item),
        _ => None,
    };
    described.or_else(|| {
        let conclusion = inner_items(item).iter().find(|item| is_edited && heading(item).0 == "conclude");
        let verdict = conclusion.and_then(|conclusion| verdict(analysis, conclusion));
        Some([fenced("bound", home.slice(item.span))].into_iter().chain(verdict).collect::<Vec<_>>().join("\n\n"))
    })
}

/// The item's part of the report: its verdict and statement, and its ledger.
fn verdict(analysis: &Analysis, item: &Item) -> Option<String> {
    let judged = analysis.judged().into_iter().find(|judged| judged.span == item.span)?;
    let source = judged.rows.first()?.place.source.clone();
    let items = judged.rows.into_iter().cloned().collect();
    let block = BlockReport { heading: None, items, audit: judged.block.audit.clone() };
    Some(fenced("text", &report::stable(&FileReport { source, blocks: vec![block] })))
}

fn tell(written: &str, knowledge: &Knowledge) -> Vec<String> {
    let value = knowledge.value.as_ref().map(|value| {
        let condition = if knowledge.is_conditional { "\n\nGiven the ranges and hypotheses above." } else { "" };
        fenced("bound", &format!("{written} {} {value}", value.relation())) + condition
    });
    let listed = |names: &[String]| names.iter().map(|name| format!("`{name}`")).collect::<Vec<_>>().join(", ");
    let subject = knowledge.head.as_ref().map_or("This".to_owned(), |head| format!("`{head}`"));
    let samples = knowledge.samples.as_deref().map(|samples| match samples {
        [] => format!("{subject} depends on no sample."),
        [_] => format!("{subject} may depend on the sample {}.", listed(samples)),
        _ => format!("{subject} may depend on the samples {}.", listed(samples)),
    });
    let populations = Some(&knowledge.populations).filter(|names| !names.is_empty());
    let unknown =
        populations.map(|names| format!("It cannot be observed, as it mentions the unknown {}.", listed(names)));
    [value, samples, unknown].into_iter().flatten().collect()
}

/// The fence is longer than any in the text, so that users' text stays text.
fn fenced(language: &str, text: &str) -> String {
    let longest = text.split(|letter| letter != '`').map(str::len).max().unwrap_or(0);
    let fence = "`".repeat(3.max(longest + 1));
    let mut lines: Vec<_> = text.lines().take(MAX_LINES).collect();
    lines.extend(text.lines().nth(MAX_LINES).map(|_| "..."));
    format!("{fence}{language}\n{}\n{fence}", lines.join("\n"))
}
