//! Checking the blocks of a `for` on each row of its table.

use std::rc::Rc;

use super::auditor::{Found, audit_rows};
use super::cells::Cells;
use super::checker::Checker;
use super::ledger::{Ledger, files};
use super::outcome::{Audit, BlockOutcome, ItemKind, ItemOutcome, Joint};
use super::verdict::Verdict;
use crate::elaborate::{Block, Table};
use crate::kernel::{Term, joint_probability};
use crate::number::{Direction, Rational};
use crate::print::Numeral;

const JOINT_DIGITS: u32 = 6;

impl Checker {
    pub(super) fn audit(&mut self, table: &Table, blocks: &[Rc<Block>]) -> Vec<BlockOutcome> {
        let found = audit_rows(self, blocks, &Cells(table.cells()), table.count());
        let items = || found.iter().flat_map(|it| &it.outcomes);
        let joint = items().any(has_result).then(|| joint(table, blocks, has_gaps(items()))).flatten();
        let has_repeats = found.iter().any(|it| it.entries.len() > it.outcomes.len());
        let labels = Rc::new(if has_repeats { table.labels() } else { Default::default() });
        let outcome = |(position, (block, found)): (usize, (&Rc<Block>, Found))| {
            let Found { outcomes: mut items, entries, ledger } = in_order(found);
            items.iter_mut().filter_map(|it| it.row.as_mut()).for_each(|row| row.label = table.label(row.number - 1));
            if let Some(item) = items.iter_mut().find(|item| has_result(item)) {
                item.ledger = ledger.map(|ledger| Box::new(Ledger { files: files(&[block]), ..*ledger }));
            }
            let audit = Audit {
                table: table.name.clone(),
                empty_rows: table.empty_rows(),
                is_last: position + 1 == blocks.len(),
                joint: joint.clone(),
                entries: Rc::new(if has_repeats { entries } else { Vec::new() }),
                labels: labels.clone(),
            };
            BlockOutcome { block: block.clone(), items, audit: Some(audit) }
        };
        blocks.iter().zip(found).enumerate().map(outcome).collect()
    }
}

/// By row, and then as the items are written.
fn in_order(mut found: Found) -> Found {
    if found.entries.is_sorted_by_key(|entry| entry.row) {
        return found;
    }
    let mut outcomes: Vec<_> = found.outcomes.into_iter().enumerate().collect();
    outcomes.sort_by_key(|(_, outcome)| outcome.row.as_ref().map(|row| row.number));
    let mut moved_to = vec![0; outcomes.len()];
    outcomes.iter().zip(0..).for_each(|((old, _), new)| moved_to[*old] = new);
    found.entries.iter_mut().for_each(|entry| entry.outcome = moved_to[entry.outcome as usize]);
    // A stable sort would need a second copy.
    found.entries.sort_unstable_by_key(|entry| (entry.row, outcomes[entry.outcome as usize].1.place.span.start));
    Found { outcomes: outcomes.into_iter().map(|(_, outcome)| outcome).collect(), ..found }
}

/// Whether a conclusion holds on its row, as it was stated or with the bound of its figures.
fn has_result(item: &ItemOutcome) -> bool {
    item.kind == ItemKind::Conclude
        && (item.figures().is_some() || matches!(item.verdict, Verdict::Certified | Verdict::Assumed))
}

pub(super) fn has_gaps<'a>(mut items: impl Iterator<Item = &'a ItemOutcome>) -> bool {
    items.any(|item| item.kind == ItemKind::Conclude && !has_result(item))
}

/// How many rows were tried, and the union bound over their conclusions. Only a row whose own probability cannot be
/// read is left out, since nothing could have been certified there.
fn joint(table: &Table, blocks: &[Rc<Block>], has_gaps: bool) -> Option<Joint> {
    let stated = blocks.iter().filter_map(|block| Some(block.conclusion()?.probability.as_ref()?.0.clone()));
    let probabilities: Vec<_> = stated.collect();
    let mut cells = table.cells();
    cells.retain(|cell| probabilities.iter().any(|p| p.mentions(&cell.variable)));
    let cells = Cells(cells);
    let rows = || (0..table.count()).map(|row| cells.values(row)).filter(|values| values.len() == cells.0.len());
    together(&probabilities, rows(), rows().count(), has_gaps)
}

/// The union bound over the probabilities, at each of the values, for so many rows.
pub(super) fn together(
    probabilities: &[Term],
    values: impl Iterator<Item = Vec<(Term, Term)>>,
    rows: usize,
    has_gaps: bool,
) -> Option<Joint> {
    let left = joint_probability(probabilities, values)?;
    let left = left.round_to_places((Rational::ONE - &left).places_for_significant(JOINT_DIGITS), Direction::Down)?;
    (!probabilities.is_empty()).then(|| Joint { rows, probability: Numeral::exact(left), has_gaps })
}
