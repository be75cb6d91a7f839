//! Imports point one way, and only the command line talks to the outside.

mod common;

use common::{assert_none, files, name_within, read};

/// Each module of the crate, and the others that it may name.
const LAYERS: &[(&str, &[&str])] = &[
    ("progress", &[]),
    ("meter", &[]),
    ("disk", &[]),
    ("number", &["progress", "meter"]),
    ("kernel", &["meter", "number"]),
    ("print", &["number", "kernel"]),
    ("prove", &["meter", "number", "kernel"]),
    ("data", &["number"]),
    ("syntax", &[]),
    ("diagnostic", &["syntax"]),
    ("elaborate", &["number", "kernel", "prove", "data", "syntax", "diagnostic"]),
    (
        "check",
        &["progress", "meter", "number", "kernel", "print", "prove", "data", "syntax", "diagnostic", "elaborate"],
    ),
    ("snapshot", &["disk", "number", "syntax", "diagnostic"]),
    ("report", &["syntax", "diagnostic", "check", "snapshot"]),
    ("guide", &[]),
    ("catalogue", &["syntax", "diagnostic", "elaborate"]),
    (
        "cli",
        &[
            "progress",
            "disk",
            "syntax",
            "diagnostic",
            "elaborate",
            "check",
            "snapshot",
            "report",
            "catalogue",
            "guide",
            "typeset",
            "export",
            "format",
            "lsp",
        ],
    ),
    ("typeset", &["syntax", "diagnostic", "elaborate", "check", "report"]),
    ("export", &["number", "kernel", "diagnostic", "elaborate", "check"]),
    ("format", &["syntax"]),
    ("lsp", &["disk", "kernel", "syntax", "diagnostic", "elaborate", "check", "report", "catalogue", "format"]),
];

const OUTSIDE: &[&str] = &["print!", "println!", "dbg!", "stdout", "stderr", "process::", "ExitCode"];

struct Line {
    place: String,
    layer: String,
    /// How many times `super::` leads from the line's file to the root of the crate.
    depth: usize,
    code: String,
}

/// The lines of the library, without their comments.
fn lines() -> Vec<Line> {
    let mut found = Vec::new();
    for path in files("src", "rs") {
        let name = name_within("src", &path);
        let modules: Vec<_> = name.split('/').filter(|part| *part != "mod").collect();
        if modules == ["lib"] || modules == ["main"] {
            continue;
        }
        found.extend((1..).zip(read(&path).lines()).map(|(number, line)| Line {
            place: format!("src/{name}.rs:{number}"),
            layer: modules[0].to_owned(),
            depth: modules.len(),
            code: line.split("//").next().unwrap().to_owned(),
        }));
    }
    found
}

#[test]
fn a_layer_names_only_those_below_it() {
    let mut problems = Vec::new();
    for Line { place, layer, depth, code } in lines() {
        let (_, allowed) = LAYERS.iter().find(|(own, _)| *own == layer).expect("each module is in LAYERS");
        // An indented `use` may be in an inline module, which lies deeper than its file.
        let from_root = if code.starts_with(' ') { code } else { code.replace(&"super::".repeat(depth), "crate::") };
        // A group or a glob at the root has no name here, and so is refused: it would hide what it brings in.
        for path in from_root.split("crate::").skip(1) {
            let used = path.split(|letter: char| !letter.is_alphanumeric() && letter != '_').next().unwrap();
            if used != layer && !allowed.contains(&used) {
                problems.push(format!("{place}: {layer} may not use `crate::{used}`"));
            }
        }
    }
    assert_none(&problems);
}

#[test]
fn nothing_below_the_command_line_prints_or_exits() {
    let talks = |line: &Line| line.layer != "cli" && OUTSIDE.iter().any(|word| line.code.contains(word));
    let talkers = lines().into_iter().filter(talks).map(|line| format!("{}: {}", line.place, line.code.trim()));
    assert_none(&talkers.collect::<Vec<_>>());
}
