//! The real binary, as a user or a script meets it.

mod common;

use std::fs;
use std::process::Command;

use common::{BINARY, Output, assert_snapshot, name_within, read, root, run};
use serde_json::{Value, json};
use surebound::elaborate::MAX_FILE_BYTES;
use tempfile::TempDir;

const TRUE: &str = "claim 1 < 2\n";
const FALSE: &str = "claim 2 < 1\n";
const AXIOM: &str = "axiom given cite \"Folklore\" { conclude 1 < 2 }\n";

/// A working directory outside the checkout.
struct Folder(TempDir);

impl Folder {
    fn new() -> Folder {
        Folder(TempDir::new().unwrap())
    }

    fn with(self, name: &str, bytes: impl AsRef<[u8]>) -> Folder {
        let path = self.0.path().join(name);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, bytes).unwrap();
        self
    }

    fn run(&self, arguments: &[&str]) -> Output {
        run(Command::new(BINARY).args(arguments).current_dir(&self.0))
    }
}

fn surebound(arguments: &[&str]) -> Output {
    Folder::new().run(arguments)
}

fn check(bytes: impl AsRef<[u8]>, options: &[&str]) -> Output {
    Folder::new().with("a.bound", bytes).run(&[&["check", "a.bound"], options].concat())
}

fn check_as_json(bytes: impl AsRef<[u8]>) -> Output {
    check(bytes, &["--format", "json"])
}

fn example() -> String {
    read(&root().join("proofs/examples/fixed_variance.bound"))
}

impl Output {
    /// A report goes to standard output, and what stopped the run to standard error.
    #[track_caller]
    fn reports(&self, code: i32, text: &str) {
        assert!(self.code == code && self.stdout.contains(text) && self.stderr.is_empty(), "{self:#?}");
    }

    #[track_caller]
    fn complains(&self, code: i32, text: &str) {
        assert!(self.code == code && self.stderr.contains(text), "{self:#?}");
    }

    fn json(&self) -> Value {
        serde_json::from_str(&self.stdout).unwrap()
    }

    fn items(&self) -> Vec<Value> {
        self.json()["files"][0]["items"].as_array().unwrap().clone()
    }

    fn column(&self, field: &str) -> Value {
        self.items().iter().map(|item| item[field].clone()).collect()
    }
}

#[test]
fn messages_match_their_snapshots() {
    insta::glob!("messages/*.bound", |path| {
        let name = name_within("tests", path);
        let output =
            run(Command::new(BINARY).arg("check").arg(path.file_name().unwrap()).current_dir(path.parent().unwrap()));
        assert_eq!(output.code, 1, "{name}");
        assert_snapshot(&name, &output.stdout);
    });
}

#[test]
fn only_certified_exits_with_zero() {
    check(TRUE, &[]).reports(0, "1 certified");
    check(FALSE, &[]).reports(1, "1 refuted");
    check("claim 1 <", &[]).reports(1, "error[syntax]");
    check("claim log(-1) <= 0", &[]).reports(1, "error[undefined]");
    check(read(&root().join("tests/messages/does_not_follow.bound")), &[]).reports(1, "undecided");
}

#[test]
fn the_library_is_built_in() {
    check(example(), &[]).reports(0, "R(Q) <= 0.20231");
}

#[test]
fn an_axiom_passes_only_when_allowed() {
    let text = format!("{AXIOM}claim 1 < 2 by given\n");
    check(&text, &[]).reports(1, "given (Folklore)");
    check(&text, &["--allow-axioms"]).reports(0, "assumed");
    check(text + FALSE, &["--allow-axioms"]).reports(1, "refuted");
}

#[test]
fn json_has_the_value_and_the_ledger() {
    let output = check_as_json(example());
    assert_eq!((output.code, &output.json()["files"][0]["path"]), (0, &json!("a.bound")));
    let conclusion = output.items().pop().unwrap();
    let fields = ["kind", "block", "name", "verdict", "value"].map(|field| &conclusion[field]);
    assert_eq!(json!(fields), json!(["conclude", "fixed_variance", null, "certified", "0.20231"]));
    let ledger = &conclusion["ledger"];
    assert_eq!(ledger["probability"], "0.95");
    assert_eq!(ledger["observed"], json!(["KL(Q, prior) = 0", "Rhat(Q) = 0.18"]));
    assert_eq!(ledger["events"], json!([{ "sample": "S", "origin": "markov, in bernstein", "cost": "0.05" }]));
}

#[test]
fn json_has_the_ends_of_what_is_shown() {
    let output = check_as_json("show -1/3\nshow log(2)\nclaim 1 < 2\n");
    let exact = json!({ "lower": "-1/3", "upper": "-1/3" });
    let enclosed = json!({ "lower": "0.693147180559", "upper": "0.693147180560" });
    assert_eq!(output.column("enclosure"), json!([exact, enclosed, null]));
}

#[test]
fn json_is_printed_even_if_nothing_could_be_read() {
    let output = surebound(&["check", "--format", "json", "lost.bound"]);
    assert_eq!(output.code, 2);
    assert_eq!(output.json(), json!({ "files": [], "errors": ["cannot read lost.bound: there is no such file"] }));
}

