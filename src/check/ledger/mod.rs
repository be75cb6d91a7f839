//! What a result rests on.

mod entries;
mod files;
mod fingerprint;
mod fixed;
mod gather;

pub use entries::{Figure, Fixed, Ledger, LedgerEvent, LedgerFile, NamedValue, ReadValue};
pub use files::files;
pub use fixed::Argument;
pub use gather::{ledger, paid_events};
