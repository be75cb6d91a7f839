//! The verdicts of one open document, kept up to date with as little checking as is safe.
//!
//! The `Draft` keeps the library, the used files and the items above an edit, and the `Checker` keeps their proofs.
//! Below the edit, an item is read again, but keeps its outcome if its fingerprint is the same.

use std::collections::{HashMap, HashSet};
use std::mem;
use std::rc::Rc;
use std::sync::Arc;

use super::document::Document;
use super::fingerprint::{Fingerprint, Layout};
use super::project::Project;
use crate::check::Checker;
use crate::diagnostic::Place;
use crate::disk::{Stamp, Vigil};
use crate::elaborate::{Content, Draft, File};
use crate::present::{BlockReport, FileReport, ItemReport};
use crate::report::audit::by_item;
use crate::syntax::Span;

pub struct Analysis {
    pub project: Project,
    pub draft: Draft,
    pub checker: Checker,
    pub vigil: Vigil,
    layout: Rc<Layout>,
    findings: HashMap<Fingerprint, Finding>,
    /// How many top-level items are settled.
    done: usize,
}

/// The outcome of one top-level item, with the version of the text that its places refer to.
struct Finding {
    outcome: FileReport,
    layout: Rc<Layout>,
    is_well_formed: bool,
}

/// One claim, step or the like.
pub struct Judged<'a> {
    pub block: &'a BlockReport,
    /// One, or under `for` one for each row.
    pub rows: Vec<&'a ItemReport>,
    /// Where it is now. An item of a setting counts as the block that includes it.
    pub span: Span,
    /// The top-level item that it is in.
    pub part: Span,
    layout: &'a Layout,
}

impl Analysis {
    /// Builds on the analysis of an earlier version, unless that read other files, or they have changed.
    pub fn of(document: &Arc<Document>, mut earlier: Option<Analysis>) -> Analysis {
        let project = Project::of(document);
        let is_valid = |earlier: &Analysis| {
            earlier.project.stamps == project.stamps && earlier.project.edited().origin == project.edited().origin
        };
        let mut vigil = earlier.as_mut().map(|earlier| mem::take(&mut earlier.vigil)).unwrap_or_default();
        vigil.renew(project.stamps.clone());
        let (mut draft, mut checker, mut findings) = match earlier.filter(is_valid) {
            Some(earlier) => (earlier.draft, earlier.checker, earlier.findings),
            None => (Draft::new(document.name(), document.path.as_deref()), Checker::default(), HashMap::new()),
        };
        draft.revise(document.text(), &project.edited().items);
        checker.forget_unused();
        let layout = Rc::new(Layout::of(project.edited()));
        let parts = layout.0.iter().zip(draft.parts());
        let current: HashSet<_> =
            parts.filter(|(_, part)| is_well_formed(part)).map(|((fingerprint, _), _)| *fingerprint).collect();
        findings.retain(|fingerprint, finding| finding.is_well_formed && current.contains(fingerprint));
        Analysis { project, draft, checker, vigil, layout, findings, done: 0 }
    }

    /// Checks one more top-level item, and tells whether there was one.
    pub fn advance(&mut self) -> bool {
        while let Some(((fingerprint, _), part)) = self.layout.0.get(self.done).zip(self.draft.parts().get(self.done)) {
            self.done += 1;
            if !self.findings.contains_key(fingerprint) {
                let (mut outcome, layout) = (FileReport::of(self.checker.check(part)), self.layout.clone());
                outcome.blocks = outcome.blocks.iter().map(BlockReport::spelt_out).collect();
                self.findings.insert(*fingerprint, Finding { outcome, layout, is_well_formed: is_well_formed(part) });
                return true;
            }
        }
        false
    }

    /// The first top-level item that is not checked yet.
    pub fn next_part(&self) -> Option<Span> {
        let mut rest = self.layout.0.iter().skip(self.done);
        rest.find(|(fingerprint, _)| !self.findings.contains_key(fingerprint)).map(|(_, span)| *span)
    }

    /// Whether each file that was read is still as it was.
    pub fn is_current(&self) -> bool {
        self.project.stamps.iter().all(Stamp::is_current)
    }

    /// In the order of the text.
    pub fn judged(&self) -> Vec<Judged<'_>> {
        let mut all: Vec<Judged> = Vec::new();
        for (fingerprint, part) in &self.layout.0 {
            let Some(Finding { outcome, layout, .. }) = self.findings.get(fingerprint) else { continue };
            for block in &outcome.blocks {
                all.extend(by_item(block).into_iter().map(|rows| {
                    let span = self.follow(&rows[0].place, layout).filter(|span| span.start >= part.start);
                    Judged { block, rows, span: span.unwrap_or(*part), part: *part, layout }
                }));
            }
        }
        all
    }

    /// Where a place that an outcome names is now, if it is in this document.
    pub fn span_of(&self, place: &Place, judged: &Judged) -> Option<Span> {
        self.follow(place, judged.layout)
    }

    pub fn is_edited(&self, place: &Place) -> bool {
        !place.source.is_built_in && place.source.name == self.project.document.name()
    }

    fn follow(&self, place: &Place, layout: &Layout) -> Option<Span> {
        self.is_edited(place).then(|| layout.follow(place.span, &self.layout))?
    }
}

/// An error about names may speak of any other item, so the outcome of an item with one is never carried over.
fn is_well_formed(part: &File) -> bool {
    let mut items = part.blocks.iter().flat_map(|block| &block.items);
    !items.any(|item| matches!(item.content, Content::Failed(_) | Content::Blocked(_)))
}
