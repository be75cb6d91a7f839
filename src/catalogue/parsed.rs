//! A module of the library, as its text and its items.

use std::rc::Rc;

use crate::diagnostic::{Place, Source};
use crate::syntax::{self, Block, BlockKind, GoalKind, Item, ItemKind, Span};

pub struct Parsed {
    pub source: Rc<Source>,
    pub items: Vec<Item>,
}

impl Parsed {
    pub fn new(name: &str, text: &str) -> Parsed {
        let source = Rc::new(Source { name: name.into(), text: text.into(), is_built_in: true });
        let mut items = syntax::parse_file(text);
        // The steps are most of the library, and no entry shows them.
        for item in &mut items {
            if let ItemKind::Block(block) = &mut item.kind {
                block.items.retain(|item| !matches!(&item.kind, ItemKind::Goal(goal) if goal.kind == GoalKind::Step));
                block.items.shrink_to_fit();
            }
        }
        Parsed { source, items }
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
