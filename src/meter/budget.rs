//! Charging work to the present task.

use std::cell::{Cell, RefCell};
use std::collections::HashSet;
use std::rc::Rc;

use super::prices::Task;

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

/// What a cached result cost. A task pays for each result once, whether it computes the result or finds it.
pub struct Bill {
    /// The same for results that are the same.
    key: u64,
    /// Not counting the cached results that it was made from.
    cost: u64,
    parts: Vec<Rc<Bill>>,
    /// The last task that paid it. This only saves looking up the key.
    payer: Cell<u64>,
}

struct Account {
    /// Tells this task from all others on the thread.
    number: u64,
    paid: HashSet<u64>,
}

thread_local! {
    static LEFT: Cell<u64> = const { Cell::new(u64::MAX) };
    static REACHED: Cell<Option<Limit>> = const { Cell::new(None) };
    static ACCOUNT: RefCell<Option<Account>> = const { RefCell::new(None) };
    /// How many tasks have begun, and what those that have ended spent.
    static TOTALS: Cell<(u64, u64)> = const { Cell::new((0, 0)) };
    /// The cost and the parts, so far, of the result that is being computed.
    static OPEN_COST: Cell<u64> = const { Cell::new(0) };
    static OPEN_PARTS: RefCell<Option<Vec<Rc<Bill>>>> = const { RefCell::new(None) };
}

/// Runs a task on an allowance of its own. Work on other threads, such as a long sum over an array, is not counted.
pub fn with_allowance<T>(allowance: u64, task: impl FnOnce() -> T) -> T {
    TOTALS.set((TOTALS.get().0 + 1, TOTALS.get().1));
    let account = Account { number: TOTALS.get().0, paid: HashSet::new() };
    let outer = (LEFT.replace(allowance), REACHED.take(), ACCOUNT.replace(Some(account)));
    let result = task();
    let (tasks, spent) = TOTALS.get();
    TOTALS.set((tasks, spent.saturating_add(allowance - LEFT.replace(outer.0))));
    REACHED.set(outer.1);
    ACCOUNT.set(outer.2);
    result
}

/// What all the finished tasks of this thread have spent.
pub fn total_spent() -> u64 {
    TOTALS.get().1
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

pub fn charge(task: Task) {
    let price = task.price();
    LEFT.set(LEFT.get().saturating_sub(price));
    OPEN_COST.set(OPEN_COST.get().saturating_add(price));
}

/// Computes a result that is to be cached. `None` if the budget has run out, which may have cut the result short.
pub fn billed<T>(key: u64, compute: impl FnOnce() -> T) -> Option<(T, Rc<Bill>)> {
    if has_run_out() {
        return None;
    }
    // A result that the task paid for, and that the cache then lost, is computed again for nothing.
    let is_paid = ACCOUNT.with_borrow_mut(|account| account.as_mut().is_some_and(|account| !account.paid.insert(key)));
    let left = is_paid.then(|| LEFT.replace(u64::MAX));
    let outer = (OPEN_COST.take(), OPEN_PARTS.replace(Some(Vec::new())));
    let result = compute();
    let (cost, parts) = (OPEN_COST.replace(outer.0), OPEN_PARTS.replace(outer.1).unwrap_or_default());
    LEFT.set(left.unwrap_or(LEFT.get()));
    let bill = Rc::new(Bill { key, cost, parts, payer: Cell::new(0) });
    pay(&bill).then_some((result, bill))
}

/// Pays for a result that was found in a cache, and says whether it may be used.
pub fn pay(bill: &Rc<Bill>) -> bool {
    fn settle(bill: &Bill, account: &mut Account) {
        if bill.payer.replace(account.number) != account.number && account.paid.insert(bill.key) {
            LEFT.set(LEFT.get().saturating_sub(bill.cost));
            bill.parts.iter().for_each(|part| settle(part, account));
        }
    }
    ACCOUNT.with_borrow_mut(|account| account.iter_mut().for_each(|account| settle(bill, account)));
    OPEN_PARTS.with_borrow_mut(|parts| parts.iter_mut().for_each(|parts| parts.push(bill.clone())));
    !has_run_out()
}
