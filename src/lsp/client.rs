//! The editor, as both threads see it.

use lsp_server::{Connection, Message, Notification};
use lsp_types::notification::{LogMessage, Notification as _, PublishDiagnostics};
use lsp_types::{Diagnostic, LogMessageParams, MessageType, PublishDiagnosticsParams};

use super::document::Document;
use super::library::Copies;

pub struct Client {
    pub connection: Connection,
    pub library: Copies,
}

impl Client {
    pub fn new(connection: Connection) -> Client {
        Client { connection, library: Copies::default() }
    }

    /// An editor that has gone is noticed where its messages are read.
    pub fn send(&self, message: impl Into<Message>) {
        let _ = self.connection.sender.send(message.into());
    }

    pub fn log(&self, message: String) {
        self.send(Notification::new(
            LogMessage::METHOD.to_owned(),
            LogMessageParams { typ: MessageType::ERROR, message },
        ));
    }

    pub fn publish(&self, document: &Document, diagnostics: Vec<Diagnostic>) {
        let parameters = PublishDiagnosticsParams::new(document.uri.clone(), diagnostics, Some(document.version));
        self.send(Notification::new(PublishDiagnostics::METHOD.to_owned(), parameters));
    }
}
