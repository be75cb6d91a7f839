//! The library as it is shipped: each item is read when it is first named, and a result is read without its proof.

use std::cell::OnceCell;
use std::rc::Rc;

use super::contents::{Listed, contents, statement};
use super::module::{Deferred, Entry, Module, Setting, View};
use super::scope::Elaborator;
use super::{Block, BlockKind, Elaborated, Loader};
use crate::diagnostic::{Code, Diagnostic};
use crate::syntax::{Import, Item, ItemKind, Name};

impl<T> Deferred<T> {
    fn get(&self, modules: &[Module], read: impl FnOnce(View, Item) -> Option<T>) -> Option<&T> {
        let view = View { modules, module: self.module, position: self.span.start, level: 0 };
        self.read.get_or_init(|| read(view, statement(&modules[self.module].source.text, self.span)?)).as_ref()
    }
}

impl Deferred<Rc<Block>> {
    pub fn block(&self, modules: &[Module]) -> Option<&Rc<Block>> {
        self.get(modules, |view, item| {
            let kind = if let ItemKind::Block(written) = &item.kind { written.into() } else { BlockKind::Loose };
            let mut elaborator = Elaborator::new(view, kind, &view.place(item.span));
            elaborator.block.is_shipped = true;
            match &item.kind {
                ItemKind::Block(written) => _ = elaborator.named_block(written, None),
                _ => elaborator.item(&item),
            }
            Some(Rc::new(elaborator.finish()))
        })
    }
}

impl<'a> View<'a> {
    pub fn fact(self, name: &Name) -> Elaborated<Option<&'a Rc<Block>>> {
        let found = self.find(|module| &module.facts, name)?;
        found.map(|it| it.block(self.modules).ok_or_else(|| unreadable(name))).transpose()
    }

    pub fn setting(self, name: &Name) -> Elaborated<Option<&'a Setting>> {
        let read = |view: View, item: Item| match item.kind {
            ItemKind::Block(block) => Some(Setting { block, module: view.module }),
            _ => None,
        };
        let found = self.find(|module| &module.settings, name)?;
        found.map(|it| it.get(self.modules, read).ok_or_else(|| unreadable(name))).transpose()
    }
}

fn unreadable(name: &Name) -> Diagnostic {
    Diagnostic::new(Code::Import, format!("`{}` cannot be read from the library", name.text))
}

impl Loader {
    /// Enters the names of a library module.
    pub(super) fn list(&mut self, module: usize, text: &str) {
        for Listed { keyword, name, span } in contents(text) {
            let current = &mut self.modules[module];
            let place = current.place(name.span);
            match keyword {
                "use" => _ = self.import(module, &Import::Library(name.text), span),
                "let" => _ = statement(text, span).map(|item| self.top_level(module, item)),
                "setting" => {
                    let meaning = Some(Deferred { module, span, read: OnceCell::new() });
                    current.settings.insert(name.text, Entry { place, meaning });
                }
                _ => {
                    let meaning = Some(Deferred { module, span, read: OnceCell::new() });
                    current.facts.insert(name.text, Entry { place, meaning });
                }
            }
        }
    }
}
