//! What every format is read as. A part may have rows, rows have columns, and a cell may be a part again.
//!
//! The methods of these types are in `node`, `rows`, `reading` and `column`.

use std::borrow::Cow;
use std::collections::HashMap;
use std::ops::Range;
use std::sync::{Arc, Mutex, OnceLock};

use super::key::{no_part, not_a_list};
use super::origin::Loaded;
use super::{Address, Key, Number, Problem};
use crate::number::{Array, Storage};

/// A file, or a part of one. It is cheap to clone.
#[derive(Clone)]
pub struct Node(pub(super) Arc<dyn Part>);

/// The order that the numbers of a list are in.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Arrangement {
    AsStored,
    Sorted,
    /// Tensors one after another, each with the text that the pattern's `*` matched in its name, and its shape.
    Joined(Arc<[(String, Vec<u64>)]>),
}

/// What each format implements for a [`Node`]. The defaults are those of a single number.
pub(super) trait Part: Send + Sync {
    fn address(&self) -> Address;

    fn describe(&self) -> String;

    fn number(&self) -> Result<Number, Problem>;

    fn child(&self, key: &Key) -> Result<Node, Problem> {
        Err(no_part(&self.describe(), key))
    }

    fn is_list(&self) -> bool {
        false
    }

    fn array(&self) -> Loaded {
        Err(not_a_list(&self.describe()))
    }

    fn count(&self) -> Result<usize, Problem> {
        Err(not_a_list(&self.describe()))
    }

    /// The numbers in row-major order, and the length of each axis.
    fn grid(&self) -> Result<(Arc<Array>, Vec<usize>), Problem> {
        Ok((self.array()?, self.axes()?))
    }

    fn axes(&self) -> Result<Vec<usize>, Problem> {
        Ok(vec![self.count()?])
    }

    fn arrangement(&self) -> Arrangement {
        Arrangement::AsStored
    }

    fn arrays_outside(&self, _read: &[Address]) -> Vec<String> {
        Vec::new()
    }

    fn is_table(&self) -> bool {
        false
    }

    fn rows(&self) -> Option<Rows> {
        None
    }

    fn summary(&self) -> Option<String> {
        None
    }
}

/// The rows of a file, under every ordinary reading of it. They count from 0 here, and from 1 in messages.
#[derive(Clone)]
pub struct Rows {
    /// Never empty.
    pub(super) readings: Vec<Reading>,
    pub(super) columns: Arc<Mutex<HashMap<Vec<Key>, Agreed>>>,
    /// The reading that a `for` goes over, which its first column settles.
    pub(super) settled: OnceLock<usize>,
}

/// A column, and the readings that give it.
#[derive(Clone)]
pub(super) struct Agreed {
    pub(super) column: Column,
    pub(super) readings: Vec<usize>,
}

/// What each format implements for a [`Reading`]. A `row` counts from 0, and is below `count`.
pub trait Records: Send + Sync {
    fn describe(&self) -> String;
    fn address(&self) -> Address;
    fn count(&self) -> usize;
    fn place(&self, row: usize) -> String;
    /// What these keys lead to in each of these rows. It fails only if no row has it.
    fn column(self: Arc<Self>, keys: &[Key], rows: Range<usize>) -> Result<Box<dyn Cells>, Problem>;
    /// The name and the text of each cell that may label a row.
    fn texts(&self, row: usize) -> Vec<(Cow<'_, str>, Cow<'_, str>)>;

    /// The way to each column, where a table may be taken as a matrix.
    fn matrix_columns(&self) -> Result<Vec<Key>, Problem> {
        Err(not_a_list(&self.describe()))
    }

    /// What sets this reading apart from the others, such as "`as table(header = 0)`".
    fn statement(&self) -> String {
        String::new()
    }

    /// The key of a row that is a field of an object.
    fn key(&self, _row: usize) -> Option<Cow<'_, str>> {
        None
    }

    /// Whether there are columns whose names start with this name and a dot.
    fn has_group(&self, _name: &str) -> bool {
        false
    }

    /// A line that may be no row, and so should not be counted, and why.
    fn first_stray(&self) -> Option<(usize, &'static str)> {
        None
    }

    fn empty_rows(&self) -> usize {
        0
    }
}

/// One way to read a file, or a part of one, as rows.
#[derive(Clone)]
pub struct Reading {
    pub records: Arc<dyn Records>,
    pub rows: Range<usize>,
    /// Whether the proof said which rows are data.
    pub is_picked: bool,
}

/// What each format implements for a [`Column`]. A `row` is one of those that the column was made for.
pub trait Cells: Send + Sync {
    fn address(&self, rows: Range<usize>) -> Address;
    /// Such as "column `kl`".
    fn heading(&self) -> String;
    fn get(&self, row: usize) -> Result<Number, Problem>;

    /// The words in a cell.
    fn text(&self, _row: usize) -> Option<Cow<'_, str>> {
        None
    }

    /// For a cell that may have parts of its own.
    fn node(&self, _row: usize) -> Option<Result<Node, Problem>> {
        None
    }

    /// The numbers of these rows, where the format has a more compact form for them than fractions.
    fn stored(&self, _rows: Range<usize>) -> Option<Storage> {
        None
    }

    /// Whether it has no number, nor a place left empty for one, so that no proof can have meant it.
    fn is_words(&self) -> bool {
        false
    }
}

/// A value in each row. Rows count from 0 here, and from 1 in messages.
#[derive(Clone)]
pub struct Column(pub(super) Arc<Shared>);

pub(super) struct Shared {
    pub(super) reading: Reading,
    pub(super) cells: Box<dyn Cells>,
    pub(super) address: OnceLock<Address>,
    pub(super) array: OnceLock<Loaded>,
}
