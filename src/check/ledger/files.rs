//! The files that a block read, each with a fingerprint of the numbers that it took.

use std::collections::BTreeMap;
use std::path::Path;

use super::entries::LedgerFile;
use super::fingerprint::Fingerprint;
use crate::data::Arrangement;
use crate::elaborate::{Aspect, Block, Datum, Numbers};

/// In the order of their names. The blocks are one block, or its copy for each group.
pub fn files(blocks: &[&Block]) -> Vec<LedgerFile> {
    let mut by_file: BTreeMap<&Path, Vec<(&Block, &Datum)>> = BTreeMap::new();
    for block in blocks {
        let mut data: Vec<_> = block.data.read.values().collect();
        data.sort_by_key(|datum| datum.name.name());
        data.dedup_by_key(|datum| (datum.name.name().to_owned(), datum.address.clone()));
        data.into_iter().for_each(|datum| by_file.entry(datum.address.file()).or_default().push((block, datum)));
    }
    let mut files: Vec<_> = by_file.values().filter_map(|data| file(data)).collect();
    files.sort_by(|a, b| a.name.cmp(&b.name));
    files
}

/// The fingerprint has the exact numbers and nothing else, so it does not tell how or where in the file they are written.
fn file(data: &[(&Block, &Datum)]) -> Option<LedgerFile> {
    let (mut fingerprint, mut count) = (Fingerprint::default(), 0);
    for (block, datum) in data {
        let taken = match &datum.numbers {
            Numbers::One(number) => {
                fingerprint.add_numbers([Some(number.clone())].into_iter());
                1
            }
            Numbers::Array(array) => {
                fingerprint.add_array(array.values().storage());
                array.values().storage().count()
            }
            Numbers::Cell(cell) => {
                let rows = block.table.as_ref().map_or(0, |table| table.count());
                fingerprint.add_numbers((0..rows).map(|row| cell.numbers().get(row)));
                rows
            }
        };
        let is_read_twice = datum.arrangement == Arrangement::Sorted
            && data.iter().any(|(_, other)| {
                other.address == datum.address
                    && matches!(other.aspect, Aspect::Entries(_))
                    && other.arrangement != Arrangement::Sorted
            });
        count += if matches!(datum.aspect, Aspect::Value | Aspect::Entries(_)) && !is_read_twice { taken } else { 0 };
    }
    let source = &data.first()?.1.file;
    let read = data.iter().map(|(_, datum)| datum).filter(|datum| !matches!(datum.aspect, Aspect::Length(_)));
    let has_pattern = read.clone().any(|datum| matches!(datum.arrangement, Arrangement::Joined(_)));
    let unread =
        has_pattern.then(|| source.contents.arrays_outside(&read.map(|it| it.address.clone()).collect::<Vec<_>>()));
    let (name, summary) = (source.name.clone(), source.contents.summary());
    Some(LedgerFile { name, summary, count, unread: unread.unwrap_or_default(), fingerprint: fingerprint.finish() })
}
