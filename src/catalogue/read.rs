//! Finds the entries of each module.

use super::comment::{self, Comment};
use super::parsed::Parsed;
use super::signature::Signature;
use super::{Catalogue, Entry, Module};
use crate::elaborate::LIBRARY;
use crate::syntax::{BlockKind, Item, ItemKind};

impl Catalogue {
    pub fn built_in() -> Catalogue {
        catalogue(LIBRARY)
    }
}

/// From the name and text of each module.
pub fn catalogue(library: &[(&str, &str)]) -> Catalogue {
    let definitions: Vec<_> = library.iter().map(|(name, text)| Parsed::definitions(name, text)).collect();
    // One module is held whole at a time, since a syntax tree takes many times the memory of its text.
    let modules = library.iter().map(|(name, text)| {
        let (module, (title, introduction)) = (Parsed::new(name, text), comment::opening(text));
        let entries = module.items.iter().filter_map(|item| module.entry(item, &definitions)).collect();
        Module { name: module.source.name.clone(), title, introduction, entries }
    });
    Catalogue { modules: modules.collect() }
}

impl Parsed {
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
