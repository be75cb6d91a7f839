//! A ledger and its entries.

use crate::check::rounding::{Shown, show_first_digits};
use crate::kernel::{Axiom, EventOrigin, Sort, Term, Variable};
use crate::number::Rational;
use crate::print::Numeral;
use crate::prove::Context;

/// The significant digits shown of a value that is not rational.
const DIGITS: u32 = 9;

#[derive(Clone)]
pub struct Ledger {
    /// `None` if the result holds surely.
    pub probability: Option<Term>,
    /// Each sample that has an event, and what the events take as settled before it.
    pub fixed: Vec<(Term, Vec<Fixed>)>,
    /// Each may have been computed from its `samples`.
    pub chosen: Vec<Variable>,
    /// What the checker picked. In a table, each row has a value of its own.
    pub tuned: Vec<(Variable, Option<Rational>)>,
    /// The column that the rows were grouped by.
    pub grouping: Option<String>,
    /// The values given in advance that the conclusion names.
    pub given: Vec<NamedValue>,
    pub assumed: Vec<Term>,
    /// The assumptions that depend on a sample. The guarantee covers only the samples that meet them.
    pub restricting: Vec<Term>,
    pub observed: Vec<Term>,
    pub read: Vec<ReadValue>,
    pub files: Vec<LedgerFile>,
    pub events: Vec<LedgerEvent>,
    pub axioms: Vec<Axiom>,
}

#[derive(Clone)]
pub enum Fixed {
    /// A declared name, or one that `choose` gave to data.
    Name(Variable),
    /// An array, a dimension or a function with data in it, and what the user wrote for it.
    Data {
        name: String,
        source: String,
    },
    /// Data that only a cited theorem takes as fixed. An array or a cell has no one value.
    Inherited {
        name: Variable,
        value: Option<Rational>,
        theorem: String,
    },
    Value(NamedValue),
}

/// A value given in advance, or the argument of a theorem.
#[derive(Clone)]
pub struct NamedValue {
    pub name: String,
    /// The value as a formula in the names of data, if it has any.
    pub source: Option<Term>,
    pub value: Figure,
}

/// A number that came from a file.
#[derive(Clone)]
pub struct ReadValue {
    /// What a hypothesis says is equal to it.
    pub subject: Option<Term>,
    /// In the names of the data.
    pub source: Term,
    pub value: Figure,
}

/// A term, worked out if it is a closed formula.
#[derive(Clone)]
pub enum Figure {
    AsItStands(Term),
    Exact(Rational),
    FirstDigits(Numeral),
}

#[derive(Clone)]
pub struct LedgerEvent {
    /// The samples or runs that it is about.
    pub scope: Vec<Term>,
    pub origin: EventOrigin,
    pub cost: Term,
}

#[derive(Clone)]
pub struct LedgerFile {
    /// As it was written.
    pub name: String,
    /// What the reader of a table says of it, such as `40 rows, 1 empty row skipped`.
    pub summary: Option<String>,
    /// How many numbers the proof read from it.
    pub count: usize,
    /// The tensors that nothing read, if others were taken by a pattern.
    pub unread: Vec<String>,
    /// A hash of those numbers, in 48 bits.
    pub fingerprint: u64,
}

impl Figure {
    pub fn of(term: &Term) -> Figure {
        let is_formula = *term.sort() == Sort::Number && !term.has_variables() && term.as_number().is_none();
        let fact = is_formula.then(|| show_first_digits(&mut Context::new(1), term, DIGITS)).flatten();
        match fact.as_ref().and_then(Shown::by) {
            Some(Shown::Exactly(value)) => Figure::Exact(value.clone()),
            Some(Shown::Between(lower, _)) => Figure::FirstDigits(Numeral::first_digits(lower, DIGITS)),
            None => Figure::AsItStands(term.clone()),
        }
    }
}