#[test]
fn one_error_does_not_hide_the_others() {
    let output = check_as_json("claim 2x > 0\nclaim y > 0\nclaim bad: 2 < 1\nclaim 3 < 1 by bad\nclaim 1 < 2\n");
    assert_eq!(output.code, 1);
    assert_eq!(output.column("line"), json!([1, 2, 3, 4, 5]));
    assert_eq!(output.column("verdict"), json!(["rejected", "rejected", "refuted", "blocked", "certified"]));
    assert_eq!(output.column("code"), json!(["syntax", "name", null, null, null]));
}

#[test]
fn eval_prints_a_value_or_an_enclosure() {
    assert_eq!(surebound(&["eval", "0.1 + 0.2"]).stdout, "0.3\n");
    assert_eq!(surebound(&["eval", "-1/3"]).stdout, "-1/3\n");
    surebound(&["eval", "log(2)", "--digits", "6"]).reports(0, "[0.693147, 0.693148]\n");
    assert_eq!(surebound(&["eval", "--format", "json", "2^10"]).column("value"), json!(["1024"]));
}

#[test]
fn eval_prints_no_value_for_a_bad_term() {
    for (term, cause) in [("1 / 0", "undefined"), ("2 ** 3", "syntax"), ("", "syntax"), ("7^(10^15)", "error")] {
        let output = surebound(&["eval", term]);
        output.complains(1, cause);
        assert_eq!(output.stdout, "");
    }
}

#[test]
fn prove_checks_one_claim() {
    surebound(&["prove", "forall x >= 0: x - log(1 + x) <= x^2 / 2"]).reports(0, "certified");
    surebound(&["prove", "forall x in [0, 1]: x <= x^2"]).reports(1, "false at x =");
    surebound(&["prove", "forall x: x / x = 1"]).reports(1, "error[undefined]");
}

#[test]
fn bad_arguments_could_not_run() {
    surebound(&[]).complains(2, "Usage");
    surebound(&["check"]).complains(2, "PATH");
    check(TRUE, &["--effort", "0"]).complains(2, "--effort");
    check(TRUE, &["--format", "yaml"]).complains(2, "--format");
}

#[test]
fn a_missing_file_does_not_stop_the_others() {
    let output = check(TRUE, &["lost.bound"]);
    output.complains(2, "cannot read lost.bound: there is no such file");
    assert!(output.stdout.contains("1 certified"));
}

#[test]
fn a_folder_is_searched_for_proofs() {
    let folder = Folder::new().with("p/a.bound", TRUE).with("p/deep/b.bound", TRUE);
    let folder = folder.with("p/notes.txt", FALSE).with("p/.old/c.bound", FALSE);
    folder.run(&["check", "p", "p/a.bound"]).reports(0, "2 certified in 2 files");
}

#[test]
fn checking_nothing_is_no_success() {
    Folder::new().with("p/notes.txt", TRUE).run(&["check", "p"]).complains(2, "there are no proofs in the folder p");
    check("", &[]).complains(2, "nothing to check");
    check("# To do.\n", &[]).complains(2, "nothing to check");
}

#[test]
fn other_encodings_are_refused() {
    let utf16: Vec<u8> = format!("\u{feff}{TRUE}").encode_utf16().flat_map(u16::to_le_bytes).collect();
    check(utf16, &[]).complains(2, "not UTF-8");
    check(b"# caf\xe9\nclaim 1 < 2\n", &[]).complains(2, "not UTF-8");
}

#[test]
fn a_byte_order_mark_and_crlf_change_nothing() {
    let text = example() + FALSE;
    let (marked, crlf) = (format!("\u{feff}{text}"), text.replace('\n', "\r\n"));
    for options in [&[][..], &["--format", "json"]] {
        let plain = check(&text, options);
        plain.reports(1, "0.20231");
        assert_eq!(check(&marked, options).stdout, plain.stdout);
        assert_eq!(check(&crlf, options).stdout, plain.stdout);
    }
}

#[test]
fn an_oversized_file_is_refused() {
    check(" ".repeat(MAX_FILE_BYTES as usize) + TRUE, &[]).complains(2, "larger than 8 MiB");
}

#[test]
fn an_import_is_relative_to_its_file() {
    let folder = Folder::new().with("p/a.bound", "use \"lib/b.bound\"\nclaim half < 1\n");
    folder.with("p/lib/b.bound", "let half = 1 / 2\n").run(&["check", "p/a.bound"]).reports(0, "1 certified");
}

#[test]
fn a_false_import_proves_nothing() {
    let folder = Folder::new().with("a.bound", "use \"b.bound\"\nclaim 3 < 1 by bad\n");
    folder.with("b.bound", "claim bad: 2 < 1\n").run(&["check", "a.bound"]).reports(1, "blocked");
}

#[test]
fn a_bad_import_is_an_error_of_the_file() {
    check("use \"lost.bound\"", &[]).reports(1, "cannot read lost.bound");
    check("use std.pacbayes", &[]).reports(1, "did you mean `std.pac_bayes`?");
    check("use \"a.bound\"", &[]).reports(1, "a.bound uses itself");
    let cycle = Folder::new().with("a.bound", "use \"b.bound\"").with("b.bound", "use \"a.bound\"");
    cycle.run(&["check", "a.bound"]).reports(1, "a.bound uses itself");
}
