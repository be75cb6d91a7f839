//! Every file of `proofs/` against its own marks and its snapshot.

mod common;

use std::collections::BTreeSet;

use common::expect::{MARK, surprises};
use common::{assert_none, assert_snapshot, files, name_within, read, root};
use surebound::check::{Checker, ItemKind, Reason, Verdict};
use surebound::cli::with_large_stack;
use surebound::elaborate::{LIBRARY, Loader};
use surebound::number::{Direction, Rational};
use surebound::present::FileReport;
use surebound::report;

fn check_text(name: &str, text: &str) -> FileReport {
    FileReport::of(Checker::default().check(&Loader::new().load_text(name, text)))
}

#[test]
fn each_proof_has_its_expected_verdicts_and_its_snapshot() {
    with_large_stack(|| {
        let (mut loader, mut checker, mut problems) = (Loader::new(), Checker::default(), Vec::new());
        insta::glob!("../proofs", "**/*.bound", |path| {
            let (name, file) =
                (name_within("proofs", path), FileReport::of(checker.check(&loader.load(path).unwrap())));
            let mut items = report::items(std::slice::from_ref(&file));
            if items.all(|item| item.verdict == Verdict::Certified) == name.starts_with("rejected/") {
                problems.push(format!("{name}: a file must fail if it is in rejected/, and only then"));
            }
            problems.extend(surprises(&file));
            assert_snapshot(&name, &report::stable(&file));
        });
        assert_none(&problems);
    });
}

#[test]
fn no_snapshot_is_orphaned() {
    let names = |folder, extension| files(folder, extension).into_iter().map(move |path| name_within(folder, &path));
    let messages = names("tests/messages", "bound").map(|name| format!("messages/{name}"));
    let inputs: BTreeSet<_> = names("proofs", "bound").chain(messages).collect();
    let orphans = names("snapshots", "snap").filter(|name| !inputs.contains(name));
    assert_none(&orphans.map(|name| format!("snapshots/{name}.snap has no proof file")).collect::<Vec<_>>());
}

#[test]
fn each_rejected_file_says_why_it_must_fail() {
    for path in files("proofs/rejected", "bound") {
        let text = read(&path);
        assert!(text.starts_with("# ") && text.contains(MARK), "{} needs a comment and a mark", path.display());
    }
}

#[test]
fn the_binary_holds_all_of_the_library() {
    let stored = files("proofs/std", "bound");
    let stored = stored.iter().map(|path| (name_within("proofs", path).replace('/', "."), read(path)));
    let embedded = LIBRARY.iter().map(|(name, text)| (name.to_string(), text.to_string()));
    assert_eq!(stored.collect::<BTreeSet<_>>(), embedded.collect());
}

/// Holds each claim of a table in `tests/` to its verdict. Those of `hard` may stay undecided.
fn check_table(name: &str, hard: &[&str]) {
    let table = read(&root().join("tests").join(name));
    let rows: Vec<_> = table.lines().filter(|line| !line.starts_with('#')).skip(1).collect();
    assert!(!rows.is_empty());
    let check_row = |row: &&str| {
        let [id, expected, statement, _note] = row.split('\t').collect::<Vec<_>>()[..] else { panic!("bad row {row}") };
        let file = check_text(id, &format!("claim {statement}  {MARK} {expected}"));
        let is_undecided = report::items(std::slice::from_ref(&file)).all(|item| item.verdict == Verdict::Undecided);
        if is_undecided && hard.contains(&id) { Vec::new() } else { surprises(&file) }
    };
    assert_none(&with_large_stack(|| rows.iter().flat_map(check_row).collect::<Vec<_>>()));
}

#[test]
fn no_trap_is_sprung() {
    check_table("traps.tsv", &[]);
}

#[test]
fn the_lemmas_are_settled() {
    check_table("lemmas.tsv", &[]);
}

#[test]
fn other_inequalities_are_settled() {
    check_table("inequalities.tsv", &["M45"]);
}

#[test]
fn a_wrong_mark_is_noticed() {
    for text in [
        "claim 2 < 1",
        "claim 1 < 2  # expect: not-certified",
        "claim 1 <  # expect: not-certified",
        "claim 1 / 0 = 1  # expect: rejected syntax",
        "show 1 / 2  # expect: value 0.4",
        "let a = 1  # expect: refuted",
    ] {
        assert_eq!(with_large_stack(|| surprises(&check_text("marks", text))).len(), 1, "{text}");
    }
}

#[test]
fn the_work_counted_does_not_depend_on_what_is_cached() {
    let spent_on = |path: &std::path::PathBuf| {
        let (file, before) = (Loader::new().load(path).unwrap(), surebound::meter::total_spent());
        let twice = [(); 2].map(|()| {
            Checker::default().check(&file);
            surebound::meter::total_spent() - before
        });
        assert!(twice[0] > 0 && twice[1] == 2 * twice[0], "{}: {twice:?}", path.display());
        twice[0]
    };
    let paths: Vec<_> = files("proofs/examples", "bound").into_iter().step_by(4).collect();
    let in_one_run: Vec<u64> = with_large_stack(|| paths.iter().map(spent_on).collect());
    let each_alone: Vec<u64> = paths.iter().map(|path| with_large_stack(|| spent_on(path))).collect();
    assert_eq!(in_one_run, each_alone);
}

#[test]
fn an_outcome_holds_numbers_and_reasons() {
    let text = "certificate c { conclude log(2) <= ?(3) }\nclaim forall x in [0, 1]: x < 1\n";
    let outcome = Checker::default().check(&Loader::new().load_text("a.bound", text));
    let [computed, refuted] = [0, 1].map(|block| &outcome.blocks[block].items[0]);
    let (_, bound) = computed.value.as_ref().unwrap().ends();
    assert_eq!((&computed.kind, bound.value()), (&ItemKind::Conclude, &Rational::from_decimal("694", -3).unwrap()));
    assert_eq!(computed.rounding[0].direction, Direction::Up);
    let Reason::Refuted(witness) = &refuted.cause.as_ref().unwrap().reason else { panic!("it is not refuted") };
    let values: Vec<_> = witness.values.iter().map(|(variable, value)| (variable.name(), value.as_number())).collect();
    assert_eq!(values, [("x", Some(&Rational::ONE))]);
}
