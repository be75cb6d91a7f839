//! Noticing any change to a set of files.
//!
//! A write through a memory map raises no event, and need not change a file's times. So large files are read again
//! too, one block at each look, which keeps a look short however large they are.

use std::collections::BTreeMap;
use std::fs::File;
use std::io::{self, Read, Seek, SeekFrom};
use std::path::{Path, PathBuf};

use xxhash_rust::xxh3::xxh3_64;

use super::Stamp;

const BLOCK_BYTES: u64 = 8 << 20;

/// Start it before the files are read, so that no change falls in between.
#[derive(Default)]
pub struct Vigil {
    stamps: BTreeMap<PathBuf, Stamp>,
    blocks: Vec<Block>,
    next_block: usize,
}

struct Block {
    path: PathBuf,
    start: u64,
    /// `None` if it cannot be read.
    checksum: Option<u64>,
}

impl Vigil {
    /// Watches these files instead, as they are now. One whose stamp is the same is not read again.
    pub fn renew(&mut self, stamps: Vec<Stamp>) {
        let by_path: BTreeMap<_, _> = stamps.into_iter().map(|stamp| (stamp.path().to_owned(), stamp)).collect();
        let is_kept = |path: &Path| by_path.get(path).is_some_and(|stamp| self.stamps.get(path) == Some(stamp));
        self.blocks.retain(|block| is_kept(&block.path));
        for (path, stamp) in by_path.iter().filter(|(path, _)| !is_kept(path)) {
            let starts = (0..stamp.unhashed_bytes()).step_by(BLOCK_BYTES as usize);
            self.blocks.extend(starts.map(|start| Block::of(path, start)));
        }
        self.stamps = by_path;
    }

    /// After a change, renew it.
    pub fn sees_change(&mut self) -> bool {
        if !self.stamps.values().all(Stamp::is_current) {
            return true;
        }
        self.next_block = (self.next_block + 1).checked_rem(self.blocks.len()).unwrap_or(0);
        let Some(block) = self.blocks.get(self.next_block) else { return false };
        if checksum(&block.path, block.start).ok() == block.checksum {
            return false;
        }
        // The file's stamp is the same, so only this makes `renew` read it again.
        self.stamps.remove(&block.path);
        true
    }
}

impl Block {
    fn of(path: &Path, start: u64) -> Block {
        Block { path: path.to_owned(), start, checksum: checksum(path, start).ok() }
    }
}

fn checksum(path: &Path, start: u64) -> io::Result<u64> {
    let mut file = File::open(path)?;
    file.seek(SeekFrom::Start(start))?;
    let mut bytes = Vec::with_capacity(BLOCK_BYTES as usize);
    file.take(BLOCK_BYTES).read_to_end(&mut bytes)?;
    Ok(xxh3_64(&bytes))
}
