//! The three drawings of a certificate. Each figure that is only an estimate says so where it stands.

use super::Composer;
use super::ledger::origin;
use crate::drawing::{Curve, DrawnBound, Meaning, Spending, Summand};
use crate::present::{EventText, ItemReport, LedgerText};
use crate::print::{Answer, Formula};
use crate::typeset::document::{Bar, Inline, Line, Part, Picture, Plot, joined, name, rough, words};

const MADE_OF: &str = "What the bound is made of";
const SPENT: &str = "How the failure probability is spent";
/// A remainder below this share of the bound is an artefact of the floats.
const NEGLIGIBLE: f64 = 1e-12;

impl Composer<'_> {
    pub fn drawings(&mut self, conclusion: &ItemReport, ledger: &LedgerText) {
        let Some(figures) = self.drawings.iter().find(|drawings| drawings.conclusion == conclusion.place.span) else {
            return;
        };
        let mut drawings: Vec<Part> = figures.bounds.iter().map(|bound| self.composition(bound, conclusion)).collect();
        if drawings.is_empty() && ledger.probability.is_none() {
            return;
        }
        if drawings.is_empty() {
            drawings
                .push(missing(MADE_OF, "Not drawn: no formula for a number was found in what the conclusion cites."));
        }
        drawings.push(match (&figures.spending, &ledger.probability) {
            (Some(spending), _) => self.spending(spending),
            (None, None) => missing(SPENT, "None is spent: the conclusion holds surely."),
            (None, Some(_)) => missing(SPENT, "Not drawn: the probability is not a plain number."),
        });
        for bound in &figures.bounds {
            drawings.extend(bound.curves.iter().map(|curve| self.curve(curve, bound)));
        }
        self.parts.extend(drawings);
    }

    fn composition(&self, bound: &DrawnBound, conclusion: &ItemReport) -> Part {
        let bar = |label, length, is_remainder| Bar { label, length, figure: self.estimate(length), is_remainder };
        let mut bars: Vec<_> = bound.parts.iter().map(|part| bar(self.label(part), part.value, false)).collect();
        let rest = bound.limit - bound.parts.iter().map(|part| part.value).sum::<f64>();
        if rest.abs() > NEGLIGIBLE * bound.limit.abs() {
            bars.push(bar(vec![words("rounding and slack")], rest, true));
        }
        let end = |answer: &Answer| if bound.is_upper { answer.ends().1.formula() } else { answer.ends().0.formula() };
        let limit = conclusion.value.as_ref().map_or_else(|| bound.written_limit.clone(), end);
        let figure = vec![self.math(&limit)];
        let side = words(if bound.is_upper { " upper bound on " } else { " lower bound on " });
        let label = vec![Inline::Verdict(conclusion.verdict), side, self.math(&bound.quantity)];
        let mut caption = vec![words("The parts are floating-point estimates, and are not certified.")];
        if !bound.temperatures.is_empty() {
            let value = |(symbol, value): &(String, f64)| {
                [vec![self.symbol(symbol), words(" ")], self.estimate(*value)].concat()
            };
            caption.extend(
                [vec![words(" Here ")], joined(bound.temperatures.iter().map(value), ", "), vec![words(".")]].concat(),
            );
        }
        let whole = Bar { label, length: bound.limit, figure, is_remainder: false };
        Part::Drawing { title: vec![words(MADE_OF)], picture: Picture::Steps { bars, whole }, caption }
    }

    fn label(&self, part: &Summand) -> Line {
        let term = part.term.as_ref().map(|term| self.math(term));
        match &part.meaning {
            Meaning::Value => Vec::from_iter(term),
            Meaning::Effect => [words("the effect of ")].into_iter().chain(term).collect(),
            Meaning::Margin(source) => {
                let vanishes = |term: &Formula| term.clone().equal_to([Formula::decimal("0")]);
                let condition = part.term.iter().flat_map(|term| [words(" at "), self.math(&vanishes(term))]);
                [words("the margin of "), name(source)].into_iter().chain(condition).collect()
            }
        }
    }

    fn spending(&self, spending: &Spending) -> Part {
        let bar = |label, length, exact| Bar { label, length, figure: vec![self.math(exact)], is_remainder: false };
        let label = |event: &EventText| {
            [vec![words("on ")], self.all_of(&event.scope), vec![words(": ")], origin(event)].concat()
        };
        let mut bars: Vec<_> =
            spending.events.iter().map(|(event, share)| bar(label(event), *share, &event.cost)).collect();
        let rest = 1.0 - spending.events.iter().map(|(_, share)| share).sum::<f64>();
        if !spending.unpriced.is_empty() {
            let mut together = bar(joined(spending.unpriced.iter().map(label), "; and "), rest, &spending.rest);
            together.figure.insert(0, words("at most "));
            bars.push(together);
        } else if !spending.is_all_spent {
            bars.push(Bar { is_remainder: true, ..bar(vec![words("not spent")], rest, &spending.rest) });
        }
        let whole = bar(vec![words("allowed")], 1.0, &spending.allowed);
        let caption = vec![words("Each event fails with at most the chance beside it. These figures are exact.")];
        Part::Drawing { title: vec![words(SPENT)], picture: Picture::Steps { bars, whole }, caption }
    }

    fn curve(&self, curve: &Curve, bound: &DrawnBound) -> Part {
        let temperature = || self.symbol(&curve.name);
        let point = |opening: &str, (at, value): (f64, f64)| {
            let (start, middle) = (vec![words(opening), temperature(), words(" ")], vec![words(" and the bound is ")]);
            [start, self.estimate(at), middle, self.estimate(value), vec![words(".")]].concat()
        };
        let mut caption =
            vec![words("The curve is a floating-point estimate, and is not certified. All else is held as it is.")];
        caption.extend(point(" At the chosen point, ", curve.chosen));
        if rough(curve.best.1) != rough(curve.chosen.1) {
            caption.extend(point(" At the best one drawn, ", curve.best));
            let warning = " The theorem needs a value that is fixed before the sample: one that is read off this curve \
                           must be paid for with a union bound.";
            caption.extend(curve.is_fixed.then(|| words(warning)));
        }
        let plot = Plot {
            across: vec![temperature(), words(", on a logarithmic scale")],
            up: vec![words("estimated bound on "), self.math(&bound.quantity)],
            points: curve.points.clone(),
            chosen: curve.chosen,
            best: curve.best,
        };
        let title =
            vec![words("The bound against the temperature "), temperature(), words(" of "), name(&curve.theorem)];
        Part::Drawing { title, picture: Picture::Curve(plot), caption }
    }

    fn estimate(&self, value: f64) -> Line {
        vec![Inline::Math(self.notation.estimate(&Formula::decimal(&rough(value))))]
    }
}

fn missing(title: &str, reason: &str) -> Part {
    Part::Drawing { title: vec![words(title)], picture: Picture::Missing, caption: vec![words(reason)] }
}
