//! Users' files: replacing one safely, and noticing that one has changed.

mod replace;
mod stamp;
mod vigil;

pub use replace::{Owner, clear_leftovers, replace};
pub use stamp::Stamp;
pub use vigil::Vigil;
