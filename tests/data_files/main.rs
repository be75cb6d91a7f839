//! Proofs over files that real programs saved, and the forms of the language that read files.

#[path = "../common/mod.rs"]
mod common;

mod checkpoints;
mod samples;

use std::fs;
use std::process::Command;

use common::{BINARY, Output, root, run};
use tempfile::TempDir;

/// `SAVED` in the proof stands for the folder of saved files.
fn check(files: &[(&str, &str)], proof: &str) -> Output {
    check_beside(files, proof)
}

fn check_beside(files: &[(&str, impl AsRef<[u8]>)], proof: &str) -> Output {
    let folder = TempDir::new().unwrap();
    for (name, text) in files {
        fs::write(folder.path().join(name), text).unwrap();
    }
    let saved = root().join("tests/data_files/saved");
    fs::write(folder.path().join("a.bound"), proof.replace("SAVED", saved.to_str().unwrap())).unwrap();
    run(Command::new(BINARY).args(["check", "a.bound"]).current_dir(&folder))
}

fn assert_certified(files: &[(&str, &str)], proof: &str) {
    let Output { code, stdout, .. } = check(files, proof);
    assert!(code == 0 && stdout.contains("certified"), "{proof}\n{stdout}");
}

fn assert_refused(files: &[(&str, &str)], proof: &str, cause: &str) {
    let Output { code, stdout, .. } = check(files, proof);
    assert!(code == 1 && stdout.contains(cause), "{proof}\n{stdout}");
}

#[test]
fn one_table_gives_the_same_numbers_however_it_was_saved() {
    let files: Vec<_> = fs::read_dir(root().join("tests/data_files/saved/same")).unwrap().collect();
    assert!(files.len() > 30);
    for file in files {
        let name = file.unwrap().file_name().into_string().unwrap();
        let proof = format!(
            "data t = \"SAVED/same/{name}\"
            claim len(t.errors) = 3 and t.errors[2] = 1200 and t[3].errors = 7
            claim sum[i in 1..3](i * t.loss[i]) = 38.375 and sum[i in 1..3](i * t[i].passed) = 4
            for row in t {{ claim row.errors * row.loss in {{3.875, 450, 87.5}} }}"
        );
        let Output { code, stdout, .. } = check(&[], &proof);
        assert!(code == 0 && stdout.contains("5 certified"), "{name}: {stdout}");
    }
}

#[test]
fn two_header_lines_name_a_column_together() {
    for name in ["grouped.csv", "grouped.json", "calc_grouped.csv"] {
        let claim = "len(t) = 2 and t.errors.min[2] = 7 and t.loss.max[2] = 12.5 and t[1].errors.max = 1200";
        assert_certified(&[], &format!("data t = \"SAVED/other/{name}\"\nclaim {claim}"));
    }
}

#[test]
fn row_names_that_a_spreadsheet_has_saved_again_must_be_stated() {
    let proof = |format| format!("data t = \"SAVED/other/calc_r.csv\" {format}\nclaim t.errors[1] = 31");
    assert_refused(&[], &proof(""), "row_names = 1");
    assert_certified(&[], &proof("as table(row_names = 1)"));
}

#[test]
fn each_parquet_type_is_exact_or_refused() {
    let proof = |claim: &str| format!("data t = \"SAVED/other/kinds.parquet\"\nclaim {claim}");
    for (column, value) in [
        ("int8", "-3"),
        ("uint32", "2^32 - 1"),
        ("uint64", "2^64 - 1"),
        ("half", "1.5"),
        ("single", "13421773 / 2^27"),
        ("fixed", "-1.25"),
        ("text", "0.035"),
        ("nested.score", "0.25"),
    ] {
        assert_certified(&[], &proof(&format!("t.{column}[1] = {value}")));
        assert_refused(&[], &proof(&format!("sum[i in 1..2](t.{column}[i]) > -9")), "in row 2 of");
    }
    for column in ["time", "day", "lists"] {
        assert_refused(&[], &proof(&format!("t.{column}[1] = 1")), "not numbers");
    }
}

#[test]
fn no_damage_to_a_parquet_file_is_reported_as_a_panic() {
    let whole = fs::read(root().join("tests/data_files/saved/same/none.parquet")).unwrap();
    let (folder, mut proof) = (TempDir::new().unwrap(), String::new());
    for (at, byte) in (0..whole.len()).flat_map(|at| [(at, 0), (at, 0x7f)]) {
        let mut damaged = whole.clone();
        damaged[at] = byte;
        let path = folder.path().join(format!("{at}_{byte}.parquet"));
        fs::write(&path, damaged).unwrap();
        proof += &format!("for row in {path:?} {{ show row.errors + row.loss + row.passed }}\n");
    }
    let Output { code, stdout, stderr } = check(&[], &proof);
    assert!(code == 1 && stdout.contains("or is damaged") && stderr.is_empty(), "{stderr}");
}

#[test]
fn the_margins_of_a_parquet_table_are_not_data() {
    let proof = |format| format!("data t = \"SAVED/other/margins.parquet\" {format}\nclaim len(t) = 3");
    assert_refused(&[], &proof(""), "says `All`");
    assert_certified(&[], &proof("as table(rows = 1..3)"));
}

