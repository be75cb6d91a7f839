//! The thread that checks. It looks at its queue after each top-level item, so it never finishes an outdated version.

use std::panic::{self, AssertUnwindSafe};
use std::sync::mpsc::{Receiver, RecvTimeoutError};
use std::sync::{Arc, Weak};
use std::time::{Duration, Instant};

use lsp_server::{ErrorCode, RequestId, Response};
use lsp_types::{DiagnosticSeverity as Severity, Range};

use super::analysis::Analysis;
use super::client::Client;
use super::diagnostics::{diagnostics, plain};
use super::document::Document;
use super::hover::hover;
use crate::syntax::Span;

/// How often the files that were read are looked at. Not every editor tells of changes on disk.
const POLL_INTERVAL: Duration = Duration::from_millis(250);

/// After this long, the verdicts so far are shown while the rest are checked.
const PATIENCE: Duration = Duration::from_millis(30);

pub enum Job {
    Check(Arc<Document>),
    Close(Arc<Document>),
    Hover(Arc<Document>, RequestId, usize),
}

pub struct Worker {
    /// Weak, so that a long check cannot keep the server from ending.
    client: Weak<Client>,
    jobs: Receiver<Job>,
}

struct Open {
    document: Arc<Document>,
    /// Of this version or an earlier one.
    analysis: Option<Analysis>,
    is_published: bool,
    /// When its analysis began, or last showed what it had.
    silent_since: Instant,
    hovers: Vec<(RequestId, usize)>,
}

impl Worker {
    pub(super) fn new(client: Weak<Client>, jobs: Receiver<Job>) -> Worker {
        Worker { client, jobs }
    }

    /// Until the server ends.
    pub fn run(self) {
        // The one that was touched last comes last, and is served first.
        let (mut documents, mut polled) = (Vec::<Open>::new(), Instant::now());
        loop {
            let wait = if documents.iter().any(Open::has_work) { Duration::ZERO } else { POLL_INTERVAL };
            match self.jobs.recv_timeout(wait) {
                Ok(job) => self.accept(job, &mut documents),
                Err(RecvTimeoutError::Disconnected) => return,
                Err(RecvTimeoutError::Timeout) => {
                    if polled.elapsed() >= POLL_INTERVAL {
                        documents.iter_mut().for_each(|open| _ = self.withdraw_if(open, |old| old.vigil.sees_change()));
                        polled = Instant::now();
                    }
                    documents.iter_mut().rfind(|open| open.has_work()).into_iter().for_each(|open| self.guarded(open));
                }
            }
        }
    }

    fn tell(&self, message: impl FnOnce(&Client)) {
        if let Some(client) = self.client.upgrade() {
            message(&client);
        }
    }

    fn accept(&self, job: Job, documents: &mut Vec<Open>) {
        let (Job::Check(document) | Job::Close(document) | Job::Hover(document, ..)) = &job;
        let mut open = match documents.iter().position(|open| open.document.uri == document.uri) {
            Some(position) => documents.remove(position),
            None => Open {
                document: document.clone(),
                analysis: None,
                is_published: false,
                silent_since: Instant::now(),
                hovers: Vec::new(),
            },
        };
        match job {
            Job::Hover(_, id, offset) => open.hovers.push((id, offset)),
            Job::Check(document) => {
                self.refuse_hovers(&mut open, ErrorCode::ContentModified, "the text has changed");
                (open.document, open.is_published) = (document, false);
            }
            Job::Close(document) => {
                self.refuse_hovers(&mut open, ErrorCode::ContentModified, "the document was closed");
                return self.tell(|client| client.publish(&document, Vec::new()));
            }
        }
        documents.push(open);
    }

    fn refuse_hovers(&self, open: &mut Open, code: ErrorCode, reason: &str) {
        for (id, _) in open.hovers.drain(..) {
            self.tell(|client| client.send(Response::new_err(id, code as i32, reason.to_owned())));
        }
    }

    /// The old verdicts go at once, since the new ones may take a while.
    fn withdraw_if(&self, open: &mut Open, is_stale: impl FnOnce(&mut Analysis) -> bool) -> bool {
        let is_stale = open.analysis.take_if(is_stale).is_some();
        if is_stale {
            open.is_published = false;
            self.announce(open, Severity::INFORMATION, "checking again: a file that this one reads has changed".into());
        }
        is_stale
    }

    fn announce(&self, open: &Open, severity: Severity, message: String) {
        self.tell(|client| client.publish(&open.document, vec![plain(Range::default(), severity, message)]));
    }

    /// A fault in the checker must not leave old verdicts standing, or requests unanswered.
    fn guarded(&self, open: &mut Open) {
        if panic::catch_unwind(AssertUnwindSafe(|| self.step(open))).is_ok() {
            return;
        }
        let reason = "not checked: the checker failed on this text".to_owned();
        (open.analysis, open.is_published) = (None, true);
        self.refuse_hovers(open, ErrorCode::RequestFailed, &reason);
        self.announce(open, Severity::ERROR, reason);
    }

    fn show_progress(&self, open: &mut Open) {
        let overdue = open.analysis.as_ref().filter(|_| open.silent_since.elapsed() >= PATIENCE);
        let Some((analysis, next)) = overdue.and_then(|analysis| Some((analysis, analysis.next_part()?))) else {
            return;
        };
        let range = open.document.range(Span { start: next.start, end: next.start });
        let mark = plain(range, Severity::INFORMATION, "still checking from here on".to_owned());
        let start = Instant::now();
        if analysis.is_current() {
            let so_far = |client: &Client| diagnostics(analysis, &client.library).into_iter().chain([mark]).collect();
            self.tell(|client| client.publish(&open.document, so_far(client)));
        }
        // Thousands of verdicts are slow to show, and that must not take the time from checking the rest.
        open.silent_since = Instant::now() + start.elapsed();
    }

    fn step(&self, open: &mut Open) {
        let is_latest = |analysis: &&mut Analysis| Arc::ptr_eq(&analysis.project.document, &open.document);
        let Some(analysis) = open.analysis.as_mut().filter(is_latest) else {
            open.silent_since = Instant::now();
            open.analysis = Some(Analysis::of(&open.document, open.analysis.take()));
            return;
        };
        if analysis.advance() {
            return self.show_progress(open);
        }
        if self.withdraw_if(open, |analysis| !analysis.is_current()) {
            return;
        }
        let Some(analysis) = &mut open.analysis else { return };
        if !open.is_published {
            self.tell(|client| client.publish(&open.document, diagnostics(analysis, &client.library)));
            open.is_published = true;
        } else if let Some((_, offset)) = open.hovers.first() {
            let answer = hover(analysis, *offset);
            self.tell(|client| client.send(Response::new_ok(open.hovers.remove(0).0, answer)));
        }
    }
}

impl Open {
    fn has_work(&self) -> bool {
        !self.is_published || !self.hovers.is_empty()
    }
}
