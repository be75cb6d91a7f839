//! `surebound export`: one file's closed numeric claims, for another checker.

use std::path::PathBuf;

use clap::Args;

use super::effort::Effort;
use super::status::{Status, fail, finish};
use super::{input, progress};
use crate::check::{Checker, Verdict};
use crate::diagnostic::Diagnostic;
use crate::elaborate::Loader;
use crate::export;

#[derive(Args)]
pub(super) struct Arguments {
    /// The proof file to write as goals for Coq Interval, or - for standard input
    #[arg(long, value_name = "FILE")]
    coq: PathBuf,
    #[command(flatten)]
    effort: Effort,
}

pub(super) fn run(arguments: &Arguments) -> Status {
    if arguments.coq.is_dir() {
        let error = Diagnostic::new(None, format!("{} is a folder", arguments.coq.display()));
        return fail(&error.help("export one proof file at a time"));
    }
    let file = match input::load(&mut Loader::new(), &arguments.coq) {
        Ok(file) => file,
        Err(error) => return fail(&error),
    };
    let outcome = progress::while_showing(|| Checker::new(arguments.effort.options()).check(&file));
    let items = || outcome.blocks.iter().flat_map(|block| &block.items);
    if items().next().is_none() {
        let error = Diagnostic::new(None, "there is nothing to export");
        return fail(&error.help("add a `claim` about numbers, such as `claim log(2) < 0.7`"));
    }
    let export = export::coq(&file, &outcome);
    let notices: String = export.notices.iter().map(|notice| format!("note: {notice}\n")).collect();
    let summary = match export.goals {
        0 => "warning: there are no goals, so Coq will confirm nothing\n".to_owned(),
        1 => "1 goal\n".to_owned(),
        goals => format!("{goals} goals\n"),
    };
    let is_certified = items().all(|item| item.verdict == Verdict::Certified);
    finish(&export.text, &(notices + &summary), if is_certified { Status::Passed } else { Status::NotCertified })
}
