//! What each checked item says, with the numbers that were printed for it.

use std::collections::HashMap;

use super::omission::Omission;
use crate::check::{FileOutcome, ItemOutcome, Verdict};
use crate::diagnostic::{Place, Source};
use crate::elaborate::{Content, File};
use crate::kernel::Term;
use crate::number::Rational;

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
    let value = item.value.as_deref().unwrap_or_default();
    let statement = match content {
        Content::Goal(goal) if goal.probability.is_some() => return Err(Omission::HasProbability),
        Content::Goal(goal) => match &goal.unknown {
            Some(unknown) => number(value).map(|value| goal.statement.at(&unknown.variable, &value)),
            None => Some(goal.statement.clone()),
        },
        Content::Show(term) => {
            match value.strip_prefix('[').and_then(|ends| ends.strip_suffix(']')?.split_once(", ")) {
                Some((low, high)) => number(low).zip(number(high)).map(|(a, b)| term.at_least(a).and(term.at_most(b))),
                None => number(value).map(|value| term.equals(value)),
            }
        }
        _ => None,
    };
    let statement = statement.ok_or(Omission::TooLong)?.without_origins();
    if statement.has_variables() { Err(Omission::NotClosed) } else { Ok(statement) }
}

/// Reads back what was printed, so that Coq checks the digits that the user saw: `-1/3`, `0.25` or `1.5e-9`.
fn number(text: &str) -> Option<Term> {
    if let Some(size) = text.strip_prefix('-') {
        return Some(-&number(size)?);
    }
    if let Some((numerator, denominator)) = text.split_once('/') {
        return Some(number(numerator)? / number(denominator)?);
    }
    let (mantissa, exponent) = text.split_once('e').unwrap_or((text, "0"));
    let (whole, fraction) = mantissa.split_once('.').unwrap_or((mantissa, ""));
    let exponent = exponent.parse::<i64>().ok()?.checked_sub(fraction.len().try_into().ok()?)?;
    Rational::from_decimal(&[whole, fraction].concat(), exponent).map(Term::from)
}
