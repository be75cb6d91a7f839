//! Terms: their sorts, what they depend on, where they are defined, and their normal forms. Nothing here makes a fact.

mod build;
mod datum;
mod dependence;
mod domain;
mod family;
mod formation;
mod fraction;
mod head;
mod identity;
mod node;
mod normal;
mod operation;
mod polynomial;
mod program;
mod sort;
mod space;
mod stored;
mod substitute;
mod sum;
mod variable;
mod walk;

pub use family::Family;
pub use formation::MAX_DEPTH;
pub use fraction::is_radicand;
pub use head::{Head, Label};
pub use node::{Fraction, MAX_SIZE, Monomial, Polynomial, Term};
pub use normal::small_factors;
pub use operation::{Binder, Extent, Op};
pub use polynomial::MAX_MONOMIALS;
pub use program::{Compiler, Program};
pub use sort::Sort;
pub use space::Space;
pub use stored::Stored;
pub use variable::Variable;
