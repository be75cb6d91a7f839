//! What has been worked out from arrays, kept for reuse.

use std::cell::RefCell;
use std::collections::HashMap;
use std::rc::Rc;

use crate::kernel::Term;
use crate::meter::{self, Bill};

/// By a term without variables, and a precision.
pub(super) type Memory<T> = RefCell<HashMap<(Term, u32), (T, Rc<Bill>)>>;

/// Whoever asks pays the same, whether it was known or not. `most` results are kept.
pub(super) fn remembered<T: Clone>(
    memory: &Memory<T>,
    most: usize,
    key: (Term, u32),
    work: impl FnOnce() -> T,
) -> Option<T> {
    if let Some((result, bill)) = memory.borrow().get(&key) {
        return meter::pay(bill).then(|| result.clone());
    }
    let (result, bill) = meter::billed(!key.0.exact_hash() ^ u64::from(key.1), work)?;
    let mut known = memory.borrow_mut();
    if known.len() >= most {
        known.clear();
    }
    known.insert(key, (result.clone(), bill));
    Some(result)
}
