//! `surebound fmt`.

use std::fmt::Display;
use std::io;
use std::path::{Path, PathBuf};
use std::rc::Rc;

use clap::Args;

use super::status::{Status, finish, write};
use super::{files, input};
use crate::diagnostic::{Diagnostic, Place, Source};
use crate::disk::{self, Owner};
use crate::elaborate::{read_source, syntax_error};
use crate::format::{Refusal, format};
use crate::report::{self, Colour};

const EXIT_CODES: &str =
    "Exits 0 on success, 1 if a file does not parse or --check finds one to format, and 2 if it could not run.";
const STANDARD_INPUT: &str = "<stdin>";

#[derive(Args)]
#[command(after_help = EXIT_CODES)]
pub(super) struct Arguments {
    /// A file or a folder. A lone - formats standard input to standard output
    #[arg(required = true, value_name = "PATH")]
    paths: Vec<PathBuf>,
    /// Write nothing, and list the files that are not formatted
    #[arg(long)]
    check: bool,
}

/// The line to print about one file, or why it was left as it is.
type Outcome = Result<String, (Status, Diagnostic)>;

pub(super) fn run(arguments: &Arguments) -> Status {
    let outcomes: Vec<Outcome> = if arguments.paths == [Path::new("-")] {
        vec![format_input(arguments.check)]
    } else {
        let found = files::find(&arguments.paths);
        if !arguments.check {
            files::clear_leftovers_beside(found.iter().flatten().map(|path| files::resolved(path)));
        }
        found.into_iter().map(|path| format_file(&path.map_err(could_not_run)?, arguments.check)).collect()
    };
    let (mut output, mut messages, mut statuses) = (String::new(), String::new(), Vec::new());
    for outcome in outcomes {
        match outcome {
            Ok(text) => {
                statuses.extend((arguments.check && !text.is_empty()).then_some(Status::NotCertified));
                output += &text;
            }
            Err((status, error)) => {
                statuses.push(status);
                messages += &report::diagnostic(&error, Colour::Ansi);
            }
        }
    }
    finish(&output, &messages, statuses.into_iter().max_by_key(|status| *status as u8).unwrap_or(Status::Passed))
}

fn format_input(only_checks: bool) -> Outcome {
    let text = input::read().map_err(|error| failure("read", STANDARD_INPUT, &error))?;
    let formatted = formatted(STANDARD_INPUT, &text)?;
    if only_checks {
        return Ok(first_difference(STANDARD_INPUT, &text, &formatted));
    }
    // The stream of the reports would strip escape codes out of a comment.
    write(io::stdout(), &formatted).map_err(|error| failure("write", "<stdout>", &error))?;
    Ok(String::new())
}

fn format_file(path: &Path, only_checks: bool) -> Outcome {
    let name = path.display().to_string();
    let text = read_source(path, &name).map_err(could_not_run)?;
    let formatted = formatted(&name, &text)?;
    if only_checks || formatted == text {
        return Ok(first_difference(&name, &text, &formatted));
    }
    let written = disk::replace(&files::resolved(path), &formatted, Owner::MustStay);
    written.map_err(|error| failure("write", &name, &error))?;
    Ok(format!("formatted {}\n", report::escaped(&name)))
}

fn formatted(name: &str, text: &str) -> Outcome {
    format(text).map_err(|refusal| match refusal {
        Refusal::Syntax(error) => {
            let source = Rc::new(Source { name: name.to_owned(), text: text.to_owned(), is_built_in: false });
            let error = syntax_error(&error, &Place { source, span: error.span });
            (Status::NotCertified, error.note(format!("{name} is left as it is")))
        }
        Refusal::WouldChange => {
            let error = Diagnostic::new(None, format!("formatting {name} would change how it is read"));
            could_not_run(error.note("it is left as it is; this is a fault of the formatter"))
        }
    })
}

fn first_difference(name: &str, text: &str, formatted: &str) -> String {
    if text == formatted {
        return String::new();
    }
    let pairs = text.split_inclusive('\n').zip(formatted.split_inclusive('\n'));
    let line = 1 + pairs.take_while(|(old, new)| old == new).count();
    format!("{}:{line}: not formatted\n", report::escaped(name))
}

fn failure(action: &str, name: &str, error: &impl Display) -> (Status, Diagnostic) {
    could_not_run(Diagnostic::new(None, format!("cannot {action} {name}: {error}")))
}

fn could_not_run(error: Diagnostic) -> (Status, Diagnostic) {
    (Status::CouldNotRun, error)
}
