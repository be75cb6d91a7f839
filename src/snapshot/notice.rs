//! What a reviewer must not miss in the difference between two reports.

use std::cmp::Ordering;
use std::collections::HashSet;

use super::bounds::{Bounds, number};
use super::entry::{Entry, entries};
use super::pairing::pairs;

/// In the order of their notices, which is roughly that of their gravity.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub enum Topic {
    LostVerdict,
    NotCertified,
    NewAxiom,
    NewAssumption,
    LowerConfidence,
    LooserBound,
    ChangedStatement,
    ChangedConfidence,
    NewDefinition,
    NewFixedValue,
    NewChoice,
    NewObservation,
    ChangedValue,
    TighterBound,
    HigherConfidence,
    GainedVerdict,
}

#[derive(Debug)]
pub struct Notice {
    pub topic: Topic,
    /// Such as `certificate mnist`.
    pub subject: String,
    pub detail: String,
}

/// The labels of a ledger under which a line may be new. An item without a ledger names its axiom in its reason.
const LEDGER: [(&str, Topic); 6] = [
    ("axiom", Topic::NewAxiom),
    ("reason: this rests on the axiom", Topic::NewAxiom),
    ("assumed", Topic::NewAssumption),
    ("where", Topic::NewDefinition),
    ("chosen", Topic::NewChoice),
    ("observed", Topic::NewObservation),
];

impl Topic {
    pub fn as_str(self) -> &'static str {
        match self {
            Topic::LostVerdict => "lost verdict",
            Topic::NotCertified => "not certified",
            Topic::NewAxiom => "new axiom",
            Topic::NewAssumption => "new assumption",
            Topic::LowerConfidence => "lower confidence",
            Topic::LooserBound => "looser bound",
            Topic::ChangedStatement => "changed statement",
            Topic::ChangedConfidence => "changed confidence",
            Topic::NewDefinition => "new definition",
            Topic::NewFixedValue => "new fixed value",
            Topic::NewChoice => "new choice",
            Topic::NewObservation => "new observation",
            Topic::ChangedValue => "changed value",
            Topic::TighterBound => "tighter bound",
            Topic::HigherConfidence => "higher confidence",
            Topic::GainedVerdict => "gained verdict",
        }
    }
}

pub(super) fn notices(stored: &str, report: &str) -> Vec<Notice> {
    let mut notices = Vec::new();
    for (old, new) in pairs(entries(stored), entries(report)) {
        let Some(subject) = new.as_ref().or(old.as_ref()).map(Entry::title) else { continue };
        let mut changes = Vec::from_iter(verdict(old.as_ref(), new.as_ref()));
        match (old.filter(Entry::holds), new.filter(Entry::holds)) {
            (Some(old), Some(new)) => {
                changes.extend(statement(&old, &new).into_iter().chain(confidence(&old, &new)));
                changes.extend(premises(&old, &new));
            }
            // Nothing that it takes on trust has been reviewed.
            (None, Some(new)) => changes.extend(
                premises(&Entry::default(), &new)
                    .filter(|(topic, _)| matches!(topic, Topic::NewAxiom | Topic::NewAssumption)),
            ),
            (_, None) => {}
        }
        notices.extend(changes.into_iter().map(|(topic, detail)| Notice { topic, subject: subject.clone(), detail }));
    }
    notices.sort_by_key(|notice| notice.topic);
    notices
}

fn verdict(old: Option<&Entry>, new: Option<&Entry>) -> Option<(Topic, String)> {
    let rank = |entry: &Entry| (entry.holds(), entry.verdict == "certified");
    let (topic, entry, change) = match (old, new) {
        // Steps come and go as a proof is tidied.
        (Some(old), None) if old.holds() && old.keyword != "step" => {
            (Topic::LostVerdict, old, format!("was {}, and is gone", old.verdict))
        }
        (None, Some(new)) if new.verdict != "certified" => (Topic::NotCertified, new, format!("is {}", new.verdict)),
        (Some(old), Some(new)) if rank(old) != rank(new) => {
            let (topic, better) =
                if rank(new) < rank(old) { (Topic::LostVerdict, old) } else { (Topic::GainedVerdict, new) };
            (topic, better, format!("was {}, and is {}", old.verdict, new.verdict))
        }
        _ => return None,
    };
    Some((topic, format!("{} {change}", entry.statement).trim_start().to_owned()))
}

fn statement(old: &Entry, new: &Entry) -> Option<(Topic, String)> {
    if old.statement == new.statement || new.keyword == "step" {
        return None;
    }
    let topic = match Bounds::of(new.statement).slack_since(&Bounds::of(old.statement)) {
        _ if new.keyword == "show" => Topic::ChangedValue,
        Some(Ordering::Greater) => Topic::LooserBound,
        Some(Ordering::Less) => Topic::TighterBound,
        Some(Ordering::Equal) => return None,
        None => Topic::ChangedStatement,
    };
    Some((topic, format!("{}, was {}", new.statement, old.statement)))
}

fn confidence(old: &Entry, new: &Entry) -> Option<(Topic, String)> {
    let [was, is] = [old, new].map(|entry| entry.probability.unwrap_or("1"));
    let topic = match number(is).zip(number(was)).map(|(is, was)| is.cmp(&was)) {
        _ if is == was => return None,
        Some(Ordering::Equal) => return None,
        Some(Ordering::Less) => Topic::LowerConfidence,
        Some(Ordering::Greater) => Topic::HigherConfidence,
        None if old.probability.is_none() => Topic::LowerConfidence,
        None => Topic::ChangedConfidence,
    };
    Some((topic, format!("{is}, was {was}")))
}

/// What the new item rests on, and the old did not.
fn premises(old: &Entry, new: &Entry) -> impl Iterator<Item = (Topic, String)> {
    let mut known: HashSet<_> = ledger(old).collect();
    ledger(new).filter(move |premise| known.insert(premise.clone()))
}

fn ledger(entry: &Entry) -> impl Iterator<Item = (Topic, String)> {
    let lines = LEDGER.iter().flat_map(|(label, topic)| entry.labelled(label).map(|line| (*topic, line.to_owned())));
    let fixed = entry.labelled("fixed before").filter_map(|line| line.split_once(' ')).flat_map(|(sample, values)| {
        list(values).map(move |value| (Topic::NewFixedValue, format!("{} before {sample}", value.trim())))
    });
    lines.chain(fixed)
}

/// The parts between the commas that no bracket encloses.
fn list(text: &str) -> impl Iterator<Item = &str> {
    let mut depth = 0_isize;
    text.split(move |character| {
        depth += isize::from("([{".contains(character)) - isize::from(")]}".contains(character));
        character == ',' && depth == 0
    })
}
