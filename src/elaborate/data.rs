//! Files, their parts, and the numbers and arrays in them.

use std::rc::Rc;

use super::cell::{Taken, tolerance};
use super::data_part::{Data, Part};
use super::datum::{Aspect, Datum, Numbers, Opened, with_fixed_values};
use super::scope::{Elaborator, Meaning};
use super::table::{Group, Table};
use super::{Elaborated, message};
use crate::data::{self, Address, Arrangement, Format, Key, Node, Problem};
use crate::diagnostic::{Code, Diagnostic};
use crate::kernel::{Stored, Term};
use crate::number::Rational;
use crate::syntax::{self, Argument, Expr, ExprKind, Item, ItemKind, Name, Span};

/// What a name, a field or an indexed part comes to.
pub enum Reference {
    Data(Data),
    Term(Term),
}

impl Elaborator<'_> {
    fn unreadable(&self, problem: Problem, span: Span) -> Diagnostic {
        message::data_error(problem).at(&self.place(span), "")
    }

    fn open_data(&self, name: &str, path: &str, format: Option<&syntax::Format>, span: Span) -> Elaborated<Data> {
        let module = &self.view.modules[self.view.module];
        let file = module.directory.join(path);
        module.data_files.borrow_mut().push(file.clone());
        let format = format.map(|written| self.format(written)).transpose()?;
        let node = data::open(&file, path, format.as_ref()).map_err(|problem| self.unreadable(problem, span))?;
        Ok(Data { opened: Opened::new(path, node.clone()), part: Part::Node(node), text: name.to_owned() })
    }

    pub fn declare_data(
        &mut self,
        name: &Name,
        path: &str,
        format: Option<&syntax::Format>,
        span: Span,
    ) -> Elaborated<()> {
        let data = self.open_data(&name.text, path, format, span)?;
        self.define(name, Meaning::Data(data))
    }

    /// The table of a `for`, or that of each of its groups, and what the name of its row means there.
    pub fn tables(&mut self, written: &syntax::Loop) -> Elaborated<Vec<(Rc<Table>, Data)>> {
        let (whole, span) = match &written.table {
            syntax::Table::File(path, span) => (self.open_data(path, path, written.format.as_ref(), *span)?, *span),
            syntax::Table::Data(expr) => (self.picked(expr, written.format.as_ref())?, expr.span),
        };
        let unreadable = |problem| self.unreadable(problem, span);
        let rows = self.node(&whole, span)?.rows().map_err(unreadable)?;
        if rows.count() == 0 {
            return Err(self.error(Code::Data, span, format!("{} has no rows", whole.text)));
        }
        let text = &written.row.text;
        if let (Some(first), Some(last)) = (written.by.first(), written.by.last()) {
            let (keys, span) =
                (written.by.iter().map(|name| Key::Name(name.text.clone())), first.span.through(last.span));
            let groups = rows.groups(&keys.collect::<Vec<_>>()).map_err(|problem| self.unreadable(problem, span))?;
            let column = self.place(span).text();
            let table = |(position, (label, node))| {
                let opened = Opened::within(whole.opened.file.clone());
                let group = Group { column: column.clone(), label, position, opened: opened.clone() };
                let table = Table::new(format!("{} by {column}", whole.text), rows.clone(), Some(group));
                (Rc::new(table), Data { part: Part::Node(node), opened, text: text.clone() })
            };
            return Ok(groups.into_iter().enumerate().map(table).collect());
        }
        rows.check_audit(goal_count(&written.items)).map_err(unreadable)?;
        let table = Rc::new(Table::new(whole.text, rows, None));
        let (opened, text) = (table.opened(&whole.opened.file), text.clone());
        Ok(vec![(table.clone(), Data { part: Part::Row { table, joined: None, keys: Vec::new() }, opened, text })])
    }

    /// `run.results as table(rows = 1..5)`
    fn picked(&mut self, expr: &Expr, format: Option<&syntax::Format>) -> Elaborated<Data> {
        let data = self.data(expr)?;
        let Some(written) = format else { return Ok(data) };
        let rows = match self.format(written)? {
            Format::Table(stated) if !stated.cuts_text() => stated.rows,
            _ => None,
        };
        let Some(rows) = rows else {
            let message = format!("`{}` has been read already, so only `rows` can be stated here", data.text);
            return Err(self
                .error(Code::Data, written.name.span, message)
                .help("state the rest after the file's path"));
        };
        let node = self.node(&data, expr.span)?.picked(&rows).map_err(|problem| self.unreadable(problem, expr.span))?;
        // The ledger says which rows of a whole file were taken.
        let is_whole_file = data.opened.file.contents.address() == node.address();
        let opened = if is_whole_file { Opened::new(&data.opened.file.name, node.clone()) } else { data.opened };
        Ok(Data { part: Part::Node(node), opened, text: data.text })
    }

    pub fn reference(&mut self, expr: &Expr) -> Elaborated<Reference> {
        let (mut start, mut fields) = (expr, Vec::new());
        while let ExprKind::Field(whole, field) = &start.kind {
            fields.insert(0, field);
            start = whole;
        }
        let term = match &start.kind {
            ExprKind::Name(name) => match self.find(name)? {
                Some(Meaning::Data(data)) => return self.fields(data, &fields).map(Reference::Data),
                _ => self.term(start)?,
            },
            ExprKind::Part(whole, index) => {
                if let ExprKind::Name(head) = &whole.kind
                    && let (None, Some(error)) = (self.find(head)?, self.misused_binder(&head.text, start.span))
                {
                    return Err(error);
                }
                match self.reference(whole)? {
                    Reference::Data(data) => return self.data_at(data, whole.span, index, &fields),
                    Reference::Term(point) => {
                        let k = with_fixed_values(&self.number(index)?);
                        self.part((point, whole.span), (k, index.span))?
                    }
                }
            }
            ExprKind::Cell(whole, indices) => {
                let (data, indices) = (self.data(whole)?, indices.iter().map(|index| self.number(index)));
                let indices = indices.collect::<Result<Vec<_>, _>>()?;
                self.entry(&data, &indices, start.span)?
            }
            ExprKind::Call(name, arguments) if name.text == "sorted" && self.declared_at("sorted").is_none() => {
                let [Argument { name: None, value: list, .. }] = &arguments[..] else {
                    return self.term(start).map(Reference::Term);
                };
                let data = self.data(list)?;
                let node =
                    self.node(&data, list.span)?.sorted().map_err(|problem| self.unreadable(problem, list.span))?;
                let sorted = Data { part: Part::Node(node), text: format!("sorted({})", data.text), ..data };
                return self.fields(sorted, &fields).map(Reference::Data);
            }
            _ => self.term(start)?,
        };
        if fields.is_empty() { Ok(Reference::Term(term)) } else { Err(self.not_data(&term, start.span)) }
    }

    /// `data[index]`, and the fields after it. `items[i].score` is `items.score[i]`.
    fn data_at(&mut self, data: Data, span: Span, index: &Expr, fields: &[&Name]) -> Elaborated<Reference> {
        if let Some((table, row)) = self.keyed_row(index)? {
            let (opened, text) = (table.opened(&data.opened.file), format!("{}[key({row})]", data.text));
            let part = Part::Row { table, joined: Some(self.node(&data, span)?.clone()), keys: Vec::new() };
            return self.fields(Data { part, opened, text }, fields).map(Reference::Data);
        }
        let k = self.number(index)?;
        let Some(position) = with_fixed_values(&k).as_number().cloned() else {
            return self.entry(&self.fields(data, fields)?, &[k], span).map(Reference::Term);
        };
        let key = self.position(&position, index.span)?;
        let item = |data: &Data| data.child(key.clone()).map_err(|problem| self.unreadable(problem, index.span));
        let is_table = matches!(&data.part, Part::Node(node) if node.is_table());
        let part = if is_table { item(&self.fields(data, fields)?) } else { self.fields(item(&data)?, fields) };
        part.map(Reference::Data)
    }

    fn fields(&self, data: Data, fields: &[&Name]) -> Elaborated<Data> {
        fields.iter().try_fold(data, |data, field| {
            data.child(Key::Name(field.text.clone())).map_err(|problem| self.unreadable(problem, field.span))
        })
    }

    /// The table and the name of the row, if the index is `key(row)`. A function of that name comes first.
    fn keyed_row(&mut self, index: &Expr) -> Elaborated<Option<(Rc<Table>, String)>> {
        let ExprKind::Call(function, arguments) = &index.kind else { return Ok(None) };
        if function.text != "key" || self.find(function)?.is_some() {
            return Ok(None);
        }
        if let [Argument { name: None, value, .. }] = &arguments[..]
            && let Reference::Data(Data { part: Part::Row { table, joined: None, keys }, text, .. }) =
                self.reference(value)?
            && keys.is_empty()
        {
            return Ok(Some((table, text)));
        }
        Err(self.error(Code::Sort, index.span, "`key` takes the row of a `for`"))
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
            Reference::Term(term) => Err(self.not_data(&term, expr.span)),
        }
    }

    fn not_data(&self, term: &Term, span: Span) -> Diagnostic {
        self.misfit("data from a file", term, span).help("read a file with `data run = \"run.json\"`")
    }

    fn node<'d>(&self, data: &'d Data, span: Span) -> Elaborated<&'d Node> {
        match &data.part {
            Part::Node(node) => Ok(node),
            Part::Row { .. } => Err(self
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
            Part::Row { joined: None, keys, .. } if keys.is_empty() => {
                let error = self.error(Code::Sort, span, format!("`{}` is a whole row", data.text));
                return Err(error.help(format!("name a column: `{0}.kl`, or `{0}[\"test error\"]`", data.text)));
            }
            Part::Row { table, joined, keys } => {
                let (address, cell) =
                    table.cell(joined.as_ref(), keys, &data.text, Taken::Number).map_err(unreadable)?;
                (address, Numbers::Cell(cell))
            }
        };
        Ok(self.term_at(&self.take(data, address, Aspect::Value, numbers), &[]))
    }

    /// How far from a number the value may lie that was rounded to it.
    pub fn rounding_of(&self, data: &Data, is_rate: bool, span: Span) -> Elaborated<Term> {
        let unreadable = |problem| self.unreadable(problem, span);
        let (address, numbers) = match &data.part {
            Part::Node(node) => {
                let half_unit = tolerance(&node.number().map_err(unreadable)?, is_rate);
                (node.address(), Numbers::One(self.exactly(half_unit, span)?))
            }
            Part::Row { table, joined, keys } => {
                let taken = Taken::Tolerance { is_rate };
                let (address, cell) = table.cell(joined.as_ref(), keys, &data.text, taken).map_err(unreadable)?;
                (address, Numbers::Cell(cell))
            }
        };
        Ok(self.term_at(&self.take(data, address, Aspect::Rounding { is_rate }, numbers), &[]))
    }

    /// The list, or with several indices the matrix.
    pub fn array(&self, data: &Data, indices: usize, span: Span) -> Elaborated<Rc<Datum>> {
        let (node, unreadable) = (self.node(data, span)?, |problem| self.unreadable(problem, span));
        let key = (node.address(), node.arrangement());
        let known = data.opened.arrays.borrow().get(&key).cloned();
        // A column of lists is a matrix, and no list of numbers.
        let stored =
            match known.filter(|known| indices > 1 || node.count().is_ok_and(|count| count as i64 == known.count())) {
                Some(known) => known,
                None => {
                    let flat = || Ok((node.array()?, node.axes().unwrap_or_default()));
                    let (array, axes) = if indices == 1 { flat() } else { node.grid() }.map_err(unreadable)?;
                    let stored =
                        Stored::with_axes(&data.text, array, axes.into_iter().map(|length| length as i64).collect());
                    data.opened.arrays.borrow_mut().entry(key).or_insert(stored).clone()
                }
            };
        if stored.lengths(indices).is_none() {
            return Err(self.lacks_axes(data, &node.axes().map_err(unreadable)?, &format!("{indices} indices"), span));
        }
        Ok(self.take(data, node.address(), Aspect::Entries(indices), Numbers::Array(stored)))
    }

    fn lacks_axes(&self, data: &Data, axes: &[usize], asked: &str, span: Span) -> Diagnostic {
        let shape: Vec<_> = axes.iter().map(usize::to_string).collect();
        self.error(Code::Data, span, format!("{} has the shape ({}), and so no {asked}", data.text, shape.join(", ")))
    }

    fn entry(&self, data: &Data, indices: &[Term], span: Span) -> Elaborated<Term> {
        Ok(self.term_at(&self.array(data, indices.len(), span)?, indices))
    }

    /// The number of entries or rows, or the length of one axis.
    pub fn length(&mut self, expr: &Expr, axis: Option<&Expr>) -> Elaborated<Term> {
        let mut data = self.data(expr)?;
        let position = axis.map(|axis| Ok::<_, Diagnostic>((self.number(axis)?, axis.span))).transpose()?;
        let (node, unreadable) = (self.node(&data, expr.span)?.clone(), |problem| self.unreadable(problem, expr.span));
        let (axis, count) = match position {
            None => (1, node.count().map_err(unreadable)?),
            Some((axis, span)) => {
                let axes = node.axes().map_err(unreadable)?;
                let axis = axis.as_number().and_then(Rational::to_i64).and_then(|axis| usize::try_from(axis).ok());
                let found = axis.and_then(|axis| Some((axis, *axes.get(axis.checked_sub(1)?)?)));
                let (axis, count) =
                    found.ok_or_else(|| self.lacks_axes(&data, &axes, "such axis; they count from 1", span))?;
                data.text = format!("{}, {axis}", data.text);
                (axis, count)
            }
        };
        Ok(self
            .term_at(&self.take(&data, node.address(), Aspect::Length(axis), Numbers::One((count as i64).into())), &[]))
    }

    /// Every number from a file passes through here, and so gets a name that says where it came from.
    fn take(&self, data: &Data, address: Address, aspect: Aspect, numbers: Numbers) -> Rc<Datum> {
        let arrangement = if let Part::Node(node) = &data.part { node.arrangement() } else { Arrangement::AsStored };
        let is_of_group =
            |table: &&Rc<Table>| table.group.as_ref().is_some_and(|it| Rc::ptr_eq(&it.opened, &data.opened));
        // The later axes of a group are those of the whole, and may be the dimensions of a space.
        let table = self.block.table.as_ref().filter(is_of_group).filter(|_| !matches!(aspect, Aspect::Length(2..)));
        let datum = data.opened.take(&data.text, (address, arrangement), aspect, |name| match (table, numbers) {
            (Some(table), Numbers::One(value)) => Numbers::Cell(table.group_cell(name, value)),
            (_, numbers) => numbers,
        });
        self.view.modules[self.view.module].data_names.borrow_mut().insert(datum.name.clone(), Rc::downgrade(&datum));
        datum
    }

    fn term_at(&self, datum: &Rc<Datum>, index: &[Term]) -> Term {
        datum.value(&self.timed(datum)).apply(index)
    }
}

/// How many outcomes a `for` over these items keeps for each row.
fn goal_count(items: &[Item]) -> usize {
    let count = |item: &Item| match &item.kind {
        ItemKind::Block(block) => goal_count(&block.items),
        kind => usize::from(matches!(kind, ItemKind::Goal(_) | ItemKind::Show(_))),
    };
    items.iter().map(count).sum()
}
