//! Which numbers of which file a part is.

use std::ops::Range;
use std::path::Path;
use std::sync::Arc;

/// Equal for the same part of a file, however the file and the part were named.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Address {
    file: Arc<Path>,
    /// Each reader numbers the places of its files. These runs of places are in order, and no two of them touch.
    runs: Arc<Vec<(u64, u64)>>,
}

impl Address {
    pub(super) fn new(file: Arc<Path>, places: impl IntoIterator<Item = Range<u64>>) -> Address {
        let mut runs: Vec<_> =
            places.into_iter().filter(|run| !run.is_empty()).map(|run| (run.start, run.end)).collect();
        runs.sort_unstable();
        runs.dedup_by(|next, kept| {
            let touches = next.0 <= kept.1;
            if touches {
                kept.1 = kept.1.max(next.1);
            }
            touches
        });
        Address { file, runs: runs.into() }
    }

    /// The address of these parts of the same file together.
    pub(super) fn with_parts(&self, parts: impl Iterator<Item = Address>) -> Address {
        Address::new(self.file.clone(), parts.flat_map(|part| part.runs.to_vec()).map(|(start, end)| start..end))
    }

    /// The canonical path.
    pub fn file(&self) -> &Path {
        &self.file
    }

    /// Whether the two parts share a number, as a column does with one of its cells.
    pub fn overlaps(&self, other: &Address) -> bool {
        let (few, many) = if self.runs.len() <= other.runs.len() { (self, other) } else { (other, self) };
        let meets = |&(start, end): &(u64, u64)| {
            let next = many.runs.partition_point(|run| run.1 <= start);
            many.runs.get(next).is_some_and(|run| run.0 < end)
        };
        self.file == other.file && few.runs.iter().any(meets)
    }
}

/// The places of some `entries` of one column or array, in a file that has several. None has more than 2^32 entries.
pub(super) fn places(list: usize, entries: Range<u64>) -> Range<u64> {
    let start = (list as u64) << 32;
    start + entries.start..start + entries.end
}
