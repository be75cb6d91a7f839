//! `surebound fmt`: the command, and what holds of its layout whatever the text.

#[path = "../common/mod.rs"]
mod common;
mod layout;

use std::fs;
use std::path::Path;
use std::process::Command;

use common::{BINARY, Output, assert_none, files, read, run};
use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use surebound::cli::with_large_stack;
use surebound::format::format;
use surebound::syntax::{Concrete, Rule, parse_file};
use tempfile::TempDir;

const UNTIDY: &str = "show 1\nclaim 1<2\n";
const TIDY: &str = "show 1\nclaim 1 < 2\n";

fn folder_with(files: &[(&str, &str)]) -> TempDir {
    let folder = TempDir::new().unwrap();
    files.iter().for_each(|(name, text)| fs::write(folder.path().join(name), text).unwrap());
    folder
}

fn fmt(folder: &TempDir, arguments: &[&str]) -> Output {
    run(Command::new(BINARY).arg("fmt").args(arguments).current_dir(folder))
}

fn text_of(folder: &TempDir, name: &str) -> String {
    read(&folder.path().join(name))
}

#[test]
fn the_proofs_are_formatted() {
    let is_untidy = |path: &&Path| format(&read(path)).is_ok_and(|formatted| formatted != read(path));
    let proofs = files("proofs", "bound");
    let untidy = proofs.iter().map(AsRef::as_ref).filter(is_untidy);
    assert_none(&untidy.map(|path| format!("run `surebound fmt {}`", path.display())).collect::<Vec<_>>());
}

#[test]
fn it_rewrites_what_parses_and_leaves_the_rest() {
    let folder = folder_with(&[("a.bound", UNTIDY), ("b.bound", "claim  1 <"), ("c.bound", TIDY), ("d.txt", UNTIDY)]);
    let output = fmt(&folder, &["."]);
    assert_eq!((output.code, output.stdout.as_str()), (1, "formatted ./a.bound\n"));
    assert!(output.stderr.contains("error[syntax]") && output.stderr.contains("b.bound:1:"), "{output:?}");
    let texts = ["a.bound", "b.bound", "c.bound", "d.txt"].map(|name| text_of(&folder, name));
    assert_eq!(texts, [TIDY, "claim  1 <", TIDY, UNTIDY]);
    assert_eq!(fs::read_dir(&folder).unwrap().count(), 4, "a temporary file is left");
}

#[test]
fn check_names_the_first_line_to_change_and_writes_nothing() {
    let folder = folder_with(&[("a.bound", UNTIDY), ("b.bound", TIDY)]);
    let output = fmt(&folder, &["--check", "a.bound", "b.bound"]);
    assert_eq!((output.code, output.stdout.as_str()), (1, "a.bound:2: not formatted\n"));
    assert_eq!(text_of(&folder, "a.bound"), UNTIDY);
    assert_eq!(fmt(&folder, &["--check", "b.bound"]).code, 0);
}

#[test]
fn a_dash_is_a_filter() {
    let folder = folder_with(&[("in", UNTIDY)]);
    let input = fs::File::open(folder.path().join("in")).unwrap();
    let output = run(Command::new(BINARY).args(["fmt", "-"]).stdin(input));
    assert_eq!((output.code, output.stdout.as_str()), (0, TIDY));
}

#[test]
fn a_file_that_cannot_be_read_does_not_stop_the_others() {
    let folder = folder_with(&[("a.bound", UNTIDY)]);
    fs::write(folder.path().join("latin.bound"), b"# \xe9\nshow  1").unwrap();
    let output = fmt(&folder, &["missing.bound", "latin.bound", "a.bound"]);
    assert!(output.stderr.contains("no such file") && output.stderr.contains("not UTF-8"), "{output:?}");
    assert_eq!((output.code, text_of(&folder, "a.bound").as_str()), (2, TIDY));
}

