//! Which item of the stored report each new item is a version of.

use std::collections::HashMap;

use super::bounds::Bounds;
use super::entry::Entry;

/// Items often have no name, and may have moved. So the most alike are paired first, and the rest in their order.
const LIKENESSES: [fn(&Entry) -> String; 3] =
    [|entry| entry.statement.to_owned(), |entry| Bounds::of(entry.statement).shape, |_| String::new()];

/// Each new item with its old version, and then the old items that are gone.
pub(super) fn pairs<'a>(old: Vec<Entry<'a>>, new: Vec<Entry<'a>>) -> Vec<(Option<Entry<'a>>, Option<Entry<'a>>)> {
    let mut unpaired: Vec<_> = old.into_iter().map(Some).collect();
    let mut partners = vec![None; new.len()];
    for likeness in LIKENESSES {
        let key = |entry: &Entry<'a>| (entry.block, entry.keyword, entry.name, likeness(entry));
        let mut waiting: HashMap<_, Vec<_>> = HashMap::new();
        for slot in unpaired.iter_mut().rev() {
            if let Some(entry) = slot {
                waiting.entry(key(entry)).or_default().push(slot);
            }
        }
        for (partner, entry) in partners.iter_mut().zip(&new).filter(|(partner, _)| partner.is_none()) {
            *partner = waiting.get_mut(&key(entry)).and_then(Vec::pop).and_then(Option::take);
        }
    }
    let gone = unpaired.into_iter().flatten().map(|entry| (Some(entry), None));
    partners.into_iter().zip(new.into_iter().map(Some)).chain(gone).collect()
}
