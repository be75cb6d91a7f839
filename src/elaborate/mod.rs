//! From the syntax tree to kernel terms: names, sorts, settings, imports and abbreviations.
//!
//! Nothing is proved here, but this is trusted to say what is proved.

mod argument;
mod binder;
mod block;
mod block_data;
mod built_in;
mod call;
mod cell;
mod citation;
mod consistency;
mod constant;
mod contents;
mod data;
mod data_part;
mod datum;
mod declaration;
mod draft;
mod factors;
mod file;
mod format;
mod inference;
mod library;
mod loader;
mod message;
mod module;
mod open_sorts;
mod plan;
mod product;
mod range;
mod reading;
mod sample;
mod scope;
mod setting;
mod settle;
mod settled;
mod shipped;
mod statement;
mod table;
mod tensors;
mod term;
#[cfg(test)]
mod tests;
mod theorem;
mod timing;
mod union;
mod walk;

pub use binder::{binder_form, form_names};
pub use block::{gets_verdict, heading};
pub use block_data::{BlockData, Reading};
pub use built_in::built_in_names;
pub use cell::Cell;
pub use citation::rule_names;
pub use constant::constant;
pub use datum::{Aspect, DataFile, Datum, Numbers};
pub use draft::Draft;
pub use library::{LIBRARY, is_library_text, library_hash};
pub use loader::{Loader, MAX_FILE_BYTES, MAX_IMPORT_DEPTH, read as read_source};
pub use message::{data_error, did_you_mean, syntax_error};
pub use plan::*;
pub use statement::indicator_of;
pub use table::{Group, Table};
pub use timing::DATA_HELP;

/// An error with a code rejects its item. One without says that the item is blocked by an earlier failure.
type Elaborated<T> = Result<T, crate::diagnostic::Diagnostic>;
