//! Arrays from data files.

use std::cmp::Ordering;
use std::rc::Rc;
use std::sync::Arc;

use super::identity::fresh_identity;
use crate::number::{Array, Rational};

/// An array, under the name that it was read by.
#[derive(Clone, Debug)]
pub struct Stored(Rc<(u64, String, Arc<Array>, Vec<i64>)>);

impl Stored {
    pub fn new(name: &str, array: Arc<Array>) -> Stored {
        Stored::with_axes(name, array, Vec::new())
    }

    /// Its values are in row-major order. Lengths that do not account for them give it no axes.
    pub fn with_axes(name: &str, array: Arc<Array>, mut lengths: Vec<i64>) -> Stored {
        let count = lengths.iter().try_fold(1_i64, |count, length| count.checked_mul(*length).filter(|_| *length > 0));
        lengths.retain(|_| count == Some(array.storage().count() as i64));
        Stored(Rc::new((fresh_identity(), name.to_owned(), array, lengths)))
    }

    pub fn name(&self) -> &str {
        &self.0.1
    }

    pub fn values(&self) -> &Arc<Array> {
        &self.0.2
    }

    pub fn count(&self) -> i64 {
        self.values().storage().count() as i64
    }

    /// How far each of so many indices runs. One index runs over all the values, whatever the axes.
    pub fn lengths(&self, indices: usize) -> Option<Vec<i64>> {
        if indices == 1 {
            Some(vec![self.count()])
        } else {
            (indices > 1 && self.0.3.len() == indices).then(|| self.0.3.clone())
        }
    }
}

/// The value at indices that count from 1.
pub(super) fn entry(array: &Array, lengths: &[i64], indices: &[&Rational]) -> Option<Rational> {
    let position = indices.iter().zip(lengths).try_fold(0, |position, (index, length)| {
        Some(position * length + index.to_i64().filter(|index| (1..=*length).contains(index))? - 1)
    });
    array.storage().get(position?.try_into().ok()?)
}

impl Ord for Stored {
    fn cmp(&self, other: &Stored) -> Ordering {
        self.0.0.cmp(&other.0.0)
    }
}

impl PartialOrd for Stored {
    fn partial_cmp(&self, other: &Stored) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl PartialEq for Stored {
    fn eq(&self, other: &Stored) -> bool {
        self.cmp(other).is_eq()
    }
}

impl Eq for Stored {}
