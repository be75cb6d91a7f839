//! What may be typed. The doc comments here are the help text.

use std::ops::RangeInclusive;
use std::path::PathBuf;

use clap::{Args, Parser, Subcommand, ValueEnum, value_parser};

use crate::check::Options;

const EFFORTS: RangeInclusive<i64> = 1..=1000;
const DIGITS: RangeInclusive<i64> = 1..=1000;
const EXIT_CODES: &str = "Exits 0 if every item is certified, 1 if one is not, and 2 if it could not run.";

#[derive(Parser)]
#[command(name = "surebound", version, about, after_help = EXIT_CODES)]
pub(super) enum Command {
    #[command(flatten)]
    Task(Task),
    /// Typeset the theorems, steps, ledgers and certified numbers of a proof file
    #[command(after_help = EXIT_CODES)]
    Report(super::typeset::Report),
    /// List the theorems of the built-in library, or show one with its conditions and an example
    Library {
        /// Such as bernstein
        name: Option<String>,
        /// The form of the text
        #[arg(long, value_enum, default_value_t = PageFormat::Text)]
        format: PageFormat,
    },
}

// The commands that run the checker.
#[derive(Subcommand)]
pub(super) enum Task {
    /// Check proof files, and the *.bound files in folders
    #[command(after_help = EXIT_CODES)]
    Check {
        /// A file or a folder
        #[arg(required = true, value_name = "PATH")]
        paths: Vec<PathBuf>,
        /// Let items pass that rest on axioms from outside the built-in library
        #[arg(long)]
        allow_axioms: bool,
        #[command(flatten)]
        effort: Effort,
        #[command(flatten)]
        output: Output,
    },
    /// Print the exact value of a term, or an interval that contains it
    Eval {
        /// Such as 'log(20) / 200'
        #[arg(allow_hyphen_values = true)]
        term: String,
        /// Significant digits of an interval, from 1 to 1000
        #[arg(long, value_name = "N", default_value_t = Options::default().digits)]
        #[arg(value_parser = value_parser!(u32).range(DIGITS))]
        digits: u32,
        #[command(flatten)]
        output: Output,
    },
    /// Check one claim
    Prove {
        /// Such as 'forall x >= 0: log(1 + x) <= x'
        #[arg(allow_hyphen_values = true)]
        statement: String,
        #[command(flatten)]
        effort: Effort,
        #[command(flatten)]
        output: Output,
    },
}

#[derive(Args)]
pub(super) struct Effort {
    /// Multiply the work limit of each item by N, from 1 to 1000
    #[arg(long, value_name = "N", default_value_t = Options::default().effort)]
    #[arg(value_parser = value_parser!(u32).range(EFFORTS))]
    effort: u32,
}

#[derive(Args)]
pub(super) struct Output {
    /// The form of the report
    #[arg(long, value_enum, default_value_t = Format::Text)]
    format: Format,
}

#[derive(Clone, Copy, ValueEnum)]
pub(super) enum Format {
    Text,
    Json,
    Csv,
}

#[derive(Clone, Copy, ValueEnum)]
pub(super) enum PageFormat {
    Text,
    Markdown,
}

impl Task {
    pub fn format(&self) -> Format {
        let (Task::Check { output, .. } | Task::Eval { output, .. } | Task::Prove { output, .. }) = self;
        output.format
    }
}

impl Effort {
    pub fn options(&self) -> Options {
        Options { effort: self.effort, ..Options::default() }
    }
}
