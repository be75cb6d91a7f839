//! How the work on an item stops short.

use super::cite::{Obstacle, Stopped};
use super::reason::{Cause, Reason};
use super::verdict::Verdict;
use crate::diagnostic::Place;
use crate::kernel::Refusal;

/// A verdict other than `certified`, and why.
pub struct Setback {
    pub verdict: Verdict,
    pub cause: Cause,
    /// Whether more work could not have changed it.
    pub is_definite: bool,
}

pub type Attempt<T> = Result<T, Box<Setback>>;

/// A failure that more work might have avoided.
impl From<Cause> for Box<Setback> {
    fn from(cause: Cause) -> Box<Setback> {
        let verdict = if cause.reason.code().is_some() { Verdict::Rejected } else { Verdict::Undecided };
        Box::new(Setback { verdict, cause, is_definite: false })
    }
}

impl From<Box<Stopped>> for Box<Setback> {
    fn from(stopped: Box<Stopped>) -> Box<Setback> {
        let Stopped { obstacle, place } = *stopped;
        let definite = match &obstacle {
            Obstacle::Blocked => Some(Verdict::Blocked),
            Obstacle::Unmet(unmet) if unmet.is_false => Some(Verdict::Rejected),
            _ => None,
        };
        let cause = Cause { reason: Reason::Citation(obstacle), place };
        match definite {
            Some(verdict) => Setback::definite(verdict, cause),
            None => cause.into(),
        }
    }
}

impl Setback {
    pub fn definite(verdict: Verdict, cause: Cause) -> Box<Setback> {
        Box::new(Setback { verdict, cause, is_definite: true })
    }

    /// For `map_err` on a step of the kernel.
    pub fn refused_at(place: &Place) -> impl Fn(Refusal) -> Box<Setback> {
        |refusal| Reason::Refused(refusal).at(place).into()
    }
}
