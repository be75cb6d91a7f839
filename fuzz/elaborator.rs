//! Any text becomes terms or errors, and each error can be shown.

#![no_main]

mod proof;

use surebound::elaborate::Content;
use surebound::report::{self, Colour};

libfuzzer_sys::fuzz_target!(|text: &str| {
    let Some(file) = proof::load(text) else { return };
    for item in file.blocks.iter().flat_map(|block| &block.items) {
        if let Content::Failed(error) = &item.content {
            assert!(!report::diagnostic(error, Colour::Plain).is_empty());
        }
    }
});
