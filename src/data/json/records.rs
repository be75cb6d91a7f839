//! The rows of a JSON value, in the shapes that scripts and pandas write.

use std::borrow::Cow;
use std::ops::Range;
use std::sync::{Arc, OnceLock};

use rayon::prelude::*;

use super::document::{Document, Id, Kind};
use super::value::Value;
use crate::data::key::{extended, path};
use crate::data::limits::ROWS_PER_TASK;
use crate::data::model::{Cells, Records};
use crate::data::names::{self, Miss};
use crate::data::{Address, Key, Node, Number, Problem};

/// The rows whose names are offered for a field that no row has.
const SAMPLE: usize = 100;

pub struct JsonRows {
    value: Value,
    shape: Shape,
    /// The record of each row, or else its value in the first column.
    members: Vec<Id>,
    /// For [`Shape::Columns`], the value of each row in each column that has words.
    labels: OnceLock<Vec<(Id, Vec<Id>)>>,
}

enum Shape {
    /// `[{"kl": 1}, {"kl": 2}]`, or a list of lists.
    Listed,
    /// `{"small": {"kl": 1}, "large": {"kl": 2}}`.
    Keyed,
    /// `{"kl": [1, 2]}`, or `{"kl": {"small": 1, "large": 2}}`.
    Columns,
    /// `{"columns": ["kl"], "index": ["small", "large"], "data": [[1], [2]]}`.
    Split { names: Vec<String>, index: Vec<Id> },
}

struct JsonColumn {
    rows: Arc<JsonRows>,
    keys: Vec<Key>,
    /// The keys that lead on from a member.
    steps: Vec<Key>,
    /// For [`Shape::Columns`], those of this column.
    members: Option<Vec<Id>>,
    /// The value in each row that has one.
    found: Vec<Option<Id>>,
}

/// An object of objects that share their keys has two readings, since its keys may name the rows or the columns.
pub fn readings(value: &Value) -> Vec<JsonRows> {
    let Value { document, id, .. } = value;
    let reading = |shape, parent| JsonRows::new(value, shape, parent);
    if value.kind() == Kind::List {
        return vec![reading(Shape::Listed, *id)];
    }
    if let Some((data, columns)) = wrapped(value) {
        // A name under several header lines is a list.
        let name = |column| {
            document
                .leaves(column)
                .map(|level| document.written(level))
                .filter(|level| !level.is_empty())
                .collect::<Vec<_>>()
                .join(".")
        };
        let index = field(value, "index").map(|index| document.members(index).collect()).unwrap_or_default();
        let split = |columns| Shape::Split { names: document.members(columns).map(name).collect(), index };
        return vec![reading(columns.map_or(Shape::Listed, split), data)];
    }
    let Some(first) = document.fields(*id).next() else { return Vec::new() };
    let are_all = |kind| document.fields(*id).all(|field| document.kind(field) == kind);
    let mut readings = Vec::new();
    // Keys that count from 0 are pandas' row numbers.
    let (outer_counts, inner_counts) = (is_counted(document, *id), is_counted(document, first));
    let share_keys = has_keyed_columns(value);
    if are_all(Kind::Object) && (!share_keys || outer_counts || !inner_counts) {
        readings.push(reading(Shape::Keyed, *id));
    }
    let lengths = document.fields(*id).map(|field| document.members(field).count());
    if (share_keys && (inner_counts || !outer_counts))
        || (are_all(Kind::List) && lengths.clone().min() == lengths.max())
    {
        readings.push(reading(Shape::Columns, first));
    }
    readings
}

/// The reading of `{"0": 0.5, "1": 0.25}`, if the value is like that.
pub fn series(value: &Value) -> Vec<JsonRows> {
    let Value { document, id, .. } = value;
    let is_indexed = document.keys(*id).all(|key| key.parse::<u64>().is_ok());
    if is_indexed { vec![JsonRows::new(value, Shape::Keyed, *id)] } else { Vec::new() }
}

/// Fails if a position in an object could be meant for a key. Keys that count from 0 are only pandas' row numbers.
pub fn check_position(value: &Value, position: usize) -> Result<(), Problem> {
    let Value { document, id, .. } = value;
    match document.keys(*id).position(|key| key.parse() == Ok(position)) {
        Some(at) if at + 1 != position && !is_counted(document, *id) => Err(Problem::new(format!(
            "index {position} of {} is ambiguous: it may be a position or a key",
            value.describe()
        ))
        .with_help(format!("for the key, write [\"{position}\"]"))),
        _ => Ok(()),
    }
}

