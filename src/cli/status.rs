//! Writing a command's output, and the exit code that it comes to.

use std::io::{self, Write};

use crate::diagnostic::Diagnostic;
use crate::report::{self, Colour};

#[derive(Clone, Copy)]
pub(super) enum Status {
    Passed = 0,
    NotCertified = 1,
    CouldNotRun = 2,
}

pub(super) fn fail(error: &Diagnostic) -> Status {
    finish("", &report::diagnostic(error, Colour::Ansi), Status::CouldNotRun)
}

/// Writes to both streams. The status stands only if the output could be written.
pub(super) fn finish(output: &str, messages: &str, status: Status) -> Status {
    let written = write(anstream::stdout(), output);
    let failure = written.as_ref().err().map(|error| format!("error: cannot write the report: {error}\n"));
    // There is nowhere left to report a failure of this.
    let _ = write(anstream::stderr(), &format!("{messages}{}", failure.unwrap_or_default()));
    if written.is_ok() { status } else { Status::CouldNotRun }
}

/// A reader that has stopped, as `head` does, is no failure.
pub(super) fn write(mut stream: impl Write, text: &str) -> io::Result<()> {
    match stream.write_all(text.as_bytes()).and_then(|()| stream.flush()) {
        Err(error) if error.kind() == io::ErrorKind::BrokenPipe => Ok(()),
        result => result,
    }
}
