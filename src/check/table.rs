//! Checking the blocks of a `for` on each row of its table.

use std::collections::BTreeMap;
use std::rc::Rc;

use super::checker::{Checked, Checker};
use super::ledger::{Ledger, files};
use super::outcome::{Audit, BlockOutcome, ItemKind, ItemOutcome, Joint, Row, Statement};
use super::reason::Reason;
use super::rows::{MAX_PROBES, Rows};
use super::verdict::Verdict;
use crate::elaborate::{Block, Content, Item, Table, data_error};
use crate::kernel::{Term, joint_probability};
use crate::number::{Direction, Rational};
use crate::print::Numeral;
use crate::progress::Progress;

/// Fewer rows than this are derived one by one.
const MIN_SHARING_ROWS: usize = 4;
/// If so many rows are derived, and each fails with no bound to show, the rest are not tried.
const MAX_FRUITLESS_ROWS: usize = 20;
const JOINT_DIGITS: u32 = 6;

/// The outcomes of one row, for each block.
type Outcomes = Vec<Vec<ItemOutcome>>;

struct Auditor<'a> {
    checker: &'a mut Checker,
    blocks: &'a [Rc<Block>],
    values: &'a [Vec<(Term, Term)>],
    outcomes: Vec<Option<Outcomes>>,
    /// For each block, the ledger of the first derivation to have one.
    ledgers: Vec<Option<Box<Ledger>>>,
    progress: Progress,
}

impl Checker {
    pub(super) fn audit(&mut self, table: &Table, blocks: &[Rc<Block>]) -> Vec<BlockOutcome> {
        let (count, cells) = (table.rows.count(), table.cells());
        let variables: Vec<Term> = cells.iter().map(|cell| Term::from(&cell.variable)).collect();
        let (mut values, mut outcomes) = (Vec::new(), Vec::new());
        for row in 0..count {
            let numbers = cells.iter().map(|cell| cell.value(row).map(Term::from)).collect::<Result<Vec<_>, _>>();
            let numbers = numbers.map_err(|problem| {
                let error = Rc::new(data_error(problem));
                without_trying(blocks, Verdict::Rejected, || Reason::BadCell(error.clone()))
            });
            values.push(variables.iter().cloned().zip(numbers.iter().flatten().cloned()).collect());
            outcomes.push(numbers.err());
        }
        let (ledgers, progress) = (vec![None; blocks.len()], Progress::begin(count as u64));
        let mut auditor = Auditor { checker: self, blocks, values: &values, outcomes, ledgers, progress };
        auditor.all_rows();
        let Auditor { outcomes, ledgers, .. } = auditor;
        self.turn_to(Rows::default());

        let outcomes: Vec<Outcomes> = outcomes.into_iter().flatten().collect();
        let is_concluded = |items: &Vec<ItemOutcome>| items.iter().any(has_result);
        let joint = joint(table, blocks).filter(|_| outcomes.iter().flatten().any(is_concluded));
        drop(values);
        let empty =
            |block: &Rc<Block>| BlockOutcome { block: block.clone(), items: Vec::with_capacity(count), audit: None };
        let mut results: Vec<_> = blocks.iter().map(empty).collect();
        for (position, row) in outcomes.into_iter().enumerate() {
            let label = table.rows.label(position);
            for (result, items) in results.iter_mut().zip(row) {
                result.items.extend(items.into_iter().map(|item| {
                    let figures = item.row.and_then(|row| row.figures);
                    ItemOutcome { row: Some(Row { number: position + 1, label: label.clone(), figures }), ..item }
                }));
            }
        }
        for (position, (result, ledger)) in results.iter_mut().zip(ledgers).enumerate() {
            let ledger = ledger.map(|ledger| Box::new(Ledger { files: files(&blocks[position]), ..*ledger }));
            let is_last = position + 1 == blocks.len();
            result.audit = Some(Audit {
                table: table.name.clone(),
                empty_rows: table.rows.empty_rows(),
                is_last,
                joint: joint.clone(),
            });
            if let Some(item) = result.items.iter_mut().find(|item| has_result(item)) {
                item.ledger = ledger;
            }
        }
        results
    }
}

/// Whether a conclusion holds on its row, as it was stated or with the bound of its figures.
fn has_result(item: &ItemOutcome) -> bool {
    item.kind == ItemKind::Conclude
        && (item.figures().is_some() || matches!(item.verdict, Verdict::Certified | Verdict::Assumed))
}

fn without_trying(blocks: &[Rc<Block>], verdict: Verdict, reason: impl Fn() -> Reason) -> Outcomes {
    let outcome = |item: &Item| ItemOutcome {
        verdict,
        statement: match &item.content {
            Content::Goal(goal) => Some(Statement::of(goal)),
            _ => None,
        },
        cause: Some(Rc::new(reason().at(&item.place))),
        ..ItemOutcome::blank(item)
    };
    blocks
        .iter()
        .map(|block| block.items.iter().filter(|item| !ItemKind::of(item).is_declaration()).map(outcome).collect())
        .collect()
}

