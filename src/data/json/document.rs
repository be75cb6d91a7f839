//! A parsed JSON file, and the steps from one of its values to another.

use std::borrow::Cow;
use std::iter::successors;
use std::ops::Range;

use super::parse::{BROKEN, LINES, STRICT, Token};
use crate::data::key::{index, no_part, not_one_number};
use crate::data::text::Text;
use crate::data::{Key, Number, Problem, names, numeral};

/// The index of a token in its document.
pub type Id = u32;

/// Where a value is, in words. It is put together only for a message.
pub type Place<'a> = &'a dyn Fn() -> String;

pub struct Document {
    pub text: Text,
    pub tokens: Vec<Token>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Kind {
    /// A number, a word or a string.
    Single,
    List,
    Object,
    /// A line of JSON Lines that is not JSON.
    Broken,
}

impl Document {
    pub fn kind(&self, id: Id) -> Kind {
        match self.tokens[id as usize] {
            Token { start: LINES, .. } => Kind::List,
            Token { end: BROKEN, .. } => Kind::Broken,
            Token { start, .. } => match self.text.content.as_bytes()[start as usize] {
                b'[' => Kind::List,
                b'{' => Kind::Object,
                _ => Kind::Single,
            },
        }
    }

    pub fn is_string(&self, id: Id) -> bool {
        self.text.content.as_bytes().get(self.tokens[id as usize].start as usize) == Some(&b'"')
    }

    pub fn line(&self, id: Id) -> usize {
        self.text.line(self.tokens[id as usize].start as usize)
    }

    /// The token after this one and all that is inside it.
    fn after(&self, id: Id) -> Id {
        if matches!(self.kind(id), Kind::List | Kind::Object) { self.tokens[id as usize].end } else { id + 1 }
    }

    /// The tokens inside a list or an object, or else the value's own.
    pub fn places(&self, id: Id) -> Range<u64> {
        let end = self.after(id);
        u64::from((id + 1).min(end - 1))..u64::from(end)
    }

    /// The items of a list, or the values of an object's fields.
    pub fn members(&self, id: Id) -> impl Iterator<Item = Id> + Clone {
        let (key_length, end) = (Id::from(self.kind(id) == Kind::Object), self.after(id));
        let member = move |at: Id| (at < end).then_some(at + key_length);
        successors(member(id + 1), move |&last| member(self.after(last)))
    }

    /// Empty unless the value is an object.
    pub fn fields(&self, id: Id) -> impl Iterator<Item = Id> + Clone {
        self.members(id).take(if self.kind(id) == Kind::Object { usize::MAX } else { 0 })
    }

    /// All that is not a list, through all the lists inside, in the order written.
    pub fn leaves(&self, id: Id) -> impl Iterator<Item = Id> + Clone {
        let end = self.after(id);
        let leaf = move |from: Id| (from..end).find(|&at| self.kind(at) != Kind::List);
        successors(leaf(id), move |&last| leaf(self.after(last)))
    }

    /// The key of one of [`Document::fields`].
    pub fn key(&self, field: Id) -> Cow<'_, str> {
        self.written(field - 1)
    }

    pub fn keys(&self, id: Id) -> impl Iterator<Item = Cow<'_, str>> + Clone {
        self.fields(id).map(|field| self.key(field))
    }

    /// A string is without its quotation marks. Empty for a list or an object.
    pub fn written(&self, id: Id) -> Cow<'_, str> {
        if self.kind(id) != Kind::Single {
            return "".into();
        }
        let Token { start, end } = self.tokens[id as usize];
        let written = &self.text.content[start as usize..end as usize];
        match written.strip_prefix('"').and_then(|rest| rest.strip_suffix('"')) {
            // A bad escape stays as it is written, and its backslash is part of no number.
            Some(inside) if inside.bytes().any(|byte| byte == b'\\') => {
                serde_json::from_str::<String>(written).map_or(inside.into(), Cow::Owned)
            }
            inside => inside.unwrap_or(written).into(),
        }
    }

    /// [`Document::step`], without the cost of saying why not.
    pub fn find(&self, id: Id, key: &Key) -> Option<Id> {
        match key {
            Key::Name(name) => self.fields(id).nth(names::find(self.keys(id), name).ok()?),
            Key::Position(position) if self.kind(id) == Kind::List => self.members(id).nth(position.checked_sub(1)?),
            Key::Position(_) => None,
        }
    }

    pub fn step(&self, id: Id, key: &Key, place: Place) -> Result<Id, Problem> {
        self.find(id, key).ok_or_else(|| {
            let problem = match (self.kind(id), key) {
                (Kind::Object, Key::Name(name)) => names::find(self.keys(id), name)
                    .err()
                    .map(|miss| miss.explain(&place(), "field", name, self.keys(id))),
                (Kind::List, Key::Position(position)) => {
                    index(*position, self.members(id).count(), "item", place).err()
                }
                (Kind::Broken, _) => Some(broken(place)),
                _ => None,
            };
            problem.unwrap_or_else(|| no_part(&place(), key))
        })
    }

    pub fn number(&self, id: Id, place: Place) -> Result<Number, Problem> {
        match self.kind(id) {
            Kind::Single => {
                let text = self.written(id);
                numeral::read_string(&text).map_err(|fault| fault.explain(&place(), &text))
            }
            Kind::List => match self.members(id).count().max(self.leaves(id).count()) {
                1 => self.number(id + 1, place),
                count => Err(not_one_number(&place(), count)),
            },
            Kind::Object => {
                let keys: Vec<_> = self.keys(id).collect();
                let help = format!("name a field, such as {}", names::listed(keys.iter().map(Cow::as_ref)));
                let problem = Problem::new(format!("{} is an object, not a number", place()));
                Err(if keys.is_empty() { problem } else { problem.with_help(help) })
            }
            Kind::Broken => Err(broken(place)),
        }
    }
}

fn broken(place: Place) -> Problem {
    Problem::new(format!("{} is not JSON", place()))
        .with_help(format!("each line must be one whole value, and {STRICT}"))
}
