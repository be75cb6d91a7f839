//! The files that a block read, each with a fingerprint of the numbers that it took.

use std::collections::BTreeMap;
use std::path::Path;

use super::entries::LedgerFile;
use super::fingerprint::Fingerprint;
use crate::elaborate::{Aspect, Block, Datum, Numbers};

/// In the order of their names.
pub fn files(block: &Block) -> Vec<LedgerFile> {
    let mut by_file: BTreeMap<&Path, Vec<&Datum>> = BTreeMap::new();
    for datum in block.data.read.values() {
        by_file.entry(datum.address.file()).or_default().push(datum);
    }
    let mut files: Vec<_> = by_file.into_values().filter_map(|data| file(block, data)).collect();
    files.sort_by(|a, b| a.name.cmp(&b.name));
    files
}

/// The fingerprint has the exact numbers and nothing else, so it does not tell how or where in the file they are written.
fn file(block: &Block, mut data: Vec<&Datum>) -> Option<LedgerFile> {
    data.sort_by_key(|datum| datum.name.name());
    data.dedup_by_key(|datum| (datum.name.name().to_owned(), datum.address.clone()));
    let (mut fingerprint, mut count) = (Fingerprint::default(), 0);
    for datum in &data {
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
                let rows = block.table.as_ref().map_or(0, |table| table.rows.count());
                fingerprint.add_numbers((0..rows).map(|row| cell.value(row).ok()));
                rows
            }
        };
        count += if matches!(datum.aspect, Aspect::Value | Aspect::Entries) { taken } else { 0 };
    }
    let source = &data.first()?.file;
    let (name, summary) = (source.name.clone(), source.contents.summary());
    Some(LedgerFile { name, summary, count, fingerprint: fingerprint.finish() })
}
