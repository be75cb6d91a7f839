//! What may be typed. The doc comments here are the help text.

use std::ops::RangeInclusive;
use std::path::PathBuf;

use clap::{Args, ColorChoice, Parser, Subcommand, ValueEnum, value_parser};

use super::effort::Effort;
use super::{guide, snapshot};
use crate::check::Options;

const DIGITS: RangeInclusive<i64> = 1..=1000;
const EXIT_CODES: &str = "Exits 0 if every item is certified, 1 if one is not, and 2 if it could not run.";

#[derive(Parser)]
#[command(name = "surebound", version, about, after_help = EXIT_CODES)]
pub(super) struct Invocation {
    #[command(subcommand)]
    pub command: Command,
    /// When to use colour. `auto` does so on a terminal, unless NO_COLOR is set
    #[arg(long, alias = "colour", global = true, value_name = "WHEN", default_value_t = ColorChoice::Auto)]
    #[arg(display_order = 100)]
    pub color: ColorChoice,
}

#[derive(Subcommand)]
pub(super) enum Command {
    #[command(flatten)]
    Task(Task),
    /// Compare each file's report with its stored snapshot, and say what a reviewer must notice
    Snapshot(snapshot::Arguments),
    /// Before an experiment, vary one typed number and see what it does to the bound
    Plan(super::plan::Arguments),
    /// Print a commented, working proof to start from
    New(guide::New),
    /// Explain a rejection code or a verdict, with a failing and a mended example
    Explain(guide::Explain),
    /// Print a script that completes these commands in a shell
    Completions { shell: clap_complete::Shell },
    /// Typeset the theorems, steps, ledgers and certified numbers of a proof file
    #[command(after_help = EXIT_CODES)]
    Report(super::typeset::Report),
    /// Write the certified closed numeric claims of a proof file as goals for Coq Interval
    #[command(after_help = EXIT_CODES)]
    Export(super::export::Arguments),
    /// Lay out proof files in the standard way
    Fmt(super::format::Arguments),
    /// Run the language server, for an editor
    Lsp(super::lsp::Arguments),
    /// Print the licences of this program, and of the libraries in it
    #[command(alias = "licences")]
    Licenses,
    /// Answer the Python package, one request on each line
    #[command(hide = true)]
    Serve,
    /// List the theorems of the built-in library, or show one with its conditions and an example
    Library {
        /// Such as bernstein
        name: Option<String>,
        /// The form of the text
        #[arg(long, value_enum, default_value_t = PageFormat::Text)]
        format: PageFormat,
        /// Derive every result anew from its proof, and fail if one differs from what is built in
        #[arg(long, conflicts_with_all = ["name", "format"])]
        verify: bool,
    },
}

// The commands that run the checker.
#[derive(Subcommand)]
pub(super) enum Task {
    /// Check proof files, and the *.bound files in folders
    #[command(after_help = EXIT_CODES)]
    Check {
        /// A file, a folder, or - for standard input
        #[arg(required = true, value_name = "PATH")]
        paths: Vec<PathBuf>,
        /// Let items pass that rest on axioms from outside the built-in library
        #[arg(long)]
        allow_axioms: bool,
        /// Check again whenever a proof, or a file that it reads, is saved
        #[arg(long)]
        watch: bool,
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
    Github,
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

    pub fn allows_axioms(&self) -> bool {
        matches!(self, Task::Check { allow_axioms: true, .. })
    }
}
