//! Go to definition.

use lsp_types::Location;

use super::cursor::Cursor;
use super::document::Document;
use super::library::Copies;
use super::project::{Project, named_file};
use crate::syntax::{ItemKind, Span};

/// Where the name at `offset` is declared, or the file that the item there reads.
pub fn definition(project: &Project, offset: usize, library: &Copies) -> Option<Location> {
    let cursor = Cursor::at(project.edited(), offset);
    if cursor.mention.is_some() {
        let symbol = project.resolve(&cursor)?;
        return project.location(symbol.home, symbol.name.span, library);
    }
    let item = cursor.path.last().filter(|item| cursor.touches(item.span))?;
    if let ItemKind::Use(import) = &item.kind {
        return project.location(project.used(project.edited(), import)?, Span::default(), library);
    }
    let data = project.edited().beside(named_file(item)?).canonicalize().ok()?;
    Some(Document::at(&data, "")?.location(Span::default()))
}
