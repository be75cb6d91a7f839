//! The catalogue as a page of the manual.

use super::layout::labelled;
use super::{Catalogue, Entry};

const OPENING: &str = "\
# Library

<!-- Written by `make snapshots` from the comments in proofs/std. Edit those, not this page. -->

`surebound library` lists these entries, and `surebound library NAME` shows one. To use one, import its module and
[cite it](language.md#citations), giving its arguments by name.
";

pub fn page(catalogue: &Catalogue) -> String {
    let mut output = format!("{OPENING}\n| module | topic | entries |\n|---|---|---|\n");
    for module in &catalogue.modules {
        let links: Vec<_> = module.entries.iter().map(|entry| format!("[`{0}`](#{0})", entry.name)).collect();
        output += &format!("| `{}` | {} | {} |\n", module.name, escaped(&module.title), links.join(" "));
    }
    for module in &catalogue.modules {
        let source = format!("[`{}`](../proofs/{}.bound).", module.name, module.name.replace('.', "/"));
        let opening = format!("{source} {}", escaped(&module.introduction));
        output += &format!("\n## {}\n\n{}\n", escaped(&module.title), opening.trim_end());
        output.extend(module.entries.iter().map(|listed| format!("\n{}", entry(listed))));
    }
    output
}

pub fn entry(entry: &Entry) -> String {
    let paragraphs = entry.comment.paragraphs.iter();
    let prose: String = paragraphs.map(|(label, text)| format!("**{label}.** {}\n\n", escaped(text))).collect();
    let (name, kind, module) = (&entry.name, &entry.kind, &entry.module);
    let article = if kind.starts_with("axiom") { "An" } else { "A" };
    let example = entry.example.as_ref().map(|_| format!("\n```bound\n{}```\n", entry.usage())).unwrap_or_default();
    let signature = labelled(&entry.signature.sections());
    format!("### `{name}`\n\n{article} {kind}, from `use {module}`.\n\n{prose}```text\n{signature}```\n{example}")
}

/// Keeps the formulas in prose from being read as emphasis, links or tags.
pub(super) fn escaped(prose: &str) -> String {
    let (mut output, mut is_code) = (String::new(), false);
    let mut letters = prose.chars().peekable();
    while let Some(letter) = letters.next() {
        is_code ^= letter == '`';
        let is_markup = match letter {
            '*' | '~' | '<' => letters.peek().is_some_and(|next| !matches!(next, ' ' | '=')),
            '(' => output.ends_with(']'),
            '|' | '\\' => true,
            _ => false,
        };
        output.extend((is_markup && !is_code).then_some('\\'));
        output.push(letter);
    }
    output
}
