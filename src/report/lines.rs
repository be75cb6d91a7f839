//! Lines as an editor counts them.

use std::collections::HashMap;
use std::ops::Range;
use std::rc::Rc;

use crate::diagnostic::Source;

const BYTE_ORDER_MARK: &str = "\u{feff}";

/// The bytes of each line, without its end or a byte-order mark. There is always a line.
pub(super) struct Lines(Vec<Range<usize>>);

impl Lines {
    fn new(text: &str) -> Lines {
        let mut lines = Vec::new();
        let mut start = if text.starts_with(BYTE_ORDER_MARK) { BYTE_ORDER_MARK.len() } else { 0 };
        for (end, _) in text.match_indices(['\n', '\r']) {
            if end >= start {
                lines.push(start..end);
                start = end + if text[end..].starts_with("\r\n") { 2 } else { 1 };
            }
        }
        if start < text.len() || lines.is_empty() {
            lines.push(start..text.len());
        }
        Lines(lines)
    }

    /// The line that holds this byte, counting from 0.
    pub fn index(&self, offset: usize) -> usize {
        self.0.partition_point(|line| line.start <= offset).saturating_sub(1)
    }

    pub fn range(&self, index: usize) -> Range<usize> {
        self.0.get(index).cloned().unwrap_or_default()
    }
}

/// Scans each source once. It must not outlive the sources, which it knows by address.
#[derive(Default)]
pub(super) struct LineCache(HashMap<*const Source, Lines>);

impl LineCache {
    pub fn lines(&mut self, source: &Rc<Source>) -> &Lines {
        self.0.entry(Rc::as_ptr(source)).or_insert_with(|| Lines::new(&source.text))
    }
}
