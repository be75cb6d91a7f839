//! Gathers a file's items into blocks, and carries on after each error.

use super::boundary::item_length;
use super::grammar::Rule;
use super::limits::MAX_ITEMS;
use super::node::fitted;
use super::source::Source;
use super::token::{self, Token};
use super::{Block, Item, ItemKind, Loop, Name, Parsed, Size, SyntaxError, item, keyword};

/// Fails only if there are too many.
pub fn items(text: &str, tokens: &[Token], skipped: &[&str]) -> Parsed<(Vec<Item>, Size)> {
    let mut reader = Reader { text, rest: tokens, count: 0, skipped };
    let mut items = Vec::new();
    while let Some(first) = reader.rest.first() {
        if skipped.contains(&first.text) {
            reader.take(braced_length(reader.rest));
        } else if first.text == "for" {
            reader.table_loop(&mut items);
        } else {
            reader.block_or_item(&mut items);
        }
    }
    let size = Size { bytes: text.len(), tokens: tokens.len(), items: reader.count };
    size.check()?;
    Ok((items, size))
}

struct Reader<'a> {
    text: &'a str,
    rest: &'a [Token<'a>],
    /// The items and headers taken so far.
    count: usize,
    skipped: &'a [&'a str],
}

impl<'a> Reader<'a> {
    fn take(&mut self, length: usize) -> Source<'a> {
        let (tokens, rest) = self.rest.split_at(length);
        self.rest = rest;
        Source { text: self.text, tokens }
    }

    /// Takes an item or a header. Past the limit it drops the rest of the text, which ends every loop.
    fn take_counted(&mut self, length: usize) -> Source<'a> {
        let source = self.take(length);
        self.count += 1;
        if self.count > MAX_ITEMS {
            self.rest = &[];
        }
        source
    }

    fn block_or_item(&mut self, output: &mut Vec<Item>) {
        let Some(first) = self.rest.first() else { return };
        let meant = keyword::meant(first.text);
        let is_unknown_block = meant.is_none() && self.rest[item_length(self.rest, true) - 1].text == "{";
        if meant.is_some_and(keyword::starts_block) || is_unknown_block {
            self.block(output);
        } else {
            output.push(self.item());
        }
    }

    fn item(&mut self) -> Item {
        if let Some(first) = self.rest.first().filter(|first| first.text == "for") {
            let error = SyntaxError::new(first.span, "`for` cannot stand in a block or in another `for`");
            return broken(
                &self.take_counted(braced_length(self.rest)),
                error.with_help("put the block inside the `for`"),
            );
        }
        let source = self.take_counted(item_length(self.rest, false));
        match source.parse(Rule::whole_item).and_then(|node| item::item(&node)) {
            Ok(kind) => Item { kind, span: source.span() },
            Err(error) => broken(&source, error),
        }
    }

    fn block(&mut self, output: &mut Vec<Item>) {
        let header = self.take_counted(item_length(self.rest, true));
        let mut items = Vec::new();
        // Blocks do not nest, so the start of another shows that this one was left open.
        while let Some(next) = self.rest.first().filter(|next| next.text != "}" && !keyword::starts_block(next.text)) {
            if self.skipped.contains(&next.text) {
                self.take(item_length(self.rest, false));
            } else {
                items.push(self.item());
            }
        }
        let parsed = header.parse(Rule::whole_header).and_then(|node| item::header(&node));
        self.close(&header, parsed.map(|block| move |items| ItemKind::Block(Block { items, ..block })), items, output);
    }

    fn table_loop(&mut self, output: &mut Vec<Item>) {
        let header = self.take_counted(item_length(self.rest, true));
        let (is_open, mut items) = (header.tokens.last().is_some_and(|last| last.text == "{"), Vec::new());
        while is_open && self.rest.first().is_some_and(|next| next.text != "}") {
            self.block_or_item(&mut items);
        }
        let parsed = header.parse(Rule::whole_loop).and_then(|node| item::loop_header(&node));
        self.close(&header, parsed.map(|header| move |items| ItemKind::Loop(Loop { items, ..header })), items, output);
    }

    /// Takes the closing brace, and joins a header and its items.
    fn close(
        &mut self,
        header: &Source,
        parsed: Parsed<impl FnOnce(Vec<Item>) -> ItemKind>,
        mut items: Vec<Item>,
        output: &mut Vec<Item>,
    ) {
        let mut span = items.last().map_or(header.span(), |last| header.span().through(last.span));
        if self.rest.first().is_some_and(|next| next.text == "}") {
            span = span.through(self.take(1).span());
        } else if let Some(opener) = header.tokens.last().filter(|last| last.text == "{") {
            let error = SyntaxError::new(opener.span, "this `{` is never closed");
            items.push(unnamed_broken(error.with_help("end the block with `}`; blocks do not nest")));
        }
        match parsed {
            Ok(with) => output.push(Item { kind: with(fitted(items)), span }),
            Err(error) => {
                // The items mean nothing without their header, but their own errors are still worth telling.
                output.push(Item { span, ..broken(header, error) });
                output.extend(items.into_iter().filter(|item| matches!(item.kind, ItemKind::Broken { .. })));
            }
        }
    }
}

/// How many tokens a block or a `for` has, with its body.
fn braced_length(tokens: &[Token]) -> usize {
    let header = item_length(tokens, true);
    if tokens[header - 1].text != "{" {
        return header;
    }
    let mut open = 1;
    let closer = tokens[header..].iter().position(|token| {
        open += isize::from(token.text == "{") - isize::from(token.text == "}");
        open == 0
    });
    closer.map_or(tokens.len(), |index| header + index + 1)
}

pub fn unnamed_broken(error: SyntaxError) -> Item {
    Item { span: error.span, kind: ItemKind::Broken { keyword: None, name: None, error } }
}

fn broken(source: &Source, error: SyntaxError) -> Item {
    let keyword = source.tokens.first().and_then(|first| keyword::meant(first.text));
    let name = keyword.and_then(|keyword| apparent_name(keyword, source.tokens));
    Item { kind: ItemKind::Broken { keyword, name, error }, span: source.span() }
}

fn apparent_name(keyword: &str, tokens: &[Token]) -> Option<Name> {
    let word = tokens.get(1).filter(|word| word.rule == Rule::name)?;
    let is_name = match keyword {
        "use" | "show" | "conclude" => false,
        "claim" | "step" | "assume" | "observe" => {
            let follows_name = |next: &Token| matches!(next.text, ":" | "where" | "forall");
            tokens.get(2).is_some_and(follows_name)
        }
        _ => true,
    };
    is_name.then(|| token::name(word.text, word.span))
}