#[cfg(unix)]
#[test]
fn links_and_permissions_survive() {
    use std::os::unix::fs::{PermissionsExt, symlink};
    let folder = folder_with(&[("target", UNTIDY), ("locked.bound", UNTIDY)]);
    let path = |name| folder.path().join(name);
    fs::set_permissions(path("target"), fs::Permissions::from_mode(0o664)).unwrap();
    fs::set_permissions(path("locked.bound"), fs::Permissions::from_mode(0o444)).unwrap();
    symlink("target", path("link.bound")).unwrap();
    let output = fmt(&folder, &["."]);
    assert!(output.code == 2 && output.stderr.contains("read-only"), "{output:?}");
    assert_eq!([text_of(&folder, "target"), text_of(&folder, "locked.bound")], [TIDY, UNTIDY]);
    assert!(path("link.bound").is_symlink());
    assert_eq!(path("target").metadata().unwrap().permissions().mode() & 0o777, 0o664);
}

#[test]
fn text_at_the_size_limits_is_formatted() {
    let nested = format!("show {}1{}", "max(2+x*".repeat(199), ",3)".repeat(199));
    let flat = format!("show 1{}", "+x".repeat(1900));
    for text in [nested, flat] {
        let formatted = with_large_stack(|| format(&text).unwrap());
        assert!(formatted.lines().count() > 10);
    }
}

/// The syntax tree without its places. This shares nothing with the formatter's own guard.
fn tree(text: &str) -> String {
    let printed = format!("{:?}", parse_file(text));
    printed.split("Span {").map(|part| part.split_once('}').map_or(part, |(_, rest)| rest)).collect()
}

/// For each item, the comment of its first line.
fn marks(text: &str) -> Vec<Option<String>> {
    let file = Concrete::parse(text).unwrap();
    let items = file.phrases.iter().filter(|phrase| phrase.rule != Rule::close_brace);
    let first_lines = items.map(|item| text[file.tokens[item.tokens.start].span.start..].lines().next().unwrap());
    first_lines.map(|line| line.split_once("# note").map(|(_, number)| number.trim().to_owned())).collect()
}

/// The tokens of a proof, with other space and comments between them. Each item starts a line.
fn scrambled(text: &str, choices: &[u8], stretch: usize) -> String {
    let file = Concrete::parse(text).unwrap();
    let mut output = String::new();
    for ((index, token), choice) in file.tokens.iter().enumerate().zip(choices.iter().cycle()) {
        let previous = file.tokens[..index].last();
        // Space after a dot has a meaning, and `+inf` is one word.
        let is_glued = previous.is_some_and(|own| own.touches(token) && matches!(own.text, "." | ".." | "+"));
        output += &match choice {
            _ if is_glued => String::new(),
            0 => format!(" # note {index}\n"),
            1 => format!("\n\t# aside {index}\n\n"),
            2 => "\n".to_owned(),
            3 => "\r\n\r\n  ".to_owned(),
            4 => format!("    # note {index} {}\n", "long ".repeat(stretch)),
            _ => " ".to_owned(),
        };
        if file.phrases.iter().any(|phrase| phrase.tokens.start == index) {
            output.push('\n');
        }
        output += token.text;
        // Longer names make lines wrap in many places.
        if token.rule == Rule::name && token.text.len() == 1 {
            output += &"_".repeat(stretch);
        }
    }
    output
}

fn seeded() -> ProptestConfig {
    ProptestConfig { cases: 64, rng_seed: RngSeed::Fixed(6), failure_persistence: None, ..ProptestConfig::default() }
}

proptest! {
    #![proptest_config(seeded())]

    #[test]
    fn formatting_is_stable_and_keeps_terms_and_marks(
        path in prop::sample::select(files("proofs", "bound")),
        choices in (6..200u8).prop_flat_map(|rarity| prop::collection::vec(0..rarity, 50..300)),
        stretch in 0..25usize,
    ) {
        let original = read(&path);
        prop_assume!(format(&original).is_ok());
        let text = scrambled(&original, &choices, stretch);
        let formatted = format(&text).map_err(|refusal| TestCaseError::fail(format!("{refusal:?}\n{text}")))?;
        prop_assert_eq!(tree(&formatted), tree(&text));
        prop_assert_eq!(&format(&formatted).unwrap(), &formatted);
        prop_assert_eq!(formatted.matches('#').count(), text.matches('#').count());
        for (before, after) in marks(&text).into_iter().zip(marks(&formatted)) {
            prop_assert!(before.is_none() || before == after, "{before:?} became {after:?} in\n{formatted}");
        }
    }
}
