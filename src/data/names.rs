//! Finds a name as people retype it, and offers the nearest when it is not there.

use std::collections::HashSet;

use unicode_normalization::UnicodeNormalization;

use super::problem::{quoted, shown};
use super::{Key, Problem};

/// The names of a column that labels its row, the likeliest first.
pub const LABELS: [&str; 7] = ["name", "model", "label", "run", "experiment", "method", "id"];
/// The most names that a message offers.
const MAX_OFFERED: usize = 5;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Miss {
    Absent,
    Collision,
}

/// The index of the one name that is `wanted` exactly, or else of the one that is so up to case and spaces.
pub fn find<N: AsRef<str>>(names: impl Iterator<Item = N> + Clone, wanted: &str) -> Result<usize, Miss> {
    let only = |matches: &dyn Fn(&str) -> bool| {
        let mut found = names.clone().enumerate().filter(|(_, name)| matches(name.as_ref()));
        let (at, _) = found.next().ok_or(Miss::Absent)?;
        if found.next().is_some() { Err(Miss::Collision) } else { Ok(at) }
    };
    only(&|name| name == wanted).or_else(|_| only(&|name| are_alike(name, wanted)))
}

/// The index of the column that these keys name. Flattened records have columns such as `train.loss`.
pub fn column<'a>(names: impl Iterator<Item = &'a str> + Clone, keys: &[Key], table: &str) -> Result<usize, Problem> {
    if keys.is_empty() {
        let problem = Problem::new(format!("{table} is a whole table, where a column is needed"));
        return Err(problem.with_help(format!("name a column, such as {}", listed(names))));
    }
    let parts = keys.iter().map(|key| match key {
        Key::Name(name) => Ok(name.as_str()),
        Key::Position(_) => Err(Problem::new(format!("a cell of {table} is not a list"))),
    });
    let wanted = parts.collect::<Result<Vec<_>, _>>()?.join(".");
    find(names.clone(), &wanted).map_err(|miss| miss.explain(table, "column", &wanted, names))
}

/// Whether the name starts with `group` and a dot.
pub fn is_in_group(name: &str, group: &str) -> bool {
    name.match_indices('.').any(|(end, _)| are_alike(&name[..end], group))
}

pub fn are_alike(left: &str, right: &str) -> bool {
    if left.is_ascii() && right.is_ascii() {
        return left.trim().eq_ignore_ascii_case(right.trim());
    }
    folded(left) == folded(right)
}

fn folded(name: &str) -> String {
    name.trim().to_lowercase().nfc().map(|letter| if letter == '\u{a0}' { ' ' } else { letter }).collect()
}

impl Miss {
    /// `noun` is what `place` calls its parts, such as "column".
    pub fn explain<N: AsRef<str>>(
        self,
        place: &str,
        noun: &str,
        wanted: &str,
        names: impl Iterator<Item = N>,
    ) -> Problem {
        let names: Vec<N> = names.collect();
        let names = names.iter().map(N::as_ref);
        match self {
            Miss::Absent => Problem {
                help: nearest(names, wanted),
                ..Problem::new(format!("{place} has no {noun} {}", quoted(wanted)))
            },
            Miss::Collision => {
                let alike = listed(names.filter(|name| are_alike(name, wanted)));
                Problem::ambiguous(format!(
                    "{place} has more than one {noun} that {} could mean: {alike}",
                    quoted(wanted)
                ))
                .with_help("spell the name exactly as the file does, or rename one in the file if they are the same")
            }
        }
    }
}

fn nearest<'a>(names: impl Iterator<Item = &'a str>, wanted: &str) -> Option<String> {
    // Comparing only as much as is shown keeps the work linear in the size of the file.
    let wanted = folded(&shown(wanted));
    let mut seen = HashSet::new();
    let mut scored: Vec<(f64, &str)> = names
        .filter(|name| !name.is_empty() && seen.insert(*name))
        .map(|name| (strsim::jaro_winkler(&folded(&shown(name)), &wanted), name))
        .collect();
    scored.sort_by(|left, right| right.0.total_cmp(&left.0));
    let opening = if scored.len() > MAX_OFFERED { "the nearest names are" } else { "it has" };
    (!scored.is_empty())
        .then(|| format!("{opening} {}", listed(scored.iter().take(MAX_OFFERED).map(|(_, name)| *name))))
}

pub fn listed<'a>(mut names: impl Iterator<Item = &'a str>) -> String {
    let shown = names.by_ref().take(MAX_OFFERED).map(quoted).collect::<Vec<_>>().join(", ");
    shown + if names.next().is_some() { " and others" } else { "" }
}
