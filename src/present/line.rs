//! One item on one row, as a report shows it.

use std::borrow::Cow;
use std::rc::Rc;

use super::message::falls_short;
use super::reports::{BlockReport, ItemReport};
use crate::check::{Audit, Figures, KeptFigures, Row};
use crate::diagnostic::Diagnostic;
use crate::print::Answer;

#[derive(Clone, Copy)]
pub struct Line<'a> {
    /// Under `for` it may be that of an earlier row, which came out alike but for what is here.
    pub item: &'a ItemReport,
    /// The row's number and label.
    pub row: Option<(usize, Option<&'a str>)>,
    /// Those of the row, where they are not the item's.
    own_figures: Option<&'a KeptFigures>,
}

impl BlockReport {
    /// Each item, and under `for` on each row.
    pub fn lines(&self) -> impl Iterator<Item = Line<'_>> + Clone {
        let audit = self.audit.as_ref().filter(|audit| !audit.entries.is_empty());
        let entries = audit.into_iter().flat_map(move |audit| {
            audit.entries.iter().map(move |entry| {
                let (item, row) = (&self.items[entry.outcome as usize], entry.row as usize);
                Line { item, row: Some((row + 1, audit.labels.get(row))), own_figures: entry.figures.as_ref() }
            })
        });
        entries.chain(self.items.iter().filter(move |_| audit.is_none()).map(ItemReport::line))
    }

    /// The same, with an item of its own for each row.
    pub fn spelt_out(&self) -> BlockReport {
        let own = |line: Line| ItemReport {
            value: line.value().map(Cow::into_owned),
            diagnostic: line.diagnostic().map(Cow::into_owned),
            ledger: line.item.ledger.clone().filter(|_| !line.is_repeat()),
            row: line.row.map(|(number, label)| Row {
                number,
                label: label.map(str::to_owned),
                figures: line.figures().map(|figures| Rc::new(figures.into_owned())),
            }),
            ..line.item.clone()
        };
        let audit = self.audit.clone().map(|audit| Audit { entries: Rc::default(), ..audit });
        BlockReport { heading: self.heading.clone(), items: self.lines().map(own).collect(), audit }
    }
}

impl ItemReport {
    pub fn line(&self) -> Line<'_> {
        Line { item: self, row: self.row.as_ref().map(|row| (row.number, row.label.as_deref())), own_figures: None }
    }
}

impl<'a> Line<'a> {
    pub fn figures(self) -> Option<Cow<'a, Figures>> {
        self.own_figures.map(KeptFigures::figures).or_else(|| self.item.figures().map(Cow::Borrowed))
    }

    pub fn is_repeat(self) -> bool {
        self.row.map(|(number, _)| number) != self.item.row.as_ref().map(|row| row.number)
    }

    pub fn value(self) -> Option<Cow<'a, Answer>> {
        let (value, own) = (self.item.value.as_ref()?, self.figures().filter(|_| self.is_repeat()));
        Some(own.map_or(Cow::Borrowed(value), |figures| Cow::Owned(Answer::Number(figures.bound.clone()))))
    }

    pub fn diagnostic(self) -> Option<Cow<'a, Diagnostic>> {
        let first = self.item.diagnostic.as_ref()?;
        Some(match self.figures().filter(|_| self.is_repeat() && self.falls_short()) {
            Some(figures) => {
                Cow::Owned(Diagnostic { code: first.code, labels: first.labels.clone(), ..falls_short(&figures) })
            }
            None => Cow::Borrowed(first),
        })
    }

    /// The cells of a table's line: the value or the certified bound, the reported bound, and the shortfall.
    pub fn numbers(self) -> [Option<String>; 3] {
        let figures = self.figures();
        let figures = figures.as_deref();
        [
            self.value().map(|value| value.to_string()).or_else(|| Some(figures?.bound.to_string())),
            figures.and_then(|figures| figures.reported.as_ref()).map(ToString::to_string),
            figures.and_then(|figures| figures.shortfall.as_ref()).map(ToString::to_string),
        ]
    }

    /// Whether the row reports a better bound than the certified one. Its figures then say all that there is to say.
    pub fn falls_short(self) -> bool {
        self.figures().is_some_and(|figures| figures.shortfall.is_some())
    }
}
