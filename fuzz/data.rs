//! Any bytes, read as each kind of data file, give numbers or problems.

#![no_main]

use surebound::data::{self, Delimiter, Format, Key, Mark, Node, Stated};

const EXTENSIONS: [&str; 8] = ["csv", "tsv", "json", "jsonl", "npy", "npz", "safetensors", "parquet"];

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
    );
    let names = ["a", "b", "errors"].map(|name| Key::Name(name.to_owned()));
    let keys = [&names[..], &[1, 2].map(Key::Position)].concat();
    if let Ok(rows) = node.rows() {
        let paths = keys.chunks(1).chain([&names[..2], &[]]);
        for column in paths.filter_map(|path| rows.column(path).ok()).chain(rows.joined(node, &[])) {
            drop(column.address());
            (0..rows.count().min(8)).for_each(|row| drop((column.get(row), rows.label(row), column.describe())));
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
    let extension = EXTENSIONS[usize::from(*kind) % EXTENSIONS.len()];
    let file = tempfile::Builder::new().suffix(&format!(".{extension}")).tempfile().unwrap();
    std::fs::write(&file, contents).unwrap();
    let format = stated(*kind >> 3).filter(|_| extension == "tsv").map(Format::Table);
    if let Ok(node) = data::open(file.path(), extension, format.as_ref()) {
        if let Ok(picked) = node.picked(&(2..=3)) {
            visit(&picked, 2);
        }
        visit(&node, 3);
    }
});
