//! A file or a part of one, whatever its format.

use std::fmt;
use std::ops::RangeInclusive;
use std::sync::Arc;

use super::model::{Arrangement, Part};
use super::{Address, Key, Node, Number, Problem, Rows};
use crate::number::Array;

impl Node {
    pub(super) fn new(part: impl Part + 'static) -> Node {
        Node(Arc::new(part))
    }

    /// A JSON field or list item, an entry of an archive, a table's column, or an element of a flattened array.
    pub fn child(&self, key: &Key) -> Result<Node, Problem> {
        self.0.child(key)
    }

    /// Whether this is a list of numbers rather than one number. A list of one is taken for its number, though
    /// [`Node::array`] and [`Node::count`] serve it too.
    pub fn is_list(&self) -> bool {
        self.0.is_list()
    }

    /// The number here, or the only one in the list here.
    pub fn number(&self) -> Result<Number, Problem> {
        self.0.number()
    }

    /// All the numbers here, in row-major order. They are loaded on the first call.
    pub fn array(&self) -> Result<Arc<Array>, Problem> {
        self.0.array()
    }

    /// The length of [`Node::array`], without loading it. For a table or a list of records, the number of rows.
    pub fn count(&self) -> Result<usize, Problem> {
        self.0.count()
    }

    /// The length of each axis. A table's rows, and a column of lists, are the first.
    pub fn axes(&self) -> Result<Vec<usize>, Problem> {
        self.0.axes()
    }

    /// The numbers along those axes, in row-major order.
    pub fn grid(&self) -> Result<(Arc<Array>, Vec<usize>), Problem> {
        self.0.grid()
    }

    pub fn arrangement(&self) -> Arrangement {
        self.0.arrangement()
    }

    /// The names of the file's arrays that have no number at any of these addresses.
    pub fn arrays_outside(&self, read: &[Address]) -> Vec<String> {
        self.0.arrays_outside(read)
    }

    pub fn address(&self) -> Address {
        self.0.address()
    }

    /// What was taken from a file that has rows, for the ledger: "40 rows, 1 empty row skipped".
    pub fn summary(&self) -> Option<String> {
        self.0.summary()
    }

    /// For messages, such as "`mu` of weights.npz".
    pub fn describe(&self) -> String {
        self.0.describe()
    }

    pub fn rows(&self) -> Result<Rows, Problem> {
        self.0.rows().ok_or_else(|| {
            Problem::new(format!("{} has no rows", self.describe())).with_help(
                "rows come from a table, a list of records, or an object whose fields are all objects or all lists of one length",
            )
        })
    }

    /// The table of only these rows, which count from 1.
    pub fn picked(&self, rows: &RangeInclusive<usize>) -> Result<Node, Problem> {
        Ok(self.rows()?.picked(rows)?.node())
    }

    /// Whether it has rows that are no parts of it, so that a field of a row is reached through its column.
    pub fn is_table(&self) -> bool {
        self.0.is_table()
    }
}

impl fmt::Debug for Node {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.write_str(&self.describe())
    }
}
