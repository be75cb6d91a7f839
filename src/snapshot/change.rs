//! Finds the notices, by comparing each item and row with its stored version.

use std::cmp::Ordering;
use std::collections::HashSet;

use super::bounds::{Bounds, is_upper_figure, number};
use super::entry::{Entry, RESTRICTION, entries, holds, list};
use super::notice::{Notice, Topic};
use super::pairing;
use super::row::{self, Row};

type Change = (Topic, String);

/// The labels of a ledger under which a line may be new. An item without a ledger names its axiom in its reason.
const LEDGER: [(&str, Topic); 8] = [
    ("axiom", Topic::NewAxiom),
    ("reason: this rests on the axiom", Topic::NewAxiom),
    ("assumed", Topic::NewAssumption),
    (RESTRICTION, Topic::NewAssumption),
    ("where", Topic::NewDefinition),
    ("chosen", Topic::NewChoice),
    ("observed", Topic::NewObservation),
    ("data", Topic::ChangedData),
];

pub(super) fn notices(stored: &str, report: &str) -> Vec<Notice> {
    let mut notices = Vec::new();
    let mut add = |subject: String, changes: Vec<Change>| {
        notices.extend(changes.into_iter().map(|(topic, detail)| Notice { topic, subject: subject.clone(), detail }));
    };
    for (old, new) in pairing::items(entries(stored), entries(report)) {
        let Some(entry) = new.as_ref().or(old.as_ref()) else { continue };
        let rows = old.as_ref().zip(new.as_ref()).map(|(old, new)| paired_rows(old, new)).unwrap_or_default();
        // A table's own verdict is only the worst of its rows'.
        if rows.is_empty() {
            add(entry.title(), Vec::from_iter(item_verdict(old.as_ref(), new.as_ref())));
        }
        add(entry.title(), result(old.as_ref(), new.as_ref()));
        let is_upper = if rows.is_empty() { None } else { is_upper_figure(entry.statement) };
        let has_two_ends = entry.statement.matches('?').count() == 2;
        for (old, new) in rows {
            let Some(row) = new.or(old) else { continue };
            let mut changes = Vec::from_iter(verdict(old.map(|row| row.verdict), new.map(|row| row.verdict)));
            changes.extend(old.zip(new).into_iter().flat_map(|(old, new)| figures(old, new, is_upper, has_two_ends)));
            add(format!("{}, {}", entry.title(), row.title()), changes);
        }
    }
    notices.sort_by_key(|notice| notice.topic);
    notices
}

fn paired_rows<'a>(old: &Entry<'a>, new: &Entry<'a>) -> Vec<(Option<Row<'a>>, Option<Row<'a>>)> {
    // An item whose rows all say the same has no table.
    let like = |entry: &Entry<'a>, row: Row<'a>| Some(Row { verdict: entry.verdict, value: "", reported: "", ..row });
    match (row::rows(&old.details), row::rows(&new.details)) {
        (was, is) if was.is_empty() => is.into_iter().map(|row| (like(old, row), Some(row))).collect(),
        (was, is) if is.is_empty() => was.into_iter().map(|row| (Some(row), like(new, row))).collect(),
        (was, is) => pairing::rows(was, is),
    }
}

fn item_verdict(old: Option<&Entry>, new: Option<&Entry>) -> Option<Change> {
    let (topic, change) = verdict(old.map(|entry| entry.verdict), new.map(|entry| entry.verdict))?;
    let entry = if topic == Topic::LostVerdict { old } else { new.or(old) }?;
    // Steps come and go as a proof is tidied, and a declaration is listed only while it fails.
    let matters = new.is_some() || matches!(entry.keyword, "claim" | "conclude" | "show");
    matters.then(|| (topic, format!("{} {change}", entry.statement).trim_start().to_owned()))
}

fn verdict(old: Option<&str>, new: Option<&str>) -> Option<Change> {
    let rank = |verdict| (holds(verdict), verdict == "certified");
    match (old, new) {
        (Some(was), None) => {
            let topic = if holds(was) { Topic::LostVerdict } else { Topic::RemovedFailure };
            Some((topic, format!("was {was}, and is gone")))
        }
        (None, Some(is)) if is != "certified" => Some((Topic::NotCertified, format!("is {is}"))),
        (Some(was), Some(is)) if rank(was) != rank(is) => {
            let topic = if rank(is) < rank(was) { Topic::LostVerdict } else { Topic::GainedVerdict };
            Some((topic, format!("was {was}, and is {is}")))
        }
        _ => None,
    }
}

