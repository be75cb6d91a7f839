//! The ways into the printer.

use super::abbreviation::Abbreviations;
use super::formula::Formula;
use super::writer::{Names, Writer, free_names};
use crate::kernel::{Head, Term, Value, Variable};

/// The most characters that [`Printer::brief`] keeps.
const BRIEF_LENGTH: usize = 300;

#[derive(Clone, Debug, Default)]
pub struct Printer {
    names: Names,
}

impl Printer {
    /// A printer that folds these abbreviations back. They come oldest first.
    pub fn new(abbreviations: &[(String, Value)]) -> Printer {
        Printer::default().folding(abbreviations)
    }

    /// A copy that folds these abbreviations instead.
    pub fn folding(&self, abbreviations: &[(String, Value)]) -> Printer {
        let Names { functions, samples, arrays, .. } = &self.names;
        let (functions, samples, arrays) = (functions.clone(), samples.clone(), arrays.clone());
        Printer { names: Names { abbreviations: Abbreviations::new(abbreviations), functions, samples, arrays } }
    }

    /// Keeps these functions apart from the built-in ones, and notes the samples and arrays of these terms.
    pub fn among<'a>(mut self, functions: Vec<String>, terms: impl Iterator<Item = &'a Term>) -> Printer {
        for term in terms {
            let drawn = term.as_drawing().and_then(|(sample, _)| sample.as_variable());
            self.names.samples.extend(drawn.map(|sample| sample.name().to_owned()));
            term.visit(&mut |part| {
                if let Head::Entry(array) = part.head() {
                    self.names.arrays.insert(array.clone());
                }
                part.has_entries()
            });
        }
        self.names.functions = functions;
        self
    }

    pub fn formula(&self, term: &Term) -> Formula {
        Writer::new(&self.names, term).write(term)
    }

    pub fn print(&self, term: &Term) -> String {
        self.formula(term).to_string()
    }

    /// `name(parameters)` and the body, with primes on a parameter whose name the body uses for something else.
    pub fn definition(&self, name: &str, value: &Value) -> (Formula, Formula) {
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
        (Writer::new(&Names::default(), &body).call(name, &parameters), self.formula(&body))
    }

    /// A long term is cut, and ends in `...`.
    pub fn brief_formula(&self, term: &Term) -> Formula {
        let whole = self.formula(term);
        let is_long = whole.to_string().chars().nth(BRIEF_LENGTH).is_some();
        if is_long { Formula::Cut { whole: Box::new(whole), length: BRIEF_LENGTH } } else { whole }
    }

    /// For messages: the text of [`Printer::brief_formula`].
    pub fn brief(&self, term: &Term) -> String {
        self.brief_formula(term).to_string()
    }
}
