//! Names as a paper would set them: `lambda`, `Rhat`, `x_1`, `Q'`.

use unicode_normalization::UnicodeNormalization;

use super::{Class, Math, Sign, plain};
use crate::typeset::greek;

/// Each as a suffix, as a combining mark, and as it is set.
const ACCENTS: [(&str, char, Sign); 3] = [
    ("hat", '\u{302}', Sign::new("ˆ", r"\hat", Class::Plain)),
    ("bar", '\u{304}', Sign::new("¯", r"\bar", Class::Plain)),
    ("tilde", '\u{303}', Sign::new("˜", r"\tilde", Class::Plain)),
];

/// `None` if the name has no better form than its spelling.
pub fn styled(name: &str) -> Option<Math> {
    let unprimed = name.trim_end_matches(['\'', '′']);
    let primes = name[unprimed.len()..].chars().map(|_| plain("′", "'"));
    let base = symbol(unprimed).or_else(|| subscripted(unprimed))?;
    Some(if unprimed == name { base } else { Math::row([base].into_iter().chain(primes)) })
}

/// The name letter for letter.
pub fn spelt(name: &str) -> Math {
    match letter(name) {
        Some(only) if name.chars().count() == 1 => Math::Letter(only),
        _ if name.chars().all(|character| character.is_ascii_alphanumeric() || character == '_')
            && !name.is_empty() =>
        {
            Math::word(name)
        }
        _ => Math::Text(name.to_owned()),
    }
}

fn letter(name: &str) -> Option<char> {
    match name.chars().collect::<Vec<_>>()[..] {
        [only] if only.is_ascii_alphabetic() || greek::command(only).is_some() => Some(only),
        _ => greek::letter(name),
    }
}

/// One letter, perhaps with an accent.
fn symbol(name: &str) -> Option<Math> {
    let decomposed: String = name.nfd().collect();
    let accented = |(suffix, mark, sign): (&str, char, Sign)| {
        let stem = decomposed.strip_suffix(suffix).map(|stem| stem.strip_suffix('_').unwrap_or(stem));
        // These are words.
        let stem = stem.filter(|_| !matches!(name, "that" | "what" | "chat")).or(decomposed.strip_suffix(mark))?;
        Some(Math::Accent(sign, Box::new(Math::Letter(letter(stem)?))))
    };
    letter(name).map(Math::Letter).or_else(|| ACCENTS.into_iter().find_map(accented))
}

fn subscripted(name: &str) -> Option<Math> {
    let lowered = |character: char| ('₀'..='₉').position(|digit| digit == character).and_then(|at| ('0'..='9').nth(at));
    let (stem, index) = name.split_once('_').unwrap_or_else(|| {
        name.split_at(
            name.trim_end_matches(|character: char| character.is_ascii_digit() || lowered(character).is_some()).len(),
        )
    });
    let index: String = index.chars().map(|character| lowered(character).unwrap_or(character)).collect();
    let index = match symbol(&index) {
        Some(symbol) => symbol,
        None if index.is_empty() || !index.chars().all(|character| character.is_ascii_alphanumeric()) => return None,
        None if index.chars().all(|character| character.is_ascii_digit()) => Math::Number(index),
        None => Math::Word(index),
    };
    Some(symbol(stem)?.indexed(index))
}
