//! Settling each row of a table with as few derivations as will do.

use std::collections::BTreeMap;
use std::rc::Rc;

use super::batch::{Batch, Class, Settled};
use super::cells::Cells;
use super::checker::{Checked, Checker};
use super::figures::Figures;
use super::ledger::Ledger;
use super::outcome::{Entry, ItemKind, ItemOutcome, Statement};
use super::reason::Reason;
use super::rows::{MAX_PROBES, Rows};
use super::template::Template;
use super::verdict::Verdict;
use crate::elaborate::{Block, Content, Item, data_error};
use crate::kernel::Term;
use crate::progress::Progress;

/// Fewer rows than this are derived one by one.
const MIN_SHARING_ROWS: usize = 4;
/// If so many rows are derived, and each fails with no bound to show, the rest are not tried.
const MAX_FRUITLESS_ROWS: usize = 20;
/// The rows whose cells are held as arrays at one time.
const BATCH_ROWS: usize = 1 << 12;

/// The outcomes of one row, for each block.
type Outcomes = Vec<Vec<ItemOutcome>>;

/// What has been found of one block, in the order in which it was.
#[derive(Default)]
pub struct Found {
    pub outcomes: Vec<ItemOutcome>,
    pub entries: Vec<Entry>,
    /// That of the first derivation to have one.
    pub ledger: Option<Box<Ledger>>,
}

struct Auditor<'a> {
    checker: &'a mut Checker,
    blocks: &'a [Rc<Block>],
    cells: &'a Cells,
    found: Vec<Found>,
    is_open: Vec<bool>,
    /// Whether each row so far has failed with no bound to show.
    is_hopeless: bool,
    progress: Progress,
}

/// One item of one block, as it was derived for many rows.
struct Shared<'d> {
    block: usize,
    template: &'d Template,
    general: &'d ItemOutcome,
    /// The position of the outcome that stands for each class of rows.
    classes: BTreeMap<Class, usize>,
}

enum OnRow {
    Own(Box<ItemOutcome>, Option<Class>),
    Like(usize, Option<Figures>),
}

