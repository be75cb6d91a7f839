//! Terms and statements in the language's own spelling.
//!
//! A ledger is printed from here, so the text must mean exactly what the term does.

mod abbreviation;
mod arithmetic;
mod binder;
mod quantifier;
mod statement;
#[cfg(test)]
mod tests;
mod text;
mod writer;

use std::collections::BTreeSet;

use crate::kernel::{Head, Stored, Term, Value, Variable};
use abbreviation::Abbreviations;
use writer::{Writer, free_names};

/// The most characters that [`Printer::brief`] keeps.
const BRIEF_LENGTH: usize = 300;

#[derive(Clone, Debug, Default)]
pub struct Printer {
    abbreviations: Abbreviations,
    /// The names of declared functions. A built-in function that one hides is written as `std.log`.
    functions: Vec<String>,
    /// Of those that share a name, each but the newest gets primes.
    arrays: BTreeSet<Stored>,
}

impl Printer {
    /// A printer that folds these abbreviations back. They come oldest first.
    pub fn new(abbreviations: &[(String, Value)]) -> Printer {
        Printer::default().folding(abbreviations)
    }

    /// The same printer, with other abbreviations.
    pub fn folding(&self, abbreviations: &[(String, Value)]) -> Printer {
        let (functions, arrays) = (self.functions.clone(), self.arrays.clone());
        Printer { abbreviations: Abbreviations::new(abbreviations), functions, arrays }
    }

    /// Keeps these functions apart from the built-in ones, and the arrays of these terms from one another.
    pub fn among<'a>(mut self, functions: Vec<String>, terms: impl Iterator<Item = &'a Term>) -> Printer {
        for term in terms {
            term.visit(&mut |part| {
                if let Head::Entry(array) = part.head() {
                    self.arrays.insert(array.clone());
                }
                part.has_entries()
            });
        }
        Printer { functions, ..self }
    }

    pub fn print(&self, term: &Term) -> String {
        Writer::new(self, term).write(term).string
    }

    /// `name(parameters) = body`, with primes on a parameter whose name the body uses for something else.
    pub fn definition(&self, name: &str, value: &Value) -> String {
        let anonymous = |parameter: &Variable| Term::from(&Variable::new("", parameter.sort().clone()));
        let mut taken = free_names(&value.apply(&value.parameters.iter().map(anonymous).collect::<Vec<_>>()));
        let renamed = |parameter: &Variable| {
            let mut name = parameter.name().to_owned();
            while !taken.insert(name.clone()) {
                name.push('\'');
            }
            Term::from(&if name == parameter.name() {
                parameter.clone()
            } else {
                Variable::new(&name, parameter.sort().clone())
            })
        };
        let parameters: Vec<Term> = value.parameters.iter().map(renamed).collect();
        let body = value.apply(&parameters);
        format!("{} = {}", Writer::new(&Printer::default(), &body).call(name, &parameters).string, self.print(&body))
    }

    /// For messages: a long term is cut, and ends in `...`.
    pub fn brief(&self, term: &Term) -> String {
        let text = self.print(term);
        match text.char_indices().nth(BRIEF_LENGTH) {
            Some((end, _)) => format!("{} ...", text[..end].trim_end()),
            None => text,
        }
    }
}
