//! The parts of an object that the keys of some rows name.

use std::ops::Range;

use super::key::path;
use super::model::{Cells, Reading};
use super::{Address, Key, Node, Number, Problem};

struct Joined {
    other: Node,
    keys: Vec<Key>,
    first_row: usize,
    parts: Vec<Result<Node, Problem>>,
}

/// It fails only if no row has its part.
pub fn cells(reading: &Reading, other: &Node, keys: &[Key]) -> Result<Box<dyn Cells>, Problem> {
    let mut parts = Vec::new();
    for row in reading.rows.clone() {
        let Some(name) = reading.records.key(row) else {
            return Err(Problem::new(format!("the rows of {} have no keys", reading.records.describe()))
                .with_help("`key` is for the rows of a JSON object, such as `{\"small\": {...}, \"large\": {...}}`"));
        };
        let named = other.child(&Key::Name(name.into_owned()));
        parts.push(named.and_then(|part| keys.iter().try_fold(part, |part, key| part.child(key))));
    }
    match parts.first() {
        Some(Err(problem)) if parts.iter().all(Result::is_err) => Err(problem.clone()),
        _ => Ok(Box::new(Joined { other: other.clone(), keys: keys.to_vec(), first_row: reading.rows.start, parts })),
    }
}

impl Cells for Joined {
    fn address(&self, rows: Range<usize>) -> Address {
        let parts = &self.parts[rows.start - self.first_row..rows.end - self.first_row];
        self.other.address().with_parts(parts.iter().flatten().map(Node::address))
    }

    fn heading(&self) -> String {
        format!("`{}` of {} at each key", path(&self.keys), self.other.describe())
    }

    fn get(&self, row: usize) -> Result<Number, Problem> {
        self.parts[row - self.first_row].clone()?.number()
    }

    fn is_words(&self) -> bool {
        self.parts.iter().flatten().all(|part| part.number().is_err())
    }
}
