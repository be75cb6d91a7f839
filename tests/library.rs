//! `surebound library`, and the page of the manual that it writes.

mod common;

use std::process::Command;
use std::{env, fs};

use common::{BINARY, Output, read, root, run};
use surebound::check::Rederived;
use surebound::cli::with_large_stack;
use surebound::elaborate::LIBRARY;

fn library(arguments: &[&str]) -> Output {
    run(Command::new(BINARY).arg("library").args(arguments))
}

#[test]
fn the_page_is_up_to_date() {
    let (page, path) = (library(&["--format", "markdown"]), root().join("docs/library.md"));
    assert_eq!(page.code, 0);
    if env::var("INSTA_UPDATE").is_ok_and(|mode| mode == "always") {
        fs::write(&path, &page.stdout).unwrap();
    }
    assert!(read(&path) == page.stdout, "docs/library.md is out of date: run `make snapshots`");
}

#[test]
fn each_shipped_result_is_derived_from_its_proof() {
    let library = with_large_stack(Rederived::library);
    if env::var("INSTA_UPDATE").is_ok_and(|mode| mode == "always") && !library.is_as_shipped() {
        return fs::write(root().join("proofs/std/derived.tsv"), library.text).unwrap();
    }
    assert!(library.is_as_shipped(), "run `make snapshots`; these differ: {:?}", library.differing);
    let is_result = |line: &&str| ["theorem ", "claim ", "axiom "].iter().any(|keyword| line.starts_with(keyword));
    assert_eq!(library.count, LIBRARY.iter().flat_map(|(_, text)| text.lines()).filter(is_result).count());
}

#[test]
fn a_listed_theorem_can_be_shown() {
    let (list, entry) = (library(&[]), library(&["bernstein"]));
    assert_eq!((list.code, entry.code), (0, 0));
    assert!(list.stdout.contains("\n  bernstein "), "{list:?}");
    for part in ["\nConditions ", "sample S ~ P^n\n", "with probability 1 - delta:", "\nuse std."] {
        assert!(entry.stdout.contains(part), "{part} is not in {entry:?}");
    }
}

#[test]
fn a_misspelt_name_gets_the_nearest() {
    let output = library(&["bernstien"]);
    assert_eq!((output.code, output.stdout.as_str()), (2, ""));
    assert!(output.stderr.contains("did you mean `bernstein`?"), "{output:?}");
}
