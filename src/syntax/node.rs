//! Runs the grammar on a run of tokens, and gives access to what it matched.

use pest::Parser;
use pest::iterators::Pair;

use super::explain::explain;
use super::grammar::{Grammar, Rule};
use super::limits::{MAX_BRACKET_NESTING, MAX_DEPTH};
use super::source::Source;
use super::token::{self, Token};
use super::{Name, Parsed, Span, SyntaxError};

impl<'a> Source<'a> {
    pub fn parse(&'a self, start: Rule) -> Parsed<Node<'a>> {
        self.check_nesting()?;
        let span = self.span();
        let mut pairs =
            Grammar::parse(start, &self.text[span.start..span.end]).map_err(|error| explain(self, start, &error))?;
        let pair = pairs.next().ok_or_else(|| SyntaxError::new(span, "there is nothing to read here"))?;
        Ok(Node { pair, source: self, depth: 0 })
    }

    fn check_nesting(&self) -> Parsed<()> {
        let mut nesting = 0usize;
        for token in self.tokens {
            nesting = (nesting + usize::from(token.opens())).saturating_sub(token.closes().into());
            if nesting > MAX_BRACKET_NESTING {
                let message = format!("brackets are nested more than {MAX_BRACKET_NESTING} deep");
                return Err(SyntaxError::limit(token.span, message).with_help(NAME_THE_PARTS));
            }
        }
        Ok(())
    }
}

const NAME_THE_PARTS: &str = "name some of the parts with `let`";

/// A match of one rule.
#[derive(Clone)]
pub struct Node<'a> {
    pub pair: Pair<'a, Rule>,
    source: &'a Source<'a>,
    /// A bound on how many levels of the tree lie above this one.
    depth: usize,
}

impl<'a> Node<'a> {
    pub fn rule(&self) -> Rule {
        self.pair.as_rule()
    }

    /// The matched tokens, without the space and comments that pest leaves at the end of a match.
    fn matched(&self) -> Source<'a> {
        let span = self.pair.as_span();
        let tokens = &self.source.tokens[self.source.index_at(span.start())..self.source.index_at(span.end())];
        Source { text: self.source.text, tokens }
    }

    pub fn span(&self) -> Span {
        self.matched().span()
    }

    pub fn tokens(&self) -> &'a [Token<'a>] {
        self.matched().tokens
    }

    pub fn text(&self) -> &'a str {
        let span = self.span();
        &self.source.text[span.start..span.end]
    }

    /// The text of a string.
    pub fn unquoted(&self) -> &'a str {
        self.text().trim_matches('"')
    }

    pub fn to_name(&self) -> Name {
        token::name(self.text(), self.span())
    }

    pub fn error(&self, message: &str) -> SyntaxError {
        SyntaxError::new(self.span(), message)
    }

    /// This match, for building a tree that puts its parts `levels` further down.
    pub fn deeper(&self, levels: usize) -> Parsed<Self> {
        let depth = self.depth + levels;
        if depth > MAX_DEPTH {
            let span = self.tokens().first().map_or(self.span(), |first| first.span);
            let message = format!("what starts here is more than {MAX_DEPTH} operations deep");
            return Err(SyntaxError::limit(span, message).with_help(NAME_THE_PARTS));
        }
        Ok(Self { depth, ..self.clone() })
    }

    pub fn part(&self, pair: Pair<'a, Rule>) -> Self {
        Self { pair, source: self.source, depth: self.depth }
    }

    pub fn parts(&self) -> impl Iterator<Item = Self> {
        self.pair.clone().into_inner().map(|pair| self.part(pair))
    }

    pub fn all(&self, rule: Rule) -> impl Iterator<Item = Self> {
        self.parts().filter(move |part| part.rule() == rule)
    }

    pub fn find(&self, rule: Rule) -> Option<Self> {
        self.all(rule).next()
    }

    /// A part that the grammar guarantees.
    pub fn get(&self, rule: Rule) -> Parsed<Self> {
        self.find(rule).ok_or_else(|| self.error("this is incomplete"))
    }

    pub fn name(&self) -> Parsed<Name> {
        Ok(self.get(Rule::name)?.to_name())
    }

    pub fn names(&self) -> Vec<Name> {
        self.all(Rule::name).map(|name| name.to_name()).collect()
    }

    pub fn build_all<T>(&self, rule: Rule, build: impl Fn(&Self) -> Parsed<T>) -> Parsed<Vec<T>> {
        self.all(rule).map(|part| build(&part)).collect::<Parsed<_>>().map(fitted)
    }

    pub fn build_optional<T>(&self, rule: Rule, build: impl Fn(&Self) -> Parsed<T>) -> Parsed<Option<T>> {
        self.find(rule).map(|part| build(&part)).transpose()
    }
}

/// Most lists in a tree have one or two large members, and a growing list makes room for four.
pub fn fitted<T>(mut list: Vec<T>) -> Vec<T> {
    list.shrink_to_fit();
    list
}