/// What an item says and rests on, where it has a result.
fn result(old: Option<&Entry>, new: Option<&Entry>) -> Vec<Change> {
    match (old.filter(|entry| entry.has_result()), new.filter(|entry| entry.has_result())) {
        (Some(old), Some(new)) => {
            // It also rises when a row fails, which is no gain.
            let joint = old.joint.zip(new.joint).and_then(|(was, is)| confidence(was, is));
            let joint = joint.filter(|(topic, _)| *topic == Topic::LowerConfidence);
            let joint = joint.map(|(topic, change)| (topic, format!("{change}, for all rows together")));
            let single = confidence(old.probability.unwrap_or("1"), new.probability.unwrap_or("1"));
            [statement(old, new), single, joint].into_iter().flatten().chain(premises(old, new)).collect()
        }
        // Nothing that it takes on trust has been reviewed.
        (None, Some(new)) => premises(&Entry::default(), new)
            .filter(|(topic, _)| matches!(topic, Topic::NewAxiom | Topic::NewAssumption))
            .collect(),
        (_, None) => Vec::new(),
    }
}

fn statement(old: &Entry, new: &Entry) -> Option<Change> {
    if old.statement == new.statement || new.keyword == "step" {
        return None;
    }
    let topic = match Bounds::of(new.statement).slack_since(&Bounds::of(old.statement)) {
        _ if new.keyword == "show" => Topic::ChangedValue,
        Some(slack) => looser_or_tighter(slack)?,
        None => Topic::ChangedStatement,
    };
    Some((topic, format!("{}, was {}", new.statement, old.statement)))
}

/// `has_two_ends` says that each figure is an interval that was asked for.
fn figures(old: Row, new: Row, is_upper: Option<bool>, has_two_ends: bool) -> impl Iterator<Item = Change> {
    let change = |prefix: &str, was: &str, is: &str| {
        if was == is || was.is_empty() || is.is_empty() {
            return None;
        }
        let slack = |((low, high), (old_low, old_high))| {
            let moved = [order(old_low, low)?, order(high, old_high)?].into_iter().filter(|change| change.is_ne());
            moved.max()
        };
        let topic = match (order(is, was), is_upper) {
            _ if has_two_ends => {
                ends(is).zip(ends(was)).and_then(slack).and_then(looser_or_tighter).unwrap_or(Topic::ChangedValue)
            }
            (Some(order), Some(is_upper)) => looser_or_tighter(if is_upper { order } else { order.reverse() })?,
            _ => Topic::ChangedValue,
        };
        Some((topic, format!("{prefix}{is}, was {was}")))
    };
    [change("", old.value, new.value), change("reported ", old.reported, new.reported)].into_iter().flatten()
}

fn ends(interval: &str) -> Option<(&str, &str)> {
    interval.strip_prefix('[')?.strip_suffix(']')?.split_once(", ")
}

fn looser_or_tighter(slack: Ordering) -> Option<Topic> {
    slack.is_ne().then_some(if slack.is_gt() { Topic::LooserBound } else { Topic::TighterBound })
}

fn confidence(was: &str, is: &str) -> Option<Change> {
    let topic = match order(is, was) {
        _ if is == was => return None,
        Some(Ordering::Equal) => return None,
        Some(Ordering::Less) => Topic::LowerConfidence,
        Some(Ordering::Greater) => Topic::HigherConfidence,
        None if was == "1" => Topic::LowerConfidence,
        None => Topic::ChangedConfidence,
    };
    Some((topic, format!("{is}, was {was}")))
}

fn order(a: &str, b: &str) -> Option<Ordering> {
    Some(number(a)?.cmp(&number(b)?))
}

/// What the new item rests on, and the old did not.
fn premises(old: &Entry, new: &Entry) -> impl Iterator<Item = Change> {
    let mut known: HashSet<_> = ledger(old).collect();
    ledger(new).filter(move |premise| known.insert(premise.clone()))
}

fn ledger(entry: &Entry) -> impl Iterator<Item = Change> {
    let lines = LEDGER.iter().flat_map(|(label, topic)| entry.labelled(label).map(|line| (*topic, line.to_owned())));
    let fixed = entry.labelled("fixed before").filter_map(|line| line.split_once(' ')).flat_map(|(sample, values)| {
        list(values, ',').map(move |value| (Topic::NewFixedValue, format!("{} before {sample}", value.trim())))
    });
    lines.chain(fixed)
}
