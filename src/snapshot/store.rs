//! Snapshots on disk. A file is replaced or removed only if its header names a proof.

use std::fs;
use std::io::{self, ErrorKind};
use std::path::{Path, PathBuf};

use super::header::{self, Stored, with_header};
use crate::diagnostic::Diagnostic;
use crate::disk::{self, Owner};

const FOLDER: &str = "snapshots";

enum Content {
    Absent,
    Report(Stored),
    Foreign,
}

pub fn snapshot_of(proof: &Path) -> Result<PathBuf, Diagnostic> {
    // Otherwise `a.txt` and `a.bound` would share one.
    let Some(name) = proof.file_name().filter(|_| has_extension(proof, "bound")) else {
        let error = Diagnostic::new(None, format!("{} can have no snapshot", proof.display()));
        return Err(error.help("the name of a proof file ends in .bound"));
    };
    Ok(proof.with_file_name(FOLDER).join(name).with_extension("snap"))
}

pub(super) fn proposal_of(snapshot: &Path) -> PathBuf {
    snapshot.with_extension("snap.new")
}

pub fn proof_of(snapshot: &Path) -> PathBuf {
    snapshot.parent().unwrap_or(snapshot).with_file_name(source_of(snapshot))
}

/// The name of its proof file.
pub(super) fn source_of(snapshot: &Path) -> String {
    snapshot.with_extension("bound").file_name().unwrap_or_default().to_string_lossy().into_owned()
}

/// Whether this is a snapshot whose proof does not exist. One that was made for a proof of another name is a copy that
/// someone chose to keep.
pub fn is_orphan(path: &Path) -> bool {
    let (Some(folder), Some(name)) = (path.parent(), path.file_name()) else { return false };
    let proof = folder.with_file_name(name).with_extension("bound");
    has_extension(path, "snap")
        && folder.ends_with(FOLDER)
        // Through a link, the proofs may lie beside another name of the folder.
        && !folder.is_symlink()
        && proof.symlink_metadata().is_err_and(|error| error.kind() == ErrorKind::NotFound)
        && matches!(content(path), Ok(Content::Report(stored)) if stored.source == source_of(path))
}

/// The stored report, if there is one.
pub(super) fn read(path: &Path) -> Result<Option<Stored>, Diagnostic> {
    match content(path).map_err(|error| failure("read", path, &error))? {
        Content::Absent => Ok(None),
        Content::Report(stored) => Ok(Some(stored)),
        Content::Foreign => {
            let error = Diagnostic::new(None, format!("{} is not the snapshot of a proof", path.display()));
            let error = error.note("a snapshot is a plain UTF-8 file, whose header has a line `source: NAME.bound`");
            Err(error.help("it was left as it is; move or delete it, or rename the proof"))
        }
    }
}

pub(super) fn write(path: &Path, source: &str, report: &str) -> Result<(), Diagnostic> {
    // This refuses a file that is not ours.
    read(path)?;
    let folder = path.parent().unwrap_or(Path::new(""));
    let written =
        fs::create_dir_all(folder).and_then(|()| disk::replace(path, &with_header(source, report), Owner::MayChange));
    written.map_err(|error| failure("write", path, &error))
}

pub(super) fn remove(path: &Path) -> Result<(), Diagnostic> {
    if !matches!(content(path), Ok(Content::Report(_))) {
        return Ok(());
    }
    unless_absent(fs::remove_file(path)).map(drop).map_err(|error| failure("remove", path, &error))
}

fn content(path: &Path) -> io::Result<Content> {
    if unless_absent(path.symlink_metadata())?.is_some_and(|metadata| !metadata.is_file()) {
        return Ok(Content::Foreign);
    }
    let Some(bytes) = unless_absent(fs::read(path))? else { return Ok(Content::Absent) };
    let parts = String::from_utf8(bytes).ok().and_then(|text| header::parse(&text));
    Ok(parts.map_or(Content::Foreign, Content::Report))
}

/// Another run may remove a file at any moment, so being absent is never an error.
fn unless_absent<T>(result: io::Result<T>) -> io::Result<Option<T>> {
    match result {
        Err(error) if error.kind() == ErrorKind::NotFound => Ok(None),
        result => result.map(Some),
    }
}

fn has_extension(path: &Path, extension: &str) -> bool {
    path.extension().is_some_and(|found| found == extension)
}

fn failure(verb: &str, path: &Path, error: &io::Error) -> Diagnostic {
    Diagnostic::new(None, format!("cannot {verb} {}: {error}", path.display()))
}
