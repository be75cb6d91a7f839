//! What is marked in a text, and where.

use serde_json::json;

use crate::editor::{Editor, covered};
use crate::{CLASSIFIER, headlines, verdicts};

#[test]
fn a_computed_bound_follows_the_text() {
    let mut editor = Editor::start();
    let found = editor.check("a.bound", CLASSIFIER);
    assert_eq!(headlines(&found), ["certified: 0.0793"]);
    assert_eq!((covered(CLASSIFIER, &found[0]["range"]).as_str(), &found[0]["severity"]), ("?", &json!(3)));
    assert_eq!(headlines(&editor.check("a.bound", &CLASSIFIER.replace("3.1%", "4.1%"))), ["certified: 0.0893"]);
    assert!(editor.close("a.bound").is_empty());
}

#[test]
fn a_rejection_has_its_code_and_its_other_places() {
    let text = CLASSIFIER.replace("fix prior", "choose prior");
    let found = Editor::start().check("a.bound", &text);
    assert_eq!((&found[0]["code"], &found[0]["severity"]), (&json!("depends-on-sample"), &json!(1)));
    let related = found[0]["relatedInformation"].as_array().unwrap();
    let cause = related.iter().find(|own| own["message"].as_str().unwrap().contains("prior is chosen after")).unwrap();
    assert_eq!(cause["location"]["range"]["start"], json!({"line": 3, "character": 9}));
}

#[test]
fn columns_count_utf16_units_whatever_the_line_ending() {
    for ending in ["\n", "\r\n", "\r"] {
        let text = format!("\u{FEFF}# 🎲{ending}let 𝜆 = 1 claim 𝜆 ≤ mu{ending}");
        let range = json!({"start": {"line": 1, "character": 22}, "end": {"line": 1, "character": 24}});
        assert_eq!(Editor::start().check("a.bound", &text)[0]["range"], range, "{ending:?}");
    }
}

#[test]
fn a_syntax_error_hides_no_other_verdict() {
    let found = Editor::start().check("a.bound", "claim a: 1 <\nclaim 2 < 1\nclaim 1 < 2 by a\nclaim 1 < 2\n");
    assert_eq!(verdicts(&found), ["rejected", "refuted", "blocked"]);
}

#[test]
fn an_error_in_a_used_file_points_into_it() {
    let mut editor = Editor::start();
    editor.save("b.bound", "\nclaim x < 1\n");
    let found = editor.check("a.bound", "use \"b.bound\"\n");
    let location = &found[0]["relatedInformation"][0]["location"];
    assert_eq!((&location["uri"], &location["range"]["start"]["line"]), (&json!(editor.uri("b.bound")), &json!(1)));
}

#[test]
fn a_cycle_through_the_open_file_is_an_error() {
    let mut editor = Editor::start();
    editor.save("a.bound", "");
    editor.save("b.bound", "use \"a.bound\"\n");
    assert_eq!(headlines(&editor.check("a.bound", "use \"b.bound\"\n")), ["rejected: a.bound uses itself"]);
}

#[test]
fn a_table_gets_one_mark_for_all_its_rows() {
    let mut editor = Editor::start();
    editor.save("runs.csv", "x\n0.5\n2\n3\n");
    let found = editor.check("a.bound", "for row in \"runs.csv\" {\n  claim row.x < 1\n}\n");
    assert_eq!(verdicts(&found), ["refuted"]);
    assert!(found[0]["message"].as_str().unwrap().contains("on row 2; not certified on 2 of 3 rows"), "{found:?}");
}

#[test]
fn a_proof_past_a_size_limit_is_one_error() {
    let mut editor = Editor::start();
    let is_refused = |found: &[serde_json::Value]| found.len() == 1 && found[0]["code"] == "limit";
    let huge = "show 1\n".repeat((8 << 20) / 7);
    assert!(is_refused(&editor.check("a.bound", &huge)));
    editor.ask("completion", "a.bound", "show |1");
    let document = serde_json::json!({"uri": editor.uri("a.bound")});
    let parameters = serde_json::json!({"textDocument": document, "options": {"tabSize": 2, "insertSpaces": true}});
    assert!(editor.request("textDocument/formatting", parameters).unwrap().is_null());

    let long = format!("#{}\n", "x".repeat(5 << 20));
    editor.save("b.bound", &long);
    let user = "use \"b.bound\"\nclaim 1 < 2\n";
    assert!(editor.check("a.bound", user).is_empty());
    assert!(is_refused(&editor.check("a.bound", &format!("{user}{long}"))));
    assert!(editor.check("a.bound", user).is_empty());
}
