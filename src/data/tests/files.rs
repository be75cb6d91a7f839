use std::fs::{self, File};

use proptest::prelude::*;
use proptest::sample::{Index, select};
use tempfile::TempDir;
use zip::CompressionMethod;

use super::arrays::{npy, npz, safetensors};
use super::{Saved, save};
use crate::data::limits::MAX_TEXT_BYTES;
use crate::data::open;

#[test]
fn a_pickle_is_refused_under_any_name() {
    let torch = npz(CompressionMethod::Stored, &[("model/data.pkl", Vec::new())]);
    let pickle = b"\x80\x04\x95\x00\x00\x00\x00\x00\x00".to_vec();
    for (name, bytes) in
        [("w.pkl", &pickle), ("w.PT", &torch), ("w.npy", &pickle), ("w.npz", &pickle), ("w.npz", &torch)]
    {
        let problem = save(name, bytes).problem("");
        assert!(problem.message.starts_with(&format!("{name} is a Python pickle")));
        assert!(problem.help.unwrap().contains("numpy.savez"));
    }
}

#[test]
fn a_file_that_cannot_be_read_is_named_as_it_was_written() {
    let folder = TempDir::new().unwrap();
    let problem = |name| open(&folder.path().join(name), name, None).unwrap_err();
    assert_eq!(problem("a.csv").message, "there is no file a.csv");
    fs::create_dir(folder.path().join("b.csv")).unwrap();
    assert_eq!(problem("b.csv").message, "b.csv is not an ordinary file");
    File::create(folder.path().join("c.csv")).unwrap().set_len(MAX_TEXT_BYTES + 1).unwrap();
    assert!(problem("c.csv").is_limit);
    assert_eq!(problem("d.xlsx").help.unwrap(), "save the sheet as CSV");
    assert_eq!(save("e.json", " \n").number(""), "e.json is empty");
    assert_eq!(save("f.csv", "a\0b").number(""), "f.csv is not text");
}

fn ask_everything(saved: &Saved) {
    for path in ["", "a", "1", "2", "a/1", "a/a", "1/a"] {
        saved.number(path);
        saved.array(path);
        saved.column(path);
    }
    if saved.at("").is_ok_and(|node| node.rows().is_ok()) {
        saved.labels();
    }
}

fn binary_files() -> Vec<(&'static str, Vec<u8>)> {
    let array = npy("<f4", "2, 1", &[1; 8]);
    vec![
        ("w.npz", npz(CompressionMethod::Stored, &[("a.npy", array.clone())])),
        ("w.npz", npz(CompressionMethod::Deflated, &[("a.npy", array.clone())])),
        ("w.npy", array),
        ("w.safetensors", safetensors(r#"{"a":{"dtype":"F16","shape":[2],"data_offsets":[0,4]}}"#, &[1; 4])),
    ]
}

proptest! {
    #[test]
    fn no_table_panics(text in "(a|1|0,5|1\\.234|[,;\t \"#é\u{feff}]|\n|\r|\r\n){0,30}") {
        ask_everything(&save("t.csv", text));
    }

    #[test]
    fn no_json_panics(text in r#"(\{"a":|\[|\]|\}|,|1|"é"|"\\|NaN|\[1,2\]|\{"a":\[\]\}|\n|\r\n){0,10}"#) {
        ask_everything(&save("r.json", &text));
        ask_everything(&save("r.jsonl", &text));
    }

    #[test]
    fn no_damaged_array_panics((name, mut bytes) in select(binary_files()), changes: [(Index, u8); 2], cut: Option<Index>) {
        for (at, byte) in changes {
            *at.get_mut(&mut bytes) = byte;
        }
        bytes.truncate(cut.map_or(usize::MAX, |cut| cut.index(bytes.len())));
        ask_everything(&save(name, bytes));
    }
}
