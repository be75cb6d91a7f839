//! The items of a stable report, read back from its text, which is all that a snapshot keeps.

use super::row::rows;

const VERDICTS: [&str; 6] = ["certified", "assumed", "blocked", "undecided", "refuted", "rejected"];
const BLOCKS: [&str; 4] = ["setting", "theorem", "certificate", "axiom"];
const PROBABILITY: &str = "with probability at least ";
/// What opens the line on all the rows of a table together.
const JOINT: &str = "the bounds for ";
/// What opens a remark after a statement: how its number was rounded, or how many rows it has.
pub(super) const REMARK: &str = "     (";
/// What opens an assumption that depends on a sample.
pub(super) const RESTRICTION: &str = "restricted to    samples with";

#[derive(Clone, Default)]
pub(super) struct Entry<'a> {
    /// Such as `certificate mnist`. It is empty outside a block.
    pub block: &'a str,
    pub verdict: &'a str,
    pub keyword: &'a str,
    pub name: &'a str,
    /// `None` if it holds surely, or does not hold.
    pub probability: Option<&'a str>,
    pub statement: &'a str,
    /// The probability that all the rows of its table hold together.
    pub joint: Option<&'a str>,
    /// The lines under it: its ledger, its table, or why it failed.
    pub details: Vec<&'a str>,
}

/// A line of no known form is passed over. The diff still shows it.
pub(super) fn entries(report: &str) -> Vec<Entry<'_>> {
    let (mut entries, mut block) = (Vec::<Entry>::new(), "");
    for line in report.lines().filter(|line| !line.is_empty()) {
        let text = line.trim_start();
        let (indent, (first, rest)) = (line.len() - text.len(), first_word(text));
        if indent == 0 {
            block = if BLOCKS.contains(&first) { text.rsplit_once(": ").map_or(text, |(name, _)| name) } else { "" };
        }
        let item_indent = if block.is_empty() { 0 } else { 2 };
        if indent == item_indent && VERDICTS.contains(&first) {
            entries.push(Entry::new(block, first, rest));
        } else if indent == item_indent && text.starts_with(JOINT) {
            let joint = text.rsplit_once(PROBABILITY).map_or("0", |(_, probability)| probability);
            entries
                .iter_mut()
                .rfind(|entry| entry.probability.is_some())
                .into_iter()
                .for_each(|entry| entry.joint = Some(joint));
        } else if let Some(entry) = entries.last_mut().filter(|_| indent > item_indent) {
            entry.details.push(text);
        }
    }
    entries
}

impl<'a> Entry<'a> {
    fn new(block: &'a str, verdict: &'a str, summary: &'a str) -> Entry<'a> {
        let (keyword, rest) = first_word(summary.split(REMARK).next().unwrap_or_default());
        let (name, rest) = split_name(rest);
        let (probability, statement) = match rest.strip_prefix(PROBABILITY).and_then(|rest| rest.split_once(": ")) {
            Some((probability, statement)) => (Some(probability), statement),
            None => (None, rest),
        };
        Entry { block, verdict, keyword, name, probability, statement, ..Entry::default() }
    }

    /// A table has a result if any of its rows has.
    pub fn has_result(&self) -> bool {
        holds(self.verdict) || rows(&self.details).iter().any(|row| holds(row.verdict) || !row.value.is_empty())
    }

    /// What follows this label, on each line that has it.
    pub fn labelled(&self, label: &str) -> impl Iterator<Item = &'a str> {
        self.details.iter().filter_map(move |line| Some(line.strip_prefix(label)?.strip_prefix(' ')?.trim_start()))
    }

    /// How a notice refers to it: `certificate mnist`, or `theorem tail, step swap`.
    pub fn title(&self) -> String {
        let item = match (self.keyword, self.name) {
            ("conclude", "") if !self.block.is_empty() => return self.block.to_owned(),
            (keyword, name) => format!("{keyword} {name}").trim_end().to_owned(),
        };
        if self.block.is_empty() { item } else { format!("{}, {item}", self.block) }
    }
}

pub(super) fn holds(verdict: &str) -> bool {
    matches!(verdict, "certified" | "assumed")
}

fn split_name(text: &str) -> (&str, &str) {
    let (word, rest) = first_word(text);
    let name = word.strip_suffix(':').unwrap_or(word);
    let is_set_apart = name != word || rest.is_empty() || rest.starts_with("where ") || rest.starts_with(PROBABILITY);
    let is_symbol = |letter: char| letter.is_ascii_punctuation() && !"_'".contains(letter) || "≤≥≠".contains(letter);
    if is_set_apart && !name.contains(is_symbol) { (name, rest) } else { ("", text) }
}

fn first_word(text: &str) -> (&str, &str) {
    text.split_once(' ').map_or((text, ""), |(word, rest)| (word, rest.trim_start()))
}

/// The parts between the separators that no bracket encloses.
pub(super) fn list(text: &str, separator: char) -> impl Iterator<Item = &str> {
    let mut depth = 0_isize;
    text.split(move |character| {
        depth += isize::from("([{".contains(character)) - isize::from(")]}".contains(character));
        character == separator && depth == 0
    })
}
