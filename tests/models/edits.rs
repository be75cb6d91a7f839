//! Small changes to the text of a proof, of the kinds that turn a true statement into a false one.

use std::ops::Range;

pub struct Edit {
    pub kind: &'static str,
    /// Where the new text first differs.
    pub offset: usize,
    pub text: String,
}

const FLIPS: &[(&str, &str)] = &[
    (" + ", " - "),
    (" - ", " + "),
    (" <= ", " >= "),
    (" >= ", " <= "),
    (" <= ", " < "),
    (" > ", " >= "),
    ("(-", "("),
];

/// Each line without its comment, and where it starts.
fn lines(text: &str) -> Vec<(usize, &str)> {
    let starts = [0].into_iter().chain(text.match_indices('\n').map(|(at, _)| at + 1));
    starts.zip(text.lines()).map(|(start, line)| (start, line.split('#').next().unwrap().trim_end())).collect()
}

pub fn numerals(line: &str) -> Vec<Range<usize>> {
    let is_in_word = |letter: char| letter.is_alphanumeric() || letter == '_';
    let mut found = Vec::<Range<usize>>::new();
    for (start, _) in line.match_indices(|letter: char| letter.is_ascii_digit()) {
        if !line[..start].ends_with(is_in_word) && found.last().is_none_or(|last| last.end <= start) {
            let rest = line[start..].split("..").next().unwrap();
            found.push(start..start + rest.find(|letter| !is_in_word(letter) && letter != '.').unwrap_or(rest.len()));
        }
    }
    found
}

/// The two arguments of the bracket that opens here, if it has two and closes on this line.
fn two_arguments(line: &str, open: usize) -> Option<(Range<usize>, Range<usize>)> {
    let (mut depth, mut commas) = (0, Vec::new());
    for (at, letter) in line[open..].char_indices().map(|(at, letter)| (open + at, letter)) {
        match letter {
            '(' | '[' | '{' => depth += 1,
            ')' | ']' | '}' if depth > 1 => depth -= 1,
            ')' | ']' | '}' => return (commas.len() == 1).then(|| (open + 1..commas[0], commas[0] + 1..at)),
            ',' if depth == 1 => commas.push(at),
            _ => {}
        }
    }
    None
}

fn within_a_line(line: &str) -> Vec<(&'static str, Range<usize>, String)> {
    let mut changes = Vec::new();
    for (old, new) in FLIPS {
        changes.extend(line.match_indices(old).map(|(at, _)| ("flip a sign", at..at + old.len(), new.to_string())));
    }
    for range in numerals(line) {
        let numeral = &line[range.clone()];
        let others = if numeral == "0" { [" - 1", " + 1"] } else { [" / 2", " * 2"] };
        changes.extend(others.map(|other| ("change a constant", range.clone(), format!("({numeral}{other})"))));
    }
    for (first, second) in line.match_indices('(').filter_map(|(open, _)| two_arguments(line, open)) {
        let swapped = format!("{}, {}", line[second.clone()].trim(), &line[first.clone()]);
        // Named arguments have no order.
        changes.extend((!swapped.contains(" = ")).then_some(("swap two arguments", first.start..second.end, swapped)));
    }
    let indent = line.len() - line.trim_start().len();
    match line.trim_start().split_once(' ') {
        Some(("fix", _)) => changes.push(("turn fix into choose", indent..indent + 3, "choose".to_owned())),
        // The name stays, so that a citation of it is still read.
        Some((keyword @ ("assume" | "observe"), rest)) => {
            let name = rest.split_once(": ").map(|(name, _)| name).filter(|name| !name.contains(' '));
            let start = indent + keyword.len() + 1 + name.map_or(0, |name| name.len() + 2);
            changes.push(("drop an assumption", start..line.len(), "0 <= 1".to_owned()));
        }
        _ => {}
    }
    changes
}

/// Each declaration, put on the other side of each sample of its block.
fn moves(text: &str) -> Vec<Edit> {
    let lines = lines(text);
    let starts_with = |at: &usize, words: &[&str]| words.iter().any(|word| lines[*at].1.trim_start().starts_with(word));
    let mut edits = Vec::new();
    for sample in (0..lines.len()).filter(|at| starts_with(at, &["sample "])) {
        for own in (0..lines.len()).filter(|at| starts_with(at, &["fix ", "choose "])) {
            if !(own.min(sample)..own.max(sample)).any(|at| lines[at].1 == "}") {
                let mut moved: Vec<_> = text.lines().collect();
                let declaration = moved.remove(own);
                moved.insert(sample, declaration);
                edits.push(Edit {
                    kind: "move past a sample",
                    offset: lines[own.min(sample)].0,
                    text: moved.join("\n"),
                });
            }
        }
    }
    edits
}

pub fn edits(text: &str) -> Vec<Edit> {
    let mut edits = moves(text);
    for (start, line) in lines(text) {
        edits.extend(within_a_line(line).into_iter().map(|(kind, range, new)| {
            let offset = start + range.start;
            Edit { kind, offset, text: format!("{}{new}{}", &text[..offset], &text[start + range.end..]) }
        }));
    }
    edits
}

#[test]
fn each_kind_of_edit_is_made_and_comments_are_left_alone() {
    let edits = edits("fix a\nsample S ~ P^n\nassume low: kl(a, h1) + 0.5 in 1..n  # 2 + 2");
    let has = |part: &str| edits.iter().any(|edit| edit.text.contains(part));
    for part in ["choose a", "P^n\nfix a", "low: 0 <= 1  #", "kl(h1, a)", ") - 0.5", "(0.5 / 2)", "(1 * 2)..n"] {
        assert!(has(part), "{part}");
    }
    assert!(edits.iter().all(|edit| edit.text.ends_with("# 2 + 2") && !edit.text.contains("h(1")));
}
