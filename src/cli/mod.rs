//! The command line: the only part that prints, or knows of exit codes.

mod arguments;
mod completions;
mod export;
mod files;
mod format;
mod guide;
mod input;
mod library;
mod lsp;
mod progress;
mod snapshot;
mod stack;
mod typeset;
mod watch;

use std::collections::BTreeSet;
use std::env;
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::process::ExitCode;
use std::rc::Rc;

use anstream::ColorChoice;
use clap::Parser;

pub use stack::with_large_stack;

use crate::check::{Checker, FileOutcome, Options};
use crate::diagnostic::Diagnostic;
use crate::elaborate::{File, Loader};
use crate::report::{self, Colour};
use crate::syntax::{BlockKind, Item, ItemKind, parse_file};
use arguments::{Command, Format, Invocation, Task};

#[derive(Clone, Copy)]
enum Status {
    Passed = 0,
    NotCertified = 1,
    CouldNotRun = 2,
}

/// The files of a task, read but not yet checked.
struct Loaded {
    files: Vec<Result<Rc<File>, Diagnostic>>,
    options: Options,
    /// Each file that was read, or looked for.
    inputs: BTreeSet<PathBuf>,
}

#[derive(Default)]
struct Run {
    files: Vec<FileOutcome>,
    /// Why something could not be checked at all.
    errors: Vec<Diagnostic>,
}

pub fn main() -> ExitCode {
    let Invocation { command, color } = Invocation::parse();
    ColorChoice::write_global(match color {
        clap::ColorChoice::Auto => ColorChoice::Auto,
        clap::ColorChoice::Always => ColorChoice::Always,
        clap::ColorChoice::Never => ColorChoice::Never,
    });
    ExitCode::from(with_large_stack(|| execute(&command)) as u8)
}

fn execute(command: &Command) -> Status {
    match command {
        Command::Task(task @ Task::Check { watch: true, paths, .. }) => watch::run(task, paths),
        Command::Task(task @ (Task::Eval { .. } | Task::Prove { .. })) if matches!(task.format(), Format::Github) => {
            fail(&Diagnostic::new(None, "`--format github` is only for `check`, since it marks the lines of files"))
        }
        Command::Task(task) => progress::while_showing(|| Loaded::of(task).check()).present(task),
        Command::Snapshot(arguments) => snapshot::run(arguments),
        Command::New(arguments) => guide::new(arguments),
        Command::Explain(arguments) => guide::explain(arguments),
        Command::Completions { shell } => completions::run(*shell),
        Command::Report(report) => report.run(),
        Command::Export(arguments) => export::run(arguments),
        Command::Fmt(arguments) => format::run(arguments),
        Command::Lsp(arguments) => lsp::run(arguments),
        Command::Library { name, format } => match library::describe(name.as_deref(), *format) {
            Ok(text) => finish(&text, "", Status::Passed),
            Err(error) => fail(&error),
        },
    }
}

fn fail(error: &Diagnostic) -> Status {
    finish("", &report::diagnostic(error, Colour::Ansi), Status::CouldNotRun)
}

/// Writes to both streams. The status stands only if the output could be written.
fn finish(output: &str, messages: &str, status: Status) -> Status {
    let written = write(anstream::stdout(), output);
    let failure = written.as_ref().err().map(|error| format!("error: cannot write the report: {error}\n"));
    // There is nowhere left to report a failure of this.
    let _ = write(anstream::stderr(), &format!("{messages}{}", failure.unwrap_or_default()));
    if written.is_ok() { status } else { Status::CouldNotRun }
}

impl Loaded {
    fn of(task: &Task) -> Loaded {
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

    fn check(self) -> Run {
        let (mut checker, mut run) = (Checker::new(self.options), Run::default());
        for file in self.files {
            match file {
                Ok(file) => run.files.push(checker.check(&file)),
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

/// A file of definitions alone is sound. One that is blank, or only names other files, would pass with nothing checked.
fn says_nothing(file: &FileOutcome) -> bool {
    let is_definition = |item: &Item| match &item.kind {
        ItemKind::Block(block) => block.kind == BlockKind::Setting,
        kind => matches!(kind, ItemKind::Let { .. }),
    };
    file.blocks.iter().all(|block| block.items.is_empty()) && !parse_file(&file.source.text).iter().any(is_definition)
}

impl Run {
    fn present(&self, task: &Task) -> Status {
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

/// A reader that has stopped, as `head` does, is no failure.
fn write(mut stream: impl Write, text: &str) -> io::Result<()> {
    match stream.write_all(text.as_bytes()).and_then(|()| stream.flush()) {
        Err(error) if error.kind() == io::ErrorKind::BrokenPipe => Ok(()),
        result => result,
    }
}
