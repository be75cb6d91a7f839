//! Why an item is not certified.

use std::rc::Rc;

use super::cite::Obstacle;
use super::figures::Figures;
use super::ledger::{Figure, LedgerEvent};
use crate::diagnostic::{Code, Diagnostic, Place};
use crate::kernel::Stored;
use crate::kernel::{Axiom, Binder, Op, Refusal, Term, Variable};
use crate::meter::Limit;
use crate::number::Rational;
use crate::print::Numeral;
use crate::prove::Failure;
use crate::syntax::GoalKind;

pub struct Cause {
    pub reason: Reason,
    /// The item, or the part of it that is at fault.
    pub place: Place,
}

pub enum Reason {
    /// The item could not be read, or names one that could not. The diagnostic has its own places.
    Unreadable(Diagnostic),
    /// A cell of the row is no number.
    BadCell(Rc<Diagnostic>),
    /// The declaration at this place failed.
    FailedDeclaration(Place),
    /// So many rows failed before this one that it was not tried.
    RowNotTried {
        failed_rows: usize,
    },
    /// A value given in advance was not shown to meet this condition.
    OutOfRange(Term),
    Conflict(Conflict),
    Undefined(Undefined),
    UndefinedHypothesis(Undefined),
    UndefinedGuard,
    EmptyRange,
    /// A `show` found no finite enclosure. A term without variables has one, but it is too large.
    NoEnclosure {
        term: Term,
        is_too_large: bool,
    },
    /// An axiom with a probability gives no event.
    AxiomWithoutEvent,
    RestsOnAxiom(Axiom),
    /// A citation gave nothing.
    Citation(Obstacle),
    /// The goal was not proved, and a cited fact has this condition, which was not shown.
    CitedCondition(Term),
    Induction(Failure),
    Refused(Refusal),
    Unproved(Unproved),
    Refuted(Witness),
    /// A `?` came to no better than the range of this term, because its cited bounds gave no number.
    NotEvaluated {
        term: Term,
        why: Unevaluated,
    },
    /// The bound that a row reports is better than the certified one.
    FallsShort(Rc<Figures>),
    OverBudget(Overspent),
    /// `unfinished` is where the search stood, if it had blamed nothing.
    OutOfWork {
        limit: Limit,
        unfinished: Option<Box<Reason>>,
    },
}

/// Why the hypotheses cannot all be right.
#[derive(Clone)]
pub enum Conflict {
    /// These hypotheses contradict one another.
    Hypotheses(Vec<Term>),
    /// A hypothesis gives a mean of whole numbers whose sum would not be whole.
    FractionalCount {
        hypothesis: Term,
        /// What the sum would be, or the middle of its range.
        count: Rational,
        sample_size: Rational,
    },
    /// The observed draws and their arrays do not go together.
    Misfit(Misfit),
    /// The equation gives the subject a value at which the hypothesis is false.
    ContradictedByRow { hypothesis: Term, row: i64, equation: Term, subject: Term, value: Option<Term> },
}

#[derive(Clone)]
pub struct Misfit {
    pub equation: Term,
    pub why: Uncovered,
}

#[derive(Clone)]
pub enum Uncovered {
    /// These draws are not all in a sample of this size.
    Draws {
        first: i64,
        last: i64,
        size: i64,
    },
    /// The draws take only these positions of an axis, or with `None` no unbroken run of them.
    Axis {
        array: Stored,
        axis: Option<usize>,
        length: i64,
        positions: Option<(i64, i64)>,
    },
    /// From this position on, other draws have the same entries.
    Twice {
        array: Stored,
        first: i64,
    },
    Sorted,
}

/// A term that was not shown to have a finite value.
pub enum Undefined {
    /// A term that stands for every index of a sum or product over arrays, and the part that fails at one index.
    AtIndex {
        general: Term,
        index: Variable,
        value: i64,
        part: Term,
        condition: Option<Term>,
    },
    Derivative(Term),
    Series(Term),
    /// A supremum or an infimum over what may be infinitely many values.
    Extreme {
        term: Term,
        is_supremum: bool,
    },
    /// A `gibbs` or a `reweight`, and the part of its domain that was not shown.
    Density {
        term: Term,
        is_gibbs: bool,
        condition: Option<Term>,
    },
    /// An expectation or a divergence that was shown to be infinite.
    Infinite(Term),
    /// An expectation or a divergence, and the name of a law that was assumed but not cited.
    Integral {
        term: Term,
        uncited_law: Option<String>,
    },
    /// Any other term, and the part of its domain that was not shown.
    Partial {
        term: Term,
        condition: Option<Term>,
    },
}

