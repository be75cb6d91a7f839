//! Reads files and follows their imports.

use std::collections::BTreeMap;
use std::io::ErrorKind;
use std::path::{Component, Path, PathBuf};
use std::rc::Rc;
use std::sync::LazyLock;

use super::message::did_you_mean;
use super::module::Module;
use super::{Block, Content, Elaborated, File, LIBRARY, library_hash};
use crate::diagnostic::{Code, Diagnostic, Source};
use crate::kernel::SHIPPED;
pub use crate::syntax::limits::MAX_FILE_BYTES;
use crate::syntax::{self, Goal, GoalKind, Import, Item, ItemKind, Size, Span, SyntaxError};

/// The longest chain of files that each use the next.
pub const MAX_IMPORT_DEPTH: usize = 64;

/// Reads each file and library module once, however often it is used.
#[derive(Default)]
pub struct Loader {
    pub(super) modules: Vec<Module>,
    by_path: BTreeMap<PathBuf, usize>,
    by_library_name: BTreeMap<&'static str, usize>,
    depth: usize,
    sought: Vec<PathBuf>,
    /// The modules whose inputs have been taken.
    reported_modules: usize,
    /// Of the files that were read for the current proof. One that an earlier proof used takes no more memory.
    size: Size,
    wants_library_proofs: bool,
    /// Whether a file was reached by a second name or in a cycle. How it was read then depends on what came first.
    is_order_seen: bool,
}

impl Loader {
    pub fn new() -> Loader {
        Loader::default()
    }

    /// One that reads the library with its proofs, so that each result is derived anew.
    pub fn with_library_proofs() -> Loader {
        Loader { wants_library_proofs: true, ..Loader::default() }
    }

    /// Fails only if the file cannot be read. Any other error is an item of the file.
    pub fn load(&mut self, path: &Path) -> Result<Rc<File>, Diagnostic> {
        self.load_as(path, &path.display().to_string())
    }

    /// Messages call the file `name`, and name those that it uses from there. If it cannot be read, they give its
    /// path, by which it is easier to find.
    pub fn load_as(&mut self, path: &Path, name: &str) -> Result<Rc<File>, Diagnostic> {
        self.next_proof();
        let (has_earlier, shown) = (!self.by_path.is_empty(), path.display().to_string());
        let module = self.open(path, name.to_owned(), &shown)?;
        if self.is_order_seen && has_earlier {
            return self.load_as(path, name);
        }
        Ok(self.file(module))
    }

    /// Lets go of all but the library, so that each file is read again.
    pub fn forget_files(&mut self) {
        self.by_path.clear();
        (self.sought, self.reported_modules) = (Vec::new(), 0);
        self.modules.truncate(self.by_library_name.values().max().map_or(0, |last| last + 1));
        for module in self.modules.iter_mut().filter(|module| !module.source.is_built_in) {
            *module =
                Module::new(Source { name: String::new(), text: String::new(), is_built_in: false }, PathBuf::new());
        }
    }

    /// Each proof and data file that was read or looked for so far.
    pub fn inputs(&self) -> Vec<PathBuf> {
        let data = self.modules.iter().flat_map(|module| module.data_files.borrow().clone());
        self.sought.iter().cloned().chain(data).collect()
    }

    /// Those since it was last asked.
    pub fn take_inputs(&mut self) -> Vec<PathBuf> {
        let data = self.modules.iter().skip(self.reported_modules).flat_map(|module| module.data_files.take());
        let inputs = self.sought.drain(..).chain(data).collect();
        self.reported_modules = self.modules.len();
        inputs
    }

    /// Imports are relative to the working directory.
    pub fn load_text(&mut self, name: &str, text: &str) -> Rc<File> {
        self.next_proof();
        let (items, size) = syntax::parse_and_measure(text);
        self.size += size;
        self.load_items(name, text, items)
    }

    /// A file that shows the term.
    pub fn load_term(&mut self, text: &str) -> Rc<File> {
        self.load_item("<term>", text, "show", syntax::parse_term(text).map(ItemKind::Show))
    }

    /// A file that claims the statement.
    pub fn load_statement(&mut self, text: &str) -> Rc<File> {
        let claim = syntax::parse_statement(text).map(|statement| {
            let (kind, by) = (GoalKind::Claim, Vec::new());
            ItemKind::Goal(Box::new(Goal { kind, name: None, case: None, probability: None, statement, by }))
        });
        self.load_item("<statement>", text, "claim", claim)
    }

