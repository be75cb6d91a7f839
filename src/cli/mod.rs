//! The command line: the only part that prints, or knows of exit codes.

mod arguments;
mod blank;
mod completions;
mod effort;
mod export;
mod files;
mod format;
mod guide;
mod input;
mod library;
mod licenses;
mod lsp;
mod plan;
mod progress;
mod serve;
mod snapshot;
mod stack;
mod status;
mod task;
mod typeset;
mod watch;
mod workers;

use std::process::ExitCode;

use anstream::ColorChoice;
use clap::Parser;

pub use stack::with_large_stack;

use crate::diagnostic::Diagnostic;
use arguments::{Command, Format, Invocation, Task};
use status::{Status, fail, finish};
use task::Run;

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
        Command::Task(task) => progress::while_showing(|| Run::of(task)).present(task),
        Command::Snapshot(arguments) => snapshot::run(arguments),
        Command::Plan(arguments) => plan::run(arguments),
        Command::Licenses => finish(&licenses::TEXTS.join("\n\n"), "", Status::Passed),
        Command::Serve => serve::run(),
        Command::New(arguments) => guide::new(arguments),
        Command::Explain(arguments) => guide::explain(arguments),
        Command::Completions { shell } => completions::run(*shell),
        Command::Report(report) => report.run(),
        Command::Export(arguments) => export::run(arguments),
        Command::Fmt(arguments) => format::run(arguments),
        Command::Lsp(arguments) => lsp::run(arguments),
        Command::Library { verify: true, .. } => library::verify(),
        Command::Library { name, format, .. } => match library::describe(name.as_deref(), *format) {
            Ok(text) => finish(&text, "", Status::Passed),
            Err(error) => fail(&error),
        },
    }
}
