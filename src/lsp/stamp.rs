//! Enough of a file on disk to tell that it has changed.

use std::fs::{self, Metadata};
use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher};
use std::path::PathBuf;
use std::time::SystemTime;

/// A small file can be written twice within one tick of the file system's clock, so its content counts too.
const MAX_HASHED_BYTES: u64 = 256 << 10;

#[derive(PartialEq)]
pub struct Stamp {
    path: PathBuf,
    /// `None` if there is no such file.
    state: Option<State>,
}

#[derive(PartialEq)]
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
                content: bytes.map(|bytes| BuildHasherDefault::<DefaultHasher>::default().hash_one(bytes)),
            })
        });
        Stamp { path, state }
    }

    pub fn is_current(&self) -> bool {
        *self == Stamp::of(self.path.clone())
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
