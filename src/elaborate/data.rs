//! Files, their parts, and the numbers and arrays in them.

use std::rc::Rc;

use super::datum::{Aspect, Datum, Numbers, Opened, with_fixed_values};
use super::scope::{Elaborator, Meaning};
use super::table::{Table, tolerance};
use super::{Elaborated, message};
use crate::data::{self, Address, Key, Node, Problem};
use crate::diagnostic::{Code, Diagnostic};
use crate::kernel::{Stored, Term};
use crate::number::Rational;
use crate::syntax::{self, Expr, ExprKind, Name, Span};

/// A file, the row of a table, or a part of either.
#[derive(Clone)]
pub struct Data {
    part: Part,
    opened: Rc<Opened>,
    /// As it was written: `w.mu`.
    pub text: String,
}

#[derive(Clone)]
enum Part {
    Node(Node),
    Row(Rc<Table>, Vec<Key>),
}

/// What a name, a field or an indexed part comes to.
pub enum Reference {
    Data(Data),
    Term(Term),
}

impl Data {
    pub fn is_list(&self) -> bool {
        matches!(&self.part, Part::Node(node) if node.is_list())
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
            Part::Node(node) => Part::Node(node.child(&key)?),
            Part::Row(table, keys) => Part::Row(table.clone(), keys.iter().cloned().chain([key]).collect()),
        };
        Ok(Data { part, opened: self.opened.clone(), text })
    }
}

impl Elaborator<'_> {
    fn unreadable(&self, problem: Problem, span: Span) -> Diagnostic {
        message::data_error(problem).at(&self.place(span), "")
    }

    fn open_data(&self, name: &str, path: &str, span: Span) -> Elaborated<Data> {
        let module = &self.view.modules[self.view.module];
        let file = module.directory.join(path);
        module.data_files.borrow_mut().push(file.clone());
        let node = data::open(&file, path).map_err(|problem| self.unreadable(problem, span))?;
        Ok(Data { opened: Opened::new(path, node.clone()), part: Part::Node(node), text: name.to_owned() })
    }

    pub fn declare_data(&mut self, name: &Name, path: &str, span: Span) -> Elaborated<()> {
        let data = self.open_data(&name.text, path, span)?;
        self.define(name, Meaning::Data(data))
    }

    /// The table of a `for`, and what the name of its row means.
    pub fn table(&mut self, row: &Name, written: &syntax::Table) -> Elaborated<(Rc<Table>, Data)> {
        let (whole, span) = match written {
            syntax::Table::File(path, span) => (self.open_data(path, path, *span)?, *span),
            syntax::Table::Data(expr) => (self.data(expr)?, expr.span),
        };
        let rows = self.node(&whole, span)?.rows().map_err(|problem| self.unreadable(problem, span))?;
        if rows.count() == 0 {
            return Err(self.error(Code::Data, span, format!("{} has no rows", whole.text)));
        }
        let table = Rc::new(Table::new(whole.text, rows));
        // Two tables may call their rows by one name, so each keeps its own record of what was taken.
        let opened = Opened::new(&whole.opened.file.name, whole.opened.file.contents.clone());
        Ok((table.clone(), Data { part: Part::Row(table, Vec::new()), opened, text: row.text.clone() }))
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
                    return self.part((point, whole.span), (with_fixed_values(&k), index.span)).map(Reference::Term);
                }
                (Reference::Data(data), k) => match with_fixed_values(&k).as_number() {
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
            Part::Node(node) => Ok(node),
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
        let unreadable = |problem| self.unreadable(problem, span);
        let (address, numbers) = match &data.part {
            Part::Node(node) => (node.address(), Numbers::One(node.number().map_err(unreadable)?.value)),
            Part::Row(_, keys) if keys.is_empty() => {
                let error = self.error(Code::Sort, span, format!("`{}` is a whole row", data.text));
                return Err(error.help(format!("name a column: `{0}.kl`, or `{0}[\"test error\"]`", data.text)));
            }
            Part::Row(table, keys) => {
                let cell = table.cell(keys, &data.text, false).map_err(unreadable)?;
                (cell.address(), Numbers::Cell(cell))
            }
        };
        Ok(self.term_at(&self.take(data, address, Aspect::Value, numbers), &[]))
    }

    /// How far from a number the value may lie that was rounded to it.
    pub fn rounding_of(&self, data: &Data, span: Span) -> Elaborated<Term> {
        let unreadable = |problem| self.unreadable(problem, span);
        let (address, numbers) = match &data.part {
            Part::Node(node) => {
                let half_unit = tolerance(node.number().map_err(unreadable)?.last_digit);
                (node.address(), Numbers::One(self.exactly(half_unit, span)?))
            }
            Part::Row(table, keys) => {
                let cell = table.cell(keys, &data.text, true).map_err(unreadable)?;
                (cell.address(), Numbers::Cell(cell))
            }
        };
        Ok(self.term_at(&self.take(data, address, Aspect::Rounding, numbers), &[]))
    }

    pub fn array(&self, data: &Data, span: Span) -> Elaborated<Rc<Datum>> {
        let node = self.node(data, span)?;
        let array = node.array().map_err(|problem| self.unreadable(problem, span))?;
        let mut arrays = data.opened.arrays.borrow_mut();
        let stored = arrays.entry(node.address()).or_insert_with(|| Stored::new(&data.text, array)).clone();
        Ok(self.take(data, node.address(), Aspect::Entries, Numbers::Array(stored)))
    }

    fn entry(&self, data: &Data, index: Term, span: Span) -> Elaborated<Term> {
        Ok(self.term_at(&self.array(data, span)?, &[index]))
    }

    pub fn length(&mut self, expr: &Expr) -> Elaborated<Term> {
        let data = self.data(expr)?;
        let node = self.node(&data, expr.span)?;
        let count = node.count().map_err(|problem| self.unreadable(problem, expr.span))?;
        Ok(self.term_at(&self.take(&data, node.address(), Aspect::Length, Numbers::One((count as i64).into())), &[]))
    }

    /// Every number from a file passes through here, and so gets a name that says where it came from.
    fn take(&self, data: &Data, address: Address, aspect: Aspect, numbers: Numbers) -> Rc<Datum> {
        let datum = data.opened.take(&data.text, address, aspect, numbers);
        self.view.modules[self.view.module].data_names.borrow_mut().insert(datum.name.clone(), Rc::downgrade(&datum));
        datum
    }

    fn term_at(&self, datum: &Rc<Datum>, index: &[Term]) -> Term {
        datum.value(&self.timed(datum)).apply(index)
    }
}
