//! From the paths that were named to the files to check.

use std::collections::{HashSet, VecDeque};
use std::env;
use std::ffi::OsStr;
use std::io::{self, ErrorKind};
use std::path::{Path, PathBuf};

use walkdir::{DirEntry, WalkDir};

use super::input::is_standard_input;
use crate::diagnostic::Diagnostic;
use crate::disk;

const EXTENSION: &str = "bound";

pub(super) type Found = Result<PathBuf, Diagnostic>;

/// Each file once, in the order named, and a folder's in sorted order. A missing file is left for the loader to report.
pub(super) fn find(paths: &[PathBuf]) -> Vec<Found> {
    let is_folder = |path: &Path| path.is_dir() && !is_standard_input(path);
    let found =
        paths.iter().flat_map(|path| if is_folder(path) { proofs(path, within(path)) } else { vec![Ok(path.clone())] });
    distinct(found.collect(), resolved)
}

/// Without the later paths that have the same identity.
pub(super) fn distinct(mut found: Vec<Found>, identity: impl Fn(&Path) -> PathBuf) -> Vec<Found> {
    let mut seen = HashSet::new();
    found.retain(|file| file.as_ref().map_or(true, |path| seen.insert(identity(path))));
    found
}

/// With its links resolved, if it exists.
pub(super) fn resolved(path: &Path) -> PathBuf {
    path.canonicalize().unwrap_or_else(|_| path.to_owned())
}

/// The files under a folder that are not hidden, in sorted order, and then those under the folders that it links to.
/// So a file goes by its real name if it can. No folder is entered twice.
pub(super) fn within(folder: &Path) -> Vec<Found> {
    let (mut found, mut entered) = (Vec::new(), HashSet::new());
    let mut waiting = VecDeque::from([folder.to_owned()]);
    while let Some(root) = waiting.pop_front() {
        let real_root = resolved(&root);
        let is_wanted = |entry: &DirEntry| {
            if entry.depth() > 0 && is_hidden(entry.file_name()) {
                return false;
            }
            let Ok(inner) = entry.path().strip_prefix(&root) else { return true };
            !entry.file_type().is_dir() || entered.insert(real_root.join(inner))
        };
        // With the slash, a root that is a link counts as the folder that it leads to.
        for entry in WalkDir::new(root.join("")).sort_by_file_name().into_iter().filter_entry(is_wanted) {
            match entry {
                Err(error) => found.push(Err(unreadable(error.path().unwrap_or(&root), error.io_error()))),
                Ok(entry) if entry.file_type().is_dir() => {}
                Ok(entry) if !entry.path_is_symlink() => found.push(Ok(entry.into_path())),
                Ok(link) => match link.path().metadata() {
                    Ok(target) if target.is_dir() => waiting.push_back(link.into_path()),
                    // It may be a folder of proofs.
                    Err(error) if error.kind() == ErrorKind::PermissionDenied => {
                        found.push(Err(unreadable(link.path(), Some(&error))));
                    }
                    _ => found.push(Ok(link.into_path())),
                },
            }
        }
    }
    found
}

/// The proofs among what was found within a folder. It is an error if there are none.
pub(super) fn proofs(folder: &Path, mut found: Vec<Found>) -> Vec<Found> {
    found.retain(|file| file.as_ref().map_or(true, |path| is_proof(path)));
    if found.is_empty() {
        let error = Diagnostic::new(None, format!("there are no proofs in the folder {}", folder.display()));
        return vec![Err(error.help(format!("the name of a proof file ends in .{EXTENSION}")))];
    }
    found
}

/// Files too, since Emacs leaves `.#a.bound` beside a file, and macOS `._a.bound`.
fn is_hidden(name: &OsStr) -> bool {
    name.as_encoded_bytes().starts_with(b".")
}

pub(super) fn is_proof(path: &Path) -> bool {
    path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case(EXTENSION))
}

fn unreadable(path: &Path, cause: Option<&io::Error>) -> Diagnostic {
    let cause = cause.map(|cause| format!(": {cause}")).unwrap_or_default();
    Diagnostic::new(None, format!("cannot read {}{cause}", path.components().as_path().display()))
}

/// Removes what killed runs left in the folders of these files.
pub(super) fn clear_leftovers_beside(files: impl Iterator<Item = PathBuf>) {
    let folders: HashSet<_> = files.filter_map(|file| Some(file.parent()?.to_owned())).collect();
    folders.iter().for_each(|folder| disk::clear_leftovers(folder));
}

/// The way from the root of a workflow's checkout to the working directory.
pub(super) fn folder_in_workspace() -> PathBuf {
    let inside = |root: &Path| Some(env::current_dir().ok()?.strip_prefix(root.canonicalize().ok()?).ok()?.to_owned());
    env::var_os("GITHUB_WORKSPACE").and_then(|root| inside(root.as_ref())).unwrap_or_default()
}
