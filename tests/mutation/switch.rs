//! Picks the mutant that runs, in the crate that `run.py` builds.

use std::sync::LazyLock;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

static CHOSEN: LazyLock<Option<usize>> = LazyLock::new(|| std::env::var("MUTANT").ok()?.parse().ok());
static IS_REACHED: [AtomicBool; 1 << 16] = [const { AtomicBool::new(false) }; 1 << 16];

/// With none chosen, it prints each one that is reached.
#[inline]
pub fn is_on(mutant: usize) -> bool {
    if CHOSEN.is_none() && !IS_REACHED[mutant].load(Relaxed) {
        IS_REACHED[mutant].store(true, Relaxed);
        eprintln!("reached mutant {mutant}");
    }
    *CHOSEN == Some(mutant)
}
