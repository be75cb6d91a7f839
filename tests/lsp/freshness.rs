//! Whatever the server keeps between edits, it says what a fresh check would.

use std::fs;
use std::process::Command;
use std::rc::Rc;

use proptest::prelude::*;
use proptest::strategy::ValueTree;
use proptest::test_runner::TestRunner;
use serde_json::Value;
use surebound::check::Checker;
use surebound::cli::with_large_stack;
use surebound::elaborate::Draft;
use surebound::syntax::parse_file;

use crate::common::mapped::MappedArray;
use crate::common::{BINARY, files, read, run};
use crate::editor::{Editor, position};
use crate::{headlines, verdicts};

const WITHDRAWN: [&str; 1] = ["checking again"];

/// Each item rests on those above it in another way.
const CHAIN: &str = "\
use std.scalar
let c = 2
claim base: forall x >= 1: c * x >= 2
axiom trusted cite \"nobody\" {
  fix y >= 1
  conclude y >= 1
}
setting large {
  fix t >= 1
}
theorem doubled in large {
  conclude c * t >= 2 by base(x = t)
}
certificate first in large(t = 1) {
  conclude c * t >= 2 by doubled
}
certificate second {
  conclude 2 >= 1 by trusted(y = 2)
}
claim c < 1
claim c < 1
show coin_mgf(0, c / 4) + c
";

#[test]
fn a_change_to_a_used_file_is_noticed_unasked() {
    let mut editor = Editor::start();
    editor.save("inner.bound", "let c = 1\n");
    editor.save("outer.bound", "use \"inner.bound\"\n");
    assert!(editor.check("a.bound", "use \"outer.bound\"\nclaim c < 2\n").is_empty());
    // Renaming leaves no moment at which the file is half written.
    editor.save("new", "let c = 3\n");
    fs::rename(editor.path("new"), editor.path("inner.bound")).unwrap();
    assert_eq!(verdicts(&editor.diagnostics("a.bound")), WITHDRAWN);
    assert_eq!(verdicts(&editor.diagnostics("a.bound")), ["refuted"]);
    fs::remove_file(editor.path("inner.bound")).unwrap();
    assert_eq!(verdicts(&editor.diagnostics("a.bound")), WITHDRAWN);
    assert_eq!(verdicts(&editor.diagnostics("a.bound")), ["rejected", "blocked"]);
}

#[test]
fn a_write_through_a_memory_map_is_noticed() {
    let mut editor = Editor::start();
    let mut array = MappedArray::create(&editor.path("w.npy"), 1_000_000);
    array.set_last(1);
    assert!(editor.check("a.bound", "data w = \"w.npy\"\nclaim w[len(w)] < 2\n").is_empty());
    array.set_last(3);
    assert_eq!(verdicts(&editor.diagnostics("a.bound")), WITHDRAWN);
    assert_eq!(verdicts(&editor.diagnostics("a.bound")), ["refuted"]);
}

#[test]
fn hover_never_outlives_a_data_file() {
    let mut editor = Editor::start();
    editor.check("a.bound", "data run = \"run.json\"\nclaim run.kl < 5\n");
    for (kl, verdict) in [(4, "certified"), (6, "refuted")].repeat(3) {
        editor.save("run.json", &format!("{{\"kl\": {kl}}}"));
        let hover = editor.ask("hover", "a.bound", "cl|aim");
        assert!(hover["contents"]["value"].as_str().unwrap().contains(verdict), "{kl}: {hover}");
    }
}

#[test]
fn of_many_quick_edits_the_last_is_checked() {
    let mut editor = Editor::start();
    (0..50).for_each(|number| editor.type_in("a.bound", &format!("show {number} + 1")));
    assert_eq!(headlines(&editor.diagnostics("a.bound")), ["certified: 50"]);
}

/// The diagnostics of a text that was never edited.
fn afresh(editor: &mut Editor, text: &str) -> Vec<Value> {
    let found = editor.check("fresh.bound", text);
    editor.close("fresh.bound");
    serde_json::from_str(&Value::from(found).to_string().replace("fresh.bound", "a.bound")).unwrap()
}

