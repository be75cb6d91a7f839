//! `surebound library`.

use super::arguments::PageFormat;
use crate::catalogue::{Catalogue, markdown, text};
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
