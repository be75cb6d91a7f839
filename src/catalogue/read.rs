//! Finds the entries of each module.

use std::rc::Rc;

use super::comment::{self, Comment};
use super::signature::Signature;
use super::{Catalogue, Entry, Module};
use crate::diagnostic::{Place, Source};
use crate::syntax::{self, Block, BlockKind, Item, ItemKind, Span};

pub struct Parsed {
    source: Rc<Source>,
    pub items: Vec<Item>,
}

/// From the name and text of each module.
pub fn catalogue(library: &[(&str, &str)]) -> Catalogue {
    let parsed: Vec<_> = library.iter().map(|(name, text)| Parsed::new(name, text)).collect();
    let modules = parsed.iter().map(|own| {
        let (title, introduction) = comment::opening(&own.source.text);
        let entries = own.items.iter().filter_map(|item| own.entry(item, &parsed)).collect();
        Module { name: own.source.name.clone(), title, introduction, entries }
    });
    Catalogue { modules: modules.collect() }
}

impl Parsed {
    fn new(name: &str, text: &str) -> Parsed {
        let source = Rc::new(Source { name: name.into(), text: text.into(), is_built_in: true });
        Parsed { source, items: syntax::parse_file(text) }
    }

    /// What is written there, on one line.
    pub fn line(&self, span: Span) -> String {
        Place { source: self.source.clone(), span }.text()
    }

    pub fn block(&self, kind: BlockKind, name: &str) -> Option<(&Block, Span)> {
        self.items.iter().find_map(|item| match &item.kind {
            ItemKind::Block(block) if block.kind == kind && block.name.text == name => Some((block, item.span)),
            _ => None,
        })
    }

    fn entry(&self, item: &Item, library: &[Parsed]) -> Option<Entry> {
        let comment = Comment::above(&self.source.text, item.span.start)?;
        let (name, kind, cite) = match &item.kind {
            ItemKind::Block(block) if block.kind != BlockKind::Certificate => {
                let setting = block.setting.as_ref().map(|(setting, _)| format!(" in `{}`", setting.text));
                (&block.name, block.kind.keyword().to_owned() + &setting.unwrap_or_default(), block.cite.as_ref())
            }
            ItemKind::Goal(goal) => (goal.name.as_ref()?, "claim".to_owned(), None),
            _ => return None,
        };
        let example = self.block(BlockKind::Certificate, &format!("{}_example", name.text));
        Some(Entry {
            name: name.text.clone(),
            kind,
            module: self.source.name.clone(),
            comment: comment.or_source(cite),
            signature: Signature::of(item, self, library),
            example: example.and_then(|(_, span)| self.source.text.get(span.start..span.end)).map(String::from),
        })
    }
}