/// Whether some key is a number, and the keys are not just pandas' row numbers.
pub fn has_numbers_for_keys(value: &Value) -> bool {
    let Value { document, id, .. } = value;
    document.keys(*id).any(|key| key.parse::<u64>().is_ok()) && !is_counted(document, *id)
}

/// Whether it is an object of objects that all have the same keys, in the same order.
pub fn has_keyed_columns(value: &Value) -> bool {
    let Value { document, id, .. } = value;
    let Some(first) = document.fields(*id).next() else { return false };
    let is_like_first = |field| document.kind(field) == Kind::Object && document.keys(field).eq(document.keys(first));
    document.fields(first).next().is_some() && document.fields(*id).all(is_like_first)
}

/// Whether it holds a table as pandas' orientations `split` and `table` do.
pub fn is_wrapper(value: &Value) -> bool {
    wrapped(value).is_some()
}

/// The list of the rows, and that of the names if the rows are lists.
fn wrapped(value: &Value) -> Option<(Id, Option<Id>)> {
    let Value { document, id, .. } = value;
    if !document.keys(*id).all(|key| ["columns", "index", "data", "schema"].contains(&&*key)) {
        return None;
    }
    let data = field(value, "data").filter(|&data| document.kind(data) == Kind::List)?;
    let columns = field(value, "columns").filter(|&columns| document.kind(columns) == Kind::List);
    let Some(columns) = columns else { return field(value, "schema").map(|_| (data, None)) };
    let width = document.members(columns).count();
    let fits = |row| document.kind(row) == Kind::List && document.members(row).count() == width;
    document.members(data).all(fits).then_some((data, Some(columns)))
}

fn field(value: &Value, name: &str) -> Option<Id> {
    value.document.find(value.id, &Key::Name(name.to_owned()))
}

fn is_counted(document: &Document, object: Id) -> bool {
    document.keys(object).enumerate().all(|(at, key)| key.parse() == Ok(at))
}

impl JsonRows {
    fn new(value: &Value, shape: Shape, parent: Id) -> JsonRows {
        JsonRows {
            value: value.clone(),
            shape,
            members: value.document.members(parent).collect(),
            labels: OnceLock::new(),
        }
    }
}

impl Records for JsonRows {
    fn describe(&self) -> String {
        self.value.describe()
    }

    fn address(&self) -> Address {
        self.value.address()
    }

    fn count(&self) -> usize {
        self.members.len()
    }

    fn place(&self, row: usize) -> String {
        match self.shape {
            Shape::Columns => format!("row {} of {}", row + 1, self.describe()),
            _ => {
                format!("row {} (line {}) of {}", row + 1, self.value.document.line(self.members[row]), self.describe())
            }
        }
    }

    fn column(self: Arc<Self>, keys: &[Key], rows: Range<usize>) -> Result<Box<dyn Cells>, Problem> {
        let (Value { document, id, .. }, place) = (&self.value, self.describe());
        let (mut members, mut steps) = (None::<Vec<Id>>, keys.to_vec());
        match (&self.shape, keys) {
            (Shape::Columns, [name, ..]) => {
                members = Some(document.members(document.step(*id, name, &|| place.clone())?).collect());
                steps.remove(0);
            }
            (Shape::Split { names, .. }, [] | [Key::Name(_), ..]) => {
                steps = vec![Key::Position(names::column(names.iter().map(String::as_str), keys, &place)? + 1)];
            }
            (shape, [])
                if matches!(shape, Shape::Columns)
                    || self.members.first().is_some_and(|&first| document.kind(first) == Kind::Object) =>
            {
                return Err(Problem::new(format!("a row of {place} is not a number")));
            }
            _ => {}
        }
        let find = |&member: &Id| steps.iter().try_fold(member, |id, key| document.find(id, key));
        let found: Vec<_> =
            members.as_ref().unwrap_or(&self.members).par_iter().with_min_len(ROWS_PER_TASK).map(find).collect();
        let column = JsonColumn { rows: self.clone(), keys: keys.to_vec(), steps, members, found };
        if rows.is_empty() || column.found[rows.clone()].iter().any(Option::is_some) {
            return Ok(Box::new(column));
        }
        let offered = self.members.iter().take(SAMPLE).flat_map(|&member| document.keys(member));
        match keys {
            [Key::Name(wanted)]
                if offered.clone().next().is_some() && names::find(offered.clone(), wanted) == Err(Miss::Absent) =>
            {
                Err(Miss::Absent.explain(&place, "column", wanted, offered))
            }
            _ => column.follow(rows.start).map(|_| Box::new(column) as _),
        }
    }

