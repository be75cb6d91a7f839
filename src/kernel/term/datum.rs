//! The two views of a datum: its name, which tells what it may depend on, and its value.

use super::{Op, Term};

impl Term {
    /// The term with each datum's name in place of its value.
    pub fn hidden(&self) -> Term {
        self.replace_data(|name, _| name)
    }

    /// The term with each datum's value alone, and no trace of what that may depend on.
    pub fn without_origins(&self) -> Term {
        self.replace_data(|_, value| value)
    }

    fn replace_data(&self, choose: impl Copy + for<'a> Fn(&'a Term, &'a Term) -> &'a Term) -> Term {
        self.transform(&mut |part, _| match part.under(Op::Datum) {
            Some([name, value]) => Some(choose(name, value).replace_data(choose)),
            _ => (!part.has_variables()).then(|| part.clone()),
        })
    }
}
