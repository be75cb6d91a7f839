//! Starting, ending, and messages that are odd or wrong.

use std::io::Write;

use serde_json::{Value, json};

use crate::editor::{Editor, position};
use crate::{CLASSIFIER, headlines};

#[test]
fn the_exit_code_tells_how_it_ended() {
    assert_eq!(Editor::start().shut_down(), Some(0));
    for (last_words, code) in [("", 1), ("Content-Length: 1\r\n\r\n{", 2)] {
        let mut editor = Editor::start();
        editor.server.stdin.take().unwrap().write_all(last_words.as_bytes()).unwrap();
        assert_eq!(editor.server.wait().unwrap().code(), Some(code));
    }
}

#[test]
fn a_request_after_shutdown_is_invalid() {
    let mut editor = Editor::start();
    editor.request("shutdown", Value::Null).unwrap();
    for method in ["textDocument/hover", "shutdown"] {
        assert_eq!(editor.request(method, json!({})).unwrap_err().code, -32600);
    }
    editor.notify("exit", Value::Null);
    assert_eq!(editor.server.wait().unwrap().code(), Some(0));
}

#[test]
fn a_uri_with_bare_brackets_is_answered_in_its_own_spelling() {
    let mut editor = Editor::start();
    editor.escapes_uris = false;
    editor.save("x^2.bound", "let two = 2");
    assert!(editor.uri("a^[b].bound").ends_with("/a^[b].bound"));
    assert_eq!(headlines(&editor.check("a^[b].bound", "use \"x^2.bound\"\nshow two")), ["certified: 2"]);
}

#[test]
fn a_wrong_message_is_refused_and_the_server_goes_on() {
    let mut editor = Editor::start();
    assert_eq!(editor.request("textDocument/rename", json!({})).unwrap_err().code, -32601);
    assert_eq!(editor.request("textDocument/hover", json!({"position": 1})).unwrap_err().code, -32602);
    editor.notify("textDocument/didOpen", json!([]));
    editor.notify("$/cancelRequest", json!({"id": 1}));
    assert_eq!(editor.ask_at("hover", "closed.bound", position("", 0)), Value::Null);
    assert_eq!(headlines(&editor.check("a.bound", "show 1 + 1")), ["certified: 2"]);
    assert_eq!(editor.log.len(), 1);
}

#[test]
fn ranged_changes_apply_in_order() {
    let mut editor = Editor::start();
    assert_eq!(editor.capabilities["textDocumentSync"], 2);
    editor.check("a.bound", "let 𝜆 = 1\r\nshow 𝜆 + 1\r\n");
    let change = |line, start, end, text| {
        let at = |character: u32| json!({"line": line, "character": character});
        json!({"range": {"start": at(start), "end": at(end)}, "text": text})
    };
    let changes = [change(0, 9, 99, "20"), change(1, 8, 9, "*"), change(7, 3, 0, " + 3")];
    let document = json!({"uri": editor.uri("a.bound"), "version": 2});
    editor.notify("textDocument/didChange", json!({"textDocument": document, "contentChanges": changes}));
    assert_eq!(headlines(&editor.diagnostics("a.bound")), ["certified: 23"]);
}

#[test]
fn formatting_replaces_a_text_that_parses() {
    let mut editor = Editor::start();
    let parameters =
        json!({"textDocument": {"uri": editor.uri("a.bound")}, "options": {"tabSize": 8, "insertSpaces": false}});
    let whole = json!({"start": position("", 0), "end": {"line": 1, "character": 2}});
    let expected = [
        ("show 1+\n𝜆", json!([{"range": whole, "newText": "show 1\n  + 𝜆\n"}])),
        ("show 1\n", json!([])),
        ("show  (", Value::Null),
    ];
    for (text, edits) in expected {
        editor.type_in("a.bound", text);
        assert_eq!(editor.request("textDocument/formatting", parameters.clone()).unwrap(), edits);
    }
}

/// The editor fails on each sign of a panic: the end of the server, an error, or the diagnostic that tells of one.
#[test]
fn half_typed_text_can_be_asked_about_anywhere() {
    let mut editor = Editor::start();
    let text = format!("\u{FEFF}let 𝜆 = 1 # 🎲\n{CLASSIFIER}for r in \"x\" {{ show r[\"a\"] }}").replace('\n', "\r\n");
    for (end, _) in text.char_indices() {
        editor.check("a.bound", &text[..end]);
        let places = [
            position(&text, end),
            position(&text, end),
            json!({"line": 0, "character": end % 20}),
            json!({"line": u32::MAX, "character": u32::MAX}),
        ];
        for method in ["hover", "definition", "completion"] {
            editor.ask_at(method, "a.bound", places[end % 4].clone());
        }
    }
    assert_eq!(editor.shut_down(), Some(0));
}