    fn texts(&self, row: usize) -> Vec<(Cow<'_, str>, Cow<'_, str>)> {
        let (Value { document, id, .. }, member) = (&self.value, self.members[row]);
        let cells = document.members(member).map(|cell| document.written(cell));
        match &self.shape {
            Shape::Columns => {
                let has_words = |&column: &Id| document.members(column).any(|cell| document.is_string(cell));
                let labels = self.labels.get_or_init(|| {
                    document
                        .fields(*id)
                        .filter(has_words)
                        .map(|column| (column, document.members(column).collect()))
                        .collect()
                });
                labels.iter().map(|(column, cells)| (document.key(*column), document.written(cells[row]))).collect()
            }
            Shape::Split { names, .. } => names.iter().map(|name| name.as_str().into()).zip(cells).collect(),
            _ => document.keys(member).chain(std::iter::repeat("".into())).zip(cells).collect(),
        }
    }

    fn statement(&self) -> String {
        format!("if its keys name the {}", if matches!(self.shape, Shape::Columns) { "columns" } else { "rows" })
    }

    fn key(&self, row: usize) -> Option<Cow<'_, str>> {
        let document = &self.value.document;
        match &self.shape {
            Shape::Listed => None,
            Shape::Columns if document.kind(self.value.id + 2) == Kind::List => None,
            Shape::Keyed | Shape::Columns => Some(document.key(self.members[row])),
            Shape::Split { index, .. } => Some(document.written(document.leaves(*index.get(row)?).next()?)),
        }
    }

    fn has_group(&self, group: &str) -> bool {
        matches!(&self.shape, Shape::Split { names, .. } if names.iter().any(|name| names::is_in_group(name, group)))
    }

    fn first_stray(&self) -> Option<(usize, &'static str)> {
        let broken = self.members.iter().position(|&member| self.value.document.kind(member) == Kind::Broken);
        broken.map(|row| (row, "is not JSON"))
    }
}

impl JsonColumn {
    /// The value in a row, or where the way to it fails.
    fn follow(&self, row: usize) -> Result<Id, Problem> {
        if let Some(id) = self.found[row] {
            return Ok(id);
        }
        let member = self.members.as_ref().unwrap_or(&self.rows.members)[row];
        self.steps.iter().enumerate().try_fold(member, |id, (taken, key)| {
            self.rows.value.document.step(id, key, &|| self.place(row, self.keys.len() - self.steps.len() + taken))
        })
    }

    fn place(&self, row: usize, keys_taken: usize) -> String {
        let row = self.rows.place(row);
        if keys_taken == 0 { row } else { format!("`{}` in {row}", path(&self.keys[..keys_taken])) }
    }
}

impl Cells for JsonColumn {
    fn address(&self, rows: Range<usize>) -> Address {
        let document = &self.rows.value.document;
        document.text.origin.address(self.found[rows].iter().flatten().copied().map(|id| document.places(id)))
    }

    fn heading(&self) -> String {
        if self.keys.is_empty() { "the list".to_owned() } else { format!("column `{}`", path(&self.keys)) }
    }

    fn get(&self, row: usize) -> Result<Number, Problem> {
        self.rows.value.document.number(self.follow(row)?, &|| self.place(row, self.keys.len()))
    }

    fn text(&self, row: usize) -> Option<Cow<'_, str>> {
        let document = &self.rows.value.document;
        self.found[row].filter(|id| document.kind(*id) == Kind::Single).map(|id| document.written(id))
    }

    fn node(&self, row: usize) -> Option<Result<Node, Problem>> {
        let Value { document, path, .. } = &self.rows.value;
        let path = self.keys.iter().fold(extended(path, &Key::Position(row + 1)), |path, key| extended(&path, key));
        Some(self.follow(row).map(|id| Value { document: document.clone(), id, path }.node(None)))
    }
}
