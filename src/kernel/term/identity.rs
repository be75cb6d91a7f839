//! Numbers that tell apart things of the same name.

use std::sync::atomic::{AtomicU64, Ordering};

pub(super) fn fresh_identity() -> u64 {
    static NEXT: AtomicU64 = AtomicU64::new(0);
    NEXT.fetch_add(1, Ordering::Relaxed)
}
