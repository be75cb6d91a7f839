//! The built-in library as an editor needs it: described, and in files that it can open.

use std::collections::BTreeMap;
use std::path::PathBuf;
use std::sync::{LazyLock, OnceLock};
use std::{fs, io};

use tempfile::TempDir;

use crate::catalogue::{Catalogue, markdown};
use crate::elaborate::LIBRARY;

/// What `surebound library NAME` says, as Markdown.
pub fn description(name: &str) -> Option<String> {
    // Each completion asks for hundreds.
    static WRITTEN: LazyLock<BTreeMap<String, String>> = LazyLock::new(|| {
        Catalogue::built_in().into_entries().map(|it| (it.name.clone(), markdown::entry(&it))).collect()
    });
    WRITTEN.get(name).cloned()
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
