//! Checking a certificate with another number in its text.

use std::collections::BTreeMap;
use std::path::Path;

use super::typed::{Limit, Subject};
use crate::check::{Checker, ItemKind, Options, Verdict};
use crate::diagnostic::{Code, Diagnostic};
use crate::elaborate::Draft;
use crate::number::{Direction, Rational};
use crate::present::{FileReport, ItemReport};
use crate::print::{Answer, Numeral};
use crate::syntax::{Span, parse_file};

/// Enough places to see what one more draw does.
const FINE: &str = "?(9)";
const SHOWN_DIGITS: u32 = 4;

/// What the conclusion comes to at one value.
#[derive(Clone)]
pub struct Trial {
    /// As it is shown, rounded outward.
    pub bound: Option<Answer>,
    /// Less is better: an upper bound, a lower one negated, or the width between them.
    pub looseness: Option<f64>,
    /// Whether it fails to reach a number that the conclusion states.
    is_short: bool,
    /// Why there is no bound.
    pub failure: Option<Diagnostic>,
}

pub struct Bench<'a> {
    text: &'a str,
    pub subject: Subject,
    draft: Draft,
    checker: Checker,
    pub trials: BTreeMap<Rational, Trial>,
}

impl<'a> Bench<'a> {
    pub fn new(path: &Path, text: &'a str, subject: Subject, effort: u32) -> Bench<'a> {
        let (draft, checker) = (
            Draft::new(path.display().to_string(), Some(path)),
            Checker::new(Options { effort, ..Options::default() }),
        );
        Bench { text, subject, draft, checker, trials: BTreeMap::new() }
    }

    pub fn on_one_line(&self, span: Span) -> String {
        self.text[span.start..span.end].split_whitespace().collect::<Vec<_>>().join(" ")
    }

    /// The first item that is rejected, or else the conclusion.
    fn check(&mut self, value: &Rational, asks: bool) -> Option<ItemReport> {
        let written = format!("({})", value.to_short_string());
        let mut edits: Vec<(Span, &str)> = self.subject.places.iter().map(|span| (*span, &*written)).collect();
        edits.extend(self.subject.limits.iter().filter(|_| asks).map(|limit| (limit.span, FINE)));
        edits.sort_by_key(|(span, _)| std::cmp::Reverse(span.start));
        edits.dedup_by_key(|(span, _)| span.start);
        let mut text = self.text.to_owned();
        edits.into_iter().for_each(|(span, new)| text.replace_range(span.start..span.end, new));
        self.draft.revise(&text, parse_file(&text).get(..=self.subject.position)?);
        self.checker.forget_unused();
        let items = FileReport::of(self.checker.check(self.draft.parts().last()?)).blocks.pop()?.items;
        items.into_iter().find(|item| item.verdict == Verdict::Rejected || item.kind == ItemKind::Conclude)
    }

    pub fn trial(&mut self, value: &Rational) -> Trial {
        if !self.trials.contains_key(value) {
            let (answer, failure) =
                self.check(value, true).map(|item| (item.value, item.diagnostic)).unwrap_or_default();
            let is_upper = self.subject.limits.iter().any(|limit| limit.is_upper);
            let shown = |end: &Numeral, direction| Numeral::to_significant(end.value(), SHOWN_DIGITS, direction);
            let measured = |answer: Answer| match answer {
                Answer::Number(end) if is_upper => (Answer::Number(shown(&end, Direction::Up)), end.value().to_f64()),
                Answer::Number(end) => (Answer::Number(shown(&end, Direction::Down)), -end.value().to_f64()),
                Answer::Between(low, high) => {
                    (Answer::between(low.value(), high.value(), SHOWN_DIGITS), (high.value() - low.value()).to_f64())
                }
            };
            let misses = |answer: &Answer, Limit { is_upper, value, .. }: &Limit| {
                let (low, high) = answer.ends();
                value.as_ref().is_some_and(|value| if *is_upper { high.value() > value } else { low.value() < value })
            };
            let is_short =
                answer.as_ref().is_some_and(|answer| self.subject.limits.iter().any(|it| misses(answer, it)));
            let (bound, looseness) = answer.map(measured).unzip();
            self.trials.insert(
                value.clone(),
                Trial { failure: failure.filter(|_| bound.is_none()), bound, looseness, is_short },
            );
        }
        self.trials[value].clone()
    }

    pub fn is_certified(&mut self, value: &Rational) -> bool {
        // A search for a proof that the bound does not bear out would be long.
        let is_short = self.trial(value).is_short;
        !is_short && self.check(value, false).is_some_and(|item| item.verdict == Verdict::Certified)
    }

    /// Whether the hypotheses can hold. An exact rate of whole counts fits only some sizes.
    pub fn is_possible(&mut self, value: &Rational) -> bool {
        self.trial(value).failure.is_none_or(|failure| failure.code != Some(Code::ContradictoryAssumptions))
    }
}
