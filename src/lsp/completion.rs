//! Completion of theorems, arguments, names, modules and keywords.

use std::collections::HashSet;

use lsp_types::{CompletionItem, CompletionItemKind as Kind, Documentation, MarkupContent, MarkupKind, TextEdit};

use super::cursor::{Cursor, Namespace};
use super::hover::declaration;
use super::library;
use super::project::{MODULES, Origin, Project};
use super::scope::{Symbol, declared_in, find};
use super::situation::{Due, situation};
use crate::elaborate::{LIBRARY, built_in_names, form_names, heading, rule_names};
use crate::syntax::{self, Item, ItemKind, Span};

pub fn completions(project: &Project, offset: usize) -> Vec<CompletionItem> {
    let cursor = Cursor::at(project.edited(), offset);
    let Some((due, typed)) = situation(project.edited(), &cursor) else { return Vec::new() };
    let mut items = match due {
        Due::Keyword => plain(syntax::keywords().chain(["by"]), Kind::KEYWORD),
        Due::Module => plain(LIBRARY.iter().map(|(module, _)| *module), Kind::MODULE),
        Due::Name(namespace) => names(project, &cursor, namespace),
        Due::Argument(callee, namespace) => match find(project.visible(&cursor), &callee, namespace) {
            Some(callee) => project.parameters(callee).into_iter().map(argument).collect(),
            None => names(project, &cursor, Namespace::Value),
        },
    };
    let mut seen = HashSet::new();
    items.retain(|item| seen.insert(item.label.clone()));
    for (position, item) in items.iter_mut().enumerate() {
        let text = item.insert_text.take().unwrap_or_else(|| item.label.clone());
        item.text_edit = Some(TextEdit::new(project.document.range(typed), text).into());
        item.sort_text = Some(format!("{position:05}"));
    }
    items
}

fn plain<'a>(words: impl Iterator<Item = &'a str>, kind: Kind) -> Vec<CompletionItem> {
    words.map(|word| CompletionItem { label: word.to_owned(), kind: Some(kind), ..Default::default() }).collect()
}

/// The names in scope, then the built-in ones, then the names of the library that need a `use`.
fn names(project: &Project, cursor: &Cursor, namespace: Namespace) -> Vec<CompletionItem> {
    // A proof cannot cite the item or the block that it stands in, nor any certificate.
    let is_open =
        |item: &Item| namespace != Namespace::Value && cursor.path.iter().any(|open| std::ptr::eq(*open, item));
    let is_usable = |symbol: &Symbol| {
        symbol.namespace == namespace && symbol.item.is_none_or(|item| heading(item).0 != "certificate")
    };
    let in_scope = project.visible(cursor).into_iter().filter(|symbol| !symbol.item.is_some_and(is_open));
    let mut items: Vec<_> = in_scope.filter(is_usable).map(described).collect();
    match namespace {
        Namespace::Value => return [items, plain(built_in_names().chain(form_names()), Kind::FUNCTION)].concat(),
        Namespace::Fact => items.extend(plain(rule_names(), Kind::KEYWORD)),
        Namespace::Setting => {}
    }
    let listed: HashSet<_> = items.iter().map(|item| item.label.clone()).collect();
    for module in MODULES.iter() {
        let Origin::Library(name) = module.origin else { continue };
        let offered = declared_in(&module.items, module, usize::MAX).filter(is_usable);
        items.extend(offered.filter(|symbol| !listed.contains(&symbol.name.text)).map(|symbol| CompletionItem {
            detail: Some(format!("adds `use {name}`")),
            additional_text_edits: Some(vec![import(project, cursor, name)]),
            ..described(symbol)
        }));
    }
    items
}

fn described(symbol: Symbol) -> CompletionItem {
    let is_entry = matches!(symbol.home.origin, Origin::Library(_)) && symbol.namespace != Namespace::Value;
    let description = is_entry.then(|| library::description(&symbol.name.text)).flatten();
    CompletionItem {
        label: symbol.name.text.clone(),
        kind: Some(match symbol.namespace {
            Namespace::Value => Kind::VARIABLE,
            Namespace::Fact => Kind::FUNCTION,
            Namespace::Setting => Kind::STRUCT,
        }),
        detail: declaration(symbol).and_then(|text| text.lines().next().map(String::from)),
        documentation: description
            .map(|value| Documentation::MarkupContent(MarkupContent { kind: MarkupKind::Markdown, value })),
        ..Default::default()
    }
}

fn argument(symbol: Symbol) -> CompletionItem {
    CompletionItem {
        kind: Some(Kind::FIELD),
        insert_text: Some(format!("{} = ", symbol.name.text)),
        ..described(symbol)
    }
}

/// A new `use` goes above the first one, or else at the top.
fn import(project: &Project, cursor: &Cursor, module: &str) -> TextEdit {
    let edited = project.edited();
    let first_use =
        edited.items.iter().find(|item| matches!(item.kind, ItemKind::Use(_)) && item.span.end < cursor.offset);
    let (start, text) = match first_use {
        Some(item) => (item.span.start, format!("use {module}\n")),
        None => (edited.text.len() - edited.text.trim_start_matches('\u{FEFF}').len(), format!("use {module}\n\n")),
    };
    TextEdit::new(project.document.range(Span { start, end: start }), text)
}
