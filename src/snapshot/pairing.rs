//! Which part of the stored report each new part is a version of.

use std::collections::HashMap;
use std::hash::Hash;

use super::bounds::Bounds;
use super::entry::Entry;
use super::row::Row;

/// Each new part with its old version, and then the old parts that are gone.
type Pairs<T> = Vec<(Option<T>, Option<T>)>;

/// Items often have no name, and may have moved. So the most alike are paired first, and the rest in their order.
pub(super) fn items<'a>(old: Vec<Entry<'a>>, new: Vec<Entry<'a>>) -> Pairs<Entry<'a>> {
    let key = |entry: &Entry<'a>, likeness: String| (entry.block, entry.keyword, entry.name, likeness);
    let same_statement = |entry: &Entry<'a>| key(entry, entry.statement.to_owned());
    let same_shape = |entry: &Entry<'a>| key(entry, Bounds::of(entry.statement).shape);
    pairs(old, new, &[&same_statement, &same_shape, &|entry| key(entry, String::new())])
}

/// By their labels and figures where they have them, since sorting a table or adding a row changes their numbers.
pub(super) fn rows<'a>(old: Vec<Row<'a>>, new: Vec<Row<'a>>) -> Pairs<Row<'a>> {
    let same_figures =
        |row: &Row<'a>| [row.label, row.value, row.reported, if row.value.is_empty() { row.number } else { "" }];
    pairs(old, new, &[&same_figures, &|row| [row.label, "", "", ""]])
}

/// Each key in turn pairs what the earlier ones left.
fn pairs<T: Clone, K: Eq + Hash>(old: Vec<T>, new: Vec<T>, keys: &[&dyn Fn(&T) -> K]) -> Pairs<T> {
    let mut unpaired: Vec<_> = old.into_iter().map(Some).collect();
    let mut partners = vec![None; new.len()];
    for key in keys {
        let mut waiting: HashMap<_, Vec<_>> = HashMap::new();
        for slot in unpaired.iter_mut().rev() {
            if let Some(part) = slot {
                waiting.entry(key(part)).or_default().push(slot);
            }
        }
        for (partner, part) in partners.iter_mut().zip(&new).filter(|(partner, _)| partner.is_none()) {
            *partner = waiting.get_mut(&key(part)).and_then(Vec::pop).and_then(Option::take);
        }
    }
    let gone = unpaired.into_iter().flatten().map(|part| (Some(part), None));
    partners.into_iter().zip(new.into_iter().map(Some)).chain(gone).collect()
}
