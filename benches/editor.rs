//! How soon `surebound lsp` answers after an edit to a 100-line file, as an editor sees it. Fails above the target.
//!
//! The peer is what an editor would otherwise run on each save: `surebound check`.

mod common;
#[path = "../tests/lsp/editor.rs"]
mod editor;

use std::process::ExitCode;
use std::time::Instant;
use std::{fs, io};

use editor::Editor;

const TARGET_MILLISECONDS: f64 = 100.0;
const PATH: &str = "benches/editor.bound";
const TEXT: &str = include_str!("editor.bound");
const NAME: &str = "a.bound";
/// Odd, so that there is a median.
const EDITS: usize = 51;
/// How many edits come between two readings of the memory.
const MEMORY_EDITS: usize = 500;

/// What is edited, the old text, and the new. `N` is a number that is new each time, so that no answer can be reused.
const CHANGES: [(&str, &str, &str); 7] = [
    ("a comment on line 1", "What benches", "N benches"),
    ("an observation", "179.137", "179.N"),
    ("an argument of an own theorem", "bernstein_e(lambda = 0.5)", "bernstein_e(lambda = 0.5N)"),
    ("a half-typed step", "by markov(swap, delta)", "by markov(swap, N"),
    ("a theorem that is cited", "fix lambda > 0,", "fix lambda > 0.00N,"),
    ("a lemma under a theorem", "(e - 2) * x^2", "(e - 2) * x^2 + 0 * N"),
    ("a `let` above everything", "pac_bayes\n", "pac_bayes\nlet unused = 0.N\n"),
];

/// The method, and the place that it asks about.
const QUESTIONS: [(&str, &str); 3] =
    [("completion", "by pac_bayes_|kl"), ("definition", "by pac_bayes_|kl"), ("hover", "~ Q^150_000\n  observe K|L")];

fn milliseconds(work: impl FnOnce()) -> f64 {
    let start = Instant::now();
    work();
    start.elapsed().as_secs_f64() * 1e3
}

fn changed((_, old, new): (&str, &str, &str), number: usize) -> String {
    assert!(TEXT.contains(old), "{PATH} lacks `{old}`");
    TEXT.replacen(old, &new.replace('N', &(number + 1).to_string()), 1)
}

/// Prints a row, and gives its median.
fn row(title: &str, mut time: impl FnMut(usize) -> f64) -> f64 {
    let mut times: Vec<_> = (0..EDITS).map(&mut time).collect();
    times.sort_by(f64::total_cmp);
    println!("{title:44}  {:8.1}  {:8.1}", times[EDITS / 2], times[EDITS - 1]);
    times[EDITS / 2]
}

/// Where the system tells it.
fn resident_megabytes(editor: &Editor) -> Option<f64> {
    let status = fs::read_to_string(format!("/proc/{}/status", editor.server.id())).ok()?;
    let kilobytes = status.lines().find_map(|line| line.strip_prefix("VmRSS:"))?.trim().strip_suffix(" kB")?;
    Some(kilobytes.parse::<f64>().ok()? * 1024.0 / 1e6)
}

fn print_table() -> io::Result<()> {
    assert_eq!(TEXT.lines().count(), 100);
    let whole = common::measure(common::BINARY, &["check", PATH])?;
    assert!(whole.status.success(), "{}", whole.output);
    let mut editor = Editor::start();
    println!("Milliseconds from an edit of {PATH} to its answer, over {EDITS} edits.\n");
    println!("{:44}  {:>8}  {:>8}", "", "median", "slowest");
    println!("{:44}  {:8.1}", "peer: surebound check", whole.milliseconds);
    println!("{:44}  {:8.1}", "opening the file, once", milliseconds(|| _ = editor.check(NAME, TEXT)));

    let mut slowest: f64 = 0.0;
    for change in CHANGES {
        let mut whole = Vec::new();
        let time = |number| {
            let (start, text) = (Instant::now(), changed(change, number));
            editor.type_in(NAME, &text);
            let first = editor.diagnostics_so_far(NAME);
            let time = start.elapsed().as_secs_f64() * 1e3;
            editor.completed(NAME, first);
            whole.push(start.elapsed().as_secs_f64() * 1e3);
            time
        };
        slowest = slowest.max(row(&format!("diagnostics: {}", change.0), time));
        row("  until every verdict is in", |number| whole[number]);
    }
    for (method, marked) in QUESTIONS {
        let time = |number| {
            let time = milliseconds(|| {
                editor.type_in(NAME, &changed(CHANGES[1], number));
                assert!(!editor.ask(method, NAME, marked).is_null());
            });
            editor.diagnostics(NAME);
            time
        };
        slowest = slowest.max(row(method, time));
    }

    println!();
    for round in 1..=3 {
        for number in (round - 1) * MEMORY_EDITS..round * MEMORY_EDITS {
            editor.check(NAME, &changed(CHANGES[number % 5], number));
        }
        let Some(megabytes) = resident_megabytes(&editor) else { break };
        println!("resident memory after {} more edits: {megabytes:.1} MB", round * MEMORY_EDITS);
    }
    if slowest > TARGET_MILLISECONDS {
        return Err(io::Error::other(format!(
            "a median of {slowest:.1} ms is above the target of {TARGET_MILLISECONDS} ms"
        )));
    }
    Ok(())
}

fn main() -> ExitCode {
    common::exit_code(print_table())
}
