//! What all the parts of one opened file share.

use std::collections::BTreeMap;
use std::ops::Range;
use std::path::Path;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use super::{Address, Problem};
use crate::number::{Array, Flaw, Storage};

pub type Loaded = Result<Arc<Array>, Problem>;

pub struct Origin {
    /// The file as the user wrote it.
    pub name: String,
    pub bytes: u64,
    canonical: Arc<Path>,
    arrays: Mutex<BTreeMap<Address, Loaded>>,
}

impl Origin {
    pub fn new(name: &str, canonical: &Path, bytes: u64) -> Origin {
        Origin { name: name.to_owned(), bytes, canonical: canonical.into(), arrays: Mutex::default() }
    }

    pub fn address(&self, places: impl IntoIterator<Item = Range<u64>>) -> Address {
        Address::new(self.canonical.clone(), places)
    }

    pub fn whole(&self) -> Address {
        self.address(std::iter::once(0..u64::MAX))
    }

    /// The array of the part at this address, loaded when it is first asked for.
    pub fn array(&self, address: Address, load: impl FnOnce() -> Loaded) -> Loaded {
        if let Some(loaded) = lock(&self.arrays).get(&address) {
            return loaded.clone();
        }
        // No lock is held meanwhile: a rayon thread that waits in here may be given work that asks for an array too.
        let loaded = load();
        lock(&self.arrays).entry(address).or_insert(loaded).clone()
    }
}

pub fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

pub fn checked_array(storage: Storage, place: &str) -> Loaded {
    Array::new(storage).map(Arc::new).map_err(|flaw| match flaw {
        Flaw::Empty => Problem::new(format!("{place} holds no numbers")),
        Flaw::NotFinite(at) => Problem::new(format!("{place} has a NaN or an infinity at index {}", at + 1)),
    })
}
