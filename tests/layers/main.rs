//! Imports point one way, and only the command line talks to the outside.

mod circles;
#[path = "../common/mod.rs"]
mod common;
mod imports;

use common::{assert_none, files, name_within, read, root};
use imports::Crate;

/// Each module of the crate, and the others that it may name.
const LAYERS: &[(&str, &[&str])] = &[
    ("progress", &[]),
    ("meter", &[]),
    ("disk", &[]),
    ("number", &["progress", "meter"]),
    ("approximate", &["number"]),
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
    ("present", &["meter", "number", "kernel", "print", "prove", "syntax", "diagnostic", "elaborate", "check"]),
    ("drawing", &["number", "kernel", "print", "prove", "syntax", "elaborate", "check", "present"]),
    ("snapshot", &["disk", "number", "syntax", "diagnostic", "elaborate"]),
    ("forecast", &["number", "print", "syntax", "diagnostic", "elaborate", "check", "present"]),
    ("report", &["print", "syntax", "diagnostic", "check", "present", "snapshot", "forecast"]),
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
            "present",
            "drawing",
            "snapshot",
            "forecast",
            "report",
            "catalogue",
            "guide",
            "typeset",
            "export",
            "format",
            "lsp",
        ],
    ),
    ("typeset", &["print", "syntax", "diagnostic", "elaborate", "check", "present", "drawing", "report"]),
    ("export", &["number", "kernel", "print", "diagnostic", "elaborate", "check"]),
    ("format", &["syntax"]),
    (
        "lsp",
        &[
            "disk",
            "kernel",
            "print",
            "syntax",
            "diagnostic",
            "elaborate",
            "check",
            "present",
            "report",
            "catalogue",
            "format",
        ],
    ),
];

const OUTSIDE: &[&str] = &["print!", "println!", "dbg!", "stdout", "stderr", "process::", "ExitCode"];

fn library() -> Crate {
    let source = |module: &[String]| {
        let path = root().join("src").join(module.join("/"));
        match module {
            [] => read(&path.join("lib.rs")),
            _ if path.join("mod.rs").exists() => read(&path.join("mod.rs")),
            _ => read(&path.with_extension("rs")),
        }
    };
    Crate::read(&source)
}

#[test]
fn a_layer_names_only_those_below_it() {
    let library = library();
    let mut problems = Vec::new();
    for (user, home) in library.imports().into_iter().chain(library.exports()) {
        let Some(layer) = user.first() else { continue };
        let (_, allowed) = LAYERS.iter().find(|(name, _)| name == layer).expect("each module is in LAYERS");
        // A glob at the root leads to no layer, and so is refused: it would hide what it brings in.
        if !home.first().is_some_and(|used| used == layer || allowed.contains(&used.as_str())) {
            problems.push(format!("src/{}: {layer} may not use `crate::{}`", user.join("/"), home.join("::")));
        }
    }
    assert_none(&problems);
}

#[test]
fn the_files_of_a_folder_import_each_other_in_no_circle() {
    let circles = circles::find(&library());
    assert_none(&circles.iter().map(ToString::to_string).collect::<Vec<_>>());
}

#[test]
fn nothing_below_the_command_line_prints_or_exits() {
    let mut problems = Vec::new();
    for path in files("src", "rs") {
        let name = name_within("src", &path);
        if name == "main" || name.starts_with("cli/") {
            continue;
        }
        for (number, line) in (1..).zip(read(&path).lines()) {
            let code = line.split("//").next().unwrap();
            if OUTSIDE.iter().any(|word| code.contains(word)) {
                problems.push(format!("src/{name}.rs:{number}: {}", code.trim()));
            }
        }
    }
    assert_none(&problems);
}

/// `approximate` adds methods to `Rational`, which can be called with no import.
#[test]
fn the_kernel_and_the_numbers_call_nothing_approximate() {
    let text: String = files("src/approximate", "rs").iter().map(|path| read(path)).collect();
    let methods: Vec<_> = text.split("pub fn ").skip(1).filter_map(|rest| rest.split('(').next()).collect();
    assert!(methods.contains(&"to_f64"), "the methods were not read");
    let mut problems = Vec::new();
    for path in [files("src/kernel", "rs"), files("src/number", "rs")].concat() {
        let (name, code) = (name_within("src", &path), read(&path));
        let words: Vec<_> = code.split(|letter: char| !letter.is_alphanumeric() && letter != '_').collect();
        let called = methods.iter().filter(|method| !name.ends_with("tests") && words.contains(method));
        problems.extend(called.map(|method| format!("src/{name}.rs names `{method}`")));
    }
    assert_none(&problems);
}
