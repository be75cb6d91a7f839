//! Stored reports: where they lie, and how a new report differs from one.
//!
//! The snapshot of `a/b.bound` is `a/snapshots/b.snap`. So it does not matter where the command is run, and no two
//! proofs share a snapshot.

mod bounds;
mod change;
mod entry;
mod header;
mod migrate;
mod notice;
mod pairing;
mod row;
mod store;
#[cfg(test)]
mod tests;

use std::path::{Path, PathBuf};

pub use notice::{Notice, Topic};
pub use store::{is_orphan, proof_of, snapshot_of};

use crate::diagnostic::Diagnostic;
use header::Stored;

/// What becomes of a report that differs from its snapshot.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Mode {
    /// It is left beside the snapshot, as `NAME.snap.new`.
    Propose,
    /// It replaces the snapshot.
    Update,
}

pub struct Finding {
    pub snapshot: PathBuf,
    pub state: State,
}

pub enum State {
    Unchanged,
    /// An earlier release stored it, and it agrees with the report in all that it records.
    Outdated {
        report: String,
    },
    Missing {
        report: String,
    },
    Changed {
        stored: String,
        report: String,
        notices: Vec<Notice>,
    },
    /// Its proof is gone.
    Orphaned,
}

/// Compares the stable report of a proof with its snapshot. It writes nothing.
pub fn compare(proof: &Path, report: &str) -> Result<Finding, Diagnostic> {
    let snapshot = store::snapshot_of(proof)?;
    let report = header::normalised(report);
    let state = match store::read(&snapshot)? {
        None => State::Missing { report },
        Some(stored) if stored.report == report => State::Unchanged,
        Some(Stored { report: stored, is_first_format, .. }) => {
            let (was, is) = migrate::apart_from_derived_axioms(&stored, &report);
            match if is_first_format { migrate::comparable(&was, &is) } else { (was, is) } {
                (was, is) if was == is => State::Outdated { report },
                (was, is) => State::Changed { notices: change::notices(&was, &is), stored, report },
            }
        }
    };
    Ok(Finding { snapshot, state })
}

impl Finding {
    /// Writes or removes the snapshot, or only its proposal.
    pub fn record(&self, mode: Mode) -> Result<(), Diagnostic> {
        let proposal = store::proposal_of(&self.snapshot);
        let source = store::source_of(&self.snapshot);
        match (&self.state, mode) {
            (State::Missing { report } | State::Changed { report, .. }, Mode::Propose) => {
                return store::write(&proposal, &source, report);
            }
            (State::Missing { report } | State::Outdated { report } | State::Changed { report, .. }, Mode::Update) => {
                store::write(&self.snapshot, &source, report)?;
            }
            (State::Orphaned, Mode::Update) => store::remove(&self.snapshot)?,
            (State::Orphaned | State::Outdated { .. }, Mode::Propose) | (State::Unchanged, _) => {}
        }
        // An earlier proposal is out of date, and must not be there to accept.
        store::remove(&proposal)
    }
}
