//! Any text gets its verdicts, and they can be reported.

#![no_main]

mod proof;

use surebound::check::Checker;
use surebound::present::FileReport;
use surebound::report::{self, Colour, Form};

libfuzzer_sys::fuzz_target!(|text: &str| {
    let Some(file) = proof::load(text) else { return };
    let outcomes = [FileReport::of(Checker::default().check(&file))];
    let _ = report::stable(&outcomes[0]);
    let _ = [Form::Terminal(Colour::Plain), Form::Json, Form::Csv].map(|form| form.section(&outcomes[0]));
});
