//! What went wrong and where, in the one form that feeds every output.

use std::rc::Rc;

use crate::syntax::Span;

#[derive(Debug)]
pub struct Source {
    /// The path as the user would write it, or a library module's name.
    pub name: String,
    pub text: String,
    pub is_built_in: bool,
}

#[derive(Clone, Debug)]
pub struct Place {
    pub source: Rc<Source>,
    pub span: Span,
}

impl Place {
    /// The text of a statement or term, on one line and without its comments.
    pub fn text(&self) -> String {
        let lines = self.source.text.get(self.span.start..self.span.end).unwrap_or_default().split(['\n', '\r']);
        let mut text = String::new();
        for line in lines {
            let mut is_quoted = false;
            for letter in line.chars().chain([' ']) {
                is_quoted ^= letter == '"';
                let is_gap = !is_quoted && (letter.is_whitespace() || letter == '#');
                if !is_gap || !text.ends_with(' ') {
                    text.push(if is_gap { ' ' } else { letter });
                }
                if is_gap && letter == '#' {
                    break;
                }
            }
        }
        text.trim().to_owned()
    }
}

/// The stable name of a reason for rejection.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Code {
    Syntax,
    /// A name that is not declared, declared twice, or ambiguous.
    Name,
    /// A number where a point belongs, a wrong count of arguments, and the like.
    Sort,
    /// An item that may not stand where it does, or a rule cited on a fact of the wrong form.
    Misuse,
    Import,
    /// A data file that cannot be read, or a part of one that is missing or is no number.
    Data,
    Undefined,
    EmptyRange,
    DependsOnSample,
    NotObservable,
    UnmetAssumption,
    ProbabilityBudget,
    ContradictoryAssumptions,
    Limit,
}

impl Code {
    pub fn as_str(self) -> &'static str {
        match self {
            Code::Syntax => "syntax",
            Code::Name => "name",
            Code::Sort => "sort",
            Code::Misuse => "misuse",
            Code::Import => "import",
            Code::Data => "data",
            Code::Undefined => "undefined",
            Code::EmptyRange => "empty-range",
            Code::DependsOnSample => "depends-on-sample",
            Code::NotObservable => "not-observable",
            Code::UnmetAssumption => "unmet-assumption",
            Code::ProbabilityBudget => "probability-budget",
            Code::ContradictoryAssumptions => "contradictory-assumptions",
            Code::Limit => "limit",
        }
    }
}

#[derive(Clone, Debug)]
pub struct Diagnostic {
    /// A rejection has a code. The explanation of any other verdict has none.
    pub code: Option<Code>,
    pub message: String,
    /// The first is the main place. A label may be empty.
    pub labels: Vec<(Place, String)>,
    pub notes: Vec<String>,
    pub help: Option<String>,
}

impl Diagnostic {
    pub fn new(code: impl Into<Option<Code>>, message: impl Into<String>) -> Diagnostic {
        Diagnostic { code: code.into(), message: message.into(), labels: Vec::new(), notes: Vec::new(), help: None }
    }

    pub fn at(mut self, place: &Place, label: impl Into<String>) -> Diagnostic {
        self.labels.reserve_exact(1);
        self.labels.push((place.clone(), label.into()));
        self
    }

    pub fn note(mut self, note: impl Into<String>) -> Diagnostic {
        self.notes.push(note.into());
        self
    }

    pub fn help(mut self, help: impl Into<String>) -> Diagnostic {
        self.help = Some(help.into());
        self
    }
}
