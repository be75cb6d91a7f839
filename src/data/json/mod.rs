//! JSON and JSON Lines. A number is read from its digits, and never passes through a float.

mod document;
mod parse;
mod records;
mod value;

use std::collections::HashMap;
use std::fs::File;
use std::sync::{Arc, OnceLock};

use document::{Document, Id, Kind};
use parse::Token;
use value::Value;

use super::key::{extended, not_a_list, ragged};
use super::limits::MAX_AUDIT_ROWS;
use super::model::Part;
use super::names::{self, Miss};
use super::numeral::is_numeral;
use super::origin::{Loaded, Origin, checked_array};
use super::problem::quoted;
use super::storage::compact;
use super::text::Text;
use super::{Address, Key, Node, Number, Problem, Rows};

struct Json {
    value: Value,
    /// What holds it, and under which key.
    parent: Option<(Arc<Json>, Key)>,
    rows: OnceLock<Option<Rows>>,
    /// The fields that have a key to themselves, so that `key(row)` need not search.
    fields: OnceLock<HashMap<String, Option<Id>>>,
}

pub fn open(file: File, origin: Origin) -> Result<Node, Problem> {
    root(Text::read(file, origin)?, parse::whole)
}

pub fn open_lines(file: File, origin: Origin) -> Result<Node, Problem> {
    root(Text::read(file, origin)?, parse::records)
}

fn root(text: Text, parse: fn(&Text) -> Result<Vec<Token>, Problem>) -> Result<Node, Problem> {
    let document = Arc::new(Document { tokens: parse(&text)?, text });
    Ok(Value { document, id: 0, path: String::new() }.node(None))
}

impl Value {
    fn node(self, parent: Option<(Arc<Json>, Key)>) -> Node {
        Node::new(Arc::new(Json { value: self, parent, rows: OnceLock::new(), fields: OnceLock::new() }))
    }
}

impl Json {
    fn records(&self) -> Option<&Rows> {
        self.rows.get_or_init(|| Rows::new(records::readings(&self.value))).as_ref()
    }

    /// Whether it can be nothing but a table.
    fn is_records(&self) -> bool {
        self.value.is_list_of_records() || records::is_wrapper(&self.value)
    }

    /// An object of numbers as a list, if it is a column or a series as pandas saves them.
    fn series(&self) -> Option<Result<Node, Problem>> {
        let Value { document, id, .. } = &self.value;
        if self.value.kind() != Kind::Object || document.fields(*id).any(|field| document.kind(field) != Kind::Single) {
            return None;
        }
        match &self.parent {
            Some((parent, key)) if records::has_keyed_columns(&parent.value) => {
                Some(parent.records()?.list(vec![key.clone()]))
            }
            _ => Some(Rows::new(records::series(&self.value))?.list(Vec::new())),
        }
    }

    fn exact_field(&self, name: &str) -> Option<Id> {
        let Value { document, id, .. } = &self.value;
        let index = || {
            let mut fields = HashMap::new();
            if document.fields(*id).nth(MAX_AUDIT_ROWS).is_none() {
                for field in document.fields(*id) {
                    fields
                        .entry(document.key(field).into_owned())
                        .and_modify(|twice| *twice = None)
                        .or_insert(Some(field));
                }
            }
            fields
        };
        *self.fields.get_or_init(index).get(name)?
    }

    /// A position picks an item of a list, and a variable index picks one of all its numbers. The two must agree.
    fn check_index(&self) -> Result<(), Problem> {
        let Some((parent, Key::Position(position))) = &self.parent else { return Ok(()) };
        let (document, mut leaves) = (&self.value.document, self.value.document.leaves(parent.value.id));
        let is_same = leaves.clone().nth(position - 1) == document.leaves(self.value.id).next();
        if is_same || !leaves.all(|leaf| is_numeral(&document.written(leaf))) {
            return Ok(());
        }
        let list = parent.value.describe();
        Err(Problem::new(format!(
            "index {position} of {list} is ambiguous: it may count the items, or all the numbers in them"
        ))
        .with_help(format!("for the one number in a list, write [{position}][1]")))
    }
}

