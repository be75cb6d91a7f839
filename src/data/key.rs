//! The way from a file to one of its parts, and what to say where there is none.

use super::Problem;
use super::problem::{counted, quoted, shown};

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Key {
    Name(String),
    /// Counting from 1.
    Position(usize),
}

/// The index from 0 of a position from 1, among `count` of `noun`.
pub(super) fn index(
    position: usize,
    count: usize,
    noun: &str,
    place: impl FnOnce() -> String,
) -> Result<usize, Problem> {
    position.checked_sub(1).filter(|&at| at < count).ok_or_else(|| {
        let problem = Problem::new(format!("{} has {}, so no {noun} {position}", place(), counted(count, noun)));
        if position == 0 { problem.with_help("positions count from 1") } else { problem }
    })
}

pub(super) fn no_part(place: &str, key: &Key) -> Problem {
    Problem::new(match key {
        Key::Name(name) => format!("{place} has no named parts, so no {}", quoted(name)),
        Key::Position(position) => format!("{place} is not a list, so it has no item {position}"),
    })
}

pub(super) fn not_a_list(place: &str) -> Problem {
    Problem::new(format!("{place} is not a list of numbers"))
}

pub(super) fn not_one_number(place: &str, count: usize) -> Problem {
    Problem::new(format!("{place} holds {}, where one number is needed", counted(count, "value")))
}

/// The way to a part, such as `runs[2].kl`, one key further.
pub(super) fn extended(path: &str, key: &Key) -> String {
    match key {
        Key::Name(name) if path.is_empty() => shown(name),
        Key::Name(name) => format!("{path}.{}", shown(name)),
        Key::Position(position) => format!("{path}[{position}]"),
    }
}

pub(super) fn path(keys: &[Key]) -> String {
    keys.iter().fold(String::new(), |path, key| extended(&path, key))
}

pub(super) fn ragged(place: &str) -> Problem {
    Problem::new(format!("{place} is not as long as the lists beside it, so they make no matrix"))
}
