//! A document with all that it uses, parsed but not elaborated, so that half-typed text is no obstacle.

use std::path::{Path, PathBuf};
use std::sync::{Arc, LazyLock};

use lsp_types::Location;

use super::document::Document;
use super::library::Copies;
use crate::disk::Stamp;
use crate::elaborate::{LIBRARY, read_source};
use crate::syntax::{self, Import, Item, ItemKind, Size, Span, Table};

#[derive(PartialEq)]
pub enum Origin {
    /// With its links resolved.
    File(PathBuf),
    Untitled,
    Library(&'static str),
}

pub struct Text {
    pub origin: Origin,
    pub text: String,
    pub items: Vec<Item>,
}

pub struct Project {
    pub document: Arc<Document>,
    /// The document's first, and each once.
    pub texts: Vec<Arc<Text>>,
    /// Of every proof and data file that these name, taken before it was read.
    pub stamps: Vec<Stamp>,
    /// Of all the texts. Once it is past a limit, no more are read.
    size: Size,
}

pub static MODULES: LazyLock<Vec<Arc<Text>>> = LazyLock::new(|| {
    let parsed = |&(name, text): &(&'static str, &str)| {
        let items = syntax::parse_without(text, &["certificate", "step"]);
        Arc::new(Text { origin: Origin::Library(name), text: text.to_owned(), items })
    };
    LIBRARY.iter().map(parsed).collect()
});

pub fn module(name: &str) -> Option<&'static Arc<Text>> {
    MODULES.iter().find(|module| matches!(module.origin, Origin::Library(title) if title == name))
}

impl Project {
    pub fn of(document: &Arc<Document>) -> Project {
        let (first, size) = Text::parse(origin(document), document.text().to_owned());
        let mut project = Project { document: document.clone(), texts: vec![first], stamps: Vec::new(), size };
        let mut next = 0;
        while let Some(user) = project.texts.get(next).cloned() {
            project.follow(&user, &user.items);
            next += 1;
        }
        // The document is then one error. Its stamps stay, so that it is checked again once a used file shrinks.
        if let Err(error) = project.size.check() {
            let (origin, text) = (origin(document), document.text().to_owned());
            project.texts = vec![Arc::new(Text { origin, text, items: vec![syntax::unnamed_broken(error)] })];
        }
        project
    }

    /// The text of the document, as against those that it uses.
    pub fn edited(&self) -> &Text {
        &self.texts[0]
    }

    /// The text that an import leads to.
    pub fn used(&self, user: &Text, import: &Import) -> Option<&Text> {
        let origin = match import {
            Import::Library(name) => return module(name).map(Arc::as_ref),
            Import::File(path) => Origin::File(user.beside(path).canonicalize().ok()?),
        };
        self.texts.iter().find(|text| text.origin == origin).map(Arc::as_ref)
    }

    pub fn location(&self, text: &Text, span: Span, library: &Copies) -> Option<Location> {
        let path = match &text.origin {
            Origin::Library(module) => library.path(module)?,
            Origin::File(path) if text.origin != self.edited().origin => path.clone(),
            _ => return Some(self.document.location(span)),
        };
        Some(Document::at(&path, &text.text)?.location(span))
    }

    fn follow(&mut self, user: &Text, items: &[Item]) {
        for item in items {
            self.stamps.extend(named_file(item).map(|path| Stamp::of(user.beside(path))));
            if let ItemKind::Use(import) = &item.kind {
                self.read(user, import);
            }
            self.follow(user, inner_items(item));
        }
    }

    fn read(&mut self, user: &Text, import: &Import) {
        match import {
            Import::Library(name) => {
                let is_new = |text: &&Arc<Text>| self.texts.iter().all(|known| known.origin != text.origin);
                self.texts.extend(module(name).filter(is_new).cloned());
            }
            Import::File(_) if self.size.check().is_err() || self.used(user, import).is_some() => {}
            Import::File(name) => {
                if let Ok(path) = user.beside(name).canonicalize()
                    && let Ok(text) = read_source(&path, name)
                {
                    let (used, size) = Text::parse(Origin::File(path), text);
                    self.size += size;
                    self.texts.push(used);
                }
            }
        }
    }
}

impl Text {
    fn parse(origin: Origin, text: String) -> (Arc<Text>, Size) {
        let (items, size) = syntax::parse_and_measure(&text);
        (Arc::new(Text { origin, items, text }), size)
    }

    pub fn beside(&self, path: &str) -> PathBuf {
        match &self.origin {
            Origin::File(user) => user.parent().unwrap_or(user).join(path),
            _ => Path::new(path).to_owned(),
        }
    }

    pub fn slice(&self, span: Span) -> &str {
        self.text.get(span.start..span.end).unwrap_or_default()
    }
}

fn origin(document: &Document) -> Origin {
    let path = document.path.as_ref().map(|path| path.canonicalize().unwrap_or_else(|_| path.clone()));
    path.map_or(Origin::Untitled, Origin::File)
}

/// The path that a `use`, a `data` or a `for` reads.
pub fn named_file(item: &Item) -> Option<&str> {
    match &item.kind {
        ItemKind::Use(Import::File(path)) | ItemKind::Data { path, .. } => Some(path),
        ItemKind::Loop(syntax::Loop { table: Table::File(path, _), .. }) => Some(path),
        _ => None,
    }
}

pub fn inner_items(item: &Item) -> &[Item] {
    match &item.kind {
        ItemKind::Block(block) => &block.items,
        ItemKind::Loop(table_loop) => &table_loop.items,
        _ => &[],
    }
}
