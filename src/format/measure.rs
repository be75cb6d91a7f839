//! The size of the page, and of a text on it.

/// The columns that a line should stay within.
pub(super) const WIDTH: usize = 120;
pub(super) const INDENT: usize = 2;

pub(super) fn width(text: &str) -> usize {
    unicode_width::UnicodeWidthStr::width(text)
}

pub(super) fn has_line_break(text: &str) -> bool {
    text.contains(['\n', '\r'])
}
