//! The walk over a term, and the names that are in use along it.

use std::collections::{BTreeSet, HashSet};

use super::abbreviation::Abbreviations;
use super::formula::Formula;
use super::number::number;
use crate::kernel::{Binder, Head, Op, Sort, Stored, Term, Variable};

/// The names that are in use around a term.
#[derive(Clone, Debug, Default)]
pub(super) struct Names {
    pub abbreviations: Abbreviations,
    /// The names of declared functions. A built-in function that one hides is written as `std.log`.
    pub functions: Vec<String>,
    /// The names of declared samples. Only those may be rebound without their law, as in `E[S]`.
    pub samples: BTreeSet<String>,
    /// Of the arrays that share a name, each but the newest gets primes.
    pub arrays: BTreeSet<Stored>,
}

pub(super) struct Writer<'a> {
    names: &'a Names,
    free: HashSet<String>,
    /// The names of the enclosing binders' variables.
    bound: Vec<String>,
}

/// The names of the free variables and points, and of the constants.
pub(super) fn free_names(whole: &Term) -> HashSet<String> {
    let mut free = HashSet::from(["e".to_owned(), "pi".to_owned()]);
    whole.visit(&mut |term| {
        match term.head() {
            Head::Variable(variable) => free.extend([variable.name().to_owned()]),
            Head::Point(space, index) => free.extend(space.points().get(*index).cloned()),
            _ => {}
        }
        true
    });
    free
}

pub(super) fn ill_formed() -> Formula {
    Formula::Verbatim("<ill-formed>".to_owned())
}

impl<'a> Writer<'a> {
    pub fn new(names: &'a Names, whole: &Term) -> Writer<'a> {
        Writer { names, free: free_names(whole), bound: Vec::new() }
    }

    pub fn write(&mut self, term: &Term) -> Formula {
        if *term.sort() == Sort::Invalid {
            return if term.is_oversized() { Formula::Verbatim("<too large>".to_owned()) } else { ill_formed() };
        }
        if let Some((name, arguments)) = self.fold(term) {
            return self.call(name, &arguments);
        }
        match term.head() {
            Head::Number(value) => number(value),
            Head::Variable(variable) => self.call(variable.name(), term.arguments()),
            Head::Bound(index, _) => Formula::Verbatim(format!("<bound {index}>")),
            Head::Point(space, index) => Formula::name(space.points().get(*index).map_or("", String::as_str)),
            Head::Masses(space) => {
                let pairs = space.points().iter().zip(term.arguments());
                Formula::Masses(pairs.map(|(point, mass)| (point.clone(), self.write(mass))).collect())
            }
            Head::Entry(array) => {
                let newer = self.names.arrays.iter().filter(|other| *other > array && other.name() == array.name());
                let name = format!("{}{}", array.name(), "'".repeat(newer.count()));
                match term.arguments() {
                    [index] => Formula::Name(name).indexed(self.write(index)),
                    indices => Formula::Cell(Box::new(Formula::Name(name)), self.list(indices)),
                }
            }
            Head::Op(_) if *term.sort() == Sort::Truth => self.statement(term),
            Head::Op(op) => self.operation(*op, term),
            Head::Binder(Binder::Forall | Binder::Almost, ..) => self.scoped(|writer| writer.quantified(term)),
            Head::Binder(..) => self.scoped(|writer| writer.binder(term)),
        }
    }

    pub fn list(&mut self, terms: &[Term]) -> Vec<Formula> {
        terms.iter().map(|term| self.write(term)).collect()
    }

    pub fn call(&mut self, name: &str, arguments: &[Term]) -> Formula {
        if arguments.is_empty() { Formula::name(name) } else { Formula::Call(name.to_owned(), self.list(arguments)) }
    }

    pub fn built_in(&mut self, name: &str, arguments: &[Term]) -> Formula {
        let is_hidden = self.names.functions.iter().any(|function| function == name);
        self.call(&if is_hidden { format!("std.{name}") } else { name.to_owned() }, arguments)
    }

    /// The abbreviation that this term is, and its arguments.
    pub fn fold(&self, term: &Term) -> Option<(&'a str, Vec<Term>)> {
        self.names.abbreviations.spellings(term).find(|(name, _)| !self.free.contains(*name))
    }

    /// The arguments of `op`, unless the term is written as an abbreviation.
    pub fn inside<'t>(&self, op: Op, term: &'t Term) -> Option<&'t [Term]> {
        term.under(op).filter(|_| self.fold(term).is_none())
    }

    fn scoped(&mut self, write: impl FnOnce(&mut Self) -> Formula) -> Formula {
        let outer = self.bound.len();
        let formula = write(self);
        self.bound.truncate(outer);
        formula
    }

    /// A variable for this binder, under a name that captures nothing, and the body at it.
    pub fn open(&mut self, term: &Term) -> Option<(Variable, Term)> {
        let Head::Binder(_, sort, label) = term.head() else { return None };
        let mut name = label.0.to_string();
        // `E[S]` is meant to rebind `S`, in abbreviations too. Only an `S` that is free inside it clashes.
        let rebinds = matches!(sort, Sort::Sample(_)) && term.variables().iter().all(|free| free.name() != name);
        while !rebinds && self.is_taken(&name) {
            name.push('\'');
        }
        let drawn = self.names.abbreviations.sample(&name, sort).filter(|_| rebinds);
        let variable = drawn.cloned().unwrap_or_else(|| Variable::new(&name, sort.clone()));
        self.bound.push(name);
        let body = term.open(&Term::from(&variable));
        Some((variable, body))
    }

    pub fn is_declared_sample(&self, variable: &Variable) -> bool {
        self.names.samples.contains(variable.name())
            || self.names.abbreviations.sample(variable.name(), variable.sort()).is_some()
    }

    fn is_taken(&self, name: &str) -> bool {
        self.free.contains(name)
            || self.names.abbreviations.has_name(name)
            || self.bound.iter().any(|bound| bound == name)
    }
}
