//! How far the present long task has come. Nothing that is computed depends on this.

use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

/// A task while it runs. Only the outermost one is counted.
pub struct Progress {
    is_counted: bool,
}

static DONE: AtomicU64 = AtomicU64::new(0);
static TOTAL: AtomicU64 = AtomicU64::new(0);

impl Progress {
    pub fn begin(total: u64) -> Progress {
        Progress { is_counted: TOTAL.compare_exchange(0, total.max(1), Relaxed, Relaxed).is_ok() }
    }

    pub fn advance(&self, steps: u64) {
        if self.is_counted {
            DONE.fetch_add(steps, Relaxed);
        }
    }

    /// The steps done, and their total, if a task is running.
    pub fn now() -> Option<(u64, u64)> {
        Some((DONE.load(Relaxed), TOTAL.load(Relaxed))).filter(|(_, total)| *total > 0)
    }
}

impl Drop for Progress {
    fn drop(&mut self) {
        if self.is_counted {
            DONE.store(0, Relaxed);
            TOTAL.store(0, Relaxed);
        }
    }
}
