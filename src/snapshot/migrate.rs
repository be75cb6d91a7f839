//! Comparing a report with the snapshot of an earlier release, whose ledgers said less, or named more axioms.

use std::collections::HashSet;

use super::entry::{REMARK, RESTRICTION, list};

const ASSUMED: &str = "assumed          ";

const AXIOM: &str = "axiom            ";
/// These are theorems of the library.
const DERIVED: [&str; 3] =
    ["maurer (Maurer 2004)", "clopper_pearson (Clopper and Pearson 1934)", "variance_moment (Maurer and Pontil 2009)"];

/// The snapshot and the report, as far as they can agree when the snapshot names those axioms.
pub(super) fn apart_from_derived_axioms(stored: &str, report: &str) -> (String, String) {
    let current = without_derived_axioms(stored);
    // That axiom made an event of its own, which now comes from a rule inside its proof.
    let is_of_axiom = |line: &str| event(line).is_some_and(|(_, origin, _)| origin.starts_with("clopper_pearson"));
    match current != stored && stored.lines().any(is_of_axiom) {
        true => (without_origins(&current), without_origins(report)),
        false => (current, report.to_owned()),
    }
}

/// The label, the origin and the cost in the ledger's line for an event.
fn event(line: &str) -> Option<(&str, &str, &str)> {
    let sample = line.trim_start().strip_prefix("event on ")?;
    let (origin, cost) = sample.split_once(' ')?.1.trim_start().split_once(": ")?;
    Some((&line[..line.len() - cost.len() - origin.len() - 2], origin, cost))
}

fn without_origins(report: &str) -> String {
    let plain = |line: &str| event(line).map_or(line.to_owned(), |(label, _, cost)| format!("{label}event: {cost}"));
    report.split_inclusive('\n').map(plain).collect()
}

fn without_derived_axioms(stored: &str) -> String {
    let axiom = |line: &&str| line.trim_start().strip_prefix(AXIOM).map(|axiom| DERIVED.contains(&axiom.trim_end()));
    let lines: Vec<&str> = stored.split_inclusive('\n').collect();
    let ledgers = lines.chunk_by(|a, b| axiom(a).is_some() && axiom(b).is_some());
    let kept = ledgers.map(|lines| match lines.iter().all(|line| axiom(line) == Some(true)) {
        true => lines[0].replace(lines[0].trim(), "axioms           none"),
        false => lines.iter().filter(|line| axiom(line) != Some(true)).copied().collect(),
    });
    kept.collect()
}

/// A value that is fixed before a sample: its block's heading, the sample, and `name = value`.
type Fixed = (String, String, String);

/// The snapshot and the report, each with only what format 1 recorded: no sources, files or marks, bare names for
/// the parameters of theorems, and one list of assumptions.
pub(super) fn comparable(stored: &str, report: &str) -> (String, String) {
    let mut recorded = HashSet::new();
    let stored = reduced(stored, &mut |fixed, _| {
        recorded.insert(fixed);
        true
    });
    // Format 1 left out a block's own value where a theorem's parameter had the same name.
    (stored, reduced(report, &mut |fixed, is_shadowed| !is_shadowed || recorded.contains(&fixed)))
}

fn reduced(report: &str, is_kept: &mut impl FnMut(Fixed, bool) -> bool) -> String {
    let (mut lines, mut block) = (Vec::new(), "");
    for line in report.lines() {
        let text = line.trim_start();
        let indent = &line[..line.len() - text.len()];
        if indent.is_empty() {
            block = text.split(':').next().unwrap_or_default();
        }
        let changed = if text.starts_with("read  ") || text.starts_with("data  ") {
            continue;
        } else if let Some(assumption) = text.strip_prefix(RESTRICTION) {
            format!("{ASSUMED}{}", assumption.trim_start())
        } else if let Some((sample, values)) = text.strip_prefix("fixed before ").and_then(|it| it.split_once(' ')) {
            let mut values = fixed_values(values);
            values.retain(|(value, is_shadowed)| is_kept((block.into(), sample.into(), value.clone()), *is_shadowed));
            let mut values: Vec<_> = values.into_iter().map(|(value, _)| value).collect();
            values.sort();
            values.dedup();
            format!("fixed before {sample} {}", values.join(", "))
        } else if let Some(definition) = text.strip_prefix("where  ") {
            format!("where  {}", without_source(definition.trim_start()))
        } else {
            let unmarked = text.split_once(&format!("{REMARK}vacuous")).map(|(start, _)| start);
            unmarked.or(text.strip_suffix("  vacuous")).unwrap_or(text).trim_end().to_owned()
        };
        lines.push(format!("{indent}{changed}\n"));
    }
    let is_assumption = |line: &String| line.starts_with("    ") && line.trim_start().starts_with(ASSUMED);
    lines.chunk_by_mut(|a, b| is_assumption(a) && is_assumption(b)).for_each(<[String]>::sort);
    lines.concat()
}

/// `k = 50`, for `k = run.budget = 50`.
fn without_source(entry: &str) -> String {
    match list(entry, '=').collect::<Vec<_>>()[..] {
        [name, _source, value] => format!("{name}={value}"),
        _ => entry.to_owned(),
    }
}

/// The parameter that an entry such as `bernstein.lambda' = 2` is about, and its value.
fn parameter(entry: &str) -> Option<(&str, &str)> {
    let (label, value) = entry.split_once(" = ")?;
    let (theorem, name) = label.split_once('.')?;
    let is_word = |text: &str| text.chars().all(|letter| letter.is_alphanumeric() || "_'".contains(letter));
    (is_word(theorem) && is_word(name)).then(|| (name.trim_end_matches('\''), value))
}

/// Each value under its bare name, and whether that is also the name of a theorem's parameter beside it.
fn fixed_values(values: &str) -> Vec<(String, bool)> {
    let entries = list(values, ',').filter(|entry| !entry.contains(" (by "));
    let entries: Vec<_> = entries.map(|entry| without_source(entry.trim())).collect();
    let parameters: Vec<_> = entries.iter().filter_map(|entry| Some(parameter(entry)?.0)).collect();
    let bare = |entry: &String| match parameter(entry) {
        Some((name, value)) => (format!("{name} = {value}"), false),
        None => (entry.clone(), entry.split_once(" = ").is_some_and(|(name, _)| parameters.contains(&name))),
    };
    entries.iter().map(bare).collect()
}
