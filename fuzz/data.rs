//! Any bytes, read as each kind of data file, give numbers or problems.

#![no_main]

use surebound::data::{self, Delimiter, Format, Key, Mark, Node, Stated};

const SHARDS: &str = "safetensors.index.json";
const EXTENSIONS: [&str; 9] = ["csv", "tsv", "json", "jsonl", "npy", "npz", "safetensors", "parquet", SHARDS];

/// Asks for all that a proof could. The names are those of the seeds.
fn visit(node: &Node, depth: usize) {
    let _ = (
        node.number(),
        node.array(),
        node.count(),
        node.is_list(),
        node.describe(),
        node.address(),
        node.summary(),
        node.is_table(),
        node.grid(),
        node.arrangement(),
        node.arrays_outside(&[node.address()]),
        node.sorted().and_then(|sorted| sorted.child(&Key::Position(1))?.number()),
    );
    let names = ["a", "b", "errors", "*", "*.*a"].map(|name| Key::Name(name.to_owned()));
    let keys = [&names[..], &[1, 2].map(Key::Position)].concat();
    if let Ok(rows) = node.rows() {
        let paths = keys.chunks(1).chain([&names[..2], &[]]);
        for column in paths.filter_map(|path| rows.column(path).ok()).chain(rows.joined(node, &[])) {
            drop(column.address());
            (0..rows.count().min(8)).for_each(|row| drop((column.get(row), rows.label(row), column.describe())));
        }
        for (_, group) in rows.groups(&names[..1]).iter().flatten().take(depth) {
            visit(group, 0);
        }
    }
    let children = keys.iter().filter(|_| depth > 0).filter_map(|key| node.child(key).ok());
    children.for_each(|child| visit(&child, depth - 1));
}

/// One argument of `as table(...)`, or none.
fn stated(choice: u8) -> Option<Stated> {
    let (choice, unstated) = (usize::from(choice), Stated::default());
    Some(match choice {
        0..6 => Stated { delimiter: Some(Delimiter::ALL[choice]), ..unstated },
        6..10 => Stated { header: Some(choice - 6), ..unstated },
        10..13 => Stated { row_names: Some(choice - 10), ..unstated },
        13 => Stated { decimal: Some(Mark::Comma), ..unstated },
        _ => return None,
    })
}

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let Some((kind, contents)) = bytes.split_last() else { return };
    let extension = EXTENSIONS[usize::from(*kind & 15) % EXTENSIONS.len()];
    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join(format!("fuzzed.{extension}"));
    // An index is the first line, and the rest is its shard.
    let length = contents.iter().position(|byte| extension == SHARDS && *byte == b'\n').unwrap_or(contents.len());
    std::fs::write(&file, &contents[..length]).unwrap();
    if let Some(shard) = contents.get(length + 1..) {
        std::fs::write(folder.path().join("shard"), shard).unwrap();
    }
    let format = stated(*kind >> 4).filter(|_| extension == "tsv").map(Format::Table);
    if let Ok(node) = data::open(&file, extension, format.as_ref()) {
        if let Ok(picked) = node.picked(&(2..=3)) {
            visit(&picked, 2);
        }
        visit(&node, 3);
    }
});
