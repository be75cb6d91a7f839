//! `surebound report`: one file's results, typeset.

use std::path::PathBuf;

use clap::{Args, ValueEnum};

use super::blank::says_nothing;
use super::effort::Effort;
use super::progress;
use super::status::{Status, fail, finish};
use crate::check::Checker;
use crate::diagnostic::Diagnostic;
use crate::drawing::drawings;
use crate::elaborate::Loader;
use crate::present::FileReport;
use crate::report;
use crate::typeset;

#[derive(Args)]
pub(super) struct Report {
    /// A proof file
    file: PathBuf,
    /// The form of the report
    #[arg(long, value_enum, default_value_t = Format::Markdown)]
    format: Format,
    /// Exit 0 even if items rest on axioms from outside the built-in library. They are still marked as assumed
    #[arg(long)]
    allow_axioms: bool,
    #[command(flatten)]
    effort: Effort,
}

#[derive(Clone, Copy, ValueEnum)]
enum Format {
    /// A document for pdflatex, whose body can go into a paper
    Latex,
    /// For a pull request, with mathematics as GitHub and GitLab show it
    Markdown,
    /// One file that needs no network, with drawings
    Html,
}

impl Report {
    pub fn run(&self) -> Status {
        match progress::while_showing(|| self.write()) {
            Ok((text, true)) => finish(&text, "", Status::Passed),
            Ok((text, false)) => {
                // The report usually goes to a file, where nobody sees it at once.
                let warning = "warning: not every item is certified; the report marks them, and `surebound check` \
                               explains them\n";
                finish(&text, warning, Status::NotCertified)
            }
            Err(error) => fail(&error),
        }
    }

    /// The report, and whether every item passes.
    fn write(&self) -> Result<(String, bool), Diagnostic> {
        if self.file.is_dir() {
            let error = Diagnostic::new(None, format!("{} is a folder", self.file.display()));
            return Err(error.help("a report is on one proof file"));
        }
        let file = Loader::new().load(&self.file)?;
        let mut checker = Checker::new(self.effort.options());
        let outcome = FileReport::of(checker.check(&file));
        if says_nothing(&outcome) {
            let error = Diagnostic::new(None, "there is nothing to report");
            return Err(error.help("add a `claim`, a `theorem` or a `certificate`"));
        }
        let text = match self.format {
            Format::Latex => typeset::latex(&typeset::compose(&file, &outcome, &[])),
            Format::Markdown => typeset::markdown(&typeset::compose(&file, &outcome, &[])),
            Format::Html => typeset::html(&typeset::compose(&file, &outcome, &drawings(&mut checker, &file))),
        };
        Ok((text, report::items(&[outcome]).all(|item| item.verdict.passes(self.allow_axioms))))
    }
}
