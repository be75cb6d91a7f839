//! What checking found.

use std::rc::Rc;

use super::figures::{Figures, KeptFigures};
use super::ledger::Ledger;
use super::reason::Cause;
use super::rounding::Rounding;
use super::verdict::Verdict;
use crate::data::Labels;
use crate::diagnostic::{Place, Source};
use crate::elaborate::{Block, Goal, Item};
use crate::kernel::{Plan, Term};
use crate::print::{Answer, Numeral};

pub struct FileOutcome {
    pub source: Rc<Source>,
    pub blocks: Vec<BlockOutcome>,
}

pub struct BlockOutcome {
    pub block: Rc<Block>,
    /// Under `for`, those of the first row, then those of the second, and so on. One may stand for later rows too.
    pub items: Vec<ItemOutcome>,
    pub audit: Option<Audit>,
}

/// What a block that stands in a `for` says of its table as a whole.
#[derive(Clone, Debug)]
pub struct Audit {
    pub table: String,
    /// How many rows of the file were skipped for being empty.
    pub empty_rows: usize,
    /// Whether the block is the last of its `for`.
    pub is_last: bool,
    /// Present if any result of the `for` has a probability.
    pub joint: Option<Joint>,
    /// Each item on each row, in order. It is empty if no outcome stands for a second row.
    pub entries: Rc<Vec<Entry>>,
    pub labels: Rc<Labels>,
}

/// One item on one row. Rows that came out alike but for their figures share the outcome of one of them.
#[derive(Debug)]
pub struct Entry {
    /// Its position among the block's outcomes.
    pub outcome: u32,
    /// Counting from 0.
    pub row: u32,
    pub figures: Option<KeptFigures>,
}

/// The union bound over the rows of a table.
#[derive(Clone, Debug)]
pub struct Joint {
    /// How many were tried.
    pub rows: usize,
    /// That none of them has a false result, rounded down.
    pub probability: Numeral,
    /// Whether some conclusion has neither been certified nor given a bound of its own.
    pub has_gaps: bool,
}

#[derive(Clone, Debug, Default)]
pub struct Row {
    /// Counting from 1.
    pub number: usize,
    /// Text from the table that names the row.
    pub label: Option<String>,
    pub figures: Option<Rc<Figures>>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum ItemKind {
    Claim,
    Step,
    Conclude,
    Show,
    /// An item that has an outcome only because it failed, with the keyword of its kind.
    Declaration(&'static str),
}

#[derive(Clone)]
pub enum Statement {
    /// A goal in the user's spelling, with any `?` left in.
    Written(Rc<str>),
    /// A step in the user's spelling, from the `where` of its case on.
    Case(Rc<str>),
    /// The term of a `show`.
    Shown(Term),
}

impl Statement {
    pub(super) fn of(goal: &Goal) -> Statement {
        let written = goal.written.as_str().into();
        if goal.has_case { Statement::Case(written) } else { Statement::Written(written) }
    }
}

/// One claim, step, conclusion or `show`, or a declaration that failed.
#[derive(Clone)]
pub struct ItemOutcome {
    pub kind: ItemKind,
    pub name: Option<String>,
    pub place: Place,
    pub verdict: Verdict,
    /// Absent if the item could not be read, or was blocked before it was tried.
    pub statement: Option<Statement>,
    pub value: Option<Answer>,
    /// Of each `?` whose value is not exact.
    pub rounding: Vec<Rounding>,
    /// A `?` that its cited bounds left no better than the range of its term.
    pub is_vacuous: bool,
    /// Of a step that holds only on events: the most that their chances of failing add up to.
    pub cost: Option<Term>,
    /// Present unless the verdict is `certified`.
    pub cause: Option<Rc<Cause>>,
    /// Of a conclusion that is certified or assumed. Under `for`, the first such row has the ledger of all.
    pub ledger: Option<Box<Ledger>>,
    pub row: Option<Row>,
    /// Of a goal whose planning came to an end: its events, whether or not it was then proved.
    pub plan: Option<Rc<Plan>>,
}

impl ItemKind {
    pub fn of(item: &Item) -> ItemKind {
        let kinds = [ItemKind::Claim, ItemKind::Step, ItemKind::Conclude, ItemKind::Show];
        let kind = kinds.into_iter().find(|kind| kind.keyword() == item.keyword);
        kind.unwrap_or(ItemKind::Declaration(item.keyword))
    }

    pub fn keyword(&self) -> &str {
        match self {
            ItemKind::Claim => "claim",
            ItemKind::Step => "step",
            ItemKind::Conclude => "conclude",
            ItemKind::Show => "show",
            ItemKind::Declaration(keyword) => keyword,
        }
    }

    pub fn is_declaration(&self) -> bool {
        matches!(self, ItemKind::Declaration(_))
    }
}

impl Row {
    /// A row that has yet to be given its number and label.
    pub(super) fn with(figures: Rc<Figures>) -> Row {
        Row { figures: Some(figures), ..Row::default() }
    }
}

impl ItemOutcome {
    /// The outcome of an item of which nothing is known yet, and in which nothing has gone wrong.
    pub(super) fn blank(item: &Item) -> ItemOutcome {
        ItemOutcome {
            kind: ItemKind::of(item),
            name: item.name.clone(),
            place: item.place.clone(),
            verdict: Verdict::Certified,
            statement: None,
            value: None,
            rounding: Vec::new(),
            is_vacuous: false,
            cost: None,
            cause: None,
            ledger: None,
            row: None,
            plan: None,
        }
    }

    pub fn figures(&self) -> Option<&Rc<Figures>> {
        self.row.as_ref()?.figures.as_ref()
    }
}