    /// The theorems, axioms and claims of a library module, in order. One with an error is left out.
    pub fn library_results(&mut self, module: &str) -> Vec<Rc<Block>> {
        let module = self.open_library(module);
        let entries = module.iter().flat_map(|module| self.modules[*module].facts.values());
        let mut blocks: Vec<_> = entries.filter_map(|it| it.meaning.as_ref()?.block(&self.modules).cloned()).collect();
        blocks.sort_by_key(|block| block.place.span.start);
        blocks
    }

    /// Starts a module whose items are added one by one. It is never finished, so a `use` of its path is a cycle.
    pub(super) fn begin(&mut self, source: Source, path: Option<&Path>) -> usize {
        let (module, path) = (self.modules.len(), path.map(|path| path.canonicalize().unwrap_or(path.to_owned())));
        self.modules.push(Module::new(source, path.as_deref().and_then(Path::parent).unwrap_or(Path::new("")).into()));
        self.by_path.extend(path.map(|path| (path, module)));
        self.depth += 1;
        module
    }

    fn next_proof(&mut self) {
        // A file whose import was refused as too much for the last proof may be within the limits for the next.
        if std::mem::take(&mut self.is_order_seen) || self.size.check().is_err() {
            self.by_path.clear();
        }
        self.size = Size::default();
    }

    fn check_size(&self) -> Elaborated<()> {
        self.size
            .check()
            .map_err(|error| Diagnostic { help: error.help, ..Diagnostic::new(Code::Limit, error.message) })
    }

    fn load_item(
        &mut self,
        name: &str,
        text: &str,
        keyword: &'static str,
        parsed: Result<ItemKind, SyntaxError>,
    ) -> Rc<File> {
        let kind = parsed.unwrap_or_else(|error| ItemKind::Broken { keyword: Some(keyword), name: None, error });
        self.load_items(name, text, vec![Item { kind, span: Span { start: 0, end: text.len() } }])
    }

    fn load_items(&mut self, name: &str, text: &str, items: Vec<Item>) -> Rc<File> {
        let source = Source { name: name.to_owned(), text: text.to_owned(), is_built_in: false };
        let module = self.add(source, PathBuf::new(), items);
        self.file(module)
    }

    fn file(&self, module: usize) -> Rc<File> {
        let Module { file, source, .. } = &self.modules[module];
        file.clone().unwrap_or_else(|| Rc::new(File { source: source.clone(), blocks: Vec::new() }))
    }

    fn add(&mut self, source: Source, directory: PathBuf, items: Vec<Item>) -> usize {
        let module = self.modules.len();
        self.modules.push(Module::new(source, directory));
        self.depth += 1;
        let blocks = items.into_iter().flat_map(|item| self.top_level(module, item)).collect();
        self.depth -= 1;
        self.modules[module].file = Some(Rc::new(File { source: self.modules[module].source.clone(), blocks }));
        module
    }

    fn open(&mut self, path: &Path, name: String, name_if_unreadable: &str) -> Elaborated<usize> {
        self.sought.push(path.to_owned());
        let canonical = path.canonicalize().map_err(|error| unreadable(name_if_unreadable, &error))?;
        if let Some(module) = self.by_path.get(&canonical) {
            self.is_order_seen |= self.modules[*module].source.name != name || self.modules[*module].file.is_none();
            return Ok(*module);
        }
        self.check_size()?;
        let text = read(&canonical, name_if_unreadable)?;
        let (items, size) = syntax::parse_and_measure(&text);
        self.size += size;
        self.check_size()?;
        let directory = canonical.parent().map(Path::to_owned).unwrap_or_default();
        self.by_path.insert(canonical, self.modules.len());
        Ok(self.add(Source { name, text, is_built_in: false }, directory, items))
    }

    fn open_library(&mut self, wanted: &str) -> Option<usize> {
        let (name, text) = *LIBRARY.iter().find(|(name, _)| *name == wanted)?;
        if let Some(module) = self.by_library_name.get(name) {
            return Some(*module);
        }
        self.by_library_name.insert(name, self.modules.len());
        let source = Source { name: name.to_owned(), text: text.to_owned(), is_built_in: true };
        // While the library is being edited, what is shipped was derived from another text.
        static IS_CURRENT: LazyLock<bool> = LazyLock::new(|| SHIPPED.starts_with(&library_hash()));
        if self.wants_library_proofs || !*IS_CURRENT {
            return Some(self.add(source, PathBuf::new(), syntax::parse_without(text, &["certificate"])));
        }
        let module = self.add(source, PathBuf::new(), Vec::new());
        self.list(module, text);
        Some(module)
    }

