//! `surebound completions`.

use clap::CommandFactory;
use clap_complete::Shell;

use super::arguments::Invocation;
use super::status::{Status, finish};

pub(super) fn run(shell: Shell) -> Status {
    // Not straight to the stream: the generator panics if a write fails.
    let mut script = Vec::new();
    clap_complete::generate(shell, &mut Invocation::command(), "surebound", &mut script);
    finish(&String::from_utf8_lossy(&script), "", Status::Passed)
}
