use super::{Saved, keys, save};

fn json(text: &str) -> Saved {
    save("r.json", text)
}

#[test]
fn numbers_keep_their_digits() {
    let run = json(r#"{"a": {"x": 0.10000000000000000001}, "K\u004c ": "0.19860", "n": [9007199254740993], "u": NaN}"#);
    assert_eq!(run.number("a/x"), "0.10000000000000000001");
    assert_eq!(run.at("n").unwrap().number().unwrap().value.to_i64(), Some(9007199254740993));
    assert_eq!(run.at("kl").unwrap().number().unwrap().last_digit, Some(-5));
    assert_eq!(run.identity("A/X"), run.identity("a/x"));
    assert_ne!(run.identity("a"), run.identity("a/x"));
}

#[test]
fn a_flaw_matters_only_where_used() {
    let run =
        json(r#"{"ok": 1.234, "a": -Infinity, "b": 1, "b": 2, "c": "1,234", "d": true, "e": [1, [2, NaN]], "f": []}"#);
    assert_eq!(run.number("ok"), "1.234");
    assert_eq!(run.number("a"), "`a` of r.json is `-Infinity`, which is not a number");
    assert_eq!(run.number("b"), "r.json has more than one field that `b` could mean: `b`, `b`");
    assert!(run.number("c").contains("ambiguous"));
    assert_eq!(run.number("d"), "`d` of r.json is `true`, which is not a number");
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
    assert_eq!(runs.identity("kl/2"), runs.identity("2/KL"));
}

#[test]
fn columns_are_the_same_only_if_they_are_in_every_row() {
    let rows = json(r#"[{"n": 1, "x": 1}, {"n": 2, "N": 3, "x": 1}]"#).at("").unwrap().rows().unwrap();
    let identity = |path| rows.column(&keys(path)).unwrap().identity();
    assert_ne!(identity("n"), identity("N"));
    assert_eq!(identity("x"), identity("X"));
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
