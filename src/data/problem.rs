//! Why a file, or a part of one, gives no number.

use std::fmt::Display;
use std::io;

/// The most characters of a file's own text that a message repeats.
const MAX_QUOTED: usize = 60;

#[derive(Clone, Debug)]
pub struct Problem {
    /// Names the file as the user wrote it, and the row, column or index.
    pub message: String,
    pub help: Option<String>,
    /// The file is too large to read, or claims a size that it does not have.
    pub is_limit: bool,
    /// The file may mean several things here, so no other reading of it can stand in for this one.
    pub(super) is_ambiguous: bool,
}

impl Problem {
    pub(super) fn new(message: String) -> Problem {
        Problem { message, help: None, is_limit: false, is_ambiguous: false }
    }

    pub(super) fn ambiguous(message: String) -> Problem {
        Problem { is_ambiguous: true, ..Problem::new(message) }
    }

    pub fn limit(message: String) -> Problem {
        Problem { is_limit: true, ..Problem::new(message) }
    }

    pub(super) fn too_many(place: &str, limit: impl Display, things: &str) -> Problem {
        Problem::limit(format!("{place} has more than {limit} {things}, which is the limit"))
    }

    pub(super) fn unreadable(place: &str, error: &io::Error) -> Problem {
        match error.kind() {
            io::ErrorKind::NotFound => Problem::new(format!("there is no file {place}")),
            io::ErrorKind::UnexpectedEof => Problem::new(format!("{place} is cut short")),
            _ => Problem::new(format!("cannot read {place}: {error}")),
        }
    }

    pub(super) fn pickle(place: &str) -> Problem {
        Problem::new(format!("{place} is a Python pickle, which is never loaded because it can run any code"))
            .with_help("save plain arrays with `numpy.savez` or `safetensors.torch.save_file`, or numbers as JSON")
    }

    pub(super) fn with_help(self, help: impl Into<String>) -> Problem {
        Problem { help: Some(help.into()), ..self }
    }
}

/// A file's own text as a message shows it: short, and on one line.
pub fn shown(text: &str) -> String {
    let mut letters = text.chars().map(|letter| if letter.is_control() { ' ' } else { letter });
    let start: String = letters.by_ref().take(MAX_QUOTED).collect();
    if letters.next().is_some() { start + "..." } else { start }
}

pub fn quoted(text: &str) -> String {
    format!("`{}`", shown(text))
}

/// "1 row", "2 rows".
pub fn counted(count: usize, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}
