//! Runs the examples of the README and of `docs/`. The language of a fenced block says how:
//!
//! - `bound`: a whole proof file, held to its `# expect:` marks. A first line `# NAME.bound` saves it under that name.
//! - `console`: commands after `$ `, each with its output, run among the files that the page has saved so far.
//!   A last line `...` stands for the rest of the output.
//! - `sh`: `make` commands, whose targets must exist.
//! - `python`: left to the tests of the wheel.
//! - `text`: no example.

mod common;

use std::path::{Path, PathBuf};
use std::process::Command;
use std::{env, fs};

use common::expect::surprises;
use common::{BINARY, assert_none, files, read, root, run};
use surebound::check::Checker;
use surebound::cli::with_large_stack;
use surebound::elaborate::Loader;
use surebound::present::FileReport;
use tempfile::TempDir;

fn pages() -> Vec<PathBuf> {
    [vec![root().join("README.md")], files("docs", "md")].concat()
}

fn check_proof(text: &str, folder: &Path) -> Vec<String> {
    let name = text.lines().next().and_then(|line| line.strip_prefix("# ")).filter(|name| name.ends_with(".bound"));
    let path = folder.join(name.unwrap_or("example.bound"));
    fs::write(&path, text).unwrap();
    with_large_stack(|| surprises(&FileReport::of(Checker::default().check(&Loader::new().load(&path).unwrap()))))
}

fn check_transcript(text: &str, folder: &Path) -> Vec<String> {
    assert!(text.starts_with("$ "), "a transcript starts with a command:\n{text}");
    let search_path = format!("{}:{}", Path::new(BINARY).parent().unwrap().display(), env::var("PATH").unwrap());
    let check_command = |part: &str| {
        let (command, shown) = part.split_once('\n').unwrap_or((part, ""));
        let script = format!("exec 2>&1; {command}");
        let output = run(Command::new("sh").args(["-c", &script]).env("PATH", &search_path).current_dir(folder)).stdout;
        let agrees = match shown.trim_end().strip_suffix("\n...") {
            Some(start) => output.starts_with(start),
            None => output.trim_end() == shown.trim_end(),
        };
        (!agrees).then(|| format!("`{command}` prints:\n{output}"))
    };
    text["$ ".len()..].split("\n$ ").filter_map(check_command).collect()
}

fn check_make(text: &str) -> Vec<String> {
    let makefile = read(&root().join("Makefile"));
    let exists = |line: &&str| match line.split_whitespace().collect::<Vec<_>>()[..] {
        ["make", target, ..] => makefile.contains(&format!("\n{target}:")),
        _ => false,
    };
    text.lines().filter(|line| !exists(line)).map(|line| format!("`{line}` is no target of the Makefile")).collect()
}

#[test]
fn each_example_does_what_its_page_says() {
    let mut problems = Vec::new();
    for page in pages() {
        let folder = TempDir::new().unwrap();
        for block in read(&page).split("```").skip(1).step_by(2) {
            let found = match block.split_once('\n').unwrap() {
                ("bound", text) => check_proof(text, folder.path()),
                ("console", text) => check_transcript(text, folder.path()),
                ("sh", text) => check_make(text),
                ("text" | "python", _) => Vec::new(),
                (language, _) => vec![format!("a block in `{language}` cannot be run")],
            };
            problems.extend(found.iter().map(|problem| format!("{}: {problem}", page.display())));
        }
    }
    assert_none(&problems);
}

/// As GitHub names the sections of a page.
fn anchors(page: &Path) -> Vec<String> {
    let prose: String = read(page).split("```").step_by(2).collect();
    let headings = prose.lines().filter(|line| line.starts_with('#')).map(|line| line.trim_start_matches('#').trim());
    let is_kept = |letter: &char| letter.is_alphanumeric() || "-_".contains(*letter);
    headings.map(|heading| heading.to_lowercase().replace(' ', "-").chars().filter(is_kept).collect()).collect()
}

#[test]
fn each_link_leads_to_a_file_and_a_section() {
    let mut problems = Vec::new();
    for page in pages().into_iter().chain([root().join("CHANGELOG.md")]) {
        // Code has brackets of its own, as in `E[S](X)`.
        let outside_blocks: String = read(&page).split("```").step_by(2).collect();
        let prose: String = outside_blocks.split('`').step_by(2).collect();
        for link in prose.split("](").skip(1).filter(|link| !link.starts_with("http")) {
            let link = link.split(')').next().unwrap();
            let (file, section) = link.split_once('#').unwrap_or((link, ""));
            let target = if file.is_empty() { page.clone() } else { page.with_file_name(file) };
            let is_there = target.exists() && (section.is_empty() || anchors(&target).iter().any(|it| it == section));
            problems.extend((!is_there).then(|| format!("{} links to {link}", page.display())));
        }
    }
    assert_none(&problems);
}
