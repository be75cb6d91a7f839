//! From a file's outcome to what its report says.
//!
//! Each verdict comes from the outcome, and each item of the outcome is shown. The syntax adds only what has no
//! verdict: definitions, hypotheses and citations.

mod audit;
mod block;
mod drawings;
mod glossary;
mod ledger;
mod reasons;
mod written;

use std::collections::HashSet;
use std::path::Path;
use std::rc::Rc;

use super::document::{Document, Inline, Line, Part, joined, name, words};
use super::math::{Notation, Setter};
use crate::check::{ItemKind as Kind, Verdict};
use crate::diagnostic::Source;
use crate::drawing::Drawings;
use crate::elaborate::File;
use crate::present::{BlockReport, FileReport, ItemReport};
use crate::print::Formula;
use crate::report::VERDICTS;
use crate::syntax::{self, Item, ItemKind, Span, Table};

struct Composer<'a> {
    source: &'a Rc<Source>,
    top_level: &'a [Item],
    /// The items of the file, with the items of each `for` after the `for` itself.
    items: &'a [&'a Item],
    notation: &'a Notation,
    drawings: &'a [Drawings],
    parts: Vec<Part>,
    section: Section,
}

/// What the last heading stands over.
#[derive(PartialEq)]
enum Section {
    File,
    Loop(Span),
    Block,
}

/// A certificate is drawn only if it is among the `drawings`.
pub fn compose(file: &File, outcome: &FileReport, drawings: &[Drawings]) -> Document {
    let source = &outcome.source;
    let parsed = syntax::parse_file(&source.text);
    let items: Vec<&Item> = parsed.iter().flat_map(with_looped_items).collect();
    let temperatures = drawings.iter().flat_map(|drawing| &drawing.bounds).flat_map(|bound| &bound.temperatures);
    let texts: Vec<&str> = temperatures.map(|(name, _)| &**name).chain([&*source.text]).collect();
    let notation = Notation::new(declared_names(file, &items), &texts);
    let parts = vec![Part::Paragraph(summary(outcome))];
    let mut composer = Composer {
        source,
        top_level: &parsed,
        items: &items,
        notation: &notation,
        drawings,
        parts,
        section: Section::File,
    };
    composer.file(&outcome.blocks.iter().map(BlockReport::spelt_out).collect::<Vec<_>>());
    composer.glossary(outcome);
    // The folder is left out, since it differs from one machine to the next.
    let title = Path::new(&source.name).file_name().map_or(source.name.clone(), |file| file.to_string_lossy().into());
    Document { title, parts: composer.parts }
}

impl Composer<'_> {
    fn file(&mut self, blocks: &[BlockReport]) {
        let (items, mut next) = (self.items, 0);
        for block in blocks {
            let position = block.items.iter().find_map(|outcome| self.position(items, outcome));
            if let Some(position) = position {
                items.iter().take(position).skip(next).for_each(|item| self.unchecked(item));
                next = next.max(position + 1);
            }
            self.block(block, position.map(|position| items[position]));
        }
        items.iter().skip(next).for_each(|item| self.unchecked(item));
    }

    /// An item of the file that has no verdict.
    fn unchecked(&mut self, item: &Item) {
        if let ItemKind::Block(setting) = &item.kind
            && setting.kind == syntax::BlockKind::Setting
        {
            self.heading(vec![words("Setting "), name(&setting.name.text)]);
            self.introduce(setting);
            self.list(setting.items.iter().filter_map(|item| self.declaration(item)).collect());
        } else if let Some(row) = self.declaration(item) {
            self.outside_blocks(Some(item));
            self.list(vec![row]);
        }
    }

    fn heading(&mut self, heading: Line) {
        self.parts.push(Part::Heading(heading));
        self.section = Section::Block;
    }

    /// Opens a section for an item that is in no block, or it would seem to share the verdict of the one above.
    fn outside_blocks(&mut self, item: Option<&Item>) {
        let start = item.map_or(usize::MAX, |item| item.span.start);
        let earlier = &self.top_level[..self.top_level.partition_point(|outer| outer.span.start < start)];
        let around = earlier.last().and_then(|outer| match &outer.kind {
            ItemKind::Loop(written) if start < outer.span.end => Some((outer.span, written)),
            _ => None,
        });
        let section = around.map_or(Section::File, |(span, _)| Section::Loop(span));
        if section != self.section {
            self.heading(around.map_or(vec![words("Outside any block")], |(_, written)| {
                let table = match &written.table {
                    Table::File(path, _) => name(path),
                    Table::Data(term) => Inline::Math(self.setter().of_term(term)),
                };
                vec![words("For each "), self.symbol(&written.row.text), words(" in "), table]
            }));
            self.section = section;
        }
    }

    fn list(&mut self, rows: Vec<(Line, Line)>) {
        match self.parts.last_mut() {
            Some(Part::List(open)) => open.extend(rows),
            _ => self.parts.extend((!rows.is_empty()).then_some(Part::List(rows))),
        }
    }

    /// Which of the items holds the text that the outcome is about.
    fn position(&self, items: &[&Item], outcome: &ItemReport) -> Option<usize> {
        let start = Rc::ptr_eq(&outcome.place.source, self.source).then_some(outcome.place.span.start)?;
        let position = items.partition_point(|item| item.span.start <= start).checked_sub(1)?;
        (start < items[position].span.end).then_some(position)
    }

    fn setter(&self) -> Setter<'_> {
        self.notation.of(&self.source.text)
    }

    fn math(&self, printed: &Formula) -> Inline {
        Inline::Math(self.notation.printed(printed))
    }

    fn symbol(&self, name: &str) -> Inline {
        self.math(&Formula::name(name))
    }
}

