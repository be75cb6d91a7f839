//! Runs the items of a file in order, and gives each its verdict.
//!
//! An outcome holds terms, numbers and enums. `present` puts it into words.

mod block;
mod checker;
mod cite;
mod clash;
mod counts;
mod evaluate;
mod explain;
mod figures;
mod goal;
mod guards;
mod hypothesis;
mod ledger;
mod limit;
mod outcome;
mod phases;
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
mod unknown;
mod vacuous;
mod verdict;
mod witness;

pub(crate) use checker::Checked;
pub use checker::{Checker, Options};
pub use cite::{Condition, Obstacle, Unmet};
pub(crate) use explain::has_population_variance;
pub use figures::Figures;
pub(crate) use ledger::paid_events;
pub use ledger::{Figure, Fixed, Ledger, LedgerEvent, LedgerFile, NamedValue, ReadValue};
pub use outcome::{Audit, BlockOutcome, FileOutcome, ItemKind, ItemOutcome, Joint, Row, Statement};
pub use reason::{Cause, Overspent, Reason, Remainder, Undefined, Unevaluated, Unproved, Witness};
pub use rounding::Rounding;
pub(crate) use rows::Rows;
pub(crate) use scope::Scope;
pub(crate) use spelling::printer;
pub use verdict::Verdict;
