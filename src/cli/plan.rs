//! `surebound plan`.

use std::path::PathBuf;

use clap::Args;

use super::effort::Effort;
use super::progress;
use super::status::{Status, fail, finish};
use crate::forecast::forecasts;
use crate::report;

#[derive(Args)]
#[command(after_help = "Exits 0 if it printed a plan, and 2 if it could not.")]
pub(super) struct Arguments {
    /// A proof file, with the figures that you expect to observe
    file: PathBuf,
    /// A name that the file sets to a number, such as n or lambda
    #[arg(long, value_name = "NAME")]
    vary: String,
    #[command(flatten)]
    effort: Effort,
}

pub(super) fn run(Arguments { file, vary, effort }: &Arguments) -> Status {
    match progress::while_showing(|| forecasts(file, vary, effort.options().effort)) {
        Ok(forecasts) => finish(&report::plan(&forecasts, vary), "", Status::Passed),
        Err(error) => fail(&error),
    }
}
