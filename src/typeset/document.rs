//! What a report says, in no particular format.

use super::math::TypesetFormula;
use crate::check::Verdict;

#[derive(Debug)]
pub struct Document {
    /// The name of the file.
    pub(super) title: String,
    pub(super) parts: Vec<Part>,
}

pub type Line = Vec<Inline>;

#[derive(Clone, Debug)]
pub enum Inline {
    /// Our own words, which are plain ASCII prose.
    Words(String),
    /// A user's name for something.
    Name(String),
    /// Prose that a user wrote or had a hand in, such as a source or a message.
    Quote(String),
    Math(TypesetFormula),
    Verdict(Verdict),
}

#[derive(Debug)]
pub enum Part {
    Heading(Line),
    Subheading(&'static str),
    Paragraph(Line),
    /// A block's conclusion. Its lead names the verdict.
    Conclusion {
        verdict: Verdict,
        lead: Line,
        statement: Inline,
        remarks: Vec<Line>,
    },
    /// Short labels, each with what it labels.
    List(Vec<(Line, Line)>),
    Table {
        headings: Vec<&'static str>,
        rows: Vec<Vec<Line>>,
    },
    /// Only HTML has drawings.
    Drawing {
        title: Line,
        picture: Picture,
        caption: Line,
    },
}

#[derive(Debug)]
pub enum Picture {
    /// Each bar starts where the one before it ends, and the whole spans them all.
    Steps {
        bars: Vec<Bar>,
        whole: Bar,
    },
    Curve(Plot),
    /// The caption says why.
    Missing,
}

#[derive(Debug)]
pub struct Bar {
    pub label: Line,
    pub length: f64,
    pub figure: Line,
    /// Whether it is what the other bars leave of the whole.
    pub is_remainder: bool,
}

/// A curve over a logarithmic axis.
#[derive(Debug)]
pub struct Plot {
    pub across: Line,
    pub up: Line,
    pub points: Vec<(f64, f64)>,
    pub chosen: (f64, f64),
    pub best: (f64, f64),
}

pub fn words(text: impl Into<String>) -> Inline {
    Inline::Words(text.into())
}

pub fn name(text: impl Into<String>) -> Inline {
    Inline::Name(text.into())
}

/// The lines in a row, with the words between them.
pub fn joined(lines: impl IntoIterator<Item = Line>, between: &str) -> Line {
    lines.into_iter().flat_map(|line| [vec![words(between)], line]).skip(1).flatten().collect()
}

/// How every format marks a verdict.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Tone {
    Good,
    Doubtful,
    Bad,
}

impl Tone {
    pub fn of(verdict: Verdict) -> Tone {
        match verdict {
            Verdict::Certified => Tone::Good,
            Verdict::Assumed => Tone::Doubtful,
            Verdict::Refuted | Verdict::Undecided | Verdict::Rejected | Verdict::Blocked => Tone::Bad,
        }
    }
}

/// A float to four significant digits, with no trailing zeros.
pub fn rough(value: f64) -> String {
    let rounded: f64 = format!("{value:.3e}").parse().unwrap_or(value);
    match rounded.abs() {
        0.0 => "0".to_owned(),
        1e-5..1e7 => rounded.to_string(),
        _ => format!("{rounded:e}"),
    }
}
