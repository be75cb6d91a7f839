//! `surebound check --watch`. It looks at the files themselves, since the system's events miss some changes.

use std::collections::BTreeSet;
use std::io::{self, IsTerminal};
use std::path::PathBuf;
use std::thread;
use std::time::{Duration, Instant};

use super::arguments::Task;
use super::status::{Status, fail, finish};
use super::task::Run;
use super::{files, input, progress};
use crate::diagnostic::Diagnostic;
use crate::disk::{Stamp, Vigil};

const POLL_INTERVAL: Duration = Duration::from_millis(100);
/// A slow look is followed by a rest so many times as long.
const REST_FACTOR: u32 = 10;
/// An editor saves in several steps. This lets it finish.
const PAUSE: Duration = Duration::from_millis(50);
const CLEAR_SCREEN: &str = "\x1b[2J\x1b[H";
const WAITING: &str = "watching for changes; press Ctrl-C to stop\n";

/// Checks again after each change. It returns only if it cannot start.
pub(super) fn run(task: &Task, paths: &[PathBuf]) -> Status {
    if paths.iter().any(|path| input::is_standard_input(path)) {
        return fail(&Diagnostic::new(None, "standard input cannot be watched").help("name a file or a folder"));
    }
    let (mut vigil, mut inputs) = (Vigil::default(), BTreeSet::new());
    loop {
        // The watch starts first, so that a save during the run is not missed.
        let listed = listing(paths);
        vigil.renew(inputs.iter().cloned().map(Stamp::of).collect());
        let run = progress::while_showing(|| Run::of(task));
        if run.inputs() != inputs {
            inputs = run.inputs();
            continue;
        }
        if io::stdout().is_terminal() {
            // This is no colour, so it does not go through the stream that drops those.
            print!("{CLEAR_SCREEN}");
        }
        run.present(task);
        finish("", WAITING, Status::Passed);
        let (mut of_files, mut of_folders) = (Pace::new(), Pace::new());
        while !of_files.finds(|| vigil.sees_change()) && !of_folders.finds(|| listing(paths) != listed) {
            thread::sleep(POLL_INTERVAL);
        }
        thread::sleep(PAUSE);
    }
}

/// The proofs that the paths lead to, and why any folder cannot be searched.
fn listing(paths: &[PathBuf]) -> Vec<Result<PathBuf, String>> {
    files::find(paths).into_iter().map(|found| found.map_err(|error| error.message)).collect()
}

/// Keeps a look that is repeated from taking much of a processor.
struct Pace {
    due: Instant,
}

impl Pace {
    fn new() -> Pace {
        Pace { due: Instant::now() }
    }

    /// `false` if the look is not due yet.
    fn finds(&mut self, look: impl FnOnce() -> bool) -> bool {
        let start = Instant::now();
        if start < self.due {
            return false;
        }
        let is_found = look();
        self.due = start + start.elapsed() * REST_FACTOR;
        is_found
    }
}
