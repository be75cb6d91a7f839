//! A bar on the terminal, for work that takes a while.

use std::io::{IsTerminal, stderr};
use std::sync::mpsc::{RecvTimeoutError, channel};
use std::thread;
use std::time::Duration;

use indicatif::{ProgressBar, ProgressStyle};

use crate::progress::Progress;

const DELAY: Duration = Duration::from_secs(1);
const REFRESH: Duration = Duration::from_millis(100);

pub(super) fn while_showing<T>(work: impl FnOnce() -> T) -> T {
    if !stderr().is_terminal() {
        return work();
    }
    let (running, watcher) = channel::<()>();
    thread::scope(|scope| {
        // With no thread to spare there is no bar.
        let _ = thread::Builder::new().spawn_scoped(scope, move || {
            let (bar, mut wait) = (ProgressBar::no_length(), DELAY);
            while watcher.recv_timeout(std::mem::replace(&mut wait, REFRESH)) == Err(RecvTimeoutError::Timeout) {
                draw(&bar);
            }
            bar.finish_and_clear();
        });
        let result = work();
        drop(running);
        result
    })
}

/// A search has no known length, and gets a spinner.
fn draw(bar: &ProgressBar) {
    let now = Progress::now();
    let template = if now.is_some() { "checking {wide_bar} {percent}%" } else { "checking {spinner}" };
    ProgressStyle::with_template(template).into_iter().for_each(|style| bar.set_style(style));
    let (done, total) = now.unwrap_or((0, 1));
    bar.set_length(total);
    bar.set_position(done);
    bar.tick();
}
