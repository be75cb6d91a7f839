//! Runs the items of a file in order, and gives each its verdict.
//!
//! An outcome holds terms, numbers and enums. `present` puts it into words.

mod auditor;
mod batch;
mod block;
mod cells;
mod checker;
mod cite;
mod clash;
mod counts;
mod coverage;
mod draws;
mod evaluate;
mod explain;
mod figures;
mod focus;
mod goal;
mod groups;
mod guards;
mod hypothesis;
mod ledger;
mod library;
mod limit;
mod optimum;
mod outcome;
mod phases;
mod pick;
mod plan;
mod price;
mod reason;
mod rounding;
mod rows;
mod scope;
mod setback;
mod show;
mod spelling;
mod table;
mod template;
mod tuning;
mod unknown;
mod vacuous;
mod verdict;
mod witness;

pub(crate) use checker::Checked;
pub use checker::{Checker, Options};
pub use cite::{Condition, Obstacle, Unmet};
pub(crate) use explain::has_population_variance;
pub use figures::{Figures, KeptFigures};
pub(crate) use ledger::paid_events;
pub use ledger::{Figure, Fixed, Ledger, LedgerEvent, LedgerFile, NamedValue, ReadValue};
pub use library::Rederived;
pub use outcome::{Audit, BlockOutcome, Entry, FileOutcome, ItemKind, ItemOutcome, Joint, Row, Statement};
pub use pick::Pick;
pub use reason::{
    Cause, Conflict, Misfit, Overspent, Reason, Remainder, Uncovered, Undefined, Unevaluated, Unproved, Witness,
};
pub use rounding::Rounding;
pub(crate) use rows::Rows;
pub(crate) use scope::Scope;
pub(crate) use spelling::printer;
pub use verdict::Verdict;
