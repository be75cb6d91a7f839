//! Reads the fuzzer's text as a proof.

use std::rc::Rc;

use surebound::elaborate::{File, Loader};

/// `None` if the text might name a file outside the working directory.
pub fn load(text: &str) -> Option<Rc<File>> {
    let stays_inside = |after_quote: &str| !after_quote.starts_with('/') && !after_quote.contains("../");
    text.split('"').skip(1).all(stays_inside).then(|| Loader::new().load_text("fuzzed.bound", text))
}
