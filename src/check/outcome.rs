//! What checking found, ready to be shown.

use std::rc::Rc;

use crate::diagnostic::{Diagnostic, Place, Source};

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
    pub items: Vec<ItemOutcome>,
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
    /// Present unless the verdict is `certified`.
    pub diagnostic: Option<Diagnostic>,
    /// Of a conclusion that is certified or assumed.
    pub ledger: Option<Ledger>,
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
    /// The abbreviations that the other lines and the conclusion use.
    pub definitions: Vec<String>,
    pub assumed: Vec<String>,
    pub observed: Vec<String>,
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
