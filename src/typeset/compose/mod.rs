//! From a file's outcome to what its report says.
//!
//! Each verdict comes from the outcome, and each item of the outcome is shown. The syntax adds only what has no
//! verdict: definitions, hypotheses and citations.

mod block;
mod drawings;
mod glossary;
mod ledger;
mod written;

use std::collections::HashSet;
use std::path::Path;
use std::rc::Rc;

use super::document::{Document, Inline, Line, Part, joined, name, words};
use super::math::{Notation, Setter};
use crate::check::{BlockOutcome, Drawings, FileOutcome, ItemOutcome, Verdict};
use crate::diagnostic::Source;
use crate::elaborate::File;
use crate::report::{self, VERDICTS};
use crate::syntax::{self, Item, ItemKind};

struct Composer<'a> {
    source: &'a Rc<Source>,
    notation: &'a Notation,
    figures: &'a [Drawings],
    parts: Vec<Part>,
}

/// A certificate is drawn only if its figures are given.
pub fn compose(file: &File, outcome: &FileOutcome, figures: &[Drawings]) -> Document {
    let source = &outcome.source;
    let drawn = figures.iter().flat_map(|figures| &figures.bounds).flat_map(|bound| &bound.curves);
    let listing = report::stable(outcome);
    let texts: Vec<&str> =
        [&source.text, &listing].into_iter().chain(drawn.map(|it| &it.name)).map(|it| &**it).collect();
    let notation = Notation::new(declared_names(file), &texts);
    let mut composer =
        Composer { source, notation: &notation, figures, parts: vec![Part::Paragraph(summary(outcome))] };
    composer.file(&syntax::parse_file(&source.text), &outcome.blocks);
    composer.glossary(outcome);
    // The folder is left out, since it differs from one machine to the next.
    let title = Path::new(&source.name).file_name().map_or(source.name.clone(), |own| own.to_string_lossy().into());
    Document { title, parts: composer.parts }
}

impl Composer<'_> {
    fn file(&mut self, items: &[Item], blocks: &[BlockOutcome]) {
        let mut next = 0;
        for block in blocks {
            let position = block.items.iter().find_map(|outcome| self.position(items, outcome));
            if let Some(position) = position {
                items.iter().take(position).skip(next).for_each(|item| self.unchecked(item));
                next = next.max(position + 1);
            }
            self.block(block, position.map(|position| &items[position]));
        }
        items.iter().skip(next).for_each(|item| self.unchecked(item));
    }

    /// An item of the file that has no verdict.
    fn unchecked(&mut self, item: &Item) {
        match &item.kind {
            ItemKind::Block(setting) if setting.kind == syntax::BlockKind::Setting => {
                self.parts.push(Part::Heading(vec![words("Setting "), name(&setting.name.text)]));
                self.introduce(setting);
                let rows = setting.items.iter().filter_map(|item| self.declaration(item)).collect();
                self.list(rows);
            }
            _ => self.loose(Vec::from_iter(self.declaration(item))),
        }
    }

    /// Rows outside any block. After a block they get a heading, or they would seem to share its verdict.
    fn loose(&mut self, rows: Vec<(Line, Line)>) {
        const TITLE: &str = "Outside any block";
        let last =
            self.parts.iter().rev().find_map(|part| if let Part::Heading(line) = part { Some(line) } else { None });
        if !rows.is_empty() && last.is_some_and(|line| !matches!(&line[..], [Inline::Words(own)] if own == TITLE)) {
            self.parts.push(Part::Heading(vec![words(TITLE)]));
        }
        self.list(rows);
    }

    fn list(&mut self, rows: Vec<(Line, Line)>) {
        match self.parts.last_mut() {
            Some(Part::List(open)) => open.extend(rows),
            _ => self.parts.extend((!rows.is_empty()).then_some(Part::List(rows))),
        }
    }

    /// Which of the items holds the text that the outcome is about.
    fn position(&self, items: &[Item], outcome: &ItemOutcome) -> Option<usize> {
        let start = Rc::ptr_eq(&outcome.place.source, self.source).then_some(outcome.place.span.start)?;
        let position = items.partition_point(|item| item.span.start <= start).checked_sub(1)?;
        (start < items[position].span.end).then_some(position)
    }

    fn setter(&self) -> Setter<'_> {
        self.notation.of(&self.source.text)
    }

    fn math(&self, printed: &str) -> Inline {
        Inline::Math(self.notation.printed(printed))
    }
}

/// The checker passes an axiom of the library, but nothing proves it.
fn verdict(block: &BlockOutcome, item: &ItemOutcome) -> Verdict {
    let is_axiom = matches!(block.heading, Some(("axiom", _))) && item.keyword == "conclude";
    if is_axiom && item.verdict == Verdict::Certified { Verdict::Assumed } else { item.verdict }
}

fn summary(outcome: &FileOutcome) -> Line {
    let verdicts = outcome.blocks.iter().flat_map(|block| block.items.iter().map(|item| verdict(block, item)));
    let verdicts: Vec<Verdict> = verdicts.collect();
    let counts = VERDICTS.map(|verdict| (verdicts.iter().filter(|own| **own == verdict).count(), verdict));
    let counts = counts.into_iter().filter(|(count, _)| *count > 0);
    let checker = format!("Checked by Surebound {}", env!("CARGO_PKG_VERSION"));
    let opening = match verdicts.iter().all(|verdict| *verdict == Verdict::Certified) {
        _ if verdicts.is_empty() => return vec![words("This file has nothing to check.")],
        true => format!("{checker}. Items: "),
        false => format!("{checker}. Not every item is certified: "),
    };
    let counts =
        joined(counts.map(|(count, verdict)| vec![words(format!("{count} ")), Inline::Verdict(verdict)]), ", ");
    [vec![words(opening)], counts, vec![words(".")]].concat()
}

fn declared_names(file: &File) -> HashSet<String> {
    let mut names = HashSet::new();
    for block in &file.blocks {
        names.extend(block.declarations.iter().map(|own| own.variable.name().to_owned()));
        names.extend(block.abbreviations.iter().map(|(name, _)| name.clone()));
        names.extend(block.given.iter().map(|(name, _)| name.clone()));
        names.extend(block.spaces.iter().map(|space| space.name().to_owned()));
    }
    // These may be in no block.
    for item in syntax::parse_file(&file.source.text) {
        let inner =
            if let ItemKind::Block(block) = &item.kind { &block.items[..] } else { std::slice::from_ref(&item) };
        for item in inner {
            match &item.kind {
                ItemKind::Let { name, .. } => _ = names.insert(name.text.clone()),
                ItemKind::Declare(_, all) => names.extend(all.iter().map(|own| own.name.text.clone())),
                _ => {}
            }
        }
    }
    names
}
