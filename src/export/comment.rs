//! Users' text inside a Coq comment.

/// Coq nests comments, and reads strings inside them, so the text may hold neither a delimiter nor a quote.
pub fn comment(text: &str) -> String {
    let mut inert = String::new();
    for letter in text.chars() {
        if matches!((inert.chars().next_back(), letter), (Some('('), '*') | (Some('*'), ')')) {
            inert.push(' ');
        }
        if letter != '"' && (letter == ' ' || letter.is_ascii_graphic() || letter.is_alphanumeric()) {
            inert.push(letter);
        } else {
            inert.extend(letter.escape_unicode());
        }
    }
    format!("(* {inert} *)")
}
