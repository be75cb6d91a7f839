//! Arrays from data files.

use std::cmp::Ordering;
use std::rc::Rc;
use std::sync::Arc;

use super::identity::fresh_identity;
use crate::number::{Array, Rational};

/// An array, under the name that it was read by.
#[derive(Clone, Debug)]
pub struct Stored(Rc<(u64, String, Arc<Array>)>);

impl Stored {
    pub fn new(name: &str, array: Arc<Array>) -> Stored {
        Stored(Rc::new((fresh_identity(), name.to_owned(), array)))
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

    pub(super) fn get(&self, index: i64) -> Option<Rational> {
        self.values().storage().get(index.checked_sub(1)?.try_into().ok()?)
    }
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
