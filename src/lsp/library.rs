//! The built-in library as an editor needs it: parsed, described, and in files that it can open.

use std::path::PathBuf;
use std::sync::{Arc, LazyLock, OnceLock};
use std::{fs, io};

use tempfile::TempDir;

use super::project::{Origin, Text};
use crate::catalogue::{Catalogue, markdown};
use crate::elaborate::LIBRARY;
use crate::syntax::parse_citable;

pub static MODULES: LazyLock<Vec<Arc<Text>>> = LazyLock::new(|| {
    let parsed = |&(name, text): &(&'static str, &str)| {
        Arc::new(Text { origin: Origin::Library(name), text: text.to_owned(), items: parse_citable(text) })
    };
    LIBRARY.iter().map(parsed).collect()
});

pub fn module(name: &str) -> Option<&'static Arc<Text>> {
    MODULES.iter().find(|module| matches!(module.origin, Origin::Library(own) if own == name))
}

/// What `surebound library NAME` says, as Markdown.
pub fn description(name: &str) -> Option<String> {
    static CATALOGUE: LazyLock<Catalogue> = LazyLock::new(Catalogue::built_in);
    CATALOGUE.find(name).ok().map(markdown::entry)
}

/// Read-only files of the modules. They are written when first needed, and removed when the server ends.
#[derive(Default)]
pub struct Copies(OnceLock<io::Result<TempDir>>);

impl Copies {
    pub fn path(&self, module: &str) -> Option<PathBuf> {
        Some(self.0.get_or_init(write_copies).as_ref().ok()?.path().join(format!("{module}.bound")))
    }
}

fn write_copies() -> io::Result<TempDir> {
    let folder = TempDir::with_prefix("surebound-library-")?;
    for (module, text) in LIBRARY {
        let path = folder.path().join(format!("{module}.bound"));
        fs::write(&path, text)?;
        let mut permissions = path.metadata()?.permissions();
        permissions.set_readonly(true);
        fs::set_permissions(&path, permissions)?;
    }
    Ok(folder)
}
