//! A file that is being edited. The library, the files that it uses and its items above an edit are read only once.

use std::collections::BTreeMap;
use std::mem;
use std::path::Path;
use std::rc::Rc;

use super::data_part::Data;
use super::module::Deferred;
use super::module::{Abbreviation, Module, Setting, Table};
use super::{Block, Content, File, Loader, is_library_text};
use crate::diagnostic::{Code, Place, Source};
use crate::syntax::{Item, Span};

/// It does not notice a change on disk: start a new one then.
pub struct Draft {
    loader: Loader,
    module: usize,
    spans: Vec<Span>,
    parts: Vec<File>,
}

/// What a module declares from some position on.
struct Tail {
    imports: Vec<(usize, usize)>,
    failed_import: Option<Place>,
    values: Table<Abbreviation>,
    data: Table<Data>,
    facts: Table<Deferred<Rc<Block>>>,
    settings: Table<Deferred<Setting>>,
    unfolded_items: BTreeMap<usize, usize>,
}

impl Draft {
    /// Without a path, imports are relative to the working directory.
    pub fn new(name: String, path: Option<&Path>) -> Draft {
        let mut loader = Loader::new();
        let module = loader.begin(Source { name, text: String::new(), is_built_in: false }, path);
        Draft { loader, module, spans: Vec::new(), parts: Vec::new() }
    }

    /// What each top-level item comes to.
    pub fn parts(&self) -> &[File] {
        &self.parts
    }

    /// Takes a new text, with its parsed items. The places of an item that is kept stay in the older text.
    pub fn revise(&mut self, text: &str, items: &[Item]) {
        let kept = self.unchanged(text, items);
        let module = &mut self.loader.modules[self.module];
        if let Some(first_changed) = self.spans.get(kept) {
            module.split_off(first_changed.start);
        }
        module.source = Rc::new(Source { name: module.source.name.clone(), text: text.to_owned(), is_built_in: false });
        self.spans = items.iter().map(|item| item.span).collect();
        self.parts.truncate(kept);
        for item in &items[kept..] {
            let part = self.read(item.clone());
            self.parts.push(part);
        }
    }

    /// What a top-level item would come to in the place of the one that starts where it does. It leaves no trace.
    pub fn try_out(&mut self, item: Item) -> File {
        let start = item.span.start;
        let tail = self.loader.modules[self.module].split_off(start);
        let part = self.read(item);
        let module = &mut self.loader.modules[self.module];
        module.split_off(start);
        module.append(tail);
        part
    }

    fn read(&mut self, item: Item) -> File {
        File {
            blocks: self.loader.top_level(self.module, item),
            source: self.loader.modules[self.module].source.clone(),
        }
    }

    /// How many items, from the first on, are sure to be read as before.
    fn unchanged(&self, text: &str, items: &[Item]) -> usize {
        let old = &self.loader.modules[self.module].source.text;
        // Whether an axiom is the library's own depends on the whole text.
        if is_library_text(old) || is_library_text(text) {
            return 0;
        }
        let common = old.bytes().zip(text.bytes()).take_while(|(old, new)| old == new).count();
        let pairs = self.spans.iter().zip(&self.parts).zip(items);
        pairs.take_while(|((span, part), item)| **span == item.span && span.end <= common && parses(part)).count()
    }
}

/// How broken text is cut into items depends on what follows it.
fn parses(part: &File) -> bool {
    let mut items = part.blocks.iter().flat_map(|block| &block.items);
    !items.any(
        |item| matches!(&item.content, Content::Failed(error) if matches!(error.code, Some(Code::Syntax | Code::Limit))),
    )
}

impl Module {
    fn split_off(&mut self, position: usize) -> Tail {
        Tail {
            imports: self.imports.extract_if(.., |(_, start)| *start >= position).collect(),
            failed_import: self.failed_import.take_if(|place| place.span.start >= position),
            values: split_off(&mut self.values, position),
            data: split_off(&mut self.data, position),
            facts: split_off(&mut self.facts, position),
            settings: split_off(&mut self.settings, position),
            unfolded_items: self.unfolded_items.split_off(&position),
        }
    }

    fn append(&mut self, tail: Tail) {
        self.imports.extend(tail.imports);
        self.failed_import = self.failed_import.take().or(tail.failed_import);
        self.values.extend(tail.values);
        self.data.extend(tail.data);
        self.facts.extend(tail.facts);
        self.settings.extend(tail.settings);
        self.unfolded_items.extend(tail.unfolded_items);
    }
}

fn split_off<T>(table: &mut Table<T>, position: usize) -> Table<T> {
    let (earlier, later) = mem::take(table).into_iter().partition(|(_, entry)| entry.place.span.start < position);
    *table = earlier;
    later
}
