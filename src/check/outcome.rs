//! What checking found, ready to be shown.

use std::rc::Rc;

use crate::diagnostic::{Diagnostic, Place, Source};
use crate::kernel::Plan;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Verdict {
    Certified,
    Refuted,
    Undecided,
    Rejected,
    Blocked,
    Assumed,
}

impl Verdict {
    pub fn passes(self, allows_axioms: bool) -> bool {
        self == Verdict::Certified || allows_axioms && self == Verdict::Assumed
    }

    pub fn as_str(self) -> &'static str {
        match self {
            Verdict::Certified => "certified",
            Verdict::Refuted => "refuted",
            Verdict::Undecided => "undecided",
            Verdict::Rejected => "rejected",
            Verdict::Blocked => "blocked",
            Verdict::Assumed => "assumed",
        }
    }
}

#[derive(Debug)]
pub struct FileOutcome {
    pub source: Rc<Source>,
    pub blocks: Vec<BlockOutcome>,
}

#[derive(Debug)]
pub struct BlockOutcome {
    /// The keyword and the name. An item outside any block has none.
    pub heading: Option<(&'static str, String)>,
    /// Under `for`, those of the first row, then those of the second, and so on.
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
    /// If any result of the `for` has a probability: how many rows were tried, and the probability that none of them
    /// has a false result, rounded down.
    pub joint: Option<(usize, String)>,
}

#[derive(Clone, Debug, Default)]
pub struct Row {
    /// Counting from 1.
    pub number: usize,
    /// Text from the table that names the row.
    pub label: Option<String>,
    pub figures: Option<Figures>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Figures {
    /// The certified bound, rounded outward.
    pub bound: String,
    /// The bound that was claimed, unless it was a `?`.
    pub reported: Option<String>,
    /// How far that lies on the wrong side, rounded up.
    pub shortfall: Option<String>,
}

/// One claim, step, conclusion or `show`, or a declaration that failed.
#[derive(Clone, Debug)]
pub struct ItemOutcome {
    pub keyword: String,
    pub name: Option<String>,
    pub place: Place,
    pub verdict: Verdict,
    /// As it was written, with the value in place of a `?`. For `show`, the term.
    pub statement: Option<String>,
    /// What a `?` came to, or what `show` found: `1/3`, or an enclosure `[0.693147, 0.693148]`.
    pub value: Option<String>,
    /// How a `?` was rounded: `0.20230107..., rounded up`.
    pub rounding: Option<String>,
    /// A `?` that its cited bounds left no better than the range of its term.
    pub is_vacuous: bool,
    /// Of a step that holds only on events: the most that their chances of failing add up to.
    pub cost: Option<String>,
    /// Present unless the verdict is `certified`.
    pub diagnostic: Option<Diagnostic>,
    /// Of a conclusion that is certified or assumed. Under `for`, the first such row has the ledger of all.
    pub ledger: Option<Ledger>,
    pub row: Option<Row>,
    /// Of a goal whose planning came to an end: its events, whether or not it was then proved.
    pub plan: Option<Rc<Plan>>,
}

/// What a result rests on. Each entry is one line.
#[derive(Clone, Debug, Default)]
pub struct Ledger {
    /// `None` if it holds surely.
    pub probability: Option<String>,
    /// Each sample's name, and the values taken as fixed before it: `n = 200`, `prior`.
    pub fixed: Vec<(String, Vec<String>)>,
    /// `Q from S`
    pub chosen: Vec<String>,
    /// The listed spaces, and the abbreviations and given values that the other lines and the conclusion use.
    pub definitions: Vec<String>,
    pub assumed: Vec<String>,
    /// Those of the assumptions that depend on a sample. The guarantee covers only the samples that meet them.
    pub restricting: Vec<String>,
    pub observed: Vec<String>,
    /// The numbers that came from files, each with its source: `Rhat(Q) = run.error = 0.03`.
    pub read: Vec<String>,
    pub files: Vec<LedgerFile>,
    pub events: Vec<LedgerEvent>,
    /// Each with its source.
    pub axioms: Vec<String>,
}

#[derive(Clone, Debug)]
pub struct LedgerEvent {
    pub sample: String,
    pub origin: String,
    pub cost: String,
}

#[derive(Clone, Debug)]
pub struct LedgerFile {
    /// As it was written.
    pub name: String,
    /// `40 rows, 1 empty row skipped`, or `3 numbers`.
    pub taken: String,
    /// Of the numbers that the proof read from it.
    pub fingerprint: String,
}
