//! The `--effort` of the commands that run the checker.

use std::ops::RangeInclusive;

use clap::{Args, value_parser};

use crate::check::Options;

const EFFORTS: RangeInclusive<i64> = 1..=1000;

#[derive(Args)]
pub(super) struct Effort {
    /// Multiply the work limit of each item by N, from 1 to 1000
    #[arg(long, value_name = "N", default_value_t = Options::default().effort)]
    #[arg(value_parser = value_parser!(u32).range(EFFORTS))]
    effort: u32,
}

impl Effort {
    pub fn options(&self) -> Options {
        Options { effort: self.effort, ..Options::default() }
    }
}
