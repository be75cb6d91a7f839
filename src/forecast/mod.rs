//! `surebound plan`: what one typed number does to a bound. Each figure comes from checking the text with that number.

mod search;
mod trial;
mod typed;

use std::path::Path;

use crate::diagnostic::Diagnostic;
use crate::elaborate::read_source;
use crate::syntax::parse_file;
pub use search::{Best, Forecast, Least};
use trial::Bench;
pub use trial::Trial;

/// One for each certificate that the name bears on.
pub fn forecasts(path: &Path, name: &str, effort: u32) -> Result<Vec<Forecast>, Diagnostic> {
    let text = read_source(path, &path.display().to_string())?;
    let subjects = typed::subjects(&text, &parse_file(&text), name)?;
    subjects.into_iter().map(|subject| Forecast::of(&mut Bench::new(path, &text, subject, effort), name)).collect()
}
