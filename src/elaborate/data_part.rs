//! What a name of data stands for, before a number is taken from it.

use std::rc::Rc;

use super::datum::Opened;
use super::table::Table;
use crate::data::{Key, Node, Problem};

/// A file, the row of a table, or a part of either.
#[derive(Clone)]
pub struct Data {
    pub(super) part: Part,
    pub(super) opened: Rc<Opened>,
    /// As it was written: `w.mu`.
    pub text: String,
}

#[derive(Clone)]
pub(super) enum Part {
    Node(Node),
    /// What the keys lead to in each row, or in the part of another object that `key(row)` names.
    Row {
        table: Rc<Table>,
        joined: Option<Node>,
        keys: Vec<Key>,
    },
}

impl Data {
    pub fn is_list(&self) -> bool {
        matches!(&self.part, Part::Node(node) if node.is_list())
    }

    pub(super) fn child(&self, key: Key) -> Result<Data, Problem> {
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
            Part::Row { table, joined, keys } => Part::Row {
                table: table.clone(),
                joined: joined.clone(),
                keys: keys.iter().cloned().chain([key]).collect(),
            },
        };
        Ok(Data { part, opened: self.opened.clone(), text })
    }
}
