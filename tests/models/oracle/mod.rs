//! What terms mean in a finite model. It reads the kernel's trees, and uses none of its arithmetic or its tables.

mod countable;
mod distribution;
mod functions;
mod model;
mod real;
mod sample;
mod slope;
mod statement;
mod supremum;
mod term;
mod tests;
mod value;

pub use model::{Model, NUMBERS};
pub use real::Real;
pub use statement::Truth;
pub use term::{ARRAYS, Evaluator, MATRIX_WIDTH};
pub use value::{Value, tuples};

/// Why a term has no value to give.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Missing {
    Undefined,
    /// The oracle cannot tell what it is, or even whether it is defined.
    Unsure,
}

pub type Outcome<T> = Result<T, Missing>;

/// A term is defined only if the condition holds.
fn require(condition: Option<bool>) -> Outcome<()> {
    condition.ok_or(Missing::Unsure)?.then_some(()).ok_or(Missing::Undefined)
}

/// One undefined part makes the whole undefined, even after a part that is unsure.
fn all<T>(parts: impl IntoIterator<Item = Outcome<T>>) -> Outcome<Vec<T>> {
    let (mut values, mut is_sure) = (Vec::new(), true);
    for part in parts {
        match part {
            Ok(value) => values.push(value),
            Err(Missing::Unsure) => is_sure = false,
            Err(Missing::Undefined) => return Err(Missing::Undefined),
        }
    }
    is_sure.then_some(values).ok_or(Missing::Unsure)
}
