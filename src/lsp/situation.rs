//! What kind of word is due at a position. The item there is seldom complete, so this goes by its tokens alone.

use super::cursor::{Cursor, Namespace};
use super::project::Text;
use crate::elaborate::rule_names;
use crate::syntax::{self, Rule, Span, Token};

pub enum Due {
    Keyword,
    Module,
    Name(Namespace),
    /// The name of an argument of this fact or setting.
    Argument(String, Namespace),
}

/// What is due, and the part of it that is typed already. Nothing is due in a comment, a string or a number.
pub fn situation(text: &Text, cursor: &Cursor) -> Option<(Due, Span)> {
    let (start, offset) = (cursor.path.last().map_or(0, |item| item.span.start), cursor.offset);
    let so_far = &text.text[start..offset];
    let tokens = syntax::tokenize(so_far).ok()?;
    let gap = &so_far[tokens.last().map_or(0, |last| last.span.end)..];
    let is_unnamed =
        |last: &Token| last.rule != Rule::name && last.rule != Rule::symbol && last.rule != Rule::comparison;
    if gap.rsplit(['\n', '\r']).next()?.contains('#') || gap.is_empty() && tokens.last().is_some_and(is_unnamed) {
        return None;
    }
    let (before, typed_from, starts_line) = match tokens.split_last() {
        Some((last, before)) if gap.is_empty() && last.rule == Rule::name => {
            (before, last.span.start, last.starts_line)
        }
        _ => (tokens.as_slice(), so_far.len(), gap.contains(['\n', '\r'])),
    };
    let typed = |from: usize| Span { start: start + from, end: offset };
    let words: Vec<_> = before.iter().map(|token| token.text).collect();
    let due = match words[..] {
        ["use"] => Due::Module,
        ["use", _, "."] => return Some((Due::Module, typed(before[1].span.start))),
        [.., "."] => return None,
        ["setting" | "theorem" | "certificate" | "axiom", _, "in"] => Due::Name(Namespace::Setting),
        _ => within_item(before, starts_line),
    };
    Some((due, typed(typed_from)))
}

fn within_item(before: &[Token], starts_line: bool) -> Due {
    let Some(previous) = before.last() else { return Due::Keyword };
    let (mut openers, mut is_in_proof) = (Vec::new(), false);
    for (index, token) in before.iter().enumerate() {
        is_in_proof |= token.text == "by" && openers.is_empty();
        match token.text {
            "(" | "[" => openers.push(index),
            ")" | "]" => _ = openers.pop(),
            _ => {}
        }
    }
    let callee = openers.last().and_then(|opener| before[..*opener].last()).map(|token| token.text);
    // `]` ends `union[j]`.
    let is_rule = |callee: &str| callee == "]" || rule_names().any(|rule| rule == callee);
    let is_header = matches!(before[0].text, "setting" | "theorem" | "certificate" | "axiom");
    match (previous.text, callee) {
        ("by" | ",", None) if is_in_proof => Due::Name(Namespace::Fact),
        ("(", Some(callee)) if is_in_proof && is_rule(callee) => Due::Name(Namespace::Fact),
        ("(" | ",", Some(callee)) if is_in_proof => Due::Argument(callee.to_owned(), Namespace::Fact),
        ("(" | ",", Some(callee)) if is_header => Due::Argument(callee.to_owned(), Namespace::Setting),
        ("{", None) if is_header || before[0].text == "for" => Due::Keyword,
        (":" | "-" | "and" | "where", _) => Due::Name(Namespace::Value),
        (_, None) if starts_line && !previous.is_infix() => Due::Keyword,
        _ => Due::Name(Namespace::Value),
    }
}
