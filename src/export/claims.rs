//! What each checked item says, with the numbers that were printed for it.

use std::collections::HashMap;

use super::omission::Omission;
use crate::check::{FileOutcome, ItemOutcome, Verdict};
use crate::diagnostic::{Place, Source};
use crate::elaborate::{Content, File};
use crate::kernel::Term;
use crate::print::{Answer, Numeral};

pub struct Claim {
    pub line: usize,
    pub written: String,
    pub statement: Result<Term, Omission>,
}

/// In the order written. An item under `for` comes once, and not for each row.
pub fn of(file: &File, outcome: &FileOutcome) -> Vec<Claim> {
    let mut claims = Vec::new();
    let text = &file.source.text;
    let breaks = text.match_indices(['\n', '\r']).map(|(at, _)| at);
    let breaks: Vec<usize> = breaks.filter(|at| !text[*at..].starts_with("\r\n")).collect();
    for (block, checked) in file.blocks.iter().zip(&outcome.blocks) {
        // What comes from an imported setting is put at the line of the block.
        let line = |place: &Place| {
            let place = if key(place).0 == key(&block.place).0 { place } else { &block.place };
            1 + breaks.partition_point(|at| *at < place.span.start)
        };
        let contents: HashMap<_, _> = block.items.iter().map(|item| (key(&item.place), &item.content)).collect();
        for item in checked.items.iter().filter(|item| item.row.as_ref().is_none_or(|row| row.number == 1)) {
            let statement = match contents.get(&key(&item.place)) {
                _ if block.table.is_some() => Err(Omission::InTable),
                Some(content) if item.verdict == Verdict::Certified => statement(content, item),
                _ => Err(Omission::NotCertified(item.verdict)),
            };
            let value = item.value.as_ref().map(|value| format!(", which gave {value}")).unwrap_or_default();
            claims.push(Claim { line: line(&item.place), written: item.place.text() + &value, statement });
        }
    }
    claims
}

fn key(place: &Place) -> (*const Source, usize) {
    (&raw const *place.source, place.span.start)
}

fn statement(content: &Content, item: &ItemOutcome) -> Result<Term, Omission> {
    // Coq checks the digits that the user saw.
    let number = |numeral: &Numeral| Term::from(numeral.value().clone());
    let statement = match (content, &item.value) {
        (Content::Goal(goal), _) if goal.probability.is_some() => return Err(Omission::HasProbability),
        (Content::Goal(goal), _) if goal.unknowns.is_empty() => Some(goal.statement.clone()),
        (Content::Goal(goal), Some(answer)) => {
            let ends = goal.unknowns.iter().zip(<[_; 2]>::from(answer.ends()));
            Some(ends.fold(goal.statement.clone(), |statement, (unknown, end)| {
                statement.at(&unknown.variable, &number(end))
            }))
        }
        (Content::Show(term), Some(Answer::Number(value))) => Some(term.equals(number(value))),
        (Content::Show(term), Some(Answer::Between(lower, upper))) => {
            Some(term.at_least(number(lower)).and(term.at_most(number(upper))))
        }
        _ => None,
    };
    let statement = statement.ok_or(Omission::TooLong)?.without_origins();
    if statement.has_variables() { Err(Omission::NotClosed) } else { Ok(statement) }
}
