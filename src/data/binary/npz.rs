//! NumPy's zip archive of arrays.

use std::fs::File;
use std::io::{BufReader, Read};
use std::sync::Mutex;

use zip::ZipArchive;
use zip::result::ZipError;

use super::archive::{Reader, Store};
use super::entry;
use super::header::Header;
use super::npy::{PICKLE, read_header};
use crate::data::origin::{Origin, lock};
use crate::data::{Node, Problem};

/// Deflate cannot shrink anything by more than this factor.
const BEST_COMPRESSION: u64 = 1032;

struct Npz {
    archive: Mutex<ZipArchive<BufReader<File>>>,
    bytes: u64,
}

pub fn open(mut file: File, origin: Origin) -> Result<Node, Problem> {
    let name = &origin.name;
    let mut first = [0];
    file.read_exact(&mut first).map_err(|error| Problem::unreadable(name, &error))?;
    if first == [PICKLE] {
        return Err(Problem::pickle(name));
    }
    let damaged = |error| damaged(name, error);
    let archive = ZipArchive::new(BufReader::new(file)).map_err(damaged)?;
    if archive.has_duplicate_names() {
        return Err(Problem::new(format!("{name} has two entries of the same name")));
    }
    let files = archive.file_names().collect::<Result<Vec<_>, _>>().map_err(damaged)?;
    // This is how `torch.save` lays out its archives.
    if files.iter().any(|file| file.ends_with("/data.pkl")) {
        return Err(Problem::pickle(name));
    }
    let names = files.iter().map(|file| file.strip_suffix(".npy").unwrap_or(file).to_owned()).collect();
    let npz = Npz { archive: Mutex::new(archive), bytes: origin.bytes };
    entry::named(origin, names, npz)
}

fn damaged(place: &str, error: ZipError) -> Problem {
    Problem::new(format!("{place} is not as `numpy.savez` writes it: {error}"))
}

impl Npz {
    /// Calls `read` with the entry's header, and the rest of the entry.
    fn with_entry<T>(
        &self,
        at: usize,
        place: &str,
        read: impl FnOnce(Header, &mut dyn Read) -> Result<T, Problem>,
    ) -> Result<T, Problem> {
        let mut archive = lock(&self.archive);
        let mut entry = archive.by_index(at).map_err(|error| damaged(place, error))?;
        let (bytes, packed) = (entry.size(), entry.compressed_size());
        if packed > self.bytes || bytes > packed.saturating_mul(BEST_COMPRESSION) {
            return Err(Problem::limit(format!("{place} claims {bytes} bytes, more than the file can hold")));
        }
        read(read_header(&mut entry, bytes, place)?, &mut entry)
    }
}

impl Store for Npz {
    fn header(&self, at: usize, place: &str) -> Result<Header, Problem> {
        self.with_entry(at, place, |header, _| Ok(header))
    }

    fn with_bytes(&self, at: usize, place: &str, read: Reader) -> Result<(), Problem> {
        self.with_entry(at, place, |_, entry| {
            read(entry)?;
            // The checksum is compared only on reading past the end.
            match entry.read(&mut [0]) {
                Ok(0) => Ok(()),
                _ => Err(Problem::new(format!("{place} is damaged: it does not match its checksum"))),
            }
        })
    }
}
