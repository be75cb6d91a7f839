//! A parsed JSON file, and the steps from one of its values to another.

use std::borrow::Cow;
use std::ops::Range;
use std::sync::{Arc, Mutex};

use super::parse::{STRICT, Value};
use crate::data::node::{index, no_part, not_one_number};
use crate::data::numeral::{self, Mark};
use crate::data::origin::Origin;
use crate::data::{Key, Number, Problem, names};

/// The index of a value in its document.
pub type Id = u32;

/// Where a value is, in words. It is put together only for a message.
pub type Place<'a> = &'a dyn Fn() -> String;

pub struct Document {
    pub origin: Origin,
    pub text: String,
    pub values: Vec<Value>,
    /// The value in each row, for every column asked for so far. A column's identity is its index here.
    pub columns: Mutex<Vec<Arc<[Option<Id>]>>>,
}

impl Document {
    pub fn value(&self, id: Id) -> Value {
        self.values[id as usize]
    }

    /// Empty unless the value is a list.
    pub fn items(&self, id: Id) -> Range<Id> {
        if let Value::List { first, count, .. } = self.value(id) { first..first + count } else { 0..0 }
    }

    /// Empty unless the value is an object.
    pub fn fields(&self, id: Id) -> impl Iterator<Item = Id> + Clone + use<> {
        let (first, count) =
            if let Value::Object { first, count, .. } = self.value(id) { (first, count) } else { (0, 0) };
        (0..count).map(move |at| first + 2 * at + 1)
    }

    /// The ids of all that is inside a list or an object, which lie together, or else the value's own id.
    pub fn places(&self, id: Id) -> Range<u64> {
        let children = match self.value(id) {
            Value::List { first, count, .. } if count > 0 => first..first + count,
            Value::Object { first, count, .. } if count > 0 => first..first + 2 * count,
            _ => return u64::from(id)..u64::from(id) + 1,
        };
        let start = children.clone().map(|child| self.places(child).start).min();
        start.unwrap_or_default()..u64::from(children.end)
    }

    /// The key of one of [`Document::fields`].
    pub fn key(&self, field: Id) -> Cow<'_, str> {
        self.written(field - 1)
    }

    pub fn keys(&self, id: Id) -> impl Iterator<Item = Cow<'_, str>> + Clone {
        self.fields(id).map(|field| self.key(field))
    }

    /// Empty for a list or an object.
    pub fn written(&self, id: Id) -> Cow<'_, str> {
        let slice = |start, end| &self.text[start as usize..end as usize];
        match self.value(id) {
            Value::Bare { start, end } | Value::Text { start, end, has_escapes: false } => slice(start, end).into(),
            // A bad escape stays as it is written, and its backslash is part of no number.
            Value::Text { start, end, .. } => {
                serde_json::from_str::<String>(slice(start - 1, end + 1)).map_or(slice(start, end).into(), Cow::Owned)
            }
            _ => "".into(),
        }
    }

    /// [`Document::step`], without the cost of saying why not.
    pub fn find(&self, id: Id, key: &Key) -> Option<Id> {
        match key {
            Key::Name(name) => self.fields(id).nth(names::find(self.keys(id), name).ok()?),
            Key::Position(position) => self.items(id).nth(position.checked_sub(1)?),
        }
    }

    pub fn step(&self, id: Id, key: &Key, place: Place) -> Result<Id, Problem> {
        match (self.value(id), key) {
            (Value::Object { first, .. }, Key::Name(name)) => match names::find(self.keys(id), name) {
                Ok(at) => Ok(first + 2 * at as Id + 1),
                Err(miss) => Err(miss.explain(&place(), "field", name, self.keys(id))),
            },
            (Value::List { first, count, .. }, Key::Position(position)) => {
                Ok(first + index(*position, count as usize, "item", place)? as Id)
            }
            (Value::Broken { .. }, _) => Err(broken(place)),
            _ => Err(no_part(&place(), key)),
        }
    }

    pub fn number(&self, id: Id, place: Place) -> Result<Number, Problem> {
        match self.value(id) {
            Value::Bare { .. } | Value::Text { .. } => {
                let text = self.written(id);
                // JSON's decimal mark is the point, even in a string. A string `1,234` stays ambiguous.
                let number = numeral::read(&text, |mark| (mark == Mark::Point).then_some(mark));
                number.map_err(|fault| fault.explain(&place(), &text))
            }
            Value::List { first, count: 1, leaves: 1, .. } => self.number(first, place),
            Value::List { count, leaves, .. } => Err(not_one_number(&place(), count.max(leaves) as usize)),
            Value::Object { .. } => {
                let keys: Vec<_> = self.keys(id).collect();
                let help = format!("name a field, such as {}", names::listed(keys.iter().map(Cow::as_ref)));
                let problem = Problem::new(format!("{} is an object, not a number", place()));
                Err(if keys.is_empty() { problem } else { problem.with_help(help) })
            }
            Value::Broken { .. } => Err(broken(place)),
        }
    }
}

fn broken(place: Place) -> Problem {
    Problem::new(format!("{} is not JSON", place()))
        .with_help(format!("each line must be one whole value, and {STRICT}"))
}
