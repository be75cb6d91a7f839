//! Enough of a file on disk to tell that it has changed.

use std::fs::{self, Metadata};
use std::path::{Path, PathBuf};
use std::time::SystemTime;

use xxhash_rust::xxh3::xxh3_64;

/// A small file can be written twice within one tick of the file system's clock, so its content counts too.
const MAX_HASHED_BYTES: u64 = 256 << 10;

#[derive(Clone, PartialEq)]
pub struct Stamp {
    path: PathBuf,
    /// `None` if there is no such file.
    state: Option<State>,
}

#[derive(Clone, PartialEq)]
struct State {
    target: PathBuf,
    length: u64,
    modified: Option<SystemTime>,
    status_changed: (i64, i64),
    content: Option<u64>,
}

impl Stamp {
    pub fn of(path: PathBuf) -> Stamp {
        let state = path.canonicalize().ok().and_then(|target| {
            let metadata = target.metadata().ok().filter(Metadata::is_file)?;
            let bytes = (metadata.len() <= MAX_HASHED_BYTES).then(|| fs::read(&target).ok()).flatten();
            Some(State {
                target,
                length: metadata.len(),
                modified: metadata.modified().ok(),
                status_changed: status_changed(&metadata),
                content: bytes.map(|bytes| xxh3_64(&bytes)),
            })
        });
        Stamp { path, state }
    }

    pub fn is_current(&self) -> bool {
        *self == Stamp::of(self.path.clone())
    }

    pub(super) fn path(&self) -> &Path {
        &self.path
    }

    /// The length of a file that is too large for its content to count here, and otherwise 0.
    pub(super) fn unhashed_bytes(&self) -> u64 {
        self.state.as_ref().map(|state| state.length).filter(|length| *length > MAX_HASHED_BYTES).unwrap_or(0)
    }
}

/// A copy may keep the time of modification, but cannot keep this one.
#[cfg(unix)]
fn status_changed(metadata: &Metadata) -> (i64, i64) {
    use std::os::unix::fs::MetadataExt;
    (metadata.ctime(), metadata.ctime_nsec())
}

#[cfg(not(unix))]
fn status_changed(_: &Metadata) -> (i64, i64) {
    (0, 0)
}
