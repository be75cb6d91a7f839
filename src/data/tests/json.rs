use super::{Saved, keys, save, save_as, written};
use crate::data::{Format, Stated};

fn json(text: &str) -> Saved {
    save("r.json", text)
}

#[test]
fn numbers_keep_their_digits() {
    let run = json(r#"{"a": {"x": 0.10000000000000000001}, "K\u004c ": "0.19860", "n": [9007199254740993], "u": NaN}"#);
    assert_eq!(run.number("a/x"), "0.10000000000000000001");
    assert_eq!(run.at("n").unwrap().number().unwrap().value.to_i64(), Some(9007199254740993));
    assert_eq!(run.at("kl").unwrap().number().unwrap().last_digit, Some(-5));
    assert_eq!(run.address("A/X"), run.address("a/x"));
    assert_ne!(run.address("a"), run.address("a/x"));
}

#[test]
fn a_flaw_matters_only_where_used() {
    let run =
        json(r#"{"ok": 1.234, "a": -Infinity, "b": 1, "b": 2, "c": "1,234", "d": true, "e": [1, [2, NaN]], "f": []}"#);
    assert_eq!(run.number("ok"), "1.234");
    assert_eq!(run.number("a"), "`a` of r.json is `-Infinity`, which is not a number");
    assert_eq!(run.number("b"), "r.json has more than one field that `b` could mean: `b`, `b`");
    assert!(run.number("c").contains("ambiguous"));
    assert_eq!(run.number("d"), "1");
    assert_eq!(run.array("e"), "index 3 of `e` of r.json is `NaN`, which is not a number");
    assert_eq!(run.array("f"), "`f` of r.json holds no numbers");
}

#[test]
fn nested_lists_are_flattened() {
    let run = json(r#"{"w": [[1, 2], [3, "4.5"]], "one": [[7]]}"#);
    assert_eq!((run.array("w").as_str(), run.at("w").unwrap().count().unwrap()), ("1 2 3 4.5", 4));
    assert_eq!(run.number("w/2/1"), "3");
    assert_eq!(run.number("w/0"), "`w` of r.json has 2 items, so no item 0");
    assert_eq!(["w", "one", ""].map(|path| run.at(path).unwrap().is_list()), [true, false, false]);
}

#[test]
fn every_shape_of_records_gives_the_same_rows() {
    for (name, text) in [
        ("r.json", r#"[{"model": "a", "kl": 0.5}, {"KL": "2", "note": "x", "model": "b"}]"#),
        ("r.json", r#"{"a": {"kl": 0.5}, "b": {"kl": 2}}"#),
        ("r.json", r#"{"kl": [0.5, 2], "tag": ["a", "b"]}"#),
        ("r.json", r#"{"kl": {"0": 0.5, "1": 2}, "model": {"0": "a", "1": "b"}}"#),
        ("r.jsonl", "[\n{\"name\": \"a\", \"kl\": 0.5},\n{\"name\": \"b\", \"kl\": 2}\n]"),
        ("r.ndjson", "{\"name\": \"a\", \"kl\": 0.5}\r\n\r\n{\"name\": \"b\", \"kl\": 2}"),
    ] {
        let runs = save(name, text);
        assert_eq!(runs.column("kl"), ["0.5", "2"], "{text}");
        assert_eq!(runs.labels(), ["a", "b"], "{text}");
    }
    assert_eq!(json(r#"[["a", 0.5], ["b", 2]]"#).column("2"), ["0.5", "2"]);
    assert_eq!(json(r#"{"kl": [1, 2], "n": [3]}"#).column("kl"), ["r.json has no rows"]);
}

#[test]
fn a_bad_record_fails_its_own_row() {
    let runs = save("r.jsonl", "{\"t\": {\"kl\": 1}}\n\n{\"t\": {}}\n{\"t\": {\"kl\": 2\n{\"t\": {\"kl\": null}}\n");
    let expected = [
        "1",
        "`t` in row 2 (line 3) of r.jsonl has no field `kl`",
        "row 3 (line 4) of r.jsonl is not JSON",
        "`t.kl` in row 4 (line 5) of r.jsonl is `null`, which is not a number",
    ];
    assert_eq!(runs.column("t/kl"), expected);
    assert_eq!(runs.column("tt"), ["r.jsonl has no column `tt`"]);
}

#[test]
fn a_field_of_records_is_a_list() {
    let runs = json(r#"[{"kl": 1}, {"kl": 2}]"#);
    assert_eq!(runs.array("kl"), "1 2");
    assert_eq!(runs.address("kl/2"), runs.address("2/KL"));
}

#[test]
fn columns_are_the_same_only_if_they_are_in_every_row() {
    let rows = json(r#"[{"n": 1, "x": 1}, {"n": 2, "N": 3, "x": 1}]"#).at("").unwrap().rows().unwrap();
    let address = |path| rows.column(&keys(path)).unwrap().address();
    assert_ne!(address("n"), address("N"));
    assert_eq!(address("x"), address("X"));
}

#[test]
fn what_is_not_json_is_refused() {
    assert_eq!(json("{\n\"n\": [1,000]}").number("n"), "r.json is not JSON: expected a value on line 2, at `000]}`");
    assert_eq!(json("{\"n\": 0.12").number("n"), "r.json is cut short");
    for text in ["{\"n\": 0,5}", "{'n': 1}", "[1,]", "[1 2]", "[1.]", "{} {}", "[\"a\nb\"]"] {
        assert!(json(text).number("").starts_with("r.json is not JSON"), "{text}");
    }
    assert!(json(&"[".repeat(100_000)).problem("").is_limit);
}

#[test]
fn an_index_has_one_meaning() {
    let ragged = json("[[1], [2, 3], [4]]");
    assert_eq!(ragged.array(""), "1 2 3 4");
    assert_eq!(["1", "3/1"].map(|path| ragged.number(path)), ["1", "4"]);
    assert!(ragged.number("3").starts_with("index 3 of r.json is ambiguous"));
    assert_eq!(json(r#"["run", [2, 3], 4]"#).number("3"), "4");

    let top = json(r#"{"1": 0.3, "3": 0.2, "5": 0.1}"#);
    assert_eq!(top.number("1"), "0.3");
    assert_eq!(top.number("3"), "index 3 of r.json is ambiguous: it may be a position or a key");
}

#[test]
fn the_names_that_are_used_say_which_keys_are_the_columns() {
    let by_column = json(r#"{"kl": {"a": 1, "b": 2, "c": 3}, "n": {"a": 4, "b": 5, "c": 6}}"#);
    let by_row = json(r#"{"a": {"kl": 1, "n": 4}, "b": {"kl": 2, "n": 5}, "c": {"kl": 3, "n": 6}}"#);
    for runs in [by_column, by_row] {
        assert_eq!(runs.column("kl"), ["1", "2", "3"]);
        assert_eq!((runs.array("n"), runs.count("n"), runs.number("n/2")), ("4 5 6".into(), "3".into(), "5".into()));
        assert!(runs.count("").starts_with("r.json is ambiguous"));
    }
    let splits = json(r#"{"train": {"x": [1, 2, 3], "y": [4, 5, 6]}, "test": {"x": [1], "y": [2]}}"#);
    assert_eq!(splits.count("train"), "3");
    let confusion = json(r#"{"cat": {"cat": 9, "dog": 1}, "dog": {"cat": 2, "dog": 8}}"#);
    assert_eq!(confusion.number("cat/dog"), "1");
    assert_eq!(
        confusion.array("cat"),
        "r.json is ambiguous: row 2 gives 2 if its keys name the rows, and row 2 gives 1 if its keys name the columns"
    );
}

#[test]
fn a_column_is_not_taken_for_the_field_that_wraps_it() {
    let split = json(r#"{"columns": ["data", "n"], "index": [0, 1], "data": [[1, 2], [3, 4]]}"#);
    assert_eq!(split.array("n"), "2 4");
    assert_eq!(split.array("data"), "r.json has both a field and a column called `data`");
}

#[test]
fn fields_of_nested_records_are_lists() {
    let items = save("r.json", "{\"ok\": true, \"d\": {\"x\": 0.5}}\n{\"ok\": false, \"d\": {\"x\": 2}}\n");
    assert_eq!([items.array("ok"), items.array("d/x"), items.count("")], ["1 0", "0.5 2", "2"]);
    assert_eq!(items.address("d/x/2"), items.address("2/d/x"));
}

#[test]
fn a_line_that_is_cut_short_is_not_counted() {
    let items = save("r.jsonl", "{\"x\": 1}\n{\"x\": 2}\n{\"x");
    assert_eq!(items.count(""), "row 3 (line 3) of r.jsonl is not JSON");
}

#[test]
fn rows_are_joined_by_key_and_not_by_order() {
    let run =
        json(r#"{"rate": {"a": {"x": 1}, "b": {"x": 2}, "c": {"x": 3}}, "size": {"b": {"n": 20}, "a": {"n": 10}}}"#);
    let sizes = run.at("rate").unwrap().rows().unwrap().joined(&run.at("size").unwrap(), &keys("n")).unwrap();
    assert_eq!([0, 1, 2].map(|row| written(sizes.get(row))), ["10", "20", "`size` of r.json has no field `c`"]);
    assert!(sizes.address().overlaps(&run.address("size/b/n")) && !sizes.address().overlaps(&run.address("rate")));
}

#[test]
fn a_record_that_sums_up_the_others_is_not_data() {
    for text in [
        r#"[{"g": "a", "n": 1}, {"g": "b", "n": 5}, {"g": "All", "n": 6}]"#,
        r#"{"a": {"n": 1}, "b": {"n": 5}, "All": {"n": 6}}"#,
        r#"{"n": {"a": 1, "b": 5, "All": 6}}"#,
        r#"{"columns": ["n"], "index": ["a", "b", "All"], "data": [[1], [5], [6]]}"#,
    ] {
        assert!(json(text).array("n").ends_with("says `All`, so it may sum up the others"), "{text}");
        let stated = Stated { rows: Some(1..=2), ..Stated::default() };
        let picked = save_as("r.json", text, Some(Format::Table(stated)));
        assert_eq!(picked.array("n"), "1 5", "{text}");
    }
    let marked = json(r#"[{"n": 1}, {"n": 5}, {"summary": true, "n": 3}]"#);
    assert!(marked.array("n").ends_with("says `summary`, so it may sum up the others"));
}
