//! `surebound new` and `surebound explain`.

use std::io::{self, IsTerminal};

use clap::Args;
use clap::builder::{PossibleValue, PossibleValuesParser, TypedValueParser};

use super::status::{Status, fail, finish, write};
use crate::diagnostic::{Code, Diagnostic};
use crate::guide::{self, EXPLANATIONS, Page, TEMPLATES};

#[derive(Args)]
pub(super) struct New {
    /// Without one, they are listed
    #[arg(value_parser = one_of(TEMPLATES))]
    template: Option<&'static Page>,
    /// Print a sample of the data file that the template reads
    #[arg(long, requires = "template")]
    data: bool,
}

#[derive(Args)]
pub(super) struct Explain {
    /// A rejection code or a verdict. Without one, they are listed
    #[arg(value_parser = one_of(EXPLANATIONS), ignore_case = true)]
    code: Option<&'static Page>,
}

pub(super) fn new(arguments: &New) -> Status {
    let Some(page @ Page { name, text, .. }) = arguments.template else {
        return finish(&guide::list(TEMPLATES), "", Status::Passed);
    };
    match (guide::sample_data(page), arguments.data) {
        (None, false) => finish(text, "", Status::Passed),
        (None, true) => fail(&Diagnostic::new(None, format!("the template `{name}` reads no data file"))),
        (Some((file, _)), false) => {
            let note = format!("note: it reads {file}; for a sample, run `surebound new {name} --data > {file}`\n");
            finish(text, &note, Status::Passed)
        }
        (Some((_, data)), true) => match write(io::stdout(), data) {
            Ok(()) => Status::Passed,
            Err(error) => fail(&Diagnostic::new(None, format!("cannot write the sample: {error}"))),
        },
    }
}

pub(super) fn explain(arguments: &Explain) -> Status {
    let page = |Page { name, summary, text }: &Page| format!("{name}: {summary}\n\n{text}");
    finish(&arguments.code.map_or_else(|| guide::list(EXPLANATIONS), page), "", Status::Passed)
}

/// Leads a person at a terminal from the first rejection to its explanation.
pub(super) fn hint(code: Code) -> Option<String> {
    io::stderr().is_terminal().then(|| format!("help: for an example, run `surebound explain {}`\n", code.as_str()))
}

/// Through clap, so that the names are in the help, in the completions and in the answer to a misspelling.
fn one_of(pages: &'static [Page]) -> impl TypedValueParser<Value = &'static Page> {
    let names = PossibleValuesParser::new(pages.iter().map(|page| PossibleValue::new(page.name).help(page.summary)));
    names.try_map(|name| pages.iter().find(|page| page.name.eq_ignore_ascii_case(&name)).ok_or("there is no such page"))
}
