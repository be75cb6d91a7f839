//! Numbers and arrays from data files. Each carries its origin, which says what it may depend on.

use std::cell::RefCell;
use std::collections::BTreeMap;
use std::rc::Rc;

use super::scope::{Elaborator, Meaning};
use super::table::Table;
use super::{Elaborated, message};
use crate::data::{self, Key, Node, Problem};
use crate::diagnostic::{Code, Diagnostic};
use crate::kernel::{Head, Op, Stored, Term, Variable};
use crate::number::Rational;
use crate::syntax::{self, Expr, ExprKind, Name, Span};

/// A file, the row of a table, or a part of either.
#[derive(Clone)]
pub struct Data {
    part: Part,
    /// `None` once it is declared fixed.
    pub origin: Option<Variable>,
    /// As it was written: `w.mu`.
    pub text: String,
}

#[derive(Clone)]
enum Part {
    /// With the arrays that were read from its file, by their identities.
    Node(Node, Rc<RefCell<BTreeMap<String, Stored>>>),
    Row(Rc<Table>, Vec<Key>),
}

/// What a name, a field or an indexed part comes to.
pub enum Reference {
    Data(Data),
    Term(Term),
}

impl Data {
    pub fn row(name: &Name, table: Rc<Table>) -> Data {
        Data::new(name, Part::Row(table, Vec::new()))
    }

    fn new(name: &Name, part: Part) -> Data {
        Data { part, origin: Some(Variable::file(&name.text)), text: name.text.clone() }
    }

    pub fn with_origin(self, origin: Option<Variable>) -> Data {
        Data { origin, ..self }
    }

    pub fn is_list(&self) -> bool {
        matches!(&self.part, Part::Node(node, _) if node.is_list())
    }

    fn child(&self, key: Key) -> Result<Data, Problem> {
        let is_word = |name: &str| name.chars().all(|letter| letter.is_alphanumeric() || letter == '_');
        let text = match &key {
            Key::Name(name) if name.starts_with(char::is_alphabetic) && is_word(name) => {
                format!("{}.{name}", self.text)
            }
            Key::Name(name) => format!("{}[\"{name}\"]", self.text),
            Key::Position(position) => format!("{}[{position}]", self.text),
        };
        let part = match &self.part {
            Part::Node(node, arrays) => Part::Node(node.child(&key)?, arrays.clone()),
            Part::Row(table, keys) => Part::Row(table.clone(), keys.iter().cloned().chain([key]).collect()),
        };
        Ok(Data { part, origin: self.origin.clone(), text })
    }

    fn marked(&self, value: Term) -> Term {
        self.origin.iter().fold(value, |value, origin| Term::from(origin).with(Op::Datum, value))
    }
}

/// The term with another origin, or none, for what it takes straight from a file.
pub fn retimed(term: &Term, origin: Option<&Variable>) -> Term {
    term.transform(&mut |part, _| match part.under(Op::Datum) {
        Some([old, value]) if old.as_variable().is_some_and(Variable::is_file) => {
            Some(origin.iter().fold(retimed(value, origin), |value, new| Term::from(*new).with(Op::Datum, value)))
        }
        _ => None,
    })
}

