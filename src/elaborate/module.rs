//! The names that a file declares outside its blocks, and those that it imports.

use std::cell::{OnceCell, RefCell};
use std::collections::{BTreeMap, BTreeSet};
use std::path::PathBuf;
use std::rc::{Rc, Weak};

use super::data_part::Data;
use super::message::{did_you_mean, rests_on_failure};
use super::settled::Settled;
use super::{Block, Datum, Elaborated, File, library};
use crate::diagnostic::{Code, Diagnostic, Place, Source};
use crate::kernel::{Value, Variable};
use crate::syntax::{self, Name, Span};

/// Each block keeps a copy of those that it may print, which would take quadratic memory.
const MAX_OFFERED_ABBREVIATIONS: usize = 100;

pub struct Module {
    pub source: Rc<Source>,
    /// What the paths of its imports are relative to.
    pub directory: PathBuf,
    /// `None` while it is being read.
    pub file: Option<Rc<File>>,
    /// Every module that it uses, directly or not, with the position of the `use`.
    pub imports: Vec<(usize, usize)>,
    /// An import failed, so a missing name may be no fault of the item that mentions it.
    pub failed_import: Option<Place>,
    pub values: Table<Abbreviation>,
    pub data: Table<Data>,
    /// What its text has taken from files, by name.
    pub data_names: RefCell<BTreeMap<Variable, Weak<Datum>>>,
    /// The data files that it read or looked for.
    pub data_files: RefCell<Vec<PathBuf>>,
    /// The table of the `for` which is being read.
    pub table: Option<Rc<super::Table>>,
    /// Claims, theorems, axioms and certificates.
    pub facts: Table<Deferred<Rc<Block>>>,
    pub settings: Table<Deferred<Setting>>,
    /// By where a block starts: how many items it and the blocks above it have, with those of their settings.
    pub unfolded_items: BTreeMap<usize, usize>,
}

pub type Table<T> = BTreeMap<String, Entry<T>>;

/// Picks one of a module's tables.
pub type Namespace<T> = fn(&Module) -> &Table<T>;

pub struct Entry<T> {
    pub place: Place,
    /// `None` if it has an error.
    pub meaning: Option<T>,
}

/// What an item comes to. That of a shipped module waits until it is asked for.
pub struct Deferred<T> {
    pub(super) module: usize,
    pub(super) span: Span,
    pub(super) read: OnceCell<Option<T>>,
}

impl<T> From<T> for Deferred<T> {
    fn from(value: T) -> Deferred<T> {
        Deferred { module: 0, span: Span::default(), read: OnceCell::from(Some(value)) }
    }
}

/// A `let` outside any block.
pub struct Abbreviation {
    pub value: Value,
    /// The data that are dimensions in it. A block that uses it takes them as fixed.
    pub dimensions: Vec<Settled>,
}

/// Kept as written, since each block that includes it gets variables of its own.
pub struct Setting {
    pub block: syntax::Block,
    pub module: usize,
}

/// What the text at one position of one file can see.
#[derive(Clone, Copy)]
pub struct View<'a> {
    pub modules: &'a [Module],
    pub module: usize,
    pub position: usize,
    /// 0 in a block, 1 in its setting, 2 in the setting of that, and so on.
    pub level: usize,
}

impl Module {
    pub fn new(source: Source, directory: PathBuf) -> Module {
        Module {
            source: Rc::new(source),
            directory,
            file: None,
            imports: Vec::new(),
            failed_import: None,
            values: Table::new(),
            data: Table::new(),
            data_names: RefCell::default(),
            data_files: RefCell::default(),
            table: None,
            facts: Table::new(),
            settings: Table::new(),
            unfolded_items: BTreeMap::new(),
        }
    }

    pub fn place(&self, span: Span) -> Place {
        Place { source: self.source.clone(), span }
    }
}

