//! The one budget for all the work on an item. Running out can lose a proof, and can do nothing else.
//!
//! Work is counted in units of about a nanosecond. No clock is read, and a result from a cache costs what computing it
//! did, so neither the machine nor what was checked before decides a verdict.

mod budget;
mod prices;

pub use budget::{
    Bill, ITEM_ALLOWANCE, Limit, billed, charge, has_run_out, note_reached, pay, reached, total_spent, with_allowance,
};
pub use prices::Task;
