//! `union` and `nested`: the rules that read their item at each value of a variable.

use super::range::Extent;
use super::scope::Elaborator;
use super::{BlockKind, Cited, Elaborated, Tuned};
use crate::diagnostic::Code;
use crate::kernel::{Indices, Sort, Term, Variable};
use crate::syntax::{Citation, Name, Over};

impl Elaborator<'_> {
    /// The term with the index of each enclosing union in place of its chosen value.
    pub fn indexed(&self, term: &Term) -> Term {
        self.unions.iter().fold(term.clone(), |term, (chosen, index)| term.at(chosen, &index.into()))
    }

    pub fn union(&mut self, name: &Name, item: &Citation) -> Elaborated<Cited> {
        let (term, text) = (self.name(name)?, &name.text);
        let Some((chosen, indices)) = term.as_variable().and_then(|chosen| self.grids.get_key_value(chosen)) else {
            return Err(self.error(Code::Misuse, name.span, "a union runs over a declared integer or point").help(
                format!("declare it as `choose {text} in 1..20`, `choose {text} in 1..` or `choose {text} in H`"),
            ));
        };
        if self.unions.iter().any(|(outer, _)| outer == chosen) {
            return Err(self.error(Code::Misuse, name.span, format!("this is already inside a union over `{text}`")));
        }
        let indices = match indices {
            Indices::Integers(first, last) => {
                Indices::Integers(self.end(name, first)?, last.as_ref().map(|last| self.end(name, last)).transpose()?)
            }
            Indices::Points => Indices::Points,
        };
        self.union_over(chosen.clone(), indices, item)
    }

    /// `union[j in 1..20](item)`
    pub fn tuned_union(&mut self, name: &Name, over: &Over, item: &Citation) -> Elaborated<Cited> {
        self.check_new(name)?;
        let Extent::Integers(first, last) = self.extent(over)? else {
            let error = self.error(Code::Misuse, name.span, "the checker picks the best only of a range of integers");
            return Err(error.help(format!("write `union[{} in 1..20](item)`", name.text)));
        };
        let (first, last) = (self.end(name, &first)?, last.map(|last| self.end(name, &last)).transpose()?);
        let chosen = self.tune(name, true)?;
        self.scoped(|this| {
            this.bound.push((chosen.clone(), name.span));
            this.union_over(chosen, Indices::Integers(first, last), item)
        })
    }

    /// A number that the checker is to pick, once it has seen all the values.
    pub fn tune(&mut self, name: &Name, is_index: bool) -> Elaborated<Variable> {
        if self.block.kind != BlockKind::Certificate {
            let error =
                self.error(Code::Misuse, name.span, "only in a certificate can the checker pick the best value");
            return Err(error.help(format!("declare `choose {}`, and state the result for that", name.text)));
        }
        let samples: Vec<_> = self.samples.iter().map(|(sample, _)| sample.clone()).collect();
        let variable = Variable::declare(&name.text, Vec::new(), Sort::Number, &samples);
        self.tuned.push(Tuned { variable: variable.clone(), is_index });
        Ok(variable)
    }

    fn union_over(&mut self, chosen: Variable, indices: Indices, item: &Citation) -> Elaborated<Cited> {
        let index = Variable::new(chosen.name(), chosen.sort().clone());
        self.unions.push((chosen.clone(), index.clone()));
        let item = self.citation(item);
        self.unions.pop();
        Ok(Cited::Union { chosen, index, indices, item: Box::new(item?) })
    }

    /// An end of a union's range, which depends on no sample.
    fn end(&self, name: &Name, end: &Term) -> Elaborated<Term> {
        let end = self.indexed(end);
        self.check_timing(&format!("the range of `{}`", name.text), &end, &[], name.span).map_err(|error| {
            error.note("a union pays for every value that could have been chosen").help("fix the range in advance")
        })?;
        Ok(end)
    }

    pub fn nested(&mut self, name: &Name, item: &Citation) -> Elaborated<Cited> {
        self.scoped(|this| {
            let variable = match (this.bound_variable(&name.text), this.declared_at(&name.text)) {
                (Some((variable, _)), _) => variable.clone(),
                (None, None) => this.bind(name, Sort::Number)?,
                (None, Some(place)) => {
                    let message = format!("`nested` needs a variable, and `{}` has one value here", name.text);
                    let error = this.error(Code::Misuse, name.span, message).at(&place, "it is declared here");
                    return Err(error.help("use a new name, or one that the statement's `forall` binds"));
                }
            };
            this.expect(Term::from(&variable), &Sort::Number, name.span)?;
            Ok(Cited::Nested { variable, item: Box::new(this.citation(item)?) })
        })
    }
}