/// For each block.
pub fn audit_rows(checker: &mut Checker, blocks: &[Rc<Block>], cells: &Cells, count: usize) -> Vec<Found> {
    let (found, progress) = (blocks.iter().map(|_| Found::default()).collect(), Progress::begin(count as u64));
    let mut auditor =
        Auditor { checker, blocks, cells, found, is_open: vec![true; count], is_hopeless: true, progress };
    for (row, problem) in cells.problems() {
        let error = Rc::new(data_error(problem));
        auditor.settle(row, without_trying(blocks, Verdict::Rejected, || Reason::BadCell(error.clone())));
    }
    auditor.all_rows();
    auditor.checker.turn_to(Rows::default());
    auditor.found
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

impl Found {
    fn add(&mut self, row: usize, mut outcome: ItemOutcome) {
        outcome.row.get_or_insert_default().number = row + 1;
        self.entries.push(Entry { outcome: self.outcomes.len() as u32, row: row as u32, figures: None });
        self.outcomes.push(outcome);
    }
}

impl Auditor<'_> {
    fn open_rows(&self) -> Vec<usize> {
        let mut rows = Vec::with_capacity(self.is_open.len());
        rows.extend((0..self.is_open.len()).filter(|row| self.is_open[*row]));
        rows
    }

    /// All the rows together, or else those that agree on what is fixed, or else one by one.
    fn all_rows(&mut self) {
        if !self.together(&self.open_rows()) {
            let given: Vec<_> = self.blocks.iter().flat_map(|block| &block.given).map(|(_, value)| value).collect();
            let mut groups: BTreeMap<Vec<Term>, Vec<usize>> = BTreeMap::new();
            for row in self.open_rows() {
                let values = self.cells.values(row);
                groups.entry(given.iter().map(|value| value.replace(&values)).collect()).or_default().push(row);
            }
            groups.values().filter(|_| groups.len() > 1).take_while(|group| self.together(group)).for_each(drop);
        }
        for (tried, row) in self.open_rows().into_iter().enumerate() {
            let not_tried = || Reason::RowNotTried { failed_rows: MAX_FRUITLESS_ROWS };
            let outcomes = match self.is_hopeless && tried >= MAX_FRUITLESS_ROWS {
                true => without_trying(self.blocks, Verdict::Blocked, not_tried),
                false => self.alone(row),
            };
            self.settle(row, outcomes);
        }
    }

    fn settle(&mut self, row: usize, outcomes: Outcomes) {
        for (found, outcomes) in self.found.iter_mut().zip(outcomes) {
            outcomes.into_iter().for_each(|outcome| found.add(row, outcome));
        }
        self.close(row);
    }

    fn close(&mut self, row: usize) {
        let has_failed = |found: &Found| {
            let last = found.entries.last().filter(|entry| entry.row as usize == row);
            last.map(|entry| &found.outcomes[entry.outcome as usize]).is_none_or(|item| {
                matches!(item.verdict, Verdict::Undecided | Verdict::Rejected | Verdict::Blocked)
                    && item.figures().is_none()
            })
        };
        self.is_hopeless = self.is_hopeless && self.found.iter().all(has_failed);
        self.is_open[row] = false;
        self.progress.advance(1);
    }

    /// Checks the blocks for these rows together. The ledgers are taken out of the outcomes, and kept apart.
    fn derive(&mut self, rows: &[usize]) -> Vec<(Rc<Checked>, Vec<ItemOutcome>)> {
        self.checker.turn_to(Rows::of(self.cells, rows));
        let one = |(block, found): (&Rc<Block>, &mut Found)| {
            let checked = self.checker.block(block);
            let mut outcomes = checked.outcomes.clone();
            outcomes.iter_mut().filter_map(|item| item.ledger.take()).for_each(|it| _ = found.ledger.get_or_insert(it));
            (checked, outcomes)
        };
        self.blocks.iter().zip(&mut self.found).map(one).collect()
    }

    fn alone(&mut self, row: usize) -> Outcomes {
        self.derive(&[row]).into_iter().map(|(_, outcomes)| outcomes).collect()
    }

    /// Settles what rows it can from one derivation. False if there is no such derivation.
    fn together(&mut self, rows: &[usize]) -> bool {
        if rows.len() < MIN_SHARING_ROWS {
            return true;
        }
        let derived = self.derive(rows);
        if self.checker.rows.varying.is_empty() {
            let outcomes: Outcomes = derived.into_iter().map(|(_, outcomes)| outcomes).collect();
            rows.iter().for_each(|row| self.settle(*row, outcomes.clone()));
            return true;
        }
        let mut items = Vec::new();
        for (block, (checked, outcomes)) in derived.iter().enumerate() {
            for (template, general) in checked.templates.iter().zip(outcomes) {
                let Some(template) = template else { return false };
                items.push(Shared { block, template, general, classes: BTreeMap::new() });
            }
        }
        for (block, found) in self.found.iter_mut().enumerate() {
            found.entries.reserve(rows.len() * items.iter().filter(|item| item.block == block).count());
        }
        let is_faithful = self.is_as_strong_as_alone(&items, rows);
        rows.chunks(BATCH_ROWS).filter(|_| is_faithful).for_each(|rows| self.repeat(&mut items, rows));
        is_faithful
    }

    fn on_row(&self, item: &Shared, row: usize) -> Option<ItemOutcome> {
        item.template.on_row(item.general, &self.cells.values(row), self.checker.options.digits)
    }

    /// A derivation for many rows is sound, but may be weaker than one for a single row. Then it is not used.
    fn is_as_strong_as_alone(&mut self, items: &[Shared], rows: &[usize]) -> bool {
        let on_row =
            |row: &usize| Some((*row, items.iter().map(|it| self.on_row(it, *row)).collect::<Option<Vec<_>>>()?));
        let mut middle = rows[rows.len() / 2..].iter().chain(rows).take(MAX_PROBES);
        let Some((row, shared)) = middle.find_map(on_row) else { return false };
        let result = |item: &ItemOutcome| (item.verdict, item.value.clone(), item.figures().cloned());
        self.alone(row).iter().flatten().map(result).eq(shared.iter().map(result))
    }

    fn repeat(&mut self, items: &mut [Shared], rows: &[usize]) {
        let batch = Batch::of(self.cells, rows);
        let in_batch =
            |item: &Shared| batch.as_ref().and_then(|it| it.settle(item.template)).unwrap_or_default().into_iter();
        let mut settled: Vec<_> = items.iter().map(in_batch).collect();
        let mut on_row = Vec::new();
        for &row in rows {
            on_row.clear();
            on_row.extend(
                items.iter().zip(&mut settled).filter_map(|(it, next)| self.repeated(it, row, next.next().flatten())),
            );
            if on_row.len() < items.len() {
                continue;
            }
            for (item, outcome) in items.iter_mut().zip(on_row.drain(..)) {
                let found = &mut self.found[item.block];
                match outcome {
                    OnRow::Like(at, figures) => found.entries.push(Entry {
                        outcome: at as u32,
                        row: row as u32,
                        figures: figures.map(Into::into),
                    }),
                    OnRow::Own(outcome, class) => {
                        item.classes.extend(class.map(|class| (class, found.outcomes.len())));
                        found.add(row, *outcome);
                    }
                }
            }
            self.close(row);
        }
    }

    /// The first row of each class is worked out in full, and stands for the later ones if the batch agrees with it.
    fn repeated(&self, item: &Shared, row: usize, settled: Settled) -> Option<OnRow> {
        if let Some(at) = settled.as_ref().and_then(|(class, _)| item.classes.get(class)) {
            return Some(OnRow::Like(*at, settled?.1));
        }
        let outcome = self.on_row(item, row)?;
        let is_short = outcome.figures().is_some_and(|figures| figures.shortfall.is_some());
        let agrees = |(class, figures): &(Class, Option<Figures>)| {
            figures.as_ref() == outcome.figures().map(Rc::as_ref)
                && outcome.is_vacuous == (*class == Class::Vacuous)
                && (is_short || outcome.verdict == item.general.verdict)
        };
        let class = settled.filter(agrees).map(|(class, _)| class);
        Some(OnRow::Own(Box::new(outcome), class))
    }
}
