//! What the search does when the kernel refuses a step.

use std::cell::RefCell;
use std::panic::Location;

use crate::kernel::Refusal;
use crate::meter;

const MAX_KEPT: usize = 16;

/// A step that a tactic took to be sound, and that the kernel refused. It is a bug in that tactic, and costs a proof.
#[derive(Debug)]
pub struct UnexpectedRefusal {
    pub refusal: Refusal,
    pub place: &'static Location<'static>,
}

thread_local!(static UNEXPECTED: RefCell<Vec<UnexpectedRefusal>> = const { RefCell::new(Vec::new()) });

/// The first refusals on this thread since the last call. The tests fail on any.
pub fn take_unexpected_refusals() -> Vec<UnexpectedRefusal> {
    UNEXPECTED.take()
}

/// A tactic says of each call to the kernel whether it expects it to succeed.
pub trait Refusable<T> {
    /// For a step that can fail only by passing a limit.
    fn expected(self) -> Option<T>;
    /// For a guess, which the kernel is asked to judge.
    fn attempted(self) -> Option<T>;
}

impl<T> Refusable<T> for Result<T, Refusal> {
    #[track_caller]
    fn expected(self) -> Option<T> {
        match self {
            Ok(value) => Some(value),
            Err(Refusal::TooLarge) => None,
            Err(_) if meter::has_run_out() => None,
            Err(refusal) => {
                let place = Location::caller();
                UNEXPECTED.with_borrow_mut(|kept| {
                    kept.extend((kept.len() < MAX_KEPT).then_some(UnexpectedRefusal { refusal, place }));
                });
                None
            }
        }
    }

    fn attempted(self) -> Option<T> {
        Result::ok(self)
    }
}

#[test]
fn only_an_unexpected_refusal_is_kept() {
    let misfit = || crate::kernel::Fact::assume(&1.into());
    assert!(misfit().attempted().is_none() && take_unexpected_refusals().is_empty());
    assert!(misfit().expected().is_none());
    assert!(matches!(take_unexpected_refusals()[..], [UnexpectedRefusal { refusal: Refusal::Shape, .. }]));
}
