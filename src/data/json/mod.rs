//! JSON and JSON Lines. A number is read from its digits, and never passes through a float.

mod document;
mod parse;
mod records;

use std::fs::File;
use std::sync::Arc;

use document::{Document, Id};
use parse::Value;
use records::JsonRows;

use super::node::{Part, not_a_list};
use super::origin::{Loaded, Origin, checked_array};
use super::problem::{counted, shown};
use super::{Address, Key, Node, Number, Problem, Rows, text};
use crate::number::{Rational, Storage};

#[derive(Clone)]
struct Json {
    document: Arc<Document>,
    id: Id,
    /// The way here from the root, such as `runs[2].kl`.
    path: String,
}

pub fn open(file: File, origin: Origin) -> Result<Node, Problem> {
    let text = text::read(file, &origin)?;
    let values = parse::whole(&text, &origin.name)?;
    Ok(root(origin, text, values))
}

pub fn open_lines(file: File, origin: Origin) -> Result<Node, Problem> {
    let text = text::read(file, &origin)?;
    let values = parse::lines(&text, &origin.name)?;
    Ok(root(origin, text, values))
}

fn root(origin: Origin, text: String, values: Vec<Value>) -> Node {
    let id = values.len() as Id - 1;
    let document = Arc::new(Document { origin, text, values, columns: Default::default() });
    Node::new(Json { document, id, path: String::new() })
}

fn extended(path: &str, key: &Key) -> String {
    match key {
        Key::Name(name) if path.is_empty() => shown(name),
        Key::Name(name) => format!("{path}.{}", shown(name)),
        Key::Position(position) => format!("{path}[{position}]"),
    }
}

impl Json {
    fn is_list_of_records(&self) -> bool {
        let mut items = self.document.items(self.id).map(|item| self.document.value(item));
        matches!(items.find(|item| !matches!(item, Value::Broken { .. })), Some(Value::Object { .. }))
    }

    fn flatten(&self, id: Id, numbers: &mut Vec<Rational>) -> Result<(), Problem> {
        if let Value::List { .. } = self.document.value(id) {
            return self.document.items(id).try_for_each(|item| self.flatten(item, numbers));
        }
        let number = self.document.number(id, &|| format!("index {} of {}", numbers.len() + 1, self.describe()))?;
        numbers.push(number.value);
        Ok(())
    }
}

impl Part for Json {
    fn address(&self) -> Address {
        self.document.origin.address([self.document.places(self.id)])
    }

    fn identity(&self) -> String {
        format!("{}#{}", self.document.origin.name, self.id)
    }

    fn describe(&self) -> String {
        let name = &self.document.origin.name;
        if self.path.is_empty() { name.clone() } else { format!("`{}` of {name}", self.path) }
    }

    fn number(&self) -> Result<Number, Problem> {
        self.document.number(self.id, &|| self.describe())
    }

    fn child(&self, key: &Key) -> Result<Node, Problem> {
        if matches!(key, Key::Name(_)) && self.is_list_of_records() {
            return self.rows()?.column(std::slice::from_ref(key)).map(Node::new);
        }
        let id = self.document.step(self.id, key, &|| self.describe())?;
        Ok(Node::new(Json { document: self.document.clone(), id, path: extended(&self.path, key) }))
    }

    fn is_list(&self) -> bool {
        self.document.value(self.id).leaves() != 1 && !self.is_list_of_records()
    }

    fn array(&self) -> Loaded {
        self.document.origin.array(self.identity(), || {
            let mut numbers = Vec::with_capacity(self.count()?);
            self.flatten(self.id, &mut numbers)?;
            checked_array(Storage::Exact(numbers), &self.describe())
        })
    }

    fn count(&self) -> Result<usize, Problem> {
        match self.document.value(self.id) {
            Value::List { leaves, .. } => Ok(leaves as usize),
            _ => Err(not_a_list(&self.describe())),
        }
    }

    fn summary(&self) -> Option<String> {
        self.is_list_of_records().then(|| counted(self.document.items(self.id).len(), "row"))
    }

    fn rows(&self) -> Result<Rows, Problem> {
        Ok(Rows(Arc::new(JsonRows::of(self.clone())?)))
    }
}
