//! Where each item of a library module stands, and what it states, without parsing the module.
//!
//! The library is formatted, so its layout tells: an item starts in the first column, and a step in the third.

use crate::syntax::{self, Item, Name, Span};

pub struct Listed<'t> {
    pub keyword: &'t str,
    /// The word after the keyword.
    pub name: Name,
    pub span: Span,
}

/// The runs of lines that each open with a word at this indent, or with a closing brace further left.
fn runs(text: &str, within: Span, indent: usize) -> Vec<Span> {
    let (mut runs, mut start) = (Vec::<Span>::new(), within.start);
    for line in text[within.start..within.end].split_inclusive('\n') {
        let (span, depth) =
            (Span { start, end: start + line.len() }, line.bytes().take_while(|it| *it == b' ').count());
        match (line.as_bytes().get(depth), runs.last_mut()) {
            (None | Some(b'#' | b'\n' | b'\r'), _) => {}
            (Some(first), Some(run)) if depth > indent || depth == indent && *first == b'}' => run.end = span.end,
            _ => runs.push(span),
        }
        start = span.end;
    }
    runs
}

/// The items that can be cited or used.
pub fn contents(text: &str) -> impl Iterator<Item = Listed<'_>> {
    let listed = runs(text, Span { start: 0, end: text.len() }, 0).into_iter().filter_map(|span| {
        let (keyword, rest) = text[span.start..span.end].split_once(' ')?;
        let (start, word) = (span.start + keyword.len() + 1, rest.split([' ', ':', '(', '\r', '\n']).next()?);
        let name = Name { text: word.to_owned(), span: Span { start, end: start + word.len() } };
        Some(Listed { keyword, name, span })
    });
    listed.filter(|item| item.keyword != "certificate")
}

/// The item without its steps and its citations.
pub fn statement(text: &str, item: Span) -> Option<Item> {
    let written = |span: &Span| &text[span.start..span.end];
    let lines = if written(&item).starts_with("claim ") { vec![item] } else { runs(text, item, 2) };
    let is_proof = |line: &Span| ["  step ", "  claim "].iter().any(|start| written(line).starts_with(start));
    let stated = lines.into_iter().filter(|line| !is_proof(line)).map(|line| {
        let code = written(&line).split_inclusive('\n').scan(line.start, |start, part| {
            let at = std::mem::replace(start, *start + part.len());
            Some(part.split('#').next()?.find(" by ").map(|by| at + by))
        });
        Span { end: code.flatten().next().unwrap_or(line.end), ..line }
    });
    syntax::parse_pieces(text, stated)
}
