//! A module of the library, as its text and its items.

use std::rc::Rc;

use crate::diagnostic::{Place, Source};
use crate::syntax::{self, Block, BlockKind, Item, ItemKind, Span};

pub struct Parsed {
    pub source: Rc<Source>,
    pub items: Vec<Item>,
}

impl Parsed {
    pub fn new(name: &str, text: &str) -> Parsed {
        Parsed::without(name, text, &["step"])
    }

    /// Only what other modules can build on: its abbreviations and settings.
    pub fn definitions(name: &str, text: &str) -> Parsed {
        Parsed::without(name, text, &["step", "theorem", "axiom", "claim", "certificate"])
    }

    fn without(name: &str, text: &str, skipped: &[&str]) -> Parsed {
        let source = Rc::new(Source { name: name.into(), text: text.into(), is_built_in: true });
        Parsed { source, items: syntax::parse_without(text, skipped) }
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
}