#[test]
fn a_file_is_read_as_its_stated_format() {
    let files = [("log", "x;y\n1,234;5\n2,000;6\nMean;5,5\n"), ("run", "{\"n\": 3}"), ("lines", "{\"n\": 3}\n")];
    assert_refused(&files, "data t = \"log\"", "`as table`");
    assert_certified(
        &files,
        "data t = \"log\" as table(decimal = \",\", rows = 1..2)\nclaim t.x[2] = 2 and len(t) = 2",
    );
    assert_certified(&files, "for row in \"log\" as table(delimiter = \";\", rows = 2..2) { claim row.y = 6 }");
    assert_certified(&files, "data t = \"log\" as table\nfor row in t as table(rows = 1..1) { claim row.y = 5 }");
    assert_certified(&files, "data a = \"run\" as json\ndata b = \"lines\" as jsonl\nclaim a.n = b.n[1]");
}

#[test]
fn an_audit_says_that_it_skipped_a_row() {
    let Output { code, stdout, .. } =
        check(&[("t.csv", "x,y\n1,2\n,\n3,4\n")], "for row in \"t.csv\" { claim row.x < row.y }");
    assert!(code == 0 && stdout.contains("(2 rows in t.csv, 1 empty row skipped)"), "{stdout}");
}

#[test]
fn a_format_that_means_nothing_is_refused() {
    let files = [("t.csv", "x\n1\n2\n")];
    for (format, cause) in [
        ("csv", "`csv` is not a format"),
        ("json(header = 1)", "only `table` takes"),
        ("table(sep = \";\")", "`table` has no argument `sep`"),
        ("table(delimiter = \":\")", "`delimiter` is"),
        ("table(decimal = 1)", "`decimal` is"),
        ("table(header = 1, header = 0)", "given twice"),
        ("table(header = 1.5)", "whole number"),
        ("table(rows = 0..1)", "so no rows 0..1"),
        ("table(rows = 1..3)", "has 2 rows, so no rows 1..3"),
    ] {
        assert_refused(&files, &format!("data t = \"t.csv\" as {format}\nclaim t.x[1] = 1"), cause);
    }
    assert_refused(&files, "data t = \"t.csv\"\nfor row in t as table(header = 0) { claim row[1] > 0 }", "only `rows`");
}

#[test]
fn a_key_finds_the_part_of_a_sibling_object() {
    let files =
        [("r.json", r#"{"rate": {"a": {"x": 0.25}, "b": {"x": 0.5}}, "n": {"b": 10, "a": 20}, "all": [{"x": 1}]}"#)];
    let audit = |rows, item| format!("data r = \"r.json\"\nfor row in r.{rows} {{ {item} }}");
    assert_certified(&files, &audit("rate", "claim r.n[key(row)] * row.x = 5"));
    assert_certified(&files, &audit("rate", "claim r.rate[key(row)].x = row.x"));
    assert_refused(&files, &audit("rate", "claim r.n[key(row)] = 20"), "refuted");
    assert_refused(&files, &audit("rate", "claim key(row) = 1"), "`key` gives an index");
    assert_refused(&files, &audit("all", "claim r.n[key(row)] = 1"), "have no keys");
}

#[test]
fn each_loop_joins_by_its_own_keys() {
    let files = [("r.json", r#"{"x": {"a": {}, "b": {}}, "y": {"b": {}, "c": {}}, "n": {"a": 1, "b": 1, "c": 2}}"#)];
    let audit = |rows| format!("for row in r.{rows} {{ claim r.n[key(row)] = 1 }}\n");
    assert_refused(&files, &format!("data r = \"r.json\"\n{}{}", audit("x"), audit("y")), "3 certified, 1 refuted");
}

#[test]
fn a_position_is_not_taken_for_a_key() {
    let files = [("r.json", r#"{"2": {"x": 7}, "1": {"x": 8}}"#)];
    assert_refused(&files, "data r = \"r.json\"\nclaim r[1].x = 7", "is not a list");
    assert_certified(&files, "data r = \"r.json\"\nclaim r[\"1\"].x = 8 and r.x[1] = 7");
}

#[test]
fn a_joined_number_counts_as_chosen_after_the_sample() {
    let files = [("r.json", r#"{"runs": {"a": {"error": 0.1}}, "rate": {"a": 1}}"#)];
    let audit = |declaration, rate| {
        format!(
            "use std.pac_bayes
            data r = \"r.json\"
            for row in r.runs {{
              certificate c in bounded(n = 1000) {{
                fix prior on H
                choose Q on H
                {declaration}
                observe KL(Q, prior) = 1 and Rhat(Q) = row.error
                conclude with probability 0.95: R(Q) <= 0.5 by catoni(C = {rate}, delta = 0.05)
              }}
            }}"
        )
    };
    assert_certified(&files, &audit("fix rate = r.rate[key(row)]", "rate"));
    assert_refused(&files, &audit("", "r.rate[key(row)]"), "error[depends-on-sample]");
}