#[test]
fn an_edit_reaches_all_that_rests_on_it() {
    let mut editor = Editor::start();
    let edits = [
        ("let c = 2", "let c = 1"),
        ("x >= 1: c", "x >= 0: c"),
        ("fix t >= 1", "fix t >= 2"),
        ("fix y >= 1", "fix y >= 3"),
        ("axiom trusted cite \"nobody\"", "theorem trusted"),
        ("use std.scalar", ""),
        ("use std.scalar", "use std.scalar\nlet coin_mgf(a, b) = 7"),
        ("claim base", "claim other"),
        ("claim base: forall", "claim base: forall forall"),
        ("let c", "# moved\n\nlet c"),
    ];
    let original = editor.check("a.bound", CHAIN);
    assert_eq!(verdicts(&original), ["assumed", "assumed", "refuted", "refuted", "certified"]);
    for (old, new) in edits {
        let text = CHAIN.replacen(old, new, 1);
        let found = editor.check("a.bound", &text);
        assert_ne!(found, original, "{new}");
        assert_eq!(found, afresh(&mut editor, &text), "{new}");
        assert_eq!(editor.check("a.bound", CHAIN), original, "after {new}");
    }
}

#[test]
fn random_edits_and_hovers_leave_no_trace() {
    let (mut editor, mut runner) = (Editor::start(), TestRunner::deterministic());
    let pieces =
        prop::sample::select(vec!["", "\n", "1", "0", "}", "{", "# ", "-", "claim base: 1 < 2\n", "let t = 0\n"]);
    let edits = prop::collection::vec((any::<prop::sample::Index>(), 0..4usize, pieces), 1..3);
    for _ in 0..60 {
        let mut text = CHAIN.to_owned();
        for (place, length, piece) in edits.new_tree(&mut runner).unwrap().current() {
            let start = place.index(text.len());
            text.replace_range(start..text.len().min(start + length), piece);
            let found = editor.check("a.bound", &text);
            assert_eq!(found, afresh(&mut editor, &text), "{text}");
            editor.ask_at("hover", "a.bound", position(&text, text.len() - start));
        }
    }
}

#[test]
fn the_verdicts_are_those_of_the_command_line() {
    let mut editor = Editor::start();
    let is_alone = |text: &String| !text.contains("use \"") && !text.contains("data ") && !text.contains("for row");
    for text in files("proofs/rejected", "bound").iter().step_by(6).map(|path| read(path)).filter(is_alone) {
        editor.save("a.bound", &text);
        let report = run(Command::new(BINARY).args(["check", "--format", "json"]).arg(editor.path("a.bound"))).stdout;
        let report: Value = serde_json::from_str(&report).unwrap();
        let items = report["files"][0]["items"].as_array().unwrap().iter();
        let expected: Vec<_> =
            items.map(|item| item["verdict"].as_str().unwrap()).filter(|own| *own != "certified").collect();
        let found = editor.check("a.bound", &text);
        assert_eq!(Vec::from_iter(verdicts(&found).into_iter().filter(|own| *own != "certified")), expected, "{text}");
    }
}

#[test]
fn an_edit_keeps_the_blocks_above_it_and_frees_those_below() {
    with_large_stack(|| {
        let (mut draft, mut checker) = (Draft::new("a.bound".to_owned(), None), Checker::default());
        let mut blocks_of = |text: &str| -> Vec<_> {
            draft.revise(text, &parse_file(text));
            checker.forget_unused();
            draft.parts().iter().for_each(|part| _ = checker.check(part));
            draft.parts().iter().flat_map(|part| &part.blocks).map(Rc::downgrade).collect()
        };
        let old = blocks_of(CHAIN);
        blocks_of(&CHAIN.replace("fix t >= 1", "fix t >= 1/2"));
        let is_alive: Vec<_> = old.iter().map(|block| block.strong_count() > 0).collect();
        assert_eq!(is_alive, [true, true, false, false, false, false, false, false]);
    });
}

#[test]
fn what_is_checked_is_shown_before_the_rest() {
    let mut editor = Editor::start();
    editor.check("a.bound", "show 1");
    editor.type_in("a.bound", "claim sum[k in 1..60000](log(k)) < 0\nclaim 2 < 1");
    let lines = |all: &[serde_json::Value]| -> Vec<_> {
        all.iter().map(|own| (own["range"]["start"]["line"].as_u64().unwrap(), own["severity"] == 1)).collect()
    };
    let first = editor.diagnostics_so_far("a.bound");
    assert_eq!(lines(&first), [(0, true), (1, false)]);
    assert_eq!(lines(&editor.completed("a.bound", first)), [(0, true), (1, true)]);
}
