//! A report in one of its forms. Each file's section is written where the file was checked, and then they are joined.

use std::path::PathBuf;

use super::tally::Tally;
use super::terminal::Colour;
use super::{github, json, spreadsheet, terminal};
use crate::check::Verdict;
use crate::diagnostic::Diagnostic;
use crate::present::FileReport;

pub enum Form {
    Terminal(Colour),
    Json,
    Csv,
    /// `folder` leads from the root of the repository to the working directory. What passes is only a warning.
    Github {
        folder: PathBuf,
        allows_axioms: bool,
    },
}

pub struct Section {
    name: String,
    text: String,
    pub tally: Tally,
}

impl Form {
    pub fn section(&self, file: &FileReport) -> Section {
        let text = match self {
            Form::Terminal(colour) => terminal::section(file, *colour),
            Form::Json => json::section(file),
            Form::Csv => spreadsheet::section(file),
            Form::Github { folder, allows_axioms } => github::section(file, folder, *allows_axioms),
        };
        Section { name: file.source.name.clone(), text, tally: Tally::of(file) }
    }

    /// How the report tells why something could not be checked at all.
    pub fn error(&self, error: &Diagnostic) -> String {
        match self {
            Form::Json => error.message.clone(),
            Form::Github { .. } => github::error(error),
            Form::Terminal(_) | Form::Csv => String::new(),
        }
    }

    /// The pieces of the whole, in order.
    pub fn report(&self, sections: Vec<Section>, errors: Vec<String>) -> Vec<String> {
        let (files, tally, mut pieces) = (sections.len(), sections.iter().map(|it| it.tally).sum(), Vec::new());
        for (position, Section { name, text, .. }) in sections.into_iter().enumerate() {
            pieces.extend(match self {
                Form::Terminal(colour) if files > 1 => Some(terminal::heading(&name, *colour)),
                Form::Json => Some(if position == 0 { "\n    " } else { ",\n    " }.to_owned()),
                _ => None,
            });
            pieces.push(text);
        }
        let (opening, closing) = match self {
            Form::Terminal(colour) => (String::new(), terminal::closing_count(tally, files, *colour)),
            Form::Json => json::frame(files, &errors),
            Form::Csv => (spreadsheet::headings(), String::new()),
            Form::Github { .. } => {
                let certified = tally.count(|verdict| verdict == Verdict::Certified);
                (String::new(), errors.concat() + &format!("{certified} of {} certified\n", tally.count(|_| true)))
            }
        };
        [opening].into_iter().chain(pieces).chain([closing]).collect()
    }
}