impl Elaborator<'_> {
    fn unreadable(&self, problem: Problem, span: Span) -> Diagnostic {
        message::data_error(problem).at(&self.place(span), "")
    }

    fn open_data(&self, path: &str, span: Span) -> Elaborated<Node> {
        let module = &self.view.modules[self.view.module];
        let file = module.directory.join(path);
        module.data_files.borrow_mut().push(file.clone());
        data::open(&file, path).map_err(|problem| self.unreadable(problem, span))
    }

    pub fn declare_data(&mut self, name: &Name, path: &str, span: Span) -> Elaborated<()> {
        let data = Data::new(name, Part::Node(self.open_data(path, span)?, Rc::default()));
        self.define(name, Meaning::Data(data))
    }

    pub fn table(&mut self, written: &syntax::Table) -> Elaborated<Table> {
        let (node, name, span) = match written {
            syntax::Table::File(path, span) => (self.open_data(path, *span)?, path.clone(), *span),
            syntax::Table::Data(expr) => {
                let data = self.data(expr)?;
                (self.node(&data, expr.span)?.clone(), data.text, expr.span)
            }
        };
        match node.rows().map_err(|problem| self.unreadable(problem, span))? {
            rows if rows.count() == 0 => Err(self.error(Code::Data, span, format!("{name} has no rows"))),
            rows => Ok(Table::new(name, rows)),
        }
    }

    pub fn reference(&mut self, expr: &Expr) -> Elaborated<Reference> {
        if let ExprKind::Part(whole, _) = &expr.kind
            && let ExprKind::Name(head) = &whole.kind
            && let (None, Some(error)) = (self.find(head)?, self.misused_binder(&head.text, expr.span))
        {
            return Err(error);
        }
        let (data, key, span) = match &expr.kind {
            ExprKind::Name(name) => match self.find(name)? {
                Some(Meaning::Data(data)) => return Ok(Reference::Data(data)),
                _ => return self.term(expr).map(Reference::Term),
            },
            ExprKind::Field(whole, field) => (self.data(whole)?, Key::Name(field.text.clone()), field.span),
            ExprKind::Part(whole, index) => match (self.reference(whole)?, self.number(index)?) {
                (Reference::Term(point), k) => {
                    return self.part((point, whole.span), (k, index.span)).map(Reference::Term);
                }
                (Reference::Data(data), k) => match k.as_number() {
                    Some(position) => (data, self.position(position, index.span)?, index.span),
                    None => return self.entry(&data, k, whole.span).map(Reference::Term),
                },
            },
            _ => return self.term(expr).map(Reference::Term),
        };
        data.child(key).map(Reference::Data).map_err(|problem| self.unreadable(problem, span))
    }

    fn position(&self, index: &Rational, span: Span) -> Elaborated<Key> {
        let position = index.to_i64().and_then(|index| usize::try_from(index).ok()).filter(|index| *index > 0);
        position
            .map(Key::Position)
            .ok_or_else(|| self.error(Code::Data, span, "an index is an integer, counted from 1"))
    }

    fn data(&mut self, expr: &Expr) -> Elaborated<Data> {
        match self.reference(expr)? {
            Reference::Data(data) => Ok(data),
            Reference::Term(term) => Err(self
                .misfit("data from a file", &term, expr.span)
                .help("read a file with `data run = \"run.json\"`")),
        }
    }

    fn node<'d>(&self, data: &'d Data, span: Span) -> Elaborated<&'d Node> {
        match &data.part {
            Part::Node(node, _) => Ok(node),
            Part::Row(..) => Err(self
                .error(Code::Sort, span, "a row holds single numbers, and a list is needed here")
                .help("outside `for`, a column of a table is a list: `data runs = \"runs.csv\"`, then `runs.kl[i]`")),
        }
    }

    pub fn term_from(&self, reference: Reference, span: Span) -> Elaborated<Term> {
        match reference {
            Reference::Term(term) => Ok(term),
            Reference::Data(data) => self.datum(&data, span),
        }
    }

    pub fn datum(&self, data: &Data, span: Span) -> Elaborated<Term> {
        let value = match &data.part {
            Part::Node(node, _) => node.number().map(|number| number.value.into()),
            Part::Row(_, keys) if keys.is_empty() => {
                let error = self.error(Code::Sort, span, format!("`{}` is a whole row", data.text));
                return Err(error.help(format!("name a column: `{0}.kl`, or `{0}[\"test error\"]`", data.text)));
            }
            Part::Row(table, keys) => table.cell(keys, &data.text, false),
        };
        value.map(|value| data.marked(value)).map_err(|problem| self.unreadable(problem, span))
    }

    /// How far from a number the value may lie that was rounded to it.
    pub fn rounding_of(&self, data: &Data, span: Span) -> Elaborated<Term> {
        let unreadable = |problem| self.unreadable(problem, span);
        match &data.part {
            Part::Node(node, _) => self.half_unit(node.number().map_err(unreadable)?.last_digit, span),
            Part::Row(table, keys) => table.cell(keys, &data.text, true).map_err(unreadable),
        }
    }

    fn stored(&self, data: &Data, span: Span) -> Elaborated<Stored> {
        let node = self.node(data, span)?;
        let array = node.array().map_err(|problem| self.unreadable(problem, span))?;
        let stored = Stored::new(&data.text, array);
        Ok(match &data.part {
            Part::Node(_, arrays) => arrays.borrow_mut().entry(node.identity()).or_insert(stored).clone(),
            Part::Row(..) => stored,
        })
    }

    fn entry(&self, data: &Data, index: Term, span: Span) -> Elaborated<Term> {
        Ok(data.marked(Term::new(Head::Entry(self.stored(data, span)?), vec![index])))
    }

    pub fn length(&mut self, expr: &Expr) -> Elaborated<Term> {
        let data = self.data(expr)?;
        let count = self.node(&data, expr.span)?.count().map_err(|problem| self.unreadable(problem, expr.span))?;
        Ok(data.marked((count as i64).into()))
    }
}
