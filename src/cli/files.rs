//! From the paths that were named to the files to check.

use std::collections::HashSet;
use std::path::{Path, PathBuf};

use walkdir::{DirEntry, WalkDir};

use crate::diagnostic::Diagnostic;

const EXTENSION: &str = "bound";

/// Each file once, in the order named, and a folder's in sorted order. A missing file is left for the loader to report.
pub(super) fn find(paths: &[PathBuf]) -> Vec<Result<PathBuf, Diagnostic>> {
    let found = paths.iter().flat_map(|path| if path.is_dir() { walk(path) } else { vec![Ok(path.clone())] });
    let mut seen = HashSet::new();
    let mut is_new = |path: &PathBuf| seen.insert(path.canonicalize().unwrap_or_else(|_| path.clone()));
    found.filter(|file| file.as_ref().map_or(true, &mut is_new)).collect()
}

fn walk(folder: &Path) -> Vec<Result<PathBuf, Diagnostic>> {
    let entries = WalkDir::new(folder).sort_by_file_name().into_iter().filter_entry(|entry| !is_hidden_folder(entry));
    let found: Vec<_> = entries
        .map(|entry| entry.map(DirEntry::into_path).map_err(|error| unreadable(folder, &error)))
        .filter(|file| file.as_ref().map_or(true, |path| is_proof(path)))
        .collect();
    if found.is_empty() {
        let error = Diagnostic::new(None, format!("there are no proofs in the folder {}", folder.display()));
        return vec![Err(error.help(format!("the name of a proof file ends in .{EXTENSION}")))];
    }
    found
}

fn is_hidden_folder(entry: &DirEntry) -> bool {
    entry.depth() > 0 && entry.file_type().is_dir() && entry.file_name().as_encoded_bytes().starts_with(b".")
}

fn is_proof(path: &Path) -> bool {
    path.extension().is_some_and(|extension| extension == EXTENSION) && !path.is_dir()
}

fn unreadable(folder: &Path, error: &walkdir::Error) -> Diagnostic {
    let cause = error.io_error().map_or_else(|| error.to_string(), ToString::to_string);
    Diagnostic::new(None, format!("cannot read {}: {cause}", error.path().unwrap_or(folder).display()))
}
