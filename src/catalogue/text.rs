//! The catalogue for a terminal.

use super::layout::{LABEL_WIDTH, labelled, wrapped};
use super::{Catalogue, Entry};

pub fn list(catalogue: &Catalogue) -> String {
    let mut output = String::new();
    for module in &catalogue.modules {
        output += &format!("{}: {}\n", module.name, module.title);
        let width = module.entries.iter().map(|entry| entry.name.chars().count()).max().unwrap_or(0);
        for entry in &module.entries {
            output += &wrapped(&format!("  {:width$}  ", entry.name), entry.comment.summary(), width + 4);
        }
        if module.entries.is_empty() && !module.introduction.is_empty() {
            output += &wrapped("  ", &module.introduction, 2);
        }
        output.push('\n');
    }
    output + "Run `surebound library NAME` for an entry's conditions and an example.\n"
}

pub fn entry(entry: &Entry) -> String {
    let paragraphs = entry.comment.paragraphs.iter();
    let prose: String =
        paragraphs.map(|(label, text)| wrapped(&format!("{label:LABEL_WIDTH$}"), text, LABEL_WIDTH)).collect();
    format!("{}: {}\n\n{prose}\n{}\n{}", entry.name, entry.kind, labelled(&entry.signature.sections()), entry.usage())
}
