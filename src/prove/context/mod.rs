//! What a search knows, and how much it may spend.

mod knowledge;
mod limits;
mod scope;
mod shares;
mod state;

pub use limits::{DEEP, IMMEDIATE, Limits, MODERATE, ONE_STEP, QUICK, Reach, THOROUGH, WITHOUT_CASES};
pub use scope::{Draw, Known, KnownBound, Under};
pub use state::{Context, Point, Resisted, Solvers};
