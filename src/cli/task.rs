//! `surebound check`, `eval` and `prove`.

use std::collections::BTreeSet;
use std::env;
use std::path::{Path, PathBuf};
use std::rc::Rc;

use super::arguments::{Format, Task};
use super::blank::says_nothing;
use super::status::{Status, finish};
use super::{files, guide, input};
use crate::check::{Checker, Options};
use crate::diagnostic::Diagnostic;
use crate::elaborate::{File, Loader};
use crate::present::FileReport;
use crate::report::{self, Colour};

/// The files of a task, read but not yet checked.
pub(super) struct Loaded {
    files: Vec<Result<Rc<File>, Diagnostic>>,
    options: Options,
    /// Each file that was read, or looked for.
    pub inputs: BTreeSet<PathBuf>,
}

#[derive(Default)]
pub(super) struct Run {
    files: Vec<FileReport>,
    /// Why something could not be checked at all.
    errors: Vec<Diagnostic>,
}

impl Loaded {
    pub fn of(task: &Task) -> Loaded {
        let mut loader = Loader::new();
        let (files, options) = match task {
            Task::Check { paths, effort, .. } => {
                let found = files::find(paths).into_iter();
                (found.map(|path| input::load(&mut loader, &path?)).collect(), effort.options())
            }
            Task::Eval { term, digits, .. } => {
                (vec![Ok(loader.load_term(term))], Options { digits: *digits, ..Options::default() })
            }
            Task::Prove { statement, effort, .. } => (vec![Ok(loader.load_statement(statement))], effort.options()),
        };
        Loaded { files, options, inputs: loader.inputs().into_iter().collect() }
    }

    pub fn check(self) -> Run {
        let (mut checker, mut run) = (Checker::new(self.options), Run::default());
        for file in self.files {
            match file {
                Ok(file) => run.files.push(FileReport::of(checker.check(&file))),
                Err(error) => run.errors.push(error),
            }
        }
        if run.errors.is_empty() && run.files.iter().all(says_nothing) {
            let error = Diagnostic::new(None, "there is nothing to check");
            run.errors.push(error.help("add a `claim`, a `theorem` or a `certificate`"));
        }
        run
    }
}

impl Run {
    pub fn present(&self, task: &Task) -> Status {
        let status = if !self.errors.is_empty() {
            Status::CouldNotRun
        } else if report::items(&self.files).all(|item| task.passes(item.verdict)) {
            Status::Passed
        } else {
            Status::NotCertified
        };
        let (output, messages) = self.report(task);
        let hint = matches!(task.format(), Format::Text).then(|| guide::hint(&self.files)).flatten();
        finish(&output, &(messages + &hint.unwrap_or_default()), status)
    }

    /// What goes to standard output, and what to standard error. The streams drop colour where it is unwanted.
    fn report(&self, task: &Task) -> (String, String) {
        let mut errors: Vec<&Diagnostic> = self.errors.iter().collect();
        let output = match (task.format(), task) {
            (Format::Json, _) => report::json(&self.files, &self.errors),
            (Format::Csv, _) => report::csv(&self.files),
            (Format::Github, _) => {
                // The runner reads both streams, and users' text is safe only inside an annotation.
                errors.clear();
                report::github(&self.files, &self.errors, &folder_in_workspace(), |verdict| task.passes(verdict))
            }
            (Format::Text, Task::Eval { .. }) => {
                errors.extend(report::items(&self.files).filter_map(|item| item.diagnostic.as_ref()));
                report::items(&self.files).filter_map(|item| Some(format!("{}\n", item.value.as_ref()?))).collect()
            }
            (Format::Text, _) => report::terminal(&self.files, Colour::Ansi),
        };
        (output, errors.into_iter().map(|error| report::diagnostic(error, Colour::Ansi)).collect())
    }
}

/// The way from the root of a workflow's checkout to the working directory.
fn folder_in_workspace() -> PathBuf {
    let inside = |root: &Path| Some(env::current_dir().ok()?.strip_prefix(root.canonicalize().ok()?).ok()?.to_owned());
    env::var_os("GITHUB_WORKSPACE").and_then(|root| inside(root.as_ref())).unwrap_or_default()
}
