//! What the built-in library offers, read from its text and its comments. Nothing here is checked.

mod comment;
mod layout;
pub mod markdown;
mod parsed;
mod read;
mod signature;
#[cfg(test)]
mod tests;
pub mod text;

use crate::diagnostic::Diagnostic;
use crate::elaborate::did_you_mean;
use comment::Comment;
use signature::Signature;

pub struct Catalogue {
    modules: Vec<Module>,
}

struct Module {
    name: String,
    title: String,
    /// What its opening comment says after the title.
    introduction: String,
    entries: Vec<Entry>,
}

/// A theorem, axiom, claim or setting whose comment has a `Statement.`
pub struct Entry {
    pub name: String,
    /// Such as "theorem in `bounded`".
    kind: String,
    module: String,
    comment: Comment,
    signature: Signature,
    /// The text of `certificate NAME_example`.
    example: Option<String>,
}

impl Catalogue {
    pub fn into_entries(self) -> impl Iterator<Item = Entry> {
        self.modules.into_iter().flat_map(|module| module.entries)
    }

    pub fn find(&self, name: &str) -> Result<&Entry, Diagnostic> {
        let entries = || self.modules.iter().flat_map(|module| &module.entries);
        entries().find(|entry| entry.name == name).ok_or_else(|| {
            let near = did_you_mean(name, entries().map(|entry| entry.name.as_str()));
            Diagnostic::new(None, format!("the library has no entry `{name}`"))
                .help(near.unwrap_or_else(|| "run `surebound library` for the list".into()))
        })
    }
}

impl Entry {
    /// The `use` line, and under it the example if there is one.
    fn usage(&self) -> String {
        let example = self.example.as_ref().map(|example| format!("\n{example}\n"));
        format!("use {}\n{}", self.module, example.unwrap_or_default())
    }
}