    /// Brings in the names of the used file and of all that it uses, even if some of its items have errors.
    pub(super) fn import(&mut self, user: usize, import: &Import, span: Span) -> Elaborated<()> {
        let used = self.open_import(user, import).map_err(|error| error.at(&self.modules[user].place(span), ""))?;
        let (place, name) = (self.modules[user].place(span), self.modules[used].source.name.clone());
        let Some(file) = self.modules[used].file.clone() else {
            return Err(Diagnostic::new(Code::Import, format!("{name} uses itself"))
                .at(&place, "this closes the cycle")
                .help("move what the files share into a file of its own"));
        };
        let passed_on: Vec<_> = self.modules[used].imports.iter().map(|(module, _)| *module).chain([used]).collect();
        let imports = &mut self.modules[user].imports;
        for module in passed_on {
            if imports.iter().all(|(known, _)| *known != module) {
                imports.push((module, span.start));
            }
        }
        let first_error = file.blocks.iter().flat_map(|block| &block.items).find_map(|item| match &item.content {
            Content::Failed(error) => Some(&**error),
            _ => None,
        });
        let Some(cause) = first_error else { return Ok(()) };
        // A failed import of its own already names the file at fault.
        let message = match cause.code {
            Some(Code::Import) => cause.message.clone(),
            _ => format!("{name} has an error: {}", cause.message),
        };
        let mut error = Diagnostic::new(Code::Import, message).at(&place, "");
        let at_fault = if cause.code == Some(Code::Import) { cause.labels.last() } else { cause.labels.first() };
        error.labels.extend(at_fault.map(|(place, _)| (place.clone(), "the error is here".to_owned())));
        Err(Diagnostic { help: cause.help.clone(), ..error })
    }

    fn open_import(&mut self, user: usize, import: &Import) -> Elaborated<usize> {
        match import {
            Import::Library(name) => self.open_library(name).ok_or_else(|| {
                let modules: Vec<_> = LIBRARY.iter().map(|(module, _)| *module).collect();
                let near = did_you_mean(name, modules.iter().copied());
                let listed =
                    || format!("it has {}; for a file of your own, write `use \"name.bound\"`", modules.join(", "));
                Diagnostic::new(Code::Import, format!("the library has no module `{name}`"))
                    .help(near.unwrap_or_else(listed))
            }),
            Import::File(_) if self.depth >= MAX_IMPORT_DEPTH => {
                Err(Diagnostic::new(Code::Limit, format!("more than {MAX_IMPORT_DEPTH} files each use the next")))
            }
            Import::File(path) => {
                let Module { source, directory, .. } = &self.modules[user];
                let name = beside(&source.name, path);
                self.open(&directory.join(path), name.clone(), &name)
            }
        }
    }
}

pub fn read(path: &Path, name: &str) -> Elaborated<String> {
    let metadata = path.metadata().map_err(|error| unreadable(name, &error))?;
    if !metadata.is_file() {
        return Err(Diagnostic::new(Code::Import, format!("cannot read {name}: it is not a regular file")));
    }
    if metadata.len() > MAX_FILE_BYTES {
        let message = format!("cannot read {name}: it is larger than {} MiB", MAX_FILE_BYTES >> 20);
        return Err(Diagnostic::new(Code::Limit, message));
    }
    std::fs::read_to_string(path).map_err(|error| unreadable(name, &error))
}

fn unreadable(name: &str, error: &std::io::Error) -> Diagnostic {
    let reason = match error.kind() {
        ErrorKind::NotFound => "there is no such file".to_owned(),
        ErrorKind::InvalidData => "it is not UTF-8 text; save it as UTF-8".to_owned(),
        other => other.to_string(),
    };
    Diagnostic::new(Code::Import, format!("cannot read {name}: {reason}"))
}

/// How the user would write the path of a file that `user` uses. It serves messages alone.
fn beside(user: &str, path: &str) -> String {
    let mut tidy = PathBuf::new();
    for part in Path::new(user).parent().unwrap_or(Path::new("")).join(path).components() {
        match part {
            Component::ParentDir if tidy.file_name().is_some() => _ = tidy.pop(),
            Component::CurDir => {}
            _ => tidy.push(part),
        }
    }
    tidy.display().to_string()
}
