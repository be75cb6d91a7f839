//! Writing a file in one step. A reader, or a crash, finds the whole of the old text or the whole of the new.

use std::fs::{self, File, Metadata};
use std::io::{self, ErrorKind, Write};
use std::path::{self, Path};

use tempfile::NamedTempFile;

/// The name of a temporary file is these, around some random letters.
const PREFIX: &str = ".surebound-";
const SUFFIX: &str = ".tmp";
/// Each run that clears the folder meanwhile may cost one.
const MAX_ATTEMPTS: usize = 100;

/// Only root may give a file away, so anyone else who replaces a colleague's file becomes its owner.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Owner {
    MustStay,
    MayChange,
}

/// Creates the file, or replaces it and keeps its permissions, owner and group. A link there is itself replaced.
pub fn replace(path: &Path, text: &str, owner: Owner) -> io::Result<()> {
    let path = path::absolute(path)?;
    let old = match path.metadata() {
        Ok(old) if old.permissions().readonly() => return Err(io::Error::other("it is read-only")),
        Ok(old) => Some(old),
        Err(error) if error.kind() == ErrorKind::NotFound => None,
        Err(error) => return Err(error),
    };
    for _ in 0..MAX_ATTEMPTS {
        let mut file = temporary_beside(&path)?;
        if let Some(old) = &old {
            copy_owner(old, file.as_file(), owner)?;
            file.as_file().set_permissions(old.permissions())?;
        }
        file.as_file_mut().write_all(text.as_bytes())?;
        file.as_file().sync_all()?;
        match file.persist(&path) {
            Ok(_) => return Ok(()),
            // Another run took the temporary file for a leftover.
            Err(failure) if failure.error.kind() == ErrorKind::NotFound => {}
            Err(failure) => return Err(failure.error),
        }
    }
    Err(io::Error::other("something keeps removing the temporary file"))
}

/// Removes the temporary files that killed runs left in a folder. One that cannot be removed does no harm.
pub fn clear_leftovers(folder: &Path) {
    for entry in fs::read_dir(Path::new(".").join(folder)).into_iter().flatten().flatten() {
        if entry.file_name().to_str().is_some_and(|name| name.starts_with(PREFIX) && name.ends_with(SUFFIX)) {
            let _ = fs::remove_file(entry.path());
        }
    }
}

/// `tempfile_in` would make a file that only its owner can read.
fn temporary_beside(path: &Path) -> io::Result<NamedTempFile> {
    let folder = path.parent().unwrap_or(path);
    tempfile::Builder::new().prefix(PREFIX).suffix(SUFFIX).make_in(folder, |path| File::create_new(path))
}

#[cfg(unix)]
fn copy_owner(old: &Metadata, file: &File, owner: Owner) -> io::Result<()> {
    use std::os::unix::fs::{MetadataExt, fchown};
    // Apart, since a member of the group may set that much.
    let _ = fchown(file, None, Some(old.gid()));
    let _ = fchown(file, Some(old.uid()), None);
    let new = file.metadata()?;
    if owner == Owner::MustStay && (new.uid(), new.gid()) != (old.uid(), old.gid()) {
        return Err(io::Error::other("its owner or group would change"));
    }
    Ok(())
}

#[cfg(not(unix))]
fn copy_owner(_: &Metadata, _: &File, _: Owner) -> io::Result<()> {
    Ok(())
}
