//! Phrases that several messages share.

use super::factors::is_known;
use crate::data::Problem;
use crate::diagnostic::{Code, Diagnostic, Place};
use crate::kernel::Sort;
use crate::syntax::{Lacking, SyntaxError};

/// Keeps a file with thousands of misspelt names from taking quadratic time.
const MAX_CANDIDATES: usize = 500;
const MAX_COMPARED_BYTES: usize = 100;

pub fn describe(sort: &Sort) -> String {
    let (kind, preposition, space) = match sort {
        Sort::Number => return "a number".to_owned(),
        Sort::Truth => return "a statement".to_owned(),
        Sort::Invalid => return "an ill-formed term".to_owned(),
        Sort::Point(space) => ("a point", "of", space),
        Sort::Sample(space) => ("a sample", "from", space),
        Sort::Distribution(space) => ("a distribution", "on", space),
        Sort::SampleDistribution(space) => ("the distribution of a sample", "from", space),
    };
    match space.factors() {
        _ if is_known(space) => format!("{kind} {preposition} {}", space.name()),
        Some(_) => format!("{kind} {preposition} a product"),
        None => kind.to_owned(),
    }
}

pub fn lacking_form(lacking: Lacking, code: Code, place: &Place) -> Diagnostic {
    Diagnostic::new(code, lacking.message()).at(place, "").help(lacking.help)
}

/// A question that offers the nearest candidate, if one is near.
pub fn did_you_mean<'c>(written: &str, candidates: impl IntoIterator<Item = &'c str>) -> Option<String> {
    let (lower, allowed) = (written.to_lowercase(), written.chars().count().div_ceil(2).saturating_sub(1).min(2));
    let is_comparable = |name: &&str| *name != written && name.len().max(written.len()) <= MAX_COMPARED_BYTES;
    let candidates = candidates.into_iter().take(MAX_CANDIDATES).filter(is_comparable);
    let (distance, nearest) =
        candidates.map(|name| (strsim::osa_distance(&lower, &name.to_lowercase()), name)).min()?;
    (distance <= allowed).then(|| format!("did you mean `{nearest}`?"))
}

/// An argument that `owner` does not take.
pub fn unknown_argument(owner: &str, name: &str, place: &Place, known: &[&str]) -> Diagnostic {
    let listed =
        || if known.is_empty() { "it takes none".to_owned() } else { format!("it takes {}", known.join(", ")) };
    Diagnostic::new(Code::Name, format!("`{owner}` has no argument `{name}`"))
        .at(place, "")
        .help(did_you_mean(name, known.iter().copied()).unwrap_or_else(listed))
}

pub fn declared_twice(name: &str, place: &Place, first: &Place) -> Diagnostic {
    Diagnostic::new(Code::Name, format!("the name `{name}` is already taken"))
        .at(place, "")
        .at(first, "it is declared here")
        .help("pick another name")
}

/// Blocks the item at `place`, which mentions something that has an error.
pub fn rests_on_failure(name: &str, place: &Place, failed: &Place) -> Diagnostic {
    Diagnostic::new(None, format!("this rests on `{name}`, which could not be read")).at(place, "").at(failed, "")
}

pub fn syntax_error(error: &SyntaxError, place: &Place) -> Diagnostic {
    let code = if error.is_limit { Code::Limit } else { Code::Syntax };
    Diagnostic { help: error.help.clone(), ..Diagnostic::new(code, &error.message).at(place, "") }
}

pub fn data_error(problem: Problem) -> Diagnostic {
    let code = if problem.is_limit { Code::Limit } else { Code::Data };
    Diagnostic { help: problem.help, ..Diagnostic::new(code, problem.message) }
}
