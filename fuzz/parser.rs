//! Any text is parsed or refused, and what parses can be formatted.

#![no_main]

use surebound::format::{Refusal, format};
use surebound::syntax;

libfuzzer_sys::fuzz_target!(|text: &str| {
    let _ = (syntax::parse_file(text), syntax::parse_without(text, &["certificate", "step"]));
    let _ = (syntax::parse_term(text), syntax::parse_statement(text));
    assert!(!matches!(format(text), Err(Refusal::WouldChange)));
});
