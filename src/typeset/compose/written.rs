//! What a file says that has no verdict: declarations and citations.

use super::Composer;
use crate::print::Formula;
use crate::syntax::Points;
use crate::syntax::{Citation, CitationArgument, Import, Item, ItemKind, Name, Statement, Timing};
use crate::typeset::document::{Inline, Line, joined, name, words};

impl Composer<'_> {
    /// Its label and its text.
    pub fn declaration(&self, item: &Item) -> Option<(Line, Line)> {
        let setter = self.setter();
        let hypothesis = |title: &Option<Name>, statement: &Statement| -> Line {
            let label = title.iter().flat_map(|title| [name(&title.text), words(": ")]);
            label.chain([Inline::Math(setter.of_statement(statement))]).collect()
        };
        let (label, line) = match &item.kind {
            ItemKind::Use(Import::Library(path) | Import::File(path)) => ("uses", vec![name(path)]),
            ItemKind::Data { name: data, path, .. } => {
                ("data", vec![self.symbol(&data.text), words(" from "), name(path)])
            }
            ItemKind::Spaces(spaces) => {
                let space = |(space, points): &(Name, Points)| match points {
                    Points::Integers(range) => {
                        vec![self.symbol(&space.text), words(" = "), Inline::Math(self.setter().of_term(range))]
                    }
                    Points::Listed(all) => {
                        vec![self.math(&Formula::listed_space(&space.text, all.iter().map(|point| &point.text)))]
                    }
                    Points::Opaque => vec![self.symbol(&space.text)],
                };
                ("space", joined(spaces.iter().map(space), ", "))
            }
            ItemKind::Declare(timing, all) => {
                let label = match timing {
                    Timing::Population => "population",
                    Timing::Fix => "fix",
                    Timing::Choose => "choose",
                };
                (label, joined(all.iter().map(|declared| vec![Inline::Math(setter.of_declared(declared))]), ", "))
            }
            ItemKind::Sample { name, law } => ("sample", vec![Inline::Math(setter.of_sample(name, law))]),
            ItemKind::Let { name, parameters, body } => {
                ("let", vec![Inline::Math(setter.of_definition(name, parameters, body))])
            }
            ItemKind::Assume(title, statement) => ("assume", hypothesis(title, statement)),
            ItemKind::Observe(title, statement) => ("observe", hypothesis(title, statement)),
            _ => return None,
        };
        Some((vec![words(label)], line))
    }

    pub fn citations(&self, citations: &[Citation]) -> Line {
        joined(citations.iter().map(|citation| self.citation(citation)), ", ")
    }

    fn citation(&self, citation: &Citation) -> Line {
        let mut line = match (&citation.index, &citation.over) {
            (Some(index), Some(over)) => {
                let range = Inline::Math(self.setter().of_binding(index, over, citation.span));
                vec![name(&citation.name.text), words(" over "), range]
            }
            (Some(index), None) => vec![name(format!("{}[{}]", citation.name.text, index.text))],
            (None, _) => vec![name(&citation.name.text)],
        };
        let argument = |argument: &CitationArgument| match argument {
            CitationArgument::Premise(premise) => self.citation(premise),
            CitationArgument::Binder(variable, over) => {
                vec![Inline::Math(self.setter().of_binding(variable, over, citation.span))]
            }
            CitationArgument::Value(value) => vec![Inline::Math(self.setter().of_argument(value))],
        };
        if !citation.arguments.is_empty() {
            line.push(words(" ("));
            line.extend(joined(citation.arguments.iter().map(argument), ", "));
            line.push(words(")"));
        }
        line
    }
}
