//! A number for each top-level item, which changes whenever an edit could change the item's verdicts.

use std::collections::HashMap;
use std::hash::{DefaultHasher, Hash, Hasher};

use super::project::Text;
use crate::elaborate::{heading, is_library_text};
use crate::syntax::{self, Span};

pub type Fingerprint = u64;

/// The top-level items of one version of a text.
pub struct Layout(pub Vec<(Fingerprint, Span)>);

impl Layout {
    /// A fingerprint covers the item's text, each fact and setting whose name is in that text, and every other kind of
    /// declaration above it. An abbreviation counts even unnamed, as it may be a default argument or be printed.
    pub fn of(text: &Text) -> Layout {
        let mut ambient = DefaultHasher::new();
        is_library_text(&text.text).hash(&mut ambient);
        let (mut named, mut copies) = (HashMap::<&str, Vec<Fingerprint>>::new(), HashMap::new());
        let items = text.items.iter().map(|item| {
            let (mut hasher, written) = (ambient.clone(), text.slice(item.span));
            written.hash(&mut hasher);
            syntax::names_in(written).iter().for_each(|name| named.get(name.text.as_str()).hash(&mut hasher));
            // Two items may be written alike.
            copies.entry(hasher.finish()).and_modify(|count| *count += 1).or_insert(0usize).hash(&mut hasher);
            let fingerprint = hasher.finish();
            match heading(item) {
                ("claim" | "theorem" | "certificate" | "axiom" | "setting", Some(name)) => {
                    named.entry(&name.text).or_default().push(fingerprint);
                }
                ("claim" | "show" | "for" | "item", None) => {}
                _ => fingerprint.hash(&mut ambient),
            }
            (fingerprint, item.span)
        });
        Layout(items.collect())
    }

    /// Where a span of this version is in another, if its item is unchanged there.
    pub fn follow(&self, span: Span, other: &Layout) -> Option<Span> {
        let index = self.0.partition_point(|(_, item)| item.start <= span.start).checked_sub(1)?;
        let (fingerprint, old) = self.0[index];
        // Most edits leave an item's number as it is.
        let mut candidates = other.0.get(index).into_iter().chain(&other.0);
        let (_, new) = candidates.find(|(candidate, _)| *candidate == fingerprint)?;
        Some(Span { start: span.start - old.start + new.start, end: span.end - old.start + new.start })
    }
}