fn with_looped_items(item: &Item) -> Vec<&Item> {
    let inner = if let ItemKind::Loop(written) = &item.kind { &written.items[..] } else { &[] };
    [item].into_iter().chain(inner).collect()
}

/// The checker passes an axiom of the library, but nothing proves it.
fn verdict(block: &BlockReport, item: &ItemReport) -> Verdict {
    let is_axiom = matches!(block.heading, Some((syntax::BlockKind::Axiom, _))) && item.kind == Kind::Conclude;
    if is_axiom && item.verdict == Verdict::Certified { Verdict::Assumed } else { item.verdict }
}

fn summary(outcome: &FileReport) -> Line {
    let verdicts = outcome.blocks.iter().flat_map(|block| block.items.iter().map(|item| verdict(block, item)));
    let verdicts: Vec<Verdict> = verdicts.collect();
    let opening = match verdicts.iter().all(|verdict| *verdict == Verdict::Certified) {
        _ if verdicts.is_empty() => return vec![words("This file has nothing to check.")],
        true => "Checked by Surebound. Items: ",
        false => "Checked by Surebound. Not every item is certified: ",
    };
    [vec![words(opening)], counted(&verdicts), vec![words(".")]].concat()
}

/// `7 certified, 1 refuted`
fn counted(verdicts: &[Verdict]) -> Line {
    let counts = VERDICTS.map(|verdict| (verdicts.iter().filter(|other| **other == verdict).count(), verdict));
    let counts = counts.into_iter().filter(|(count, _)| *count > 0);
    joined(counts.map(|(count, verdict)| vec![words(format!("{count} ")), Inline::Verdict(verdict)]), ", ")
}

fn declared_names(file: &File, items: &[&Item]) -> HashSet<String> {
    let mut names = HashSet::new();
    for block in &file.blocks {
        names.extend(block.declarations.iter().map(|declaration| declaration.variable.name().to_owned()));
        names.extend(block.abbreviations.iter().map(|(name, _)| name.clone()));
        names.extend(block.given.iter().map(|(name, _)| name.clone()));
    }
    // A setting that nothing includes, and the rest of a block that failed, are only in the syntax.
    for item in items {
        let inner =
            if let ItemKind::Block(block) = &item.kind { &block.items[..] } else { std::slice::from_ref(*item) };
        for item in inner {
            match &item.kind {
                ItemKind::Let { name, .. } => _ = names.insert(name.text.clone()),
                ItemKind::Declare(_, all) => names.extend(all.iter().map(|declared| declared.name.text.clone())),
                ItemKind::Spaces(all) => names.extend(all.iter().map(|(space, _)| space.text.clone())),
                _ => {}
            }
        }
    }
    names
}
