//! Any text gets its verdicts, and they can be reported.

#![no_main]

mod proof;

use surebound::check::Checker;
use surebound::present::FileReport;
use surebound::report::{self, Colour};

libfuzzer_sys::fuzz_target!(|text: &str| {
    let Some(file) = proof::load(text) else { return };
    let outcomes = [FileReport::of(Checker::default().check(&file))];
    let _ = (report::terminal(&outcomes, Colour::Plain), report::stable(&outcomes[0]));
    let _ = (report::json(&outcomes, &[]), report::csv(&outcomes));
});
