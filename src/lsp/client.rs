//! The editor, as both threads see it.

use std::collections::HashMap;
use std::sync::Mutex;

use lsp_server::{Connection, Message, Notification};
use lsp_types::notification::{LogMessage, Notification as _, PublishDiagnostics};
use lsp_types::{Diagnostic, LogMessageParams, MessageType};
use serde_json::{Value, json};

use super::document::{Document, as_uri};
use super::library::Copies;

pub struct Client {
    /// It is dropped first, since the process may end as soon as the connection closes.
    pub library: Copies,
    pub connection: Connection,
    /// How the editor spelt each URI that had to be escaped.
    spellings: Mutex<HashMap<String, String>>,
}

impl Client {
    pub fn new(connection: Connection) -> Client {
        Client { connection, library: Copies::default(), spellings: Mutex::default() }
    }

    /// Makes the URI of a message's document a valid one.
    pub fn escape_uri(&self, parameters: &mut Value) {
        let Some(Value::String(sent)) = parameters.pointer_mut("/textDocument/uri") else { return };
        if let (valid, Ok(mut spellings)) = (as_uri(sent), self.spellings.lock())
            && valid != *sent
        {
            spellings.insert(valid.clone(), std::mem::replace(sent, valid));
        }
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
        let sent = self.spellings.lock().ok().and_then(|spellings| spellings.get(document.uri.as_str()).cloned());
        let uri = sent.unwrap_or_else(|| document.uri.as_str().to_owned());
        let parameters = json!({ "uri": uri, "diagnostics": diagnostics, "version": document.version });
        self.send(Notification::new(PublishDiagnostics::METHOD.to_owned(), parameters));
    }
}
