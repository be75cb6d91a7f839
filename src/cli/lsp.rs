//! `surebound lsp`.

use std::thread;

use clap::Args;
use lsp_server::Connection;

use super::stack::with_large_stack;
use super::status::{Status, finish};

#[derive(Args)]
#[command(after_help = "Exits 0 after a shutdown, 1 if the editor left without one, and 2 on a broken message.")]
pub(super) struct Arguments {
    /// Talk over standard input and output. This is the default; some editors pass it anyway
    #[arg(long)]
    stdio: bool,
}

pub(super) fn run(_: &Arguments) -> Status {
    let (connection, streams) = Connection::stdio();
    let (server, worker) = crate::lsp::new(connection);
    // It is not waited for: a check that is under way is of no use after the end.
    thread::spawn(|| with_large_stack(|| worker.run()));
    let ending = server.run().map_err(|error| error.to_string());
    match ending.and_then(|was_shut_down| streams.join().map(|()| was_shut_down).map_err(|error| error.to_string())) {
        Ok(true) => Status::Passed,
        Ok(false) => Status::NotCertified,
        Err(error) => finish("", &format!("error: cannot talk to the editor: {error}\n"), Status::CouldNotRun),
    }
}
