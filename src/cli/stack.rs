//! Room for the recursion over deep terms.

use std::{iter, panic, thread};

/// Only the part that is used takes memory.
const STACK_BYTES: usize = 1 << 30;

/// Runs `work` on a thread with a large stack. Terms cannot cross threads, so make them all inside it.
pub fn with_large_stack<T: Send>(work: impl FnOnce() -> T + Send) -> T {
    let mut waiting = Some(work);
    // Where address space is rationed, take as much as is allowed.
    for bytes in iter::successors(Some(STACK_BYTES), |bytes| (*bytes > 1).then_some(bytes / 2)) {
        let result = thread::scope(|scope| {
            let thread = thread::Builder::new().stack_size(bytes).spawn_scoped(scope, || Some(waiting.take()?()));
            thread.ok()?.join().unwrap_or_else(|payload| panic::resume_unwind(payload))
        });
        if let Some(result) = result {
            return result;
        }
    }
    waiting.expect("no thread started, so none took the work")()
}
