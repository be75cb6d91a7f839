//! Why an item has no goal.

use std::fmt;

use crate::check::Verdict;

#[derive(Clone, Copy, Debug)]
pub enum Omission {
    NotCertified(Verdict),
    InTable,
    HasProbability,
    NotClosed,
    /// What it uses.
    Unsupported(&'static str),
    TooLong,
    AtEdge,
    Unenclosed,
}

impl fmt::Display for Omission {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Omission::NotCertified(verdict) => write!(out, "it is {}, not certified", verdict.as_str()),
            Omission::InTable => write!(out, "it is about the rows of a table"),
            Omission::HasProbability => write!(out, "it holds only with a probability"),
            Omission::NotClosed => write!(out, "it has variables"),
            Omission::Unsupported(what) => write!(out, "it uses {what}"),
            Omission::TooLong => write!(out, "it is too long when written out"),
            Omission::AtEdge => write!(out, "an argument is not clear of the edge of its function's domain"),
            Omission::Unenclosed => write!(out, "intervals cannot tell whether it holds"),
        }
    }
}
