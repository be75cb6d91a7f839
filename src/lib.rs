//! A proof checker for PAC-Bayes and concentration bounds.
//!
//! Text goes one way: `syntax`, `elaborate`, `prove`, `check`, `present`, `report`.
//! Only `kernel` and `number` decide what is true.

mod approximate;
pub mod catalogue;
pub mod check;
pub mod cli;
pub mod data;
pub mod diagnostic;
pub mod disk;
pub mod drawing;
pub mod elaborate;
pub mod export;
pub mod forecast;
pub mod format;
pub mod guide;
pub mod kernel;
pub mod lsp;
pub mod meter;
pub mod number;
pub mod present;
pub mod print;
pub mod progress;
pub mod prove;
pub mod report;
pub mod snapshot;
pub mod syntax;
pub mod typeset;
