//! A file with every token and comment kept, for tools that write it out again.

use std::ops::Range;

use super::boundary::item_length;
use super::grammar::Rule;
use super::node::Node;
use super::source::Source;
use super::token::{self, Token};
use super::{Item, ItemKind, Parsed, Span, SyntaxError, file};

/// A match of one rule of the grammar.
#[derive(Debug, PartialEq)]
pub struct Branch {
    pub rule: Rule,
    /// Indices into the file's tokens.
    pub tokens: Range<usize>,
    pub parts: Vec<Branch>,
}

/// A file that has no syntax error.
pub struct Concrete<'a> {
    pub text: &'a str,
    pub tokens: Vec<Token<'a>>,
    /// Each item, header and closing brace, in order. Together they cover the tokens.
    pub phrases: Vec<Branch>,
}

#[derive(Clone, Copy)]
pub struct Comment<'a> {
    /// From the `#`, without trailing space.
    pub text: &'a str,
    pub start: usize,
}

impl<'a> Concrete<'a> {
    /// Fails with the first syntax error.
    pub fn parse(text: &'a str) -> Result<Concrete<'a>, SyntaxError> {
        let mut concrete = Concrete { text, tokens: token::tokenize(text)?, phrases: Vec::new() };
        concrete.add_items(&file::items(text, &concrete.tokens, &[])?.0)?;
        Ok(concrete)
    }

    /// The text between a token and the one before it. The index after the last token gives the end of the file.
    pub fn gap_before(&self, token: usize) -> Span {
        let start = token.checked_sub(1).map_or(0, |previous| self.tokens[previous].span.end);
        Span { start, end: self.tokens.get(token).map_or(self.text.len(), |next| next.span.start) }
    }

    pub fn comments_before(&self, token: usize) -> Vec<Comment<'a>> {
        let Span { mut start, end } = self.gap_before(token);
        let mut comments = Vec::new();
        for line in self.text[start..end].split(['\n', '\r']) {
            comments.extend(line.find('#').map(|at| Comment { text: line[at..].trim_end(), start: start + at }));
            start += line.len() + 1;
        }
        comments
    }

    /// Whether the two differ in layout alone. The syntax tree is built from nothing but what is compared here.
    pub fn reads_like(&self, other: &Concrete) -> bool {
        self.words().eq(other.words()) && self.phrases == other.phrases
    }

    /// The text of each token, and then of each comment.
    fn words(&self) -> impl Iterator<Item = &'a str> {
        let comments = (0..=self.tokens.len()).flat_map(|token| self.comments_before(token));
        self.tokens.iter().map(|token| token.text).chain(comments.map(|comment| comment.text))
    }

    fn add_items(&mut self, items: &[Item]) -> Parsed<()> {
        for item in items {
            let range = indices(&self.tokens, item.span);
            let (opening, inner) = match &item.kind {
                ItemKind::Broken { error, .. } => return Err(error.clone()),
                ItemKind::Block(block) => (Rule::whole_header, &block.items),
                ItemKind::Loop(table_loop) => (Rule::whole_loop, &table_loop.items),
                _ => {
                    self.add_phrase(Rule::whole_item, range)?;
                    continue;
                }
            };
            let body = range.start + item_length(&self.tokens[range.clone()], true);
            self.add_phrase(opening, range.start..body)?;
            self.add_items(inner)?;
            self.phrases.push(Branch { rule: Rule::close_brace, tokens: range.end - 1..range.end, parts: Vec::new() });
        }
        Ok(())
    }

    fn add_phrase(&mut self, rule: Rule, tokens: Range<usize>) -> Parsed<()> {
        let source = Source { text: self.text, tokens: &self.tokens[tokens] };
        let phrase = branch(&source.parse(rule)?, &self.tokens);
        self.phrases.push(phrase);
        Ok(())
    }
}

fn branch(node: &Node, tokens: &[Token]) -> Branch {
    let parts = node.parts().map(|part| branch(&part, tokens)).collect();
    Branch { rule: node.rule(), tokens: indices(tokens, node.span()), parts }
}

fn indices(tokens: &[Token], span: Span) -> Range<usize> {
    let first_from = |position| tokens.partition_point(|token| token.span.start < position);
    first_from(span.start)..first_from(span.end)
}
