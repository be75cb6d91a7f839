//! A run of tokens.

use super::Span;
use super::token::Token;

/// Consecutive tokens, with the whole text that they are from.
#[derive(Clone, Copy)]
pub struct Source<'a> {
    pub text: &'a str,
    pub tokens: &'a [Token<'a>],
}

impl<'a> Source<'a> {
    pub fn span(&self) -> Span {
        self.tokens
            .first()
            .zip(self.tokens.last())
            .map_or(Span::default(), |(first, last)| first.span.through(last.span))
    }

    /// The index of the first token that ends after `offset`, which counts from the first token.
    pub fn index_at(&self, offset: usize) -> usize {
        let position = self.span().start + offset;
        self.tokens.partition_point(|token| token.span.end <= position)
    }
}