impl Part for Arc<Json> {
    fn address(&self) -> Address {
        self.series().and_then(Result::ok).map_or_else(|| self.value.address(), |series| series.address())
    }

    fn describe(&self) -> String {
        self.value.describe()
    }

    fn number(&self) -> Result<Number, Problem> {
        let number = self.value.document.number(self.value.id, &|| self.describe())?;
        self.check_index().map(|()| number)
    }

    fn child(&self, key: &Key) -> Result<Node, Problem> {
        let Value { document, id, path } = &self.value;
        let column = || self.records().map(|rows| rows.list(vec![key.clone()]));
        let field = match key {
            Key::Name(name) => self.exact_field(name),
            Key::Position(position) => match self.series() {
                Some(series) => return records::check_position(&self.value, *position).and(series)?.child(key),
                None => None,
            },
        };
        match (field.map_or_else(|| document.step(*id, key, &|| self.describe()), Ok), key) {
            (Ok(_), Key::Name(name))
                if records::is_wrapper(&self.value) && column().is_some_and(|found| found.is_ok()) =>
            {
                Err(Problem::new(format!("{} has both a field and a column called {}", self.describe(), quoted(name))))
            }
            (Ok(id), _) => Ok(Value { document: document.clone(), id, path: extended(path, key) }
                .node(Some((self.clone(), key.clone())))),
            (Err(problem), Key::Name(name)) if names::find(document.keys(*id), name) == Err(Miss::Absent) => {
                match column() {
                    Some(found) if found.is_ok() || self.is_records() => found,
                    _ => Err(problem),
                }
            }
            (Err(problem), _) => Err(problem),
        }
    }

    fn is_list(&self) -> bool {
        match self.series() {
            Some(series) => series.is_ok_and(|series| series.is_list()),
            None => self.value.document.leaves(self.value.id).take(2).count() != 1 && !self.value.is_list_of_records(),
        }
    }

    fn is_table(&self) -> bool {
        // In `{"1": {...}, "5": {...}}`, an index could be meant for a key.
        self.value.kind() == Kind::Object && self.records().is_some() && !records::has_numbers_for_keys(&self.value)
    }

    fn array(&self) -> Loaded {
        let Value { document, id, .. } = &self.value;
        if self.value.kind() != Kind::List {
            return self.series().ok_or_else(|| not_a_list(&self.describe()))??.array();
        }
        document.text.origin.array(self.value.address(), || {
            let mut numbers = Vec::with_capacity(document.leaves(*id).count());
            for leaf in document.leaves(*id) {
                numbers.push(
                    document.number(leaf, &|| format!("index {} of {}", numbers.len() + 1, self.describe()))?.value,
                );
            }
            checked_array(compact(numbers), &self.describe())
        })
    }

    fn count(&self) -> Result<usize, Problem> {
        if self.value.kind() == Kind::List && !self.value.is_list_of_records() {
            return Ok(self.value.document.leaves(self.value.id).count());
        }
        match self.series() {
            Some(series) => series?.count(),
            None => self.records().ok_or_else(|| not_a_list(&self.describe()))?.length(),
        }
    }

    fn axes(&self) -> Result<Vec<usize>, Problem> {
        let (document, mut level, mut axes) = (&self.value.document, vec![self.value.id], Vec::new());
        if self.value.kind() != Kind::List || self.value.is_list_of_records() {
            return Ok(vec![self.count()?]);
        }
        while level.iter().any(|id| document.kind(*id) == Kind::List) {
            let length = |id: &Id| (document.kind(*id) == Kind::List).then(|| document.members(*id).count());
            let first = length(&level[0]).filter(|first| level.iter().all(|id| length(id) == Some(*first)));
            axes.push(first.ok_or_else(|| ragged(&format!("a list in {}", self.describe())))?);
            level = level.iter().flat_map(|id| document.members(*id)).collect();
        }
        Ok(axes)
    }

    fn rows(&self) -> Option<Rows> {
        self.records().cloned()
    }

    fn summary(&self) -> Option<String> {
        if !self.is_records() {
            return None;
        }
        self.records()?.node().summary()
    }
}
