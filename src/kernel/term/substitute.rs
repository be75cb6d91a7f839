//! Replacing parts of terms. Bound variables are indices, so nothing is ever captured.

use super::{Head, Sort, Term, Variable};

impl Term {
    /// Replaces all at once. Each term of a pair must stand alone.
    pub fn replace(&self, pairs: &[(Term, Term)]) -> Term {
        self.transform(&mut |term, _| pairs.iter().find(|(old, _)| old == term).map(|(_, new)| new.clone()))
    }

    /// This term with `value` for `variable`.
    pub fn at(&self, variable: &Variable, value: &Term) -> Term {
        self.put(&[variable], std::slice::from_ref(value))
    }

    /// Gives values to variables. A value may mention binders above this term.
    pub(in crate::kernel) fn put(&self, variables: &[&Variable], values: &[Term]) -> Term {
        self.transform(&mut |term, depth| {
            if !term.has_variables() {
                return Some(term.clone());
            }
            let position = variables.iter().position(|variable| term.as_variable() == Some(variable))?;
            Some(values.get(position)?.shift(depth))
        })
    }

    fn shift(&self, by: u32) -> Term {
        self.transform(&mut |term, depth| match term.head() {
            _ if term.loose() <= depth => Some(term.clone()),
            Head::Bound(index, sort) => {
                Some(Term::new(Head::Bound(index.saturating_add(by), sort.clone()), Vec::new()))
            }
            _ => None,
        })
    }

    pub(super) fn close(&self, variable: &Variable) -> Term {
        self.shift(1).at(variable, &Term::new(Head::Bound(0, variable.sort().clone()), Vec::new()))
    }

    /// The body of a binder that stands alone, with `value` for its variable.
    pub fn open(&self, value: &Term) -> Term {
        let invalid = || Term::new(Head::Bound(0, Sort::Invalid), Vec::new());
        match (self.head(), self.arguments().last()) {
            (Head::Binder(_, sort, _), Some(body)) if sort == value.sort() && self.stands_alone() => {
                body.transform(&mut |term, depth| match term.head() {
                    _ if term.loose() <= depth => Some(term.clone()),
                    Head::Bound(_, bound_sort) => Some(if bound_sort == sort { value.shift(depth) } else { invalid() }),
                    _ => None,
                })
            }
            _ => invalid(),
        }
    }

    /// A new variable with the label and sort of this binder's, and the body at it.
    pub fn open_fresh(&self) -> Option<(Variable, Term)> {
        let Head::Binder(_, sort, label) = self.head() else { return None };
        let variable = Variable::new(&label.0, sort.clone());
        let body = self.open(&Term::from(&variable));
        Some((variable, body))
    }
}
