//! The tokens of a text, which serve to find where items start and to explain errors.

use pest::Parser;
use unicode_normalization::UnicodeNormalization;

use super::grammar::{Grammar, Rule};
use super::{Name, Parsed, Size, Span, SyntaxError};

/// The grammar takes about a hundred bytes for each token that it holds.
const MAX_BYTES_AT_ONCE: usize = 64 << 10;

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

/// A long text is read a few tokens at a time, so that one with too many is refused before it takes much memory.
pub fn tokenize(text: &str) -> Parsed<Vec<Token<'_>>> {
    tokenize_from(text, 0)
}

pub fn tokenize_from(text: &str, start: usize) -> Parsed<Vec<Token<'_>>> {
    let (mut tokens, mut previous_end, mut is_done) = (Vec::new(), start, false);
    loop {
        Size { bytes: text.len(), tokens: tokens.len(), items: 0 }.check()?;
        if is_done {
            return Ok(tokens);
        }
        let offset = previous_end;
        let rule = if text.len() - offset <= MAX_BYTES_AT_ONCE { Rule::tokens } else { Rule::next_tokens };
        // Any character is a token, so this fails only if the stack is spent already.
        let pairs = Grammar::parse(rule, &text[offset..])
            .map_err(|_| SyntaxError::limit(Span::default(), "there is not enough stack to read this text"))?;
        is_done = rule == Rule::tokens || pairs.is_empty();
        for pair in pairs.filter(|pair| pair.as_rule() != Rule::EOI) {
            let span = Span { start: offset + pair.as_span().start(), end: offset + pair.as_span().end() };
            let starts_line = text[previous_end..span.start].contains(['\n', '\r']);
            previous_end = span.end;
            tokens.push(Token { rule: pair.as_rule(), text: pair.as_str(), span, starts_line });
        }
    }
}
