//! Checking files side by side.

use std::panic::resume_unwind;
use std::path::Path;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::thread;

use super::files::Found;
use super::stack::with_large_stack;
use crate::check::{Checker, Options};
use crate::diagnostic::Diagnostic;
use crate::elaborate::Loader;

/// Each reserves a large stack, and reads again the files that several proofs use.
const MAX_WORKERS: usize = 16;

/// What one thread keeps from file to file.
pub(super) struct Worker {
    pub loader: Loader,
    pub checker: Checker,
}

impl Worker {
    pub fn new(options: Options) -> Worker {
        Worker { loader: Loader::new(), checker: Checker::new(options) }
    }
}

/// The result for each job, in order. None depends on which thread took it, or on what that had done before.
fn side_by_side<J: Sync, R: Send>(jobs: &[J], options: Options, work: impl Fn(&mut Worker, &J) -> R + Sync) -> Vec<R> {
    let next = AtomicUsize::new(0);
    let take_turns = || {
        let mut worker = Worker::new(options);
        let taken = std::iter::repeat_with(|| next.fetch_add(1, Ordering::Relaxed));
        taken.map_while(|at| Some((at, work(&mut worker, jobs.get(at)?)))).collect::<Vec<_>>()
    };
    let cores = if jobs.len() > 1 { thread::available_parallelism().map_or(1, usize::from) } else { 1 };
    let mut results = thread::scope(|scope| {
        let start = |_| thread::Builder::new().spawn_scoped(scope, || with_large_stack(take_turns)).ok();
        let helpers: Vec<_> = (1..cores.min(jobs.len()).min(MAX_WORKERS)).filter_map(start).collect();
        let mut results = take_turns();
        results.extend(helpers.into_iter().flat_map(|it| it.join().unwrap_or_else(|payload| resume_unwind(payload))));
        results
    });
    results.sort_by_key(|(at, _)| *at);
    results.into_iter().map(|(_, result)| result).collect()
}

/// The same for the files that were found. An error in finding one keeps its place.
pub(super) fn on_each<R: Send>(
    found: &[Found],
    options: Options,
    work: impl Fn(&mut Worker, &Path) -> R + Sync,
    unfound: impl Fn(&Diagnostic) -> R,
) -> Vec<R> {
    let paths: Vec<_> = found.iter().flatten().collect();
    let mut results = side_by_side(&paths, options, |worker, path| work(worker, path)).into_iter();
    found
        .iter()
        .filter_map(|file| file.as_ref().map_or_else(|error| Some(unfound(error)), |_| results.next()))
        .collect()
}
