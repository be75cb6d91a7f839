//! The thread that reads the editor's messages, and holds the text of the open documents.

use std::collections::HashMap;
use std::sync::Arc;
use std::sync::mpsc::Sender;

use lsp_server::{ErrorCode, Message, Notification, ProtocolError, Request, RequestId, Response};
use lsp_types::notification::{
    DidChangeTextDocument, DidCloseTextDocument, DidOpenTextDocument, Exit, Notification as _,
};
use lsp_types::request::{Completion, Formatting, GotoDefinition, HoverRequest, Request as _, Shutdown};
use lsp_types::{
    CompletionOptions, DidChangeTextDocumentParams, DidCloseTextDocumentParams, DidOpenTextDocumentParams,
    DocumentFormattingParams, InitializeResult, OneOf, ServerCapabilities, ServerInfo, TextDocumentPositionParams,
    TextDocumentSyncKind, TextEdit,
};
use serde_json::{Value, from_value, json};

use super::client::Client;
use super::completion::completions;
use super::definition::definition;
use super::document::Document;
use super::project::Project;
use super::worker::Job;
use crate::format::format;
use crate::syntax::Span;

pub struct Server {
    client: Arc<Client>,
    jobs: Sender<Job>,
    /// By URI.
    documents: HashMap<String, Arc<Document>>,
}

impl Server {
    pub(super) fn new(client: Arc<Client>, jobs: Sender<Job>) -> Server {
        Server { client, jobs, documents: HashMap::new() }
    }

    /// Until the editor says `exit` or goes away. Tells whether it asked for a shutdown first, as it should.
    pub fn run(mut self) -> Result<bool, ProtocolError> {
        let client = self.client.clone();
        let (id, _) = client.connection.initialize_start()?;
        client.connection.initialize_finish(id, json!(introduction()))?;
        let mut is_shut_down = false;
        for mut message in &client.connection.receiver {
            if let Message::Request(Request { params, .. }) | Message::Notification(Notification { params, .. }) =
                &mut message
            {
                client.escape_uri(params);
            }
            match message {
                Message::Request(request) if is_shut_down => {
                    self.refuse(request.id, ErrorCode::InvalidRequest, "the server has been shut down".to_owned());
                }
                Message::Request(request) if request.method == Shutdown::METHOD => {
                    is_shut_down = true;
                    client.send(Response::new_ok(request.id, ()));
                }
                Message::Request(request) => self.request(request),
                Message::Notification(notification) if notification.method == Exit::METHOD => break,
                Message::Notification(_) if is_shut_down => {}
                Message::Notification(notification) => {
                    // A notification has no reply to carry an error.
                    self.notification(notification).unwrap_or_else(|error| client.log(format!("bad message: {error}")));
                }
                Message::Response(_) => {}
            }
        }
        Ok(is_shut_down)
    }

    fn notification(&mut self, Notification { method, params }: Notification) -> serde_json::Result<()> {
        match method.as_str() {
            DidOpenTextDocument::METHOD => {
                let opened = from_value::<DidOpenTextDocumentParams>(params)?.text_document;
                self.update(Arc::new(Document::new(opened.uri, opened.version, opened.text)));
            }
            DidChangeTextDocument::METHOD => {
                let DidChangeTextDocumentParams { text_document: new, content_changes } = from_value(params)?;
                if let Some(old) = self.documents.get(new.uri.as_str()).cloned() {
                    let apply = |old: Arc<Document>, change| Arc::new(old.changed(new.version, change));
                    self.update(content_changes.into_iter().fold(old, apply));
                }
            }
            DidCloseTextDocument::METHOD => {
                let closed = from_value::<DidCloseTextDocumentParams>(params)?.text_document;
                if let Some(document) = self.documents.remove(closed.uri.as_str()) {
                    self.assign(Job::Close(document));
                }
            }
            _ => {}
        }
        Ok(())
    }

    fn update(&mut self, document: Arc<Document>) {
        self.documents.insert(document.uri.as_str().to_owned(), document.clone());
        self.assign(Job::Check(document));
    }

    fn assign(&self, job: Job) {
        self.jobs.send(job).unwrap_or_else(|_| self.client.log("the checker has stopped".to_owned()));
    }

    fn request(&self, Request { id, method, params }: Request) {
        let result = match method.as_str() {
            HoverRequest::METHOD => match self.position(params) {
                Ok(Some((document, offset))) => return self.assign(Job::Hover(document.clone(), id, offset)),
                other => other.map(|_| Value::Null),
            },
            Completion::METHOD => self.ask(params, |project, offset| json!(completions(project, offset))),
            GotoDefinition::METHOD => {
                self.ask(params, |project, offset| json!(definition(project, offset, &self.client.library)))
            }
            Formatting::METHOD => from_value(params).map(|parameters| json!(self.formatting(&parameters))),
            _ => return self.refuse(id, ErrorCode::MethodNotFound, format!("`{method}` is not supported")),
        };
        match result {
            Ok(answer) => self.client.send(Response::new_ok(id, answer)),
            Err(error) => self.refuse(id, ErrorCode::InvalidParams, error.to_string()),
        }
    }

    fn refuse(&self, id: RequestId, code: ErrorCode, message: String) {
        self.client.send(Response::new_err(id, code as i32, message));
    }

    /// `None` if the document is not open.
    fn position(&self, parameters: Value) -> serde_json::Result<Option<(&Arc<Document>, usize)>> {
        let TextDocumentPositionParams { text_document, position } = from_value(parameters)?;
        Ok(self.documents.get(text_document.uri.as_str()).map(|document| (document, document.offset(position))))
    }

    fn ask(&self, parameters: Value, question: impl FnOnce(&Project, usize) -> Value) -> serde_json::Result<Value> {
        Ok(self
            .position(parameters)?
            .map_or(Value::Null, |(document, offset)| question(&Project::of(document), offset)))
    }

    /// A text that does not parse is left alone. Its error is shown already.
    fn formatting(&self, parameters: &DocumentFormattingParams) -> Option<Vec<TextEdit>> {
        let document = self.documents.get(parameters.text_document.uri.as_str())?;
        let (formatted, whole) = (format(document.text()).ok()?, Span { start: 0, end: document.text().len() });
        Some(Vec::from_iter((formatted != document.text()).then(|| TextEdit::new(document.range(whole), formatted))))
    }
}

fn introduction() -> InitializeResult {
    let trigger_characters = Some(vec![".".to_owned()]);
    let capabilities = ServerCapabilities {
        text_document_sync: Some(TextDocumentSyncKind::INCREMENTAL.into()),
        hover_provider: Some(true.into()),
        definition_provider: Some(OneOf::Left(true)),
        completion_provider: Some(CompletionOptions { trigger_characters, ..CompletionOptions::default() }),
        document_formatting_provider: Some(OneOf::Left(true)),
        ..ServerCapabilities::default()
    };
    let version = Some(env!("CARGO_PKG_VERSION").to_owned());
    InitializeResult { capabilities, server_info: Some(ServerInfo { name: "surebound".to_owned(), version }) }
}
