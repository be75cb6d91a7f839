//! Keeping users' text from steering the terminal.

/// One line, with control characters written as escapes.
pub fn escaped(text: &str) -> String {
    let mut safe = String::with_capacity(text.len());
    for character in text.chars() {
        match character {
            '\t' => safe.push_str("    "),
            _ if is_control(character) => safe.extend(character.escape_default()),
            _ => safe.push(character),
        }
    }
    safe
}

/// Keeps the line breaks, and writes `indent` after each.
pub(super) fn escaped_lines(text: &str, indent: &str) -> String {
    text.lines().map(escaped).collect::<Vec<_>>().join(&format!("\n{indent}"))
}

/// Includes the characters that break a line or reorder it, which could make one statement look like another.
pub(super) fn is_control(character: char) -> bool {
    character.is_control()
        || matches!(character, '\u{61c}' | '\u{200e}' | '\u{200f}' | '\u{2028}'..='\u{202e}' | '\u{2066}'..='\u{2069}')
}
