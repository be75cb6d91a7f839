//! The items that stand at the top level of a file, and the names that they leave behind.

use std::rc::Rc;

use super::block::heading;
use super::message::declared_twice;
use super::module::{Abbreviation, Entry, Module, Setting, Table, View};
use super::scope::{Elaborator, Meaning};
use super::settled::Settled;
use super::{Block, BlockKind, Content, Loader};
use crate::diagnostic::{Code, Diagnostic, Place};
use crate::syntax::{self, Item, ItemKind, Name, Span};

/// Each block has its own copy of its setting's items, so the length of a file does not bound their number.
const MAX_UNFOLDED_ITEMS: usize = 500_000;

fn too_many_unfolded_items(place: &Place) -> Diagnostic {
    let message = format!("the blocks above have more than {MAX_UNFOLDED_ITEMS} items, with those of their settings");
    Diagnostic::new(Code::Limit, message)
        .at(place, "")
        .help("split the file, or put its numbers in a table and use `for`")
}

impl Loader {
    /// The blocks that the item comes to, if there is anything in them to check or report.
    pub(super) fn top_level(&mut self, module: usize, item: Item) -> Vec<Rc<Block>> {
        match item.kind {
            ItemKind::Loop(written) => self.table_loop(module, written, item.span),
            _ => Vec::from_iter(self.single(module, item)),
        }
    }

    /// The row, and all that the items declare, go out of scope at the closing brace.
    fn table_loop(&mut self, module: usize, written: syntax::Loop, span: Span) -> Vec<Rc<Block>> {
        let header = self.modules[module].place(Span { start: span.start, end: written.row.span.end });
        let mut elaborator = self.elaborator(module, BlockKind::Loose, &header);
        let tables = elaborator.check_new(&written.row).and_then(|()| elaborator.tables(&written));
        let tables = tables.map_err(|error| elaborator.fail("for", None, header, error));
        let mut blocks = Vec::from_iter(Some(Rc::new(elaborator.finish())).filter(|block| !block.items.is_empty()));
        for pass in tables.map_or(vec![None], |tables| tables.into_iter().map(Some).collect()) {
            let (current, (table, row)) = (&mut self.modules[module], pass.unzip());
            let place = current.place(written.row.span);
            enter(&mut current.data, &written.row, place, row);
            current.table = table;
            blocks.extend(written.items.iter().filter_map(|item| self.single(module, item.clone())));
            self.modules[module].forget_from(span.start);
        }
        blocks
    }

    fn single(&mut self, module: usize, item: Item) -> Option<Rc<Block>> {
        let place = self.modules[module].place(item.span);
        let (block, meaning, dimensions) = match item.kind {
            ItemKind::Block(written) => return self.named_block(module, written, place),
            ItemKind::Use(ref import) if self.modules[module].table.is_none() => {
                let error = self.import(module, import, item.span).err()?;
                let mut elaborator = self.elaborator(module, BlockKind::Loose, &place);
                elaborator.fail("use", None, place, error);
                (elaborator.finish(), None, Vec::new())
            }
            _ => {
                let mut elaborator = self.elaborator(module, BlockKind::Loose, &place);
                elaborator.item(&item);
                elaborator.block.abbreviations.clear();
                let meaning = elaborator.values.pop_first().map(|(_, binding)| binding.meaning);
                let dimensions = elaborator.timings.settled.borrow().clone();
                (elaborator.finish(), meaning, dimensions)
            }
        };
        let block = Rc::new(block);
        self.modules[module].record(&item, &block, meaning, &dimensions);
        (!block.items.is_empty()).then_some(block)
    }

    fn elaborator(&self, module: usize, kind: BlockKind, place: &Place) -> Elaborator<'_> {
        Elaborator::new(View { modules: &self.modules, module, position: place.span.start, level: 0 }, kind, place)
    }

    fn named_block(&mut self, module: usize, written: syntax::Block, place: Place) -> Option<Rc<Block>> {
        let kind = BlockKind::from(&written);
        let (current, name) = (&self.modules[module], written.name.clone());
        let name_place = current.place(name.span);
        let earlier = match kind {
            BlockKind::Setting => current.settings.get(&name.text).map(|entry| &entry.place),
            _ => current.facts.get(&name.text).map(|entry| &entry.place),
        };
        let clash = earlier.map(|first| declared_twice(&name.text, &name_place, first));
        let items_above = current.unfolded_items.range(..place.span.start).next_back().map_or(0, |(_, count)| *count);
        let excess = (items_above > MAX_UNFOLDED_ITEMS).then(|| too_many_unfolded_items(&name_place));
        let mut elaborator = self.elaborator(module, kind, &place);
        let is_usable = elaborator.named_block(&written, clash.or(excess));
        let block = Rc::new(elaborator.finish());

        let current = &mut self.modules[module];
        current.unfolded_items.insert(place.span.start, items_above + block.items.len());
        if block.kind != BlockKind::Setting {
            enter(&mut current.facts, &name, name_place, is_usable.then(|| block.clone().into()));
            return Some(block);
        }
        let has_error = block.items.iter().any(|item| matches!(item.content, Content::Failed(_)));
        let setting = (is_usable && !has_error).then(|| Setting { block: written, module }.into());
        enter(&mut current.settings, &name, name_place, setting);
        has_error.then_some(block)
    }
}

impl Module {
    /// Enters the names of an item outside any block. Those of a failed one are kept, to block what mentions them.
    fn record(&mut self, item: &Item, block: &Rc<Block>, mut meaning: Option<Meaning>, dimensions: &[Settled]) {
        let (keyword, name) = heading(item);
        if keyword == "use" {
            self.failed_import.get_or_insert_with(|| block.place.clone());
        }
        let names = match &item.kind {
            ItemKind::Declare(_, all) => all.iter().map(|declared| &declared.name).collect(),
            _ => Vec::from_iter(name),
        };
        for name in names {
            let place = self.place(name.span);
            match keyword {
                "setting" => enter(&mut self.settings, name, place, None),
                "claim" | "step" | "assume" | "observe" | "theorem" | "certificate" | "axiom" => {
                    let is_read = block.items.iter().any(|item| matches!(item.content, Content::Goal(_)));
                    enter(&mut self.facts, name, place, is_read.then(|| block.clone().into()));
                }
                _ => match meaning.take() {
                    Some(Meaning::Data(data)) => enter(&mut self.data, name, place, Some(data)),
                    Some(Meaning::Value(value)) => {
                        enter(
                            &mut self.values,
                            name,
                            place,
                            Some(Abbreviation { value, dimensions: dimensions.to_vec() }),
                        );
                    }
                    _ if self.data.contains_key(&name.text) => {}
                    _ => enter(&mut self.values, name, place, None),
                },
            }
        }
    }

    fn forget_from(&mut self, position: usize) {
        self.values.retain(|_, entry| entry.place.span.start < position);
        self.data.retain(|_, entry| entry.place.span.start < position);
        self.facts.retain(|_, entry| entry.place.span.start < position);
        self.settings.retain(|_, entry| entry.place.span.start < position);
        self.table = None;
    }
}

/// The first declaration of a name stands.
fn enter<T>(table: &mut Table<T>, name: &Name, place: Place, meaning: Option<T>) {
    table.entry(name.text.clone()).or_insert(Entry { place, meaning });
}
