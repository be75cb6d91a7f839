//! The numbers of a list, in rising order.

use std::cmp::Ordering;
use std::sync::OnceLock;

use rayon::slice::ParallelSliceMut;

use super::key::{index, no_part, not_one_number};
use super::model::{Arrangement, Part};
use super::origin::{Loaded, checked_array};
use super::{Address, Key, Node, Number, Problem};
use crate::number::Storage;

struct Sorted {
    list: Node,
    array: OnceLock<Loaded>,
}

/// Which number has a rank depends on them all, so it has the address of the whole list.
struct Ranked {
    list: Node,
    position: usize,
    number: Number,
}

impl Node {
    pub fn sorted(&self) -> Result<Node, Problem> {
        self.count().map(|_| Node::new(Sorted { list: self.clone(), array: OnceLock::new() }))
    }
}

fn rising<T: Clone + PartialOrd + Send>(values: &[T]) -> Vec<T> {
    let mut values = values.to_vec();
    // An array has no NaN.
    values.par_sort_unstable_by(|a, b| a.partial_cmp(b).unwrap_or(Ordering::Equal));
    values
}

impl Part for Sorted {
    fn address(&self) -> Address {
        self.list.address()
    }

    fn describe(&self) -> String {
        self.list.describe()
    }

    fn number(&self) -> Result<Number, Problem> {
        Err(not_one_number(&self.describe(), self.count()?))
    }

    fn child(&self, key: &Key) -> Result<Node, Problem> {
        let Key::Position(position) = *key else { return Err(no_part(&self.describe(), key)) };
        let at = index(position, self.count()?, "number", || self.describe())?;
        let value = self.array()?.storage().get(at).ok_or_else(|| no_part(&self.describe(), key))?;
        Ok(Node::new(Ranked { list: self.list.clone(), position, number: Number { value, last_digit: None } }))
    }

    fn is_list(&self) -> bool {
        true
    }

    fn array(&self) -> Loaded {
        macro_rules! sorted {
            ($storage:expr, $($kind:ident),+) => {
                match $storage { $(Storage::$kind(values) => Storage::$kind(rising(values)),)+ Storage::Decimal(units, places) => Storage::Decimal(rising(units), *places), }
            };
        }
        let load = || {
            let array = self.list.array()?;
            let storage = sorted!(array.storage(), F16, Bf16, F32, F64, I8, I16, I32, I64, U8, U16, U32, Exact);
            checked_array(storage, &self.describe())
        };
        self.array.get_or_init(load).clone()
    }

    fn count(&self) -> Result<usize, Problem> {
        self.list.count()
    }

    fn arrangement(&self) -> Arrangement {
        Arrangement::Sorted
    }
}

impl Part for Ranked {
    fn address(&self) -> Address {
        self.list.address()
    }

    fn describe(&self) -> String {
        format!("number {} in order of {}", self.position, self.list.describe())
    }

    fn number(&self) -> Result<Number, Problem> {
        Ok(self.number.clone())
    }

    fn arrangement(&self) -> Arrangement {
        Arrangement::Sorted
    }
}
