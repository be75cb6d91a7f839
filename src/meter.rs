//! A limit on all the arithmetic of one item. Running out can lose a proof, and can do nothing else.
//!
//! The search counts its own steps, but one step on a huge term can take any time. This counts what the steps are made
//! of, in units of about a nanosecond. It reads no clock, so the speed of the machine decides no verdict.

use std::cell::Cell;

/// What one item may spend at effort 1.
pub const ITEM_ALLOWANCE: u64 = 3_000_000_000;

/// A limit that can stop the work on an item.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Limit {
    Arithmetic,
    /// The steps of the search.
    Search,
    /// The terms of sums that are added up one by one.
    Summands,
}

thread_local! {
    static LEFT: Cell<u64> = const { Cell::new(u64::MAX) };
    static REACHED: Cell<Option<Limit>> = const { Cell::new(None) };
}

/// Runs a task on an allowance of its own. Work on other threads, such as a long sum over an array, is not counted.
pub fn with_allowance<T>(allowance: u64, task: impl FnOnce() -> T) -> T {
    let outer = (LEFT.replace(allowance), REACHED.take());
    let result = task();
    LEFT.set(outer.0);
    REACHED.set(outer.1);
    result
}

pub fn note_reached(limit: Limit) {
    REACHED.set(REACHED.get().or(Some(limit)));
}

/// The first limit that the present task has run into.
pub fn reached() -> Option<Limit> {
    REACHED.get().or(has_run_out().then_some(Limit::Arithmetic))
}

pub fn has_run_out() -> bool {
    LEFT.get() == 0
}

pub enum Task {
    /// Looking at, or building, so many nodes of a term.
    Nodes(u32),
    /// One term of a sum, by its nodes. They are charged too, but a long term also falls out of the processor's cache.
    Summand(u32),
    /// Putting so many monomials into a polynomial.
    Monomials(usize),
    /// Writing so many entries of a matrix.
    Entries(usize),
    /// Steps of a rough evaluation in floats.
    Floats(usize),
    /// Each with its precision.
    Arithmetic(u32),
    Elementary(u32),
    Special(u32),
    /// Converting a rational of so many bits.
    LongNumber(u64),
    /// Of two integers, by their bits. It is the slow part of arithmetic on long rationals.
    CommonDivisor(u64, u64),
    /// One term of a binomial tail.
    TailTerm(u32),
}

pub fn charge(task: Task) {
    let words = |bits: u32| u64::from(bits.div_ceil(u64::BITS));
    let series = |bits: u32| words(bits) + words(bits).pow(2) / 128;
    let cost = match task {
        Task::Nodes(count) => 250 * u64::from(count),
        Task::Summand(nodes) => 400 * u64::from(nodes.saturating_sub(1_000)),
        Task::Monomials(count) => 200 * count as u64,
        Task::Entries(count) => 100 * count as u64,
        Task::Floats(count) => 10 * count as u64,
        Task::Arithmetic(bits) => 100 + words(bits).pow(2) / 2,
        Task::Elementary(bits) => 1_000 * series(bits),
        Task::Special(bits) => 10_000 * series(bits),
        Task::LongNumber(bits) => 2 * bits,
        Task::CommonDivisor(a, b) => 500 + a.max(b) / 2 + 3 * a.min(b) + a.min(b).pow(2) / 8_000,
        Task::TailTerm(bits) => 40 * (words(bits) + 2),
    };
    LEFT.set(LEFT.get().saturating_sub(cost));
}
