//! Snapshots on disk. A file is replaced or removed only if its header names a proof.

use std::fs::{self, File};
use std::io::{self, ErrorKind, Write};
use std::path::{Path, PathBuf};

use super::header::{with_header, without_header};
use crate::diagnostic::Diagnostic;

const FOLDER: &str = "snapshots";

enum Content {
    Absent,
    Report(String),
    Foreign,
}

pub(super) fn snapshot_of(proof: &Path) -> Result<PathBuf, Diagnostic> {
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

/// The name of its proof file.
pub(super) fn source_of(snapshot: &Path) -> String {
    snapshot.with_extension("bound").file_name().unwrap_or_default().to_string_lossy().into_owned()
}

/// Whether this is a snapshot whose proof does not exist. Which proofs were named plays no part.
pub fn is_orphan(path: &Path) -> bool {
    let (Some(folder), Some(name)) = (path.parent(), path.file_name()) else { return false };
    let proof = folder.with_file_name(name).with_extension("bound");
    has_extension(path, "snap")
        && folder.ends_with(FOLDER)
        // Through a link, the proofs may lie beside another name of the folder.
        && !folder.is_symlink()
        && proof.symlink_metadata().is_err_and(|error| error.kind() == ErrorKind::NotFound)
        && matches!(content(path), Ok(Content::Report(_)))
}

/// The stored report, if there is one.
pub(super) fn read(path: &Path) -> Result<Option<String>, Diagnostic> {
    match content(path).map_err(|error| failure("read", path, &error))? {
        Content::Absent => Ok(None),
        Content::Report(report) => Ok(Some(report)),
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
    replace(path, &with_header(source, report)).map_err(|error| failure("write", path, &error))
}

pub(super) fn remove(path: &Path) -> Result<(), Diagnostic> {
    match content(path) {
        Ok(Content::Report(_)) => fs::remove_file(path).map_err(|error| failure("remove", path, &error)),
        _ => Ok(()),
    }
}

fn content(path: &Path) -> io::Result<Content> {
    match path.symlink_metadata() {
        Err(error) if error.kind() == ErrorKind::NotFound => Ok(Content::Absent),
        Err(error) => Err(error),
        Ok(metadata) if !metadata.is_file() => Ok(Content::Foreign),
        Ok(_) => {
            let report = String::from_utf8(fs::read(path)?).ok().and_then(|text| without_header(&text));
            Ok(report.map_or(Content::Foreign, Content::Report))
        }
    }
}

/// A reader, or a crash, finds the whole of the old text or the whole of the new.
fn replace(path: &Path, text: &str) -> io::Result<()> {
    let folder = path.parent().unwrap_or(Path::new(""));
    fs::create_dir_all(folder)?;
    // `tempfile_in` would make a file that only its owner can read.
    let mut file = tempfile::Builder::new().make_in(folder, |path| File::create_new(path))?;
    file.write_all(text.as_bytes())?;
    file.as_file().sync_all()?;
    file.persist(path)?;
    Ok(())
}

fn has_extension(path: &Path, extension: &str) -> bool {
    path.extension().is_some_and(|own| own == extension)
}

fn failure(verb: &str, path: &Path, error: &io::Error) -> Diagnostic {
    Diagnostic::new(None, format!("cannot {verb} {}: {}", path.display(), error.kind()))
}
