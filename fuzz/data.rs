//! Any bytes, read as each kind of data file, give numbers or problems.

#![no_main]

use surebound::data::{self, Key, Node};

const EXTENSIONS: [&str; 7] = ["csv", "tsv", "json", "jsonl", "npy", "npz", "safetensors"];

/// Asks for all that a proof could. The names are those of the seeds.
fn visit(node: &Node, depth: usize) {
    let _ = (node.number(), node.array(), node.count(), node.is_list(), node.describe(), node.identity());
    let names = ["a", "b"].map(|name| Key::Name(name.to_owned()));
    let keys = [&names[..], &[1, 2].map(Key::Position)].concat();
    if let Ok(rows) = node.rows() {
        let paths = keys.chunks(1).chain([&names[..], &[]]);
        for column in paths.filter_map(|path| rows.column(path).ok()) {
            (0..rows.count().min(8)).for_each(|row| drop((column.get(row), rows.label(row), column.describe())));
        }
    }
    let children = keys.iter().filter(|_| depth > 0).filter_map(|key| node.child(key).ok());
    children.for_each(|child| visit(&child, depth - 1));
}

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let Some((kind, contents)) = bytes.split_last() else { return };
    let extension = EXTENSIONS[usize::from(*kind) % EXTENSIONS.len()];
    let file = tempfile::Builder::new().suffix(&format!(".{extension}")).tempfile().unwrap();
    std::fs::write(&file, contents).unwrap();
    if let Ok(node) = data::open(file.path(), extension) {
        visit(&node, 3);
    }
});
