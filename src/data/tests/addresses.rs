use std::fs;

use tempfile::TempDir;

use super::{keys, save};
use crate::data::open;

#[test]
fn a_part_has_one_address_however_it_is_reached() {
    for (name, text) in [("runs.csv", "kl,n\n1,2\n3,4\n"), ("runs.json", r#"[{"kl": 1, "n": 2}, {"n": 4, "kl": 3}]"#)] {
        let runs = save(name, text);
        let address = |path| runs.at(path).unwrap().address();
        let column = runs.at("").unwrap().rows().unwrap().column(&keys("KL")).unwrap();
        assert_eq!(column.address(), address("kl"));
        assert_ne!(address("kl"), address("kl/2"));
        assert!(address("kl").overlaps(&address("kl/2")) && address("").overlaps(&address("n")));
        assert!(!address("kl").overlaps(&address("n")) && !address("kl/1").overlaps(&address("kl/2")));
    }
}

#[test]
fn an_address_names_the_file_by_its_canonical_path() {
    let folder = TempDir::new().unwrap();
    fs::create_dir(folder.path().join("inner")).unwrap();
    for name in ["a.json", "b.json"] {
        fs::write(folder.path().join(name), "[[1, 2], [3, 4]]").unwrap();
    }
    let address = |name| open(&folder.path().join(name), name, None).unwrap().address();
    assert_eq!(address("a.json"), address("inner/../a.json"));
    assert!(!address("a.json").overlaps(&address("b.json")));
}
