//! A small editor, which drives the real `surebound lsp` over its standard input and output.

#![allow(dead_code, reason = "the benchmark uses only a part")]

use std::collections::{HashMap, VecDeque};
use std::io::BufReader;
use std::path::PathBuf;
use std::process::{Child, Command, Stdio};
use std::sync::mpsc::{self, Receiver};
use std::time::Duration;
use std::{fs, thread};

use lsp_server::{Message, Notification, Request, ResponseError};
use serde_json::{Value, json};
use tempfile::TempDir;
use url::Url;

/// Only so that a server that hangs fails the test.
const PATIENCE: Duration = Duration::from_secs(300);

pub struct Editor {
    pub server: Child,
    pub capabilities: Value,
    pub log: Vec<Value>,
    /// Helix does not.
    pub escapes_uris: bool,
    folder: TempDir,
    messages: Receiver<Message>,
    /// The diagnostics that came while an answer was awaited.
    published: VecDeque<Value>,
    /// The version and text of each open document, by its name.
    documents: HashMap<String, (i32, String)>,
    last_id: i32,
}

impl Editor {
    pub fn start() -> Editor {
        let folder = TempDir::with_prefix("a folder é [1]").unwrap();
        let mut command = Command::new(env!("CARGO_BIN_EXE_surebound"));
        command.arg("lsp").env("TMPDIR", folder.path()).stdin(Stdio::piped()).stdout(Stdio::piped());
        let mut server = command.spawn().unwrap();
        let (mut output, (sender, messages)) = (BufReader::new(server.stdout.take().unwrap()), mpsc::channel());
        thread::spawn(move || {
            std::iter::from_fn(|| Message::read(&mut output).unwrap()).try_for_each(|own| sender.send(own).ok())
        });
        let (capabilities, log, published, documents) = Default::default();
        let mut editor = Editor {
            server,
            capabilities,
            log,
            escapes_uris: true,
            folder,
            messages,
            published,
            documents,
            last_id: 0,
        };
        editor.capabilities = editor.request("initialize", json!({"capabilities": {}})).unwrap()["capabilities"].take();
        editor.notify("initialized", json!({}));
        editor
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.folder.path().canonicalize().unwrap().join(name)
    }

    pub fn uri(&self, name: &str) -> String {
        let url = Url::from_file_path(self.path(name)).unwrap().as_str().replace("%5E", "^");
        if self.escapes_uris { url.replace('[', "%5B").replace(']', "%5D") } else { url }
    }

    pub fn save(&self, name: &str, text: &str) {
        fs::write(self.path(name), text).unwrap();
    }

    pub fn notify(&mut self, method: &str, parameters: Value) {
        self.send(Notification::new(method.to_owned(), parameters).into());
    }

    pub fn request(&mut self, method: &str, parameters: Value) -> Result<Value, ResponseError> {
        self.last_id += 1;
        self.send(Request::new(self.last_id.into(), method.to_owned(), parameters).into());
        loop {
            if let Some(answer) = self.receive() {
                return answer;
            }
        }
    }

    /// Opens the document or replaces its text, and does not wait.
    pub fn type_in(&mut self, name: &str, text: &str) {
        let (uri, version) = (self.uri(name), self.documents.get(name).map_or(1, |(version, _)| version + 1));
        self.documents.insert(name.to_owned(), (version, text.to_owned()));
        if version == 1 {
            let document = json!({"uri": uri, "languageId": "bound", "version": version, "text": text});
            self.notify("textDocument/didOpen", json!({"textDocument": document}));
        } else {
            let document = json!({"uri": uri, "version": version});
            self.notify(
                "textDocument/didChange",
                json!({"textDocument": document, "contentChanges": [{"text": text}]}),
            );
        }
    }

    /// The diagnostics that are left.
    pub fn close(&mut self, name: &str) -> Vec<Value> {
        self.notify("textDocument/didClose", json!({"textDocument": {"uri": self.uri(name)}}));
        let left = self.diagnostics(name);
        self.documents.remove(name);
        left
    }

    pub fn check(&mut self, name: &str, text: &str) -> Vec<Value> {
        self.type_in(name, text);
        self.diagnostics(name)
    }

    /// The next that are published for all of the document's latest version.
    pub fn diagnostics(&mut self, name: &str) -> Vec<Value> {
        let first = self.diagnostics_so_far(name);
        self.completed(name, first)
    }

    /// These, or else those that follow once the rest is checked.
    pub fn completed(&mut self, name: &str, mut diagnostics: Vec<Value>) -> Vec<Value> {
        while diagnostics.iter().any(|own| own["message"] == "still checking from here on") {
            diagnostics = self.diagnostics_so_far(name);
        }
        diagnostics
    }

    pub fn diagnostics_so_far(&mut self, name: &str) -> Vec<Value> {
        let (uri, version) = (self.uri(name), self.documents[name].0);
        loop {
            match self.published.pop_front() {
                Some(own) if own["uri"] == uri && own["version"].as_i64() >= Some(version.into()) => {
                    return own["diagnostics"].as_array().unwrap().clone();
                }
                Some(_) => {}
                None => assert!(self.receive().is_none(), "an answer to no request"),
            }
        }
    }

    /// Asks about the place that `|` marks in a piece of the document's text.
    pub fn ask(&mut self, method: &str, name: &str, marked: &str) -> Value {
        let (text, piece) = (&self.documents[name].1, marked.replace('|', ""));
        let start = text.find(&piece).unwrap_or_else(|| panic!("{name} lacks `{piece}`"));
        let position = position(text, start + marked.find('|').unwrap());
        self.ask_at(method, name, position)
    }

    pub fn ask_at(&mut self, method: &str, name: &str, position: Value) -> Value {
        let parameters = json!({"textDocument": {"uri": self.uri(name)}, "position": position});
        self.request(&format!("textDocument/{method}"), parameters).unwrap()
    }

    /// The exit code.
    pub fn shut_down(&mut self) -> Option<i32> {
        assert_eq!(self.request("shutdown", Value::Null).unwrap(), Value::Null);
        self.notify("exit", Value::Null);
        self.server.wait().unwrap().code()
    }

    fn send(&mut self, message: Message) {
        message.write(self.server.stdin.as_mut().unwrap()).unwrap();
    }

    fn receive(&mut self) -> Option<Result<Value, ResponseError>> {
        match self.messages.recv_timeout(PATIENCE).expect("the server answers") {
            Message::Response(response) if response.id == self.last_id.into() => return Some(response.response_result),
            Message::Notification(own) if own.method == "textDocument/publishDiagnostics" => {
                assert!(!own.params.to_string().contains("the checker failed"), "{:?}", self.documents);
                self.published.push_back(own.params);
            }
            Message::Notification(own) if own.method == "window/logMessage" => self.log.push(own.params),
            other => panic!("unexpected: {other:?}"),
        }
        None
    }
}

impl Drop for Editor {
    fn drop(&mut self) {
        let _ = self.server.kill().and_then(|()| self.server.wait());
    }
}

pub fn position(text: &str, offset: usize) -> Value {
    let line = text[..offset].rsplit('\n').next().unwrap();
    json!({"line": text[..offset].matches('\n').count(), "character": line.encode_utf16().count()})
}

/// The part of a text that a range covers.
pub fn covered(text: &str, range: &Value) -> String {
    let offsets = || text.char_indices().map(|(offset, _)| offset).chain([text.len()]);
    let [start, end] =
        ["start", "end"].map(|end| offsets().find(|offset| position(text, *offset) == range[end]).unwrap());
    text[start..end].to_owned()
}
