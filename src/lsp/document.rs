//! One version of a text, and the editor's way of counting in it: lines, and UTF-16 units.

use std::path::{Path, PathBuf};

use lsp_textdocument::FullTextDocument;
use lsp_types::{Location, Position, Range, TextDocumentContentChangeEvent, Uri};
use url::Url;

use crate::syntax::Span;

pub struct Document {
    pub uri: Uri,
    pub version: i32,
    /// `None` if it is no file, as before it is first saved.
    pub path: Option<PathBuf>,
    lines: FullTextDocument,
}

/// A URL may have these in its path, but a URI may not. Some editors send them as they are.
pub fn as_uri(url: &str) -> String {
    "[]|^".chars().fold(url.to_owned(), |uri, letter| uri.replace(letter, &format!("%{:02X}", u32::from(letter))))
}

impl Document {
    pub fn new(uri: Uri, version: i32, text: String) -> Document {
        let url = Url::parse(uri.as_str()).ok().filter(|url| url.scheme() == "file");
        let path = url.and_then(|url| url.to_file_path().ok());
        Document { uri, version, path, lines: FullTextDocument::new(String::new(), version, text) }
    }

    /// A file that need not be open.
    pub fn at(path: &Path, text: &str) -> Option<Document> {
        let uri = as_uri(Url::from_file_path(path).ok()?.as_str());
        Some(Document::new(uri.parse().ok()?, 0, text.to_owned()))
    }

    pub fn changed(&self, version: i32, change: TextDocumentContentChangeEvent) -> Document {
        let text = match change.range.map(|range| (self.offset(range.start), self.offset(range.end))) {
            Some((start, end)) => [&self.text()[..start], &change.text, &self.text()[end.max(start)..]].concat(),
            None => change.text,
        };
        Document::new(self.uri.clone(), version, text)
    }

    pub fn text(&self) -> &str {
        self.lines.get_content(None)
    }

    /// What messages call it. They name other files relative to its folder.
    pub fn name(&self) -> String {
        self.path.as_deref().and_then(Path::file_name).map_or("<untitled>".into(), |name| name.display().to_string())
    }

    /// A position past the end of its line is that end, and one inside a character is its start.
    pub fn offset(&self, position: Position) -> usize {
        let line_start = self.lines.offset_at(Position::new(position.line, 0)) as usize;
        let line_end = self.text()[line_start..].find(['\n', '\r']).map_or(self.text().len(), |end| line_start + end);
        line_end.min(self.lines.offset_at(position) as usize)
    }

    pub fn range(&self, span: Span) -> Range {
        let position = |offset: usize| self.lines.position_at(offset.try_into().unwrap_or(u32::MAX));
        Range::new(position(span.start), position(span.end))
    }

    pub fn location(&self, span: Span) -> Location {
        Location::new(self.uri.clone(), self.range(span))
    }
}
