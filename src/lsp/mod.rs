//! The language server.
//!
//! The `server` reads the editor's messages, and answers at once what the text alone settles: completion, definitions
//! and formatting. Checking can take seconds, so the `worker` does it on another thread, for diagnostics and hover.

mod analysis;
mod client;
mod completion;
mod cursor;
mod definition;
mod diagnostics;
mod document;
mod fingerprint;
mod hover;
mod library;
mod probe;
mod project;
mod scope;
mod server;
mod situation;
mod worker;

use std::sync::{Arc, mpsc};

use lsp_server::Connection;

pub use server::Server;
pub use worker::Worker;

/// The two halves, each to be run on a thread with a large stack. The connection closes when the server ends.
pub fn new(connection: Connection) -> (Server, Worker) {
    let (client, (sender, receiver)) = (Arc::new(client::Client::new(connection)), mpsc::channel());
    let worker = Worker::new(Arc::downgrade(&client), receiver);
    (Server::new(client, sender), worker)
}
