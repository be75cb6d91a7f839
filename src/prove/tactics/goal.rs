//! The kinds of goal that tactics take, other than a plain term.

use crate::kernel::{Fraction, Polynomial, Term};
use crate::prove::context::Under;

/// That a simplified polynomial is nonnegative, or positive.
pub struct SignGoal {
    pub polynomial: Polynomial,
    /// `0 <= polynomial` or `0 < polynomial`.
    pub goal: Term,
}

/// That the difference of the two sides of a simplified comparison is nonnegative, or positive.
pub struct GapGoal {
    pub gap: Fraction,
    pub is_strict: bool,
}

/// `abs(piece) <= bound` for almost every draw, where the bound is integrable.
pub struct SizeGoal {
    pub under: Under,
    pub piece: Term,
}
