//! The names that a reader meets in a text.

pub fn has_word(text: &str, name: &str) -> bool {
    let is_apart = |c: char| c.is_ascii() && !c.is_alphanumeric() && !"_'".contains(c) || "≤≥≠−·⋅×".contains(c);
    text.split(is_apart).any(|word| word == name)
}
