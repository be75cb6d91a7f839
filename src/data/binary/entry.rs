//! The parts of a binary file: its arrays, their elements, and the groups that dotted names form.

use std::collections::BTreeSet;
use std::sync::Arc;

use super::archive::{Archive, Store};
use super::element::Element;
use super::pattern::Joined;
use crate::data::address::places;
use crate::data::key::{index, no_part, not_one_number};
use crate::data::limits::MAX_ENTRIES;
use crate::data::model::Part;
use crate::data::names::{self, Miss};
use crate::data::origin::{Loaded, Origin};
use crate::data::problem::quoted;
use crate::data::{Address, Key, Node, Number, Problem};

/// An array, a group such as `fc1` of `fc1.weight` and `fc1.bias`, or both at once.
#[derive(Clone)]
struct Entry {
    archive: Arc<Archive>,
    /// The name as the file spells it, and a dot. Empty for the whole file.
    prefix: String,
    array: Option<usize>,
}

pub(super) fn single(origin: Origin, store: impl Store + 'static) -> Node {
    Node::new(Entry {
        archive: Arc::new(Archive::new(origin, Vec::new(), store)),
        prefix: String::new(),
        array: Some(0),
    })
}

pub(super) fn named(origin: Origin, names: Vec<String>, store: impl Store + 'static) -> Result<Node, Problem> {
    if names.len() > MAX_ENTRIES {
        return Err(Problem::too_many(&origin.name, MAX_ENTRIES, "arrays"));
    }
    Ok(Node::new(Entry { archive: Arc::new(Archive::new(origin, names, store)), prefix: String::new(), array: None }))
}

impl Entry {
    /// The rest of each name that starts with `prefix`.
    fn names_under<'a>(&'a self, prefix: &'a str) -> impl Iterator<Item = &'a str> {
        self.archive.names.iter().filter_map(move |name| name.strip_prefix(prefix))
    }

    /// Takes a dotted name one piece at a time, so that it means the same as one key and as several.
    fn member(&self, wanted: &str) -> Result<Entry, Problem> {
        let mut prefix = self.prefix.clone();
        for piece in wanted.split('.') {
            let pieces: BTreeSet<&str> = self.names_under(&prefix).filter_map(|rest| rest.split('.').next()).collect();
            let pieces: Vec<&str> = pieces.into_iter().collect();
            prefix = match names::find(pieces.iter(), piece) {
                Ok(at) => format!("{prefix}{}.", pieces[at]),
                Err(Miss::Collision) => {
                    return Err(Miss::Collision.explain(&self.describe(), "entry", piece, pieces.iter()));
                }
                Err(miss) => {
                    return Err(miss.explain(&self.describe(), "entry", wanted, self.names_under(&self.prefix)));
                }
            };
        }
        let names = &self.archive.names;
        let mut arrays = (0..names.len()).filter(|&at| prefix.strip_suffix('.') == Some(&names[at]));
        let array = arrays.next();
        if arrays.next().is_some() {
            return Err(Miss::Collision.explain(&self.describe(), "entry", wanted, self.names_under(&self.prefix)));
        }
        Ok(Entry { archive: self.archive.clone(), prefix, array })
    }

    fn array_index(&self) -> Result<usize, Problem> {
        self.array.ok_or_else(|| {
            let problem = Problem::new(format!("{} is a set of named arrays, where one is needed", self.describe()));
            match names::listed(self.names_under(&self.prefix)) {
                names if names.is_empty() => problem,
                names => problem.with_help(format!("name one, such as {names}")),
            }
        })
    }

    fn element(&self, at: usize) -> Result<Element, Problem> {
        Ok(Element { archive: self.archive.clone(), array: self.array_index()?, at })
    }
}

impl Part for Entry {
    fn address(&self) -> Address {
        let names = &self.archive.names;
        let members = (0..names.len()).filter(|&at| names[at].starts_with(&self.prefix));
        match self.array {
            Some(at) => self.archive.address(&[at]),
            None => self.archive.origin.address(members.map(|at| places(at, 0..1 << 32))),
        }
    }

    fn describe(&self) -> String {
        let file = &self.archive.origin.name;
        self.prefix.strip_suffix('.').map_or_else(|| file.clone(), |name| format!("{} of {file}", quoted(name)))
    }

    fn number(&self) -> Result<Number, Problem> {
        match self.count()? {
            1 => self.element(0)?.number(),
            count => Err(not_one_number(&self.describe(), count)),
        }
    }

    fn child(&self, key: &Key) -> Result<Node, Problem> {
        match key {
            Key::Name(_) if self.array.is_some() && self.names_under(&self.prefix).next().is_none() => {
                Err(no_part(&self.describe(), key))
            }
            Key::Name(name) if name.contains('*') && self.member(name).is_err() => {
                Joined::of(&self.archive, format!("{}{name}", self.prefix)).map(Node::new)
            }
            Key::Name(name) => self.member(name).map(Node::new),
            Key::Position(position) => {
                let at = index(*position, self.count()?, "element", || self.describe())?;
                self.element(at).map(Node::new)
            }
        }
    }

    fn is_list(&self) -> bool {
        self.array.is_some() && !matches!(self.count(), Ok(1))
    }

    fn array(&self) -> Loaded {
        self.archive.array(self.array_index()?)
    }

    fn count(&self) -> Result<usize, Problem> {
        Ok(self.archive.header(self.array_index()?)?.count)
    }

    fn axes(&self) -> Result<Vec<usize>, Problem> {
        Ok(self.archive.header(self.array_index()?)?.shape.iter().map(|&length| length as usize).collect())
    }

    fn arrays_outside(&self, read: &[Address]) -> Vec<String> {
        let is_read = |at: &usize| read.iter().any(|address| address.overlaps(&self.archive.address(&[*at])));
        (0..self.archive.names.len()).filter(|at| !is_read(at)).map(|at| self.archive.names[at].clone()).collect()
    }
}
