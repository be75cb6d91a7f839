//! What a proof takes from a data file: one number, an array, or a cell of each row.

use std::cell::RefCell;
use std::collections::BTreeMap;
use std::rc::Rc;

use super::Cell;
use crate::data::{Address, Arrangement, Node};
use crate::kernel::{Head, Op, Sort, Stored, Term, Value, Variable};
use crate::number::Rational;

#[derive(Debug)]
pub struct DataFile {
    /// As it was written.
    pub name: String,
    pub contents: Node,
}

#[derive(Debug)]
pub struct Datum {
    /// It is spelt as the datum was, such as `run.kl`, and may depend on every sample.
    pub name: Variable,
    pub file: Rc<DataFile>,
    pub address: Address,
    pub aspect: Aspect,
    pub numbers: Numbers,
    pub arrangement: Arrangement,
}

/// What is taken of the part of the file at an address.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Aspect {
    Value,
    /// By so many indices.
    Entries(usize),
    /// Of this axis. That of the first has the timing of that of the whole.
    Length(usize),
    /// How far the value may lie that was rounded to it.
    Rounding {
        is_rate: bool,
    },
}

#[derive(Clone, Debug)]
pub enum Numbers {
    One(Rational),
    Array(Stored),
    Cell(Cell),
}

/// An opened file, with what has been taken from it.
pub struct Opened {
    pub file: Rc<DataFile>,
    pub arrays: RefCell<BTreeMap<(Address, Arrangement), Stored>>,
    /// By their spelling, so that two mentions of one datum are one term.
    taken: RefCell<BTreeMap<(String, Aspect), Rc<Datum>>>,
}

impl Opened {
    pub fn new(name: &str, contents: Node) -> Rc<Opened> {
        Opened::within(Rc::new(DataFile { name: name.to_owned(), contents }))
    }

    pub fn within(file: Rc<DataFile>) -> Rc<Opened> {
        Rc::new(Opened { file, arrays: RefCell::default(), taken: RefCell::default() })
    }

    /// `numbers` is told the datum's name, unless that has been taken before.
    pub fn take(
        &self,
        text: &str,
        (address, arrangement): (Address, Arrangement),
        aspect: Aspect,
        numbers: impl FnOnce(&str) -> Numbers,
    ) -> Rc<Datum> {
        let (name, parameters) = match aspect {
            Aspect::Value => (text.to_owned(), Vec::new()),
            Aspect::Entries(indices) => (text.to_owned(), vec![Sort::Number; indices]),
            Aspect::Length(_) => (format!("len({text})"), Vec::new()),
            Aspect::Rounding { .. } => (format!("rounding({text})"), Vec::new()),
        };
        let new = || {
            let (numbers, name) = (numbers(&name), Variable::file(&name, parameters));
            Rc::new(Datum { name, file: self.file.clone(), address, aspect, numbers, arrangement })
        };
        self.taken.borrow_mut().entry((text.to_owned(), aspect)).or_insert_with(new).clone()
    }
}

impl Datum {
    /// The datum under a name, which says what it may depend on. An array is a function of the index.
    pub fn value(&self, name: &Variable) -> Value {
        let parameters: Vec<_> = name.parameters().iter().map(|sort| Variable::new("i", sort.clone())).collect();
        let index: Vec<_> = parameters.iter().map(Term::from).collect();
        let value = match &self.numbers {
            Numbers::One(number) => number.clone().into(),
            Numbers::Array(array) => Term::new(Head::Entry(array.clone()), index.clone()),
            Numbers::Cell(cell) => Term::from(&cell.variable),
        };
        Value { parameters, body: Term::call(name, index).with(Op::Datum, value) }
    }
}

/// The name of the datum that this term is, if it is one.
pub fn datum_name(term: &Term) -> Option<&Variable> {
    match term.under(Op::Datum)?.first()?.head() {
        Head::Variable(name) => Some(name),
        _ => None,
    }
}

/// The names of all the data in a term, in the order written.
pub fn datum_names(term: &Term) -> Vec<Variable> {
    let mut names = Vec::new();
    term.visit(&mut |part| {
        names.extend(datum_name(part).cloned());
        part.has_variables()
    });
    names
}

/// The term with plain numbers for the data that were fixed in advance. Nothing need hide those.
pub fn with_fixed_values(term: &Term) -> Term {
    term.transform(&mut |part, _| match (datum_name(part), part.operands()) {
        (Some(name), [value]) if name.is_sample_free() => Some(with_fixed_values(value)),
        _ => (!part.has_variables()).then(|| part.clone()),
    })
}
