//! The rows of a JSON value, in the shapes that scripts and pandas write.

use std::sync::Arc;

use super::document::{Document, Id};
use super::parse::Value;
use super::{Json, extended};
use crate::data::names::{self, LABELS, Miss};
use crate::data::node::{Part, no_rows};
use crate::data::numeral::{is_numeral, is_placeholder};
use crate::data::origin::{Origin, lock};
use crate::data::rows::{Cells, Records};
use crate::data::{Address, Column, Key, Node, Number, Problem};

/// The rows whose names are offered for a field that no row has.
const SAMPLE: usize = 100;

pub struct JsonRows {
    json: Json,
    shape: Shape,
    count: usize,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Shape {
    /// `[{"kl": 1}, {"kl": 2}]`, or a list of lists.
    Listed,
    /// `{"small": {"kl": 1}, "large": {"kl": 2}}`.
    Named,
    /// `{"kl": [1, 2]}`, or `{"kl": {"0": 1, "1": 2}}` as pandas has it.
    Columns,
}

struct JsonColumn {
    rows: Arc<JsonRows>,
    keys: Vec<Key>,
    /// The value in each row that has one.
    found: Arc<[Option<Id>]>,
    serial: usize,
}

impl JsonRows {
    pub fn of(json: Json) -> Result<JsonRows, Problem> {
        let (shape, count) = shape(&json.document, json.id).ok_or_else(|| {
            let problem = no_rows(&json.describe());
            match json.document.value(json.id) {
                Value::Object { .. } => {
                    problem.with_help("an object has rows if its fields are all objects, or all lists of one length")
                }
                _ => problem,
            }
        })?;
        Ok(JsonRows { json, shape, count })
    }

    /// The value from which a row is reached, and the keys that lead on from it.
    fn start<'a>(&self, keys: &'a [Key]) -> Result<(Id, &'a [Key]), Problem> {
        match keys {
            [first, rest @ ..] if self.shape == Shape::Columns => {
                Ok((self.json.document.step(self.json.id, first, &|| self.json.describe())?, rest))
            }
            [] if self.shape == Shape::Columns => {
                Err(Problem::new(format!("a row of {} is not a number", self.json.describe())))
            }
            _ => Ok((self.json.id, keys)),
        }
    }

    /// The item or the field of `parent` that is in this row.
    fn member(&self, parent: Id, row: usize) -> Id {
        match self.json.document.value(parent) {
            Value::Object { first, .. } => first + 2 * row as Id + 1,
            _ => self.json.document.items(parent).start + row as Id,
        }
    }

    fn place(&self, row: usize, record: Id, keys: &[Key]) -> String {
        let line = match self.json.document.value(record) {
            Value::List { line, .. } | Value::Object { line, .. } | Value::Broken { line } => format!(" (line {line})"),
            _ => String::new(),
        };
        let row = format!("row {}{line} of {}", row + 1, self.json.describe());
        if keys.is_empty() { row } else { format!("`{}` in {row}", path(keys)) }
    }

    /// Follows `keys` in one row, saying where it fails.
    fn follow(&self, row: usize, keys: &[Key]) -> Result<Id, Problem> {
        let (parent, rest) = self.start(keys)?;
        let record = self.member(parent, row);
        (keys.len() - rest.len()..keys.len()).try_fold(record, |id, taken| {
            self.json.document.step(id, &keys[taken], &|| self.place(row, record, &keys[..taken]))
        })
    }

    /// Why no row has what `keys` lead to.
    fn absent(&self, keys: &[Key]) -> Option<Problem> {
        let document = &self.json.document;
        if let ([Key::Name(wanted)], Shape::Listed | Shape::Named) = (keys, self.shape) {
            let names = (0..self.count.min(SAMPLE)).flat_map(|row| document.keys(self.member(self.json.id, row)));
            if names.clone().next().is_some() && names::find(names.clone(), wanted) == Err(Miss::Absent) {
                return Some(Miss::Absent.explain(&self.json.describe(), "column", wanted, names));
            }
        }
        self.follow(0, keys).err()
    }
}

