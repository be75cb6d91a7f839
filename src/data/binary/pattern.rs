//! The tensors whose names match a pattern, joined as one list.

use std::sync::Arc;

use super::archive::Archive;
use super::element::Element;
use crate::data::key::{index, no_part, not_one_number};
use crate::data::model::{Arrangement, Part};
use crate::data::names::listed;
use crate::data::origin::Loaded;
use crate::data::problem::quoted;
use crate::data::{Address, Key, Node, Number, Problem};

pub struct Joined {
    archive: Arc<Archive>,
    pattern: String,
    /// In the order of the matched text.
    arrays: Vec<usize>,
    layout: Arc<[(String, Vec<u64>)]>,
}

/// What each `*` stands for in the name, with a `*` between them. Each takes as little as it can.
fn matched(pattern: &str, name: &str) -> Option<String> {
    let ((opening, rest), (_, closing)) = (pattern.split_once('*')?, pattern.rsplit_once('*')?);
    let (mut name, mut found) = (name.strip_prefix(opening)?.strip_suffix(closing)?, Vec::new());
    for piece in rest.split('*').take(rest.matches('*').count()) {
        let (text, later) = name.split_once(piece)?;
        found.push(text);
        name = later;
    }
    found.push(name);
    Some(found.join("*"))
}

impl Joined {
    pub fn of(archive: &Arc<Archive>, pattern: String) -> Result<Joined, Problem> {
        let names = archive.names.iter().enumerate();
        let mut found: Vec<_> = names.filter_map(|(at, name)| Some((matched(&pattern, name)?, at))).collect();
        if found.is_empty() {
            let problem = Problem::new(format!("no name in {} matches {}", archive.origin.name, quoted(&pattern)));
            return Err(problem.with_help(format!("it has {}", listed(archive.names.iter().map(String::as_str)))));
        }
        found.sort();
        let layout = found.iter().map(|(text, at)| Ok((text.clone(), archive.header(*at)?.shape.clone())));
        let layout = layout.collect::<Result<_, Problem>>()?;
        Ok(Joined { archive: archive.clone(), pattern, arrays: found.iter().map(|(_, at)| *at).collect(), layout })
    }

    /// The array that has the number at a position, and where it is in that.
    fn place_of(&self, position: usize) -> Result<(usize, usize), Problem> {
        let mut rest = index(position, self.count()?, "element", || self.describe())?;
        for &at in &self.arrays {
            match rest.checked_sub(self.archive.header(at)?.count) {
                Some(later) => rest = later,
                None => return Ok((at, rest)),
            }
        }
        Err(no_part(&self.describe(), &Key::Position(position)))
    }
}

impl Part for Joined {
    fn address(&self) -> Address {
        self.archive.address(&self.arrays)
    }

    fn describe(&self) -> String {
        format!("{} of {}", quoted(&self.pattern), self.archive.origin.name)
    }

    fn number(&self) -> Result<Number, Problem> {
        Err(not_one_number(&self.describe(), self.count()?))
    }

    fn child(&self, key: &Key) -> Result<Node, Problem> {
        let Key::Position(position) = key else { return Err(no_part(&self.describe(), key)) };
        self.place_of(*position).map(|(array, at)| Node::new(Element { archive: self.archive.clone(), array, at }))
    }

    fn is_list(&self) -> bool {
        true
    }

    fn array(&self) -> Loaded {
        self.archive.load(&self.arrays, &self.describe())
    }

    fn count(&self) -> Result<usize, Problem> {
        self.arrays.iter().map(|&at| Ok(self.archive.header(at)?.count)).sum()
    }

    fn arrangement(&self) -> Arrangement {
        Arrangement::Joined(self.layout.clone())
    }
}
