//! A value that the checker picked, for a `?` among a theorem's arguments or for the index of a union.

use crate::kernel::{Fact, Refusal, Term, Variable};
use crate::number::Rational;

#[derive(Clone, Debug)]
pub struct Pick {
    pub variable: Variable,
    pub value: Rational,
}

impl Pick {
    pub fn equation(&self) -> Term {
        Term::from(&self.variable).equals(self.value.clone())
    }

    /// The fact without the equation among its hypotheses. The kernel refuses if an event mentions the variable.
    pub fn put_in(&self, fact: &Fact) -> Result<Fact, Refusal> {
        let is_number = Fact::defined(&self.value.clone().into(), &[])?;
        fact.discharge(&self.equation())?.generalize(&self.variable)?.specialize(&is_number)?.modus_ponens(&is_number)
    }
}
