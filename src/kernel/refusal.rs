//! Why a rule did not apply.

use super::Variable;

/// Why a rule did not apply.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Refusal {
    /// A premise or an argument has the wrong form or sort.
    Shape,
    Undefined,
    TooLarge,
    /// The arithmetic does not come out.
    Mismatch,
    /// A variable is mentioned where it may not be.
    NotFree,
    /// An event over the sample would mention the variable, which may depend on it.
    DependsOnSample {
        variable: Variable,
        sample: Variable,
    },
    /// An event over the sample mentions the variable that was to be quantified.
    NotUniform {
        variable: Variable,
        sample: Variable,
    },
    /// An event is not among those that were planned with the values hidden.
    Unplanned,
    /// The fact rests on something that is not allowed here.
    Unsupported,
}

impl Refusal {
    pub(super) fn unless(self, condition: bool) -> Result<(), Refusal> {
        if condition { Ok(()) } else { Err(self) }
    }
}
