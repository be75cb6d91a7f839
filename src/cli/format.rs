//! `surebound fmt`.

use std::fmt::Display;
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::rc::Rc;

use clap::Args;
use tempfile::NamedTempFile;

use super::{Status, files, finish, input};
use crate::diagnostic::{Diagnostic, Place, Source};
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
        let found = files::find(&arguments.paths).into_iter();
        found.map(|path| format_file(&path.map_err(could_not_run)?, arguments.check)).collect()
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
    super::write(io::stdout(), &formatted).map_err(|error| failure("write", "<stdout>", &error))?;
    Ok(String::new())
}

fn format_file(path: &Path, only_checks: bool) -> Outcome {
    let name = path.display().to_string();
    let text = read_source(path, &name).map_err(could_not_run)?;
    let formatted = formatted(&name, &text)?;
    if only_checks || formatted == text {
        return Ok(first_difference(&name, &text, &formatted));
    }
    replace(path, &formatted).map_err(|error| failure("write", &name, &error))?;
    Ok(format!("formatted {name}\n"))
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
    format!("{name}:{}: not formatted\n", 1 + pairs.take_while(|(old, new)| old == new).count())
}

/// A reader sees the old text or the new, never a part. A link stays a link, and the permissions stay as they are.
fn replace(path: &Path, text: &str) -> io::Result<()> {
    let path = path.canonicalize()?;
    let permissions = path.metadata()?.permissions();
    if permissions.readonly() {
        return Err(io::Error::other("it is read-only"));
    }
    let mut file = NamedTempFile::new_in(path.parent().unwrap_or(&path))?;
    file.write_all(text.as_bytes())?;
    file.as_file().set_permissions(permissions)?;
    file.as_file().sync_all()?;
    file.persist(&path).map(drop).map_err(|failure| failure.error)
}

fn failure(action: &str, name: &str, error: &impl Display) -> (Status, Diagnostic) {
    could_not_run(Diagnostic::new(None, format!("cannot {action} {name}: {error}")))
}

fn could_not_run(error: Diagnostic) -> (Status, Diagnostic) {
    (Status::CouldNotRun, error)
}