/// How many rows were tried, and the union bound over their conclusions. Only a row whose own probability cannot be
/// read is left out, since nothing could have been certified there.
fn joint(table: &Table, blocks: &[Rc<Block>]) -> Option<Joint> {
    let stated = blocks.iter().filter_map(|block| Some(block.conclusion()?.probability.as_ref()?.0.clone()));
    let probabilities: Vec<_> = stated.collect();
    let mut cells = table.cells();
    cells.retain(|cell| probabilities.iter().any(|p| p.mentions(&cell.variable)));
    let values =
        |row| cells.iter().map(|cell| Some((Term::from(&cell.variable), cell.value(row).ok()?.into()))).collect();
    let rows: Vec<Vec<_>> = (0..table.rows.count()).filter_map(values).collect();
    let left = joint_probability(&probabilities, rows.iter().map(Vec::as_slice))?;
    let left = left.round_to_places((Rational::ONE - &left).places_for_significant(JOINT_DIGITS), Direction::Down)?;
    (!probabilities.is_empty()).then(|| Joint { rows: rows.len(), probability: Numeral::exact(left) })
}

impl Auditor<'_> {
    fn open_rows(&self) -> Vec<usize> {
        (0..self.values.len()).filter(|row| self.outcomes[*row].is_none()).collect()
    }

    /// All the rows together, or else those that agree on what is fixed, or else one by one.
    fn all_rows(&mut self) {
        let all = self.open_rows();
        if !self.together(&all) {
            let given: Vec<_> = self.blocks.iter().flat_map(|block| &block.given).map(|(_, value)| value).collect();
            let mut groups: BTreeMap<Vec<Term>, Vec<usize>> = BTreeMap::new();
            for row in self.open_rows() {
                groups
                    .entry(given.iter().map(|value| value.replace(&self.values[row])).collect())
                    .or_default()
                    .push(row);
            }
            groups.values().filter(|_| groups.len() > 1).take_while(|group| self.together(group)).for_each(drop);
        }
        let is_fruitless = |row: &Outcomes| {
            let has_failed = |item: &ItemOutcome| {
                matches!(item.verdict, Verdict::Undecided | Verdict::Rejected | Verdict::Blocked) && item.row.is_none()
            };
            row.iter().filter_map(|items| items.last()).all(has_failed)
        };
        let mut is_hopeless = self.outcomes.iter().flatten().all(is_fruitless);
        for (tried, row) in self.open_rows().into_iter().enumerate() {
            let outcomes = if is_hopeless && tried >= MAX_FRUITLESS_ROWS {
                without_trying(self.blocks, Verdict::Blocked, || Reason::RowNotTried {
                    failed_rows: MAX_FRUITLESS_ROWS,
                })
            } else {
                let outcomes = self.alone(row);
                is_hopeless &= is_fruitless(&outcomes);
                outcomes
            };
            self.settle(row, outcomes);
        }
    }

    fn settle(&mut self, row: usize, mut outcomes: Outcomes) {
        // Room to grow would be most of a long table's memory.
        outcomes.iter_mut().for_each(Vec::shrink_to_fit);
        outcomes.shrink_to_fit();
        self.outcomes[row] = Some(outcomes);
        self.progress.advance(1);
    }

    /// Checks the blocks for these rows together. The ledgers are taken out of the outcomes, and kept apart.
    fn derive(&mut self, rows: &[usize]) -> Vec<(Rc<Checked>, Vec<ItemOutcome>)> {
        self.checker.turn_to(Rows::of(&rows.iter().map(|row| &self.values[*row][..]).collect::<Vec<_>>()));
        let one = |(block, ledger): (&Rc<Block>, &mut Option<Box<Ledger>>)| {
            let checked = self.checker.block(block);
            let mut outcomes = checked.outcomes.clone();
            outcomes.iter_mut().filter_map(|item| item.ledger.take()).for_each(|found| _ = ledger.get_or_insert(found));
            (checked, outcomes)
        };
        self.blocks.iter().zip(&mut self.ledgers).map(one).collect()
    }

    fn alone(&mut self, row: usize) -> Outcomes {
        self.derive(&[row]).into_iter().map(|(_, outcomes)| outcomes).collect()
    }

    /// Settles what rows it can from one derivation. False if there is no such derivation.
    fn together(&mut self, rows: &[usize]) -> bool {
        if rows.len() < MIN_SHARING_ROWS {
            return true;
        }
        let (derived, digits, values) = (self.derive(rows), self.checker.options.digits, self.values);
        if self.checker.rows.varying.is_empty() {
            let outcomes: Outcomes = derived.into_iter().map(|(_, outcomes)| outcomes).collect();
            rows.iter().for_each(|row| self.settle(*row, outcomes.clone()));
            return true;
        }
        let on_row = |row: usize| -> Option<Outcomes> {
            let block = |(checked, general): &(Rc<Checked>, Vec<ItemOutcome>)| {
                let items = checked.templates.iter().zip(general);
                items.map(|(template, general)| template.as_ref()?.on_row(general, &values[row], digits)).collect()
            };
            derived.iter().map(block).collect()
        };
        // A derivation for many rows is sound, but may be weaker than one for a single row. Then it is not used.
        let mut middle = rows[rows.len() / 2..].iter().chain(rows).take(MAX_PROBES);
        let Some((row, shared)) = middle.find_map(|row| Some((*row, on_row(*row)?))) else { return false };
        let result = |item: &ItemOutcome| (item.verdict, item.value.clone(), item.figures().cloned());
        if !self.alone(row).iter().flatten().map(result).eq(shared.iter().flatten().map(result)) {
            return false;
        }
        for row in rows {
            on_row(*row).into_iter().for_each(|outcomes| self.settle(*row, outcomes));
        }
        true
    }
}
