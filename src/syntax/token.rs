//! The tokens of a text, which serve to find where items start and to explain errors.

use pest::Parser;
use unicode_normalization::UnicodeNormalization;

use super::grammar::{Grammar, Rule};
use super::{Name, Parsed, Span, SyntaxError};

#[derive(Clone, Copy)]
pub struct Token<'a> {
    pub rule: Rule,
    pub text: &'a str,
    pub span: Span,
    /// In parsing, only the recovery from an error may look at this.
    pub starts_line: bool,
}

impl Token<'_> {
    pub fn opens(&self) -> bool {
        matches!(self.text, "(" | "[" | "{")
    }

    pub fn closes(&self) -> bool {
        matches!(self.text, ")" | "]" | "}")
    }

    pub fn touches(&self, next: &Token) -> bool {
        self.span.end == next.span.start
    }

    /// Whether this is punctuation that stands only between two things.
    pub fn is_infix(&self) -> bool {
        self.rule == Rule::comparison || matches!(self.text, "+" | "*" | "·" | "×" | "⋅" | "/" | "^" | "~" | "," | ".")
    }
}

pub fn name(text: &str, span: Span) -> Name {
    Name { text: text.nfc().collect(), span }
}

/// Each word of a text that may be a name, keywords included.
pub fn names_in(text: &str) -> Vec<Name> {
    let words = tokenize(text).into_iter().flatten().filter(|token| token.rule == Rule::name);
    words.map(|word| name(word.text, word.span)).collect()
}

pub fn tokenize(text: &str) -> Parsed<Vec<Token<'_>>> {
    // Any character is a token, so this fails only if the stack is spent already.
    let pairs = Grammar::parse(Rule::tokens, text)
        .map_err(|_| SyntaxError::limit(Span::default(), "there is not enough stack to read this text"))?;
    let mut previous_end = 0;
    let tokens = pairs.filter(|pair| pair.as_rule() != Rule::EOI).map(|pair| {
        let span = Span { start: pair.as_span().start(), end: pair.as_span().end() };
        let starts_line = text[previous_end..span.start].contains(['\n', '\r']);
        previous_end = span.end;
        Token { rule: pair.as_rule(), text: pair.as_str(), span, starts_line }
    });
    Ok(tokens.collect())
}
