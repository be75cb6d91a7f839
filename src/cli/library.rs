//! `surebound library`.

use super::arguments::PageFormat;
use super::progress;
use super::status::{Status, finish};
use crate::catalogue::{Catalogue, markdown, text};
use crate::check::Rederived;
use crate::diagnostic::Diagnostic;

pub(super) fn describe(name: Option<&str>, format: PageFormat) -> Result<String, Diagnostic> {
    let catalogue = Catalogue::built_in();
    Ok(match (name, format) {
        (None, PageFormat::Text) => text::list(&catalogue),
        (None, PageFormat::Markdown) => markdown::page(&catalogue),
        (Some(name), PageFormat::Text) => text::entry(catalogue.find(name)?),
        (Some(name), PageFormat::Markdown) => markdown::entry(catalogue.find(name)?),
    })
}

pub(super) fn verify() -> Status {
    let library = progress::while_showing(Rederived::library);
    if library.is_as_shipped() {
        return finish(
            &format!("all {} results are derived as they are built in\n", library.count),
            "",
            Status::Passed,
        );
    }
    let names: String = library.differing.iter().map(|name| format!("  {name}\n")).collect();
    finish(
        "",
        &format!("error: the built-in results are not those that the proofs give\n{names}"),
        Status::NotCertified,
    )
}
