//! Data files at and past their limits. The benchmark also reads the large ones at theirs.

use std::process::Command;

use tempfile::TempDir;

use crate::common::{BINARY, Output, run};
use crate::data::{self, DataLimit};

fn check(limit: &DataLimit, size: usize) -> Output {
    let folder = TempDir::new().unwrap();
    limit.write(size, folder.path()).unwrap();
    run(Command::new("sh").args(["-c", &limit.capped(), BINARY, "check", "a.bound"]).current_dir(&folder))
}

fn large(name: &str) -> DataLimit {
    data::large().into_iter().find(|limit| limit.name == name).unwrap()
}

fn assert_reads(limit: &DataLimit, size: usize) {
    let Output { code, stdout, .. } = check(limit, size);
    assert_eq!(code, 0, "{}: {stdout}", limit.name);
}

fn assert_refuses(limit: &DataLimit, size: usize) {
    let Output { code, stdout, .. } = check(limit, size);
    assert!(code == 1 && stdout.contains("error[limit]"), "{}: {stdout}", limit.name);
}

#[test]
fn each_small_limit_is_where_the_manual_says() {
    for limit in data::small() {
        assert_reads(&limit, limit.most);
        assert_refuses(&limit, limit.most + 1);
    }
}

#[test]
fn an_audit_of_three_million_rows_is_refused() {
    assert_refuses(&large("rows of a `for`"), 3_000_000);
}

#[test]
fn a_json_list_of_eighty_megabytes_is_read() {
    assert_reads(&large("values of JSON"), 40_000_000);
}

#[test]
fn ten_million_lines_of_json_are_read() {
    assert_reads(&large("lines of JSON Lines"), 10_000_000);
}

#[test]
fn a_compressed_file_is_limited_by_its_unpacked_size() {
    let limit = large("bytes of a .csv.gz, unpacked");
    assert_refuses(&limit, limit.most + 1);
}
