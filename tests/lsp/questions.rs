//! Hover, definitions and completion.

use std::fs;

use serde_json::{Value, json};
use url::Url;

use crate::CLASSIFIER;
use crate::editor::{Editor, covered};

fn editing(text: &str) -> Editor {
    let mut editor = Editor::start();
    editor.type_in("a.bound", text);
    editor
}

#[track_caller]
fn assert_hover(editor: &mut Editor, marked: &str, parts: &[&str]) {
    let hover = editor.ask("hover", "a.bound", marked);
    let text = hover["contents"]["value"].as_str().unwrap_or_default();
    assert!(parts.iter().all(|part| text.contains(part)), "{marked} gives:\n{text}");
}

/// The completions where `|` stands in a whole text.
fn completions(editor: &mut Editor, marked: &str) -> Vec<Value> {
    editor.type_in("a.bound", &marked.replace('|', ""));
    editor.ask("completion", "a.bound", marked).as_array().unwrap().clone()
}

fn labels(editor: &mut Editor, marked: &str) -> Vec<String> {
    completions(editor, marked).iter().map(|item| item["label"].as_str().unwrap().to_owned()).collect()
}

#[test]
fn hover_gives_a_fact_its_statement_and_verdict() {
    let editor = &mut editing(CLASSIFIER);
    assert_hover(editor, "sm|all(x = 1)", &["certified  step small: forall x in [0, 1]: x * slack < 1"]);
    assert_hover(editor, "con|clude", &["R(Q) <= 0.0793", "event on S", "KL(Q, prior) <= 40"]);
    assert_hover(editor, "|?(4)", &["R(Q) <= 0.0793"]);
    assert_hover(editor, "bern|stein", &["**Statement.**", "Concludes"]);
    assert_hover(editor, "lam|bda = 0.2", &["lambda in (0, 3)"]);
}

#[test]
fn hover_gives_a_term_its_enclosure() {
    let editor = &mut editing(CLASSIFIER);
    assert_hover(editor, "l|og(20)", &["log(20) in [2.99573227355, 2.99573227356]"]);
    assert_hover(editor, "let sl|ack", &["slack in [0.000299573227355, 0.000299573227356]"]);
    assert_hover(editor, "log(20) |/ n", &["log(20) / n in [0.000299"]);
    assert_hover(editor, "Rh|at(Q)", &["let Rhat(h) = mean[z in S](loss(h, z))", "Rhat(Q) = 0.031"]);
}

#[test]
fn hover_tells_what_a_name_may_depend_on() {
    let text = CLASSIFIER.replace("  choose Q", "  sample T ~ P^5\n  choose early on H from T\n  choose Q");
    let editor = &mut editing(&text);
    assert_hover(editor, "KL(Q, pri|or)", &["fix prior on H", "`prior` depends on no sample."]);
    assert_hover(editor, "ear|ly", &["may depend on the sample `T`."]);
    assert_hover(editor, "KL(|Q", &["may depend on the samples `S`, `T`."]);
    assert_hover(editor, "|V(Q)", &["it mentions the unknown `P`"]);
}

#[test]
fn hover_gives_no_value_under_a_binder_that_changes_it() {
    let mut editor = Editor::start();
    editor.save("b.bound", "use std.learning\nlet c = 5\n");
    let block = "certificate t in bounded {\n fix h in H\n observe Rhat(h) = 0.25\n conclude E[S](2 * Rhat(h)) <= 2\n}";
    editor.type_in("a.bound", &format!("use \"b.bound\"\nclaim forall c: c + 1 > c\n{block}"));
    assert_eq!(editor.ask("hover", "a.bound", "c |+ 1"), Value::Null);
    assert_hover(&mut editor, "observe R|hat", &["Rhat(h) = 0.25"]);
    assert!(!editor.ask("hover", "a.bound", "2 * R|hat").to_string().contains("0.25"));
}

#[test]
fn hover_reads_data() {
    let mut editor = Editor::start();
    editor.save("run.json", "{\"kl\": 4.5, \"rows\": [{\"x\": 1}, {\"x\": 2}]}");
    let certificate = "certificate c in bounded(n = 5) {\n  conclude row.x < run.kl\n}";
    editor.type_in(
        "a.bound",
        &format!("use std.learning\ndata run = \"run.json\"\nshow run.kl\nfor row in run.rows {{\n{certificate}\n}}"),
    );
    assert_hover(&mut editor, "show run.k|l", &["run.kl = 4.5"]);
    assert_hover(&mut editor, "row.|x", &["may depend on the sample `S`."]);
    assert_hover(&mut editor, "concl|ude", &["certified", "2 rows"]);
}

