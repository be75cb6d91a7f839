//! What the tests of proofs, documents and the command line share.

#![allow(dead_code, reason = "each test program uses only a part")]

pub mod expect;
pub mod mapped;

use std::path::{Path, PathBuf};
use std::process::Command;

use walkdir::WalkDir;

pub const BINARY: &str = env!("CARGO_BIN_EXE_surebound");

pub fn root() -> &'static Path {
    Path::new(env!("CARGO_MANIFEST_DIR"))
}

pub fn read(path: &Path) -> String {
    std::fs::read_to_string(path).unwrap_or_else(|error| panic!("cannot read {}: {error}", path.display()))
}

/// The files under a folder of the project, in order. There must be some, or a test could pass by checking nothing.
pub fn files(folder: &str, extension: &str) -> Vec<PathBuf> {
    let paths = WalkDir::new(root().join(folder)).sort_by_file_name().into_iter().map(|it| it.unwrap().into_path());
    let found: Vec<_> = paths.filter(|path| path.extension().is_some_and(|own| own == extension)).collect();
    assert!(!found.is_empty(), "{folder} has no .{extension} files");
    found
}

/// `a/b` for `folder/a/b.extension`.
pub fn name_within(folder: &str, path: &Path) -> String {
    let (folder, path) = (root().join(folder).canonicalize().unwrap(), path.canonicalize().unwrap());
    path.strip_prefix(folder).unwrap().with_extension("").display().to_string()
}

/// Compares with `snapshots/NAME.snap`.
pub fn assert_snapshot(name: &str, text: &str) {
    let (folder, stem) = name.rsplit_once('/').unwrap_or(("", name));
    let mut settings = insta::Settings::clone_current();
    settings.set_snapshot_path(root().join("snapshots").join(folder));
    settings.set_prepend_module_to_snapshot(false);
    settings.set_omit_expression(true);
    settings.remove_snapshot_suffix();
    settings.remove_input_file();
    settings.bind(|| insta::assert_snapshot!(stem, text));
}

#[derive(Debug)]
pub struct Output {
    pub code: i32,
    pub stdout: String,
    pub stderr: String,
}

/// Runs a program to its end, without colour.
pub fn run(command: &mut Command) -> Output {
    let output = command.env("NO_COLOR", "1").env_remove("CLICOLOR_FORCE").output().unwrap();
    let [stdout, stderr] = [output.stdout, output.stderr].map(|bytes| String::from_utf8(bytes).unwrap());
    assert!(!stderr.contains("panicked"), "{stderr}");
    Output { code: output.status.code().expect("the program was not killed"), stdout, stderr }
}

pub fn assert_none(problems: &[String]) {
    assert!(problems.is_empty(), "\n{}\n", problems.join("\n"));
}
