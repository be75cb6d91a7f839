//! Writing a command's output, and the exit code that it comes to.

use std::io::{self, BufWriter, Write};

use anstream::{AutoStream, ColorChoice};

use crate::diagnostic::Diagnostic;
use crate::report::{self, Colour};

#[derive(Clone, Copy)]
pub(super) enum Status {
    Passed = 0,
    NotCertified = 1,
    CouldNotRun = 2,
}

/// The stream would drop unwanted colours, but in a long table they are a quarter of the text.
pub(super) fn output_colour() -> Colour {
    if AutoStream::choice(&io::stdout()) == ColorChoice::Never { Colour::Plain } else { Colour::Ansi }
}

pub(super) fn fail(error: &Diagnostic) -> Status {
    finish("", &report::diagnostic(error, Colour::Ansi), Status::CouldNotRun)
}

/// Writes to both streams. The status stands only if the output could be written.
pub(super) fn finish(output: &str, messages: &str, status: Status) -> Status {
    finish_pieces(&[output], messages, status)
}

pub(super) fn finish_pieces(output: &[impl AsRef<str>], messages: &str, status: Status) -> Status {
    // Standard output would make a call to the system for each piece, and for each run of text between colours.
    let buffered: Box<dyn Write> = Box::new(BufWriter::with_capacity(1 << 16, io::stdout().lock()));
    let mut stream = AutoStream::new(buffered, AutoStream::choice(&io::stdout()));
    let written = output.iter().try_for_each(|piece| stream.write_all(piece.as_ref().as_bytes()));
    let written = unless_closed(written.and_then(|()| stream.flush()));
    let failure = written.as_ref().err().map(|error| format!("error: cannot write the report: {error}\n"));
    // There is nowhere left to report a failure of this.
    let _ = write(anstream::stderr(), format!("{messages}{}", failure.unwrap_or_default()));
    if written.is_ok() { status } else { Status::CouldNotRun }
}

pub(super) fn write(mut stream: impl Write, text: impl AsRef<[u8]>) -> io::Result<()> {
    unless_closed(stream.write_all(text.as_ref()).and_then(|()| stream.flush()))
}

/// A reader that has stopped, as `head` does, is no failure.
fn unless_closed(written: io::Result<()>) -> io::Result<()> {
    match written {
        Err(error) if error.kind() == io::ErrorKind::BrokenPipe => Ok(()),
        result => result,
    }
}