#[test]
fn a_name_leads_to_its_declaration() {
    let text = "let x = 1\nclaim x: forall y: sum[k in 1..2](k * y) = 3 * y\nclaim forall y: y < y + x by x(y = y)\n";
    let mut editor = editing(text);
    let expected =
        [("(|k *", 1, 23), ("3 * |y", 1, 16), ("y + |x", 0, 4), ("by |x", 1, 6), ("x(|y =", 1, 16), ("= |y)", 2, 13)];
    for (marked, line, character) in expected {
        let location = editor.ask("definition", "a.bound", marked);
        assert_eq!(location["range"]["start"], json!({"line": line, "character": character}), "{marked}");
        assert_eq!(location["uri"], editor.uri("a.bound"));
    }
}

#[test]
fn a_definition_may_be_in_another_file_or_in_the_library() {
    let mut editor = Editor::start();
    editor.save("b.bound", "use std.pac_bayes\n# 🎲\nclaim small: 1 < 2\n");
    editor.type_in("a.bound", &CLASSIFIER.replace("std.pac_bayes", "\"b.bound\"").replace("step small", "step tiny"));
    let expected = [
        ("sm|all(", "b.bound", "small"),
        ("\"b.b|ound", "b.bound", ""),
        ("bern|stein", "std.posterior_variance.bound", "bernstein"),
        ("|Rhat", "std.learning.bound", "Rhat"),
        ("bounded(|n", "std.learning.bound", "n"),
    ];
    for (marked, file, name) in expected {
        let location = editor.ask("definition", "a.bound", marked);
        let path = Url::parse(location["uri"].as_str().unwrap()).unwrap().to_file_path().unwrap();
        assert!(path.ends_with(file), "{marked}: {path:?}");
        assert_eq!(covered(&fs::read_to_string(path).unwrap(), &location["range"]), name);
    }
    editor.shut_down();
    assert_eq!(fs::read_dir(editor.path("")).unwrap().count(), 1, "the copies of the library are left");
}

#[test]
fn a_library_theorem_is_completed_with_its_import() {
    let editor = &mut Editor::start();
    let block = "certificate c in bounded {\n  step early: 1 < 2\n  conclude 1 < 2 by early, cat|";
    let catoni = |items: Vec<Value>| items.into_iter().find(|item| item["label"] == "catoni").unwrap();
    let item = catoni(completions(editor, &format!("use std.learning\n{block}")));
    assert_eq!(item["textEdit"]["range"]["start"], json!({"line": 3, "character": 27}));
    assert_eq!(item["additionalTextEdits"][0]["newText"], "use std.change_of_measure\n");
    assert!(item["documentation"]["value"].as_str().unwrap().contains("Catoni's bound"));
    assert!(catoni(completions(editor, &format!("use std.pac_bayes\n{block}")))["additionalTextEdits"].is_null());
}

#[test]
fn completion_offers_what_is_due() {
    let editor = &mut Editor::start();
    let opening = "use std.pac_bayes\ntheorem t in bounded {\n  fix eps\n  step early: 1 < 2\n";
    let cases = [
        (
            "  step late: 1 < 2 by |\n}",
            &["early", "range", "markov", "bernstein"][..],
            &["late", "t", "eps", "claim"][..],
        ),
        ("  step 1 < 2 by markov(|", &["early"], &["eps"]),
        ("  step 1 < 2 by bernstein(delta = 1, |", &["lambda", "prior"], &["eps", "R"]),
        ("  step 1 < 2 by bernstein(delta = e|", &["eps"], &["lambda"]),
        ("  step 1 <\n    lo|\n  fix later\n}", &["log", "loss", "eps"], &["later", "step"]),
        ("  con|\n}", &["conclude"], &["eps"]),
        ("}\n|", &["theorem"], &["eps"]),
        ("}\ntheorem u in |", &["bounded", "posterior"], &["t"]),
        ("}\nuse std.|", &["std.kl"], &["claim"]),
    ];
    for (rest, offered, withheld) in cases {
        let found = labels(editor, &format!("{opening}{rest}"));
        let has = |word: &&str| found.iter().any(|label| label == word);
        assert!(offered.iter().all(has) && !withheld.iter().any(has), "{rest}: {found:?}");
    }
    for marked in ["# by |", "show 1 # a|", "use \"a|", "use \"a|\"", "show 1.|", "show 12|"] {
        assert!(labels(editor, marked).is_empty(), "{marked}");
    }
}
