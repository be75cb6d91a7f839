//! `surebound serve`, which saves the Python package from starting a process for each call.
//!
//! A request is a line of JSON. Its answer is a line with a number of bytes, and then that much of a JSON report.

use std::env;
use std::io;
use std::path::PathBuf;

use serde::Deserialize;

use super::status::{Status, write};
use super::task::{Run, Told};
use super::workers::Worker;
use crate::check::Options;
use crate::diagnostic::Diagnostic;
use crate::elaborate::MAX_FILE_BYTES;
use crate::report::Form;

/// After reading more than this it ends, so that no array stays in memory while it waits.
const MAX_KEPT_BYTES: u64 = 1 << 24;

#[derive(Deserialize)]
#[serde(untagged)]
enum Request {
    Check { text: String, folder: PathBuf },
    Eval { term: String, digits: u32 },
}

pub(super) fn run() -> Status {
    let (mut worker, mut read_bytes) = (Worker::new(Options::default()), 0);
    for line in io::stdin().lines() {
        let Some(request) = line.ok().and_then(|line| serde_json::from_str(&line).ok()) else {
            return Status::CouldNotRun;
        };
        let run = Run::over(Form::Json, vec![answer(&mut worker, request)]);
        read_bytes += run.inputs().iter().filter_map(|path| path.metadata().ok()).map(|file| file.len()).sum::<u64>();
        // A folder cannot be removed on every system while it is in use.
        let (report, _) = (run.output().concat(), env::set_current_dir("/"));
        if write(io::stdout(), format!("{}\n{report}", report.len())).is_err() || read_bytes > MAX_KEPT_BYTES {
            break;
        }
        worker.loader.forget_files();
        worker.checker.forget_unused();
    }
    Status::Passed
}

fn answer(worker: &mut Worker, request: Request) -> Told {
    let (file, digits) = match request {
        Request::Check { text, .. } if text.len() as u64 > MAX_FILE_BYTES => (
            Err(Diagnostic::new(None, format!("the proof is larger than {} MiB", MAX_FILE_BYTES >> 20))),
            Options::default().digits,
        ),
        Request::Check { text, folder } => {
            let entered = env::set_current_dir(&folder);
            let unusable = |error| Diagnostic::new(None, format!("cannot work in {}: {error}", folder.display()));
            (entered.map_err(unusable).map(|()| worker.loader.load_text("<stdin>", &text)), Options::default().digits)
        }
        Request::Eval { term, digits } => (Ok(worker.loader.load_term(&term)), digits),
    };
    worker.checker.options.digits = digits;
    Told::of(worker, &Form::Json, file)
}
