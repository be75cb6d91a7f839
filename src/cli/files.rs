//! From the paths that were named to the files to check.

use std::collections::HashSet;
use std::ffi::OsStr;
use std::path::{Path, PathBuf};

use walkdir::{DirEntry, WalkDir};

use super::input::is_standard_input;
use crate::diagnostic::Diagnostic;

const EXTENSION: &str = "bound";

/// Each file once, in the order named, and a folder's in sorted order. A missing file is left for the loader to report.
pub(super) fn find(paths: &[PathBuf]) -> Vec<Result<PathBuf, Diagnostic>> {
    let is_folder = |path: &Path| path.is_dir() && !is_standard_input(path);
    distinct(paths.iter().flat_map(|path| if is_folder(path) { walk(path) } else { vec![Ok(path.clone())] }).collect())
}

/// Without the later names of a file.
pub(super) fn distinct(found: Vec<Result<PathBuf, Diagnostic>>) -> Vec<Result<PathBuf, Diagnostic>> {
    let mut seen = HashSet::new();
    let mut is_new = |path: &PathBuf| seen.insert(path.canonicalize().unwrap_or_else(|_| path.clone()));
    found.into_iter().filter(|file| file.as_ref().map_or(true, &mut is_new)).collect()
}

/// All that lies under a folder and is not hidden, in sorted order.
pub(super) fn within(folder: &Path) -> Vec<Result<PathBuf, Diagnostic>> {
    let is_shown = |entry: &DirEntry| entry.depth() == 0 || !is_hidden(entry.file_name());
    let entries = WalkDir::new(folder).sort_by_file_name().into_iter().filter_entry(is_shown);
    entries.map(|entry| entry.map(DirEntry::into_path).map_err(|error| unreadable(folder, &error))).collect()
}

fn walk(folder: &Path) -> Vec<Result<PathBuf, Diagnostic>> {
    let mut found = within(folder);
    found.retain(|file| file.as_ref().map_or(true, |path| is_proof(path)));
    if found.is_empty() {
        let error = Diagnostic::new(None, format!("there are no proofs in the folder {}", folder.display()));
        return vec![Err(error.help(format!("the name of a proof file ends in .{EXTENSION}")))];
    }
    found
}

/// Files too, since Emacs leaves `.#a.bound` beside a file, and macOS `._a.bound`.
pub(super) fn is_hidden(name: &OsStr) -> bool {
    name.as_encoded_bytes().starts_with(b".")
}

pub(super) fn is_proof(path: &Path) -> bool {
    path.extension().is_some_and(|extension| extension == EXTENSION) && !path.is_dir()
}

fn unreadable(folder: &Path, error: &walkdir::Error) -> Diagnostic {
    let cause = error.io_error().map_or_else(|| error.to_string(), ToString::to_string);
    Diagnostic::new(None, format!("cannot read {}: {cause}", error.path().unwrap_or(folder).display()))
}