impl<'a> View<'a> {
    pub fn place(self, span: Span) -> Place {
        self.modules[self.module].place(span)
    }

    fn imported(self) -> impl Iterator<Item = &'a Module> {
        let imports = self.modules[self.module].imports.iter();
        imports.filter(move |(_, position)| *position < self.position).map(move |(module, _)| &self.modules[*module])
    }

    /// What this file itself has declared so far under the name.
    pub fn own<T>(self, namespace: Namespace<T>, name: &str) -> Option<&'a Entry<T>> {
        namespace(&self.modules[self.module]).get(name).filter(|entry| entry.place.span.start < self.position)
    }

    /// The file's own entry, or else all the imported ones.
    fn entries<T>(self, namespace: Namespace<T>, name: &str) -> Vec<&'a Entry<T>> {
        match self.own(namespace, name) {
            Some(entry) => vec![entry],
            None => self.imported().filter_map(|module| namespace(module).get(name)).collect(),
        }
    }

    pub fn find<T>(self, namespace: Namespace<T>, name: &Name) -> Elaborated<Option<&'a T>> {
        let place = self.place(name.span);
        match self.entries(namespace, &name.text)[..] {
            [] => Ok(None),
            [only] => only.meaning.as_ref().map(Some).ok_or_else(|| rests_on_failure(&name.text, &place, &only.place)),
            [first, second, ..] => {
                let (a, b) = (&first.place.source.name, &second.place.source.name);
                Err(Diagnostic::new(Code::Name, format!("`{}` is imported from both {a} and {b}", name.text))
                    .at(&place, "")
                    .at(&first.place, "it could be this")
                    .at(&second.place, "or this")
                    .help("rename one of them, or use only one of the files"))
            }
        }
    }

    pub fn names<T: 'a>(self, namespace: Namespace<T>) -> impl Iterator<Item = &'a str> {
        let modules = self.imported().chain([&self.modules[self.module]]);
        modules.flat_map(move |module| namespace(module).keys().map(String::as_str))
    }

    /// The abbreviations that their names reach from here, oldest first. A file with very many gives only those that
    /// the text mentions.
    pub fn abbreviations(self, text: &str) -> Vec<(String, Value)> {
        let mut found = Vec::new();
        for module in self.imported().chain([&self.modules[self.module]]) {
            let mut entries: Vec<_> = if module.values.len() <= MAX_OFFERED_ABBREVIATIONS {
                module.values.iter().collect()
            } else {
                let words: BTreeSet<_> = text.split(|c: char| !c.is_alphanumeric() && !"_'".contains(c)).collect();
                words.into_iter().filter_map(|word| module.values.get_key_value(word)).collect()
            };
            entries.sort_by_key(|(_, entry)| entry.place.span.start);
            for (name, entry) in entries {
                if matches!(self.entries(|module| &module.values, name)[..], [only] if std::ptr::eq(only, entry)) {
                    found.extend(entry.meaning.as_ref().map(|it| (name.clone(), it.value.clone())));
                }
            }
        }
        found
    }

    /// The error for a name that was not found, unless a failed import may be to blame.
    pub fn missing<'c>(self, name: &Name, message: String, known: impl IntoIterator<Item = &'c str>) -> Diagnostic {
        let place = self.place(name.span);
        if let Some(import) = &self.modules[self.module].failed_import {
            let message = format!("`{}` is missing, perhaps because an import failed", name.text);
            return Diagnostic::new(None, message).at(&place, "").at(import, "this failed");
        }
        let is_unused = |wanted: &&str| self.imported().all(|module| module.source.name != *wanted);
        let import = library::module_with(&name.text).filter(is_unused);
        let help = import.map(|module| format!("it is in the library: write `use {module}` at the top of the file"));
        Diagnostic {
            help: help.or_else(|| did_you_mean(&name.text, known)),
            ..Diagnostic::new(Code::Name, message).at(&place, "")
        }
    }
}
