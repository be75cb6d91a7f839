//! A limit on the interval arithmetic of one item. Running out can lose a proof, and can do nothing else.
//!
//! It counts operations, in units of about a nanosecond, so that it runs out at the same place on every machine.

use std::cell::Cell;

/// What one item may spend at effort 1.
pub const ITEM_ALLOWANCE: u64 = 3_000_000_000;

thread_local!(static LEFT: Cell<u64> = const { Cell::new(u64::MAX) });

/// Runs a task on an allowance of its own. Work on other threads, such as a long sum over an array, is not counted.
pub fn with_allowance<T>(allowance: u64, task: impl FnOnce() -> T) -> T {
    let outer = LEFT.replace(allowance);
    let result = task();
    LEFT.set(outer);
    result
}

pub fn has_run_out() -> bool {
    LEFT.get() == 0
}

pub enum Task {
    /// Looking at, or building, so many nodes of a term.
    Nodes(u32),
    /// Each with its precision.
    Arithmetic(u32),
    Elementary(u32),
    Special(u32),
    /// Making or converting a rational of so many bits.
    LongNumber(u64),
    /// One term of a binomial tail.
    TailTerm(u32),
}

pub fn charge(task: Task) {
    let words = |bits: u32| u64::from(bits.div_ceil(u64::BITS));
    let series = |bits: u32| words(bits) + words(bits).pow(2) / 128;
    let cost = match task {
        Task::Nodes(count) => 250 * u64::from(count),
        Task::Arithmetic(bits) => 100 + words(bits).pow(2) / 2,
        Task::Elementary(bits) => 1_000 * series(bits),
        Task::Special(bits) => 10_000 * series(bits),
        Task::LongNumber(bits) => 2 * bits,
        Task::TailTerm(bits) => 40 * (words(bits) + 2),
    };
    LEFT.set(LEFT.get().saturating_sub(cost));
}
