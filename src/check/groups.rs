//! Checking the blocks of a `for ... by` on each group, and gathering the groups as the rows of one table.

use std::rc::Rc;

use super::checker::Checker;
use super::ledger::{Ledger, files};
use super::outcome::{Audit, BlockOutcome, Joint};
use super::table::{has_gaps, together};
use crate::elaborate::Block;
use crate::kernel::Term;

impl Checker {
    /// The blocks of the first group, then those of the second, and so on.
    pub(super) fn audit_groups(&mut self, blocks: &[Rc<Block>]) -> Vec<BlockOutcome> {
        let groups: Vec<_> =
            blocks.chunk_by(|a, b| a.table.as_ref().map(Rc::as_ptr) == b.table.as_ref().map(Rc::as_ptr)).collect();
        let (mut merged, mut has_results) = (Vec::<BlockOutcome>::new(), false);
        for group in &groups {
            let Some(table) = &group[0].table else { continue };
            for mut outcome in self.audit(table, group) {
                let number = table.group.as_ref().map_or(1, |group| group.position + 1);
                outcome.items.iter_mut().filter_map(|item| item.row.as_mut()).for_each(|row| row.number = number);
                has_results |= outcome.audit.as_ref().is_some_and(|audit| audit.joint.is_some());
                match merged.iter_mut().find(|known| known.block.place.span == outcome.block.place.span) {
                    Some(known) => known.items.extend(outcome.items),
                    None => merged.push(outcome),
                }
            }
        }
        merged.sort_by_key(|outcome| outcome.block.place.span.start);
        let has_gaps = has_gaps(merged.iter().flat_map(|outcome| &outcome.items));
        let (joint, count) = (joint(&groups, has_gaps).filter(|_| has_results), merged.len());
        for (position, outcome) in merged.iter_mut().enumerate() {
            let copies: Vec<&Block> =
                blocks.iter().filter(|it| it.place.span == outcome.block.place.span).map(Rc::as_ref).collect();
            let mut ledgers = outcome.items.iter_mut().map(|item| &mut item.ledger).filter(|ledger| ledger.is_some());
            if let Some(first) = ledgers.next() {
                *first = first.take().map(|ledger| Box::new(Ledger { files: files(&copies), ..*ledger }));
            }
            ledgers.for_each(|later| *later = None);
            let is_last = position + 1 == count;
            outcome.audit = outcome.audit.take().map(|audit| Audit { is_last, joint: joint.clone(), ..audit });
        }
        merged
    }
}

/// A group whose conclusions could not be read was still tried, and counts as the one that states the most.
fn joint(groups: &[&[Rc<Block>]], has_gaps: bool) -> Option<Joint> {
    let stated = |group: &&[Rc<Block>]| -> Vec<Term> {
        group.iter().filter_map(|block| Some(block.conclusion()?.probability.as_ref()?.0.clone())).collect()
    };
    let stated: Vec<_> = groups.iter().map(stated).collect();
    let most = stated.iter().max_by_key(|probabilities| probabilities.len())?;
    let probabilities: Vec<Term> =
        stated.iter().flat_map(|own| if own.len() < most.len() { most } else { own }).cloned().collect();
    let cells = groups.iter().filter_map(|group| group[0].table.as_ref()).flat_map(|table| table.cells());
    let values = cells.filter_map(|cell| Some((Term::from(&cell.variable), cell.value(0).ok()?.into())));
    together(&probabilities, [values.collect()].into_iter(), groups.len(), has_gaps)
}