fn shape(document: &Document, id: Id) -> Option<(Shape, usize)> {
    if let Value::List { count, .. } = document.value(id) {
        return Some((Shape::Listed, count as usize));
    }
    let mut fields = document.fields(id);
    let first = fields.clone().next()?;
    if let Value::List { count, .. } = document.value(first) {
        let is_as_long = |field| matches!(document.value(field), Value::List { count: other, .. } if other == count);
        return fields.all(is_as_long).then_some((Shape::Columns, count as usize));
    }
    if !fields.clone().all(|field| matches!(document.value(field), Value::Object { .. })) {
        return None;
    }
    let is_index = document.keys(first).next().is_some() && document.keys(first).all(|key| key.parse::<u64>().is_ok());
    if is_index && fields.clone().all(|field| document.keys(field).eq(document.keys(first))) {
        return Some((Shape::Columns, document.fields(first).count()));
    }
    Some((Shape::Named, fields.count()))
}

fn path(keys: &[Key]) -> String {
    keys.iter().fold(String::new(), |path, key| extended(&path, key))
}

impl Records for JsonRows {
    fn count(&self) -> usize {
        self.count
    }

    fn column(self: Arc<Self>, keys: &[Key]) -> Result<Column, Problem> {
        let document = &self.json.document;
        let (parent, rest) = self.start(keys)?;
        let in_row = |row| rest.iter().try_fold(self.member(parent, row), |id, key| document.find(id, key));
        let found: Arc<[Option<Id>]> = (0..self.count).map(in_row).collect();
        if self.count > 0
            && found.iter().all(Option::is_none)
            && let Some(problem) = self.absent(keys)
        {
            return Err(problem);
        }
        // Two spellings may agree in one row and not in the next, so only the values found tell columns apart.
        let mut known = lock(&document.columns);
        let serial = known.iter().position(|column| *column == found).unwrap_or(known.len());
        if serial == known.len() {
            known.push(found);
        }
        let found = known[serial].clone();
        Ok(Column(Arc::new(JsonColumn { rows: self.clone(), keys: keys.to_vec(), found, serial })))
    }

    fn label(&self, row: usize) -> Option<String> {
        let (document, id) = (&self.json.document, self.json.id);
        let record = if self.shape == Shape::Columns { id } else { self.member(id, row) };
        if self.shape == Shape::Named {
            return Some(document.key(record).into_owned());
        }
        let in_row = |field| if self.shape == Shape::Columns { self.member(field, row) } else { field };
        let named = LABELS
            .iter()
            .filter_map(|label| document.fields(record).nth(names::find(document.keys(record), label).ok()?));
        let texts = (document.fields(record).chain(document.items(record)).map(in_row))
            .filter(|&cell| matches!(document.value(cell), Value::Text { .. }) && !is_numeral(&document.written(cell)));
        let mut labels = named.map(in_row).chain(texts).map(|cell| document.written(cell));
        labels.find(|label| !is_placeholder(label)).map(String::from)
    }
}

impl JsonColumn {
    fn id(&self, row: usize) -> Result<Id, Problem> {
        self.found[row].map_or_else(|| self.rows.follow(row, &self.keys), Ok)
    }
}

impl Cells for JsonColumn {
    fn address(&self) -> Address {
        let document = &self.rows.json.document;
        document.origin.address(self.found.iter().flatten().map(|&id| document.places(id)))
    }

    fn origin(&self) -> &Origin {
        &self.rows.json.document.origin
    }

    fn identity(&self) -> String {
        format!("{}#column {}", self.origin().name, self.serial + 1)
    }

    fn describe(&self) -> String {
        format!("column `{}` of {}", path(&self.keys), self.rows.json.describe())
    }

    fn count(&self) -> usize {
        self.rows.count
    }

    fn get(&self, row: usize) -> Result<Number, Problem> {
        let (rows, id) = (&self.rows, self.id(row)?);
        let record = || if rows.shape == Shape::Columns { id } else { rows.member(rows.json.id, row) };
        rows.json.document.number(id, &|| rows.place(row, record(), &self.keys))
    }

    fn node(&self, row: usize) -> Result<Node, Problem> {
        let json = &self.rows.json;
        let path =
            self.keys.iter().fold(extended(&json.path, &Key::Position(row + 1)), |path, key| extended(&path, key));
        Ok(Node::new(Json { document: json.document.clone(), id: self.id(row)?, path }))
    }
}