/// How far the search came.
pub struct Unproved {
    pub has_unknown: bool,
    pub has_citations: bool,
    /// The statements that the citations gave.
    pub cited: Vec<Term>,
    /// The quantities without which the cited bound of a `?` has no value.
    pub lacking: Vec<Term>,
    pub remainder: Remainder,
    /// The box that branch and bound could not settle: each quantity, with its two ends.
    pub resisted: Option<Vec<(Term, f64, f64)>>,
    /// Whether a cited bound needs a variance under the population, of which nothing is assumed.
    pub mixes_variances: bool,
}

pub enum Remainder {
    /// Where the goal bounds a term by a number: the best such statement that was proved.
    BestBound(Term),
    LeftToProve(Term),
    /// The goal, and what the cited bounds reduce it to, which seems to be false somewhere.
    DeadEnd {
        goal: Term,
        reduced: Term,
    },
}

/// Where a statement is false.
#[derive(Default)]
pub struct Witness {
    pub values: Vec<(Variable, Term)>,
    /// The comparison that fails there, with its sides to enough digits to tell them apart.
    pub comparison: Option<(Numeral, Op, Numeral)>,
}

/// Why the cited results gave no number.
pub enum Unevaluated {
    Lacking(Vec<Term>),
    Unrelated,
}

/// Events that were not shown to cost at most what is allowed.
pub struct Overspent {
    pub kind: GoalKind,
    pub total: Figure,
    /// `None` if the goal is stated as sure.
    pub allowed: Option<Term>,
    pub events: Vec<LedgerEvent>,
    /// Whether a cost has a variable in it, so that it matters what is assumed.
    pub has_variable_cost: bool,
}

impl Reason {
    pub fn at(self, place: &Place) -> Cause {
        Cause { reason: self, place: place.clone() }
    }

    /// A mistake in the proof has a code. A search that came to nothing has none.
    pub fn code(&self) -> Option<Code> {
        match self {
            Reason::Unreadable(diagnostic) => diagnostic.code,
            Reason::BadCell(diagnostic) => diagnostic.code,
            Reason::OutOfRange(_) | Reason::CitedCondition(_) => Some(Code::UnmetAssumption),
            Reason::Conflict(Conflict::Misfit(_)) => Some(Code::Data),
            Reason::Conflict(_) => Some(Code::ContradictoryAssumptions),
            Reason::Undefined(_) | Reason::UndefinedHypothesis(_) | Reason::UndefinedGuard => Some(Code::Undefined),
            Reason::EmptyRange => Some(Code::EmptyRange),
            Reason::NoEnclosure { is_too_large, .. } => is_too_large.then_some(Code::Limit),
            Reason::AxiomWithoutEvent | Reason::Induction(Failure::Shape) => Some(Code::Misuse),
            Reason::Citation(obstacle) => obstacle_code(obstacle),
            Reason::Refused(refusal) | Reason::Induction(Failure::Refused(refusal)) => refusal_code(refusal),
            Reason::OverBudget(_) => Some(Code::ProbabilityBudget),
            Reason::FailedDeclaration(_)
            | Reason::RowNotTried { .. }
            | Reason::RestsOnAxiom(_)
            | Reason::Induction(Failure::Unmet(_))
            | Reason::Unproved(_)
            | Reason::Refuted(_)
            | Reason::NotEvaluated { .. }
            | Reason::FallsShort(_)
            | Reason::OutOfWork { .. } => None,
        }
    }
}

fn obstacle_code(obstacle: &Obstacle) -> Option<Code> {
    match obstacle {
        Obstacle::Blocked => None,
        Obstacle::Refused(refusal)
        | Obstacle::Rule { failure: Failure::Refused(refusal), .. }
        | Obstacle::Nesting { failure: Failure::Refused(refusal), .. } => refusal_code(refusal),
        Obstacle::Observation | Obstacle::Nesting { .. } => Some(Code::DependsOnSample),
        Obstacle::NoSample | Obstacle::Rule { failure: Failure::Shape, .. } => Some(Code::Misuse),
        Obstacle::NoInstance { binder, .. } if *binder != Binder::Almost => Some(Code::Undefined),
        Obstacle::Rule { failure: Failure::Unmet(_), .. }
        | Obstacle::NoInstance { .. }
        | Obstacle::EventCondition { .. }
        | Obstacle::Unmet(_)
        | Obstacle::CostNotPositive(_) => Some(Code::UnmetAssumption),
    }
}

fn refusal_code(refusal: &Refusal) -> Option<Code> {
    match refusal {
        Refusal::DependsOnSample { .. } | Refusal::NotUniform { .. } => Some(Code::DependsOnSample),
        Refusal::TooLarge => Some(Code::Limit),
        Refusal::Undefined => Some(Code::Undefined),
        Refusal::NotFree => Some(Code::Misuse),
        Refusal::Shape | Refusal::Mismatch | Refusal::Unplanned | Refusal::Unsupported => None,
    }
}
