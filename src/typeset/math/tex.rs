//! The layout tree in the TeX that LaTeX, MathJax and KaTeX share.

use super::{Class, Math};
use crate::typeset::greek;
use crate::typeset::latex_text::escape;

/// A stretch that is wider than this may not fit on a line, and TeX cannot break it.
const WIDE: usize = 44;

pub fn write(math: &Math) -> String {
    match math {
        Math::Number(digits) => digits.replace('\u{202f}', r"\,"),
        Math::Letter(letter) => greek::command(*letter).map_or(letter.to_string(), |name| format!(r"\{name}")),
        Math::Word(word) => format!(r"\mathrm{{{}}}", word.replace('_', r"\_")),
        Math::Text(text) => format!(r"\text{{\ttfamily {}}}", escape(text)),
        Math::Phrase(words) => format!(r"\text{{{words}}}"),
        Math::Sign(sign) => sign.tex.to_owned(),
        Math::Row(parts) => row(parts, write),
        Math::Fraction(pair) => format!(r"\frac{{{}}}{{{}}}", write(&pair[0]), write(&pair[1])),
        Math::Binomial(pair) => format!(r"\binom{{{}}}{{{}}}", write(&pair[0]), write(&pair[1])),
        Math::Root(inner) => format!(r"\sqrt{{{}}}", write(inner)),
        Math::Power(pair) if matches!(pair[0], Math::Row(_)) => {
            format!("{{{}}}^{{{}}}", write(&pair[0]), write(&pair[1]))
        }
        Math::Power(pair) => format!("{}^{{{}}}", write(&pair[0]), write(&pair[1])),
        Math::Subscript(pair) => format!("{}_{{{}}}", write(&pair[0]), write(&pair[1])),
        Math::Accent(accent, inner) => format!("{}{{{}}}", accent.tex, write(inner)),
        Math::Fenced(open, inner, close) => {
            let (left, right) = if inner.is_tall() { (r"\left", r"\right") } else { ("", "") };
            let inside = joined([format!("{left}{}", open.tex), write(inner), format!("{right}{}", close.tex)]);
            // The braces keep TeX from putting space between a function and its bracket.
            if inner.is_tall() { format!("{{{inside}}}") } else { inside }
        }
        Math::Limits(sign, below, above) => {
            let above = above.as_ref().map(|above| format!("^{{{}}}", write(above))).unwrap_or_default();
            format!("{}_{{{}}}{above}", sign.tex, write(below))
        }
    }
}

/// For a page of fixed width: lines may break at more places, and what cannot break is given to the `shrink` macro.
pub fn write_fitted(math: &Math, shrink: &str) -> String {
    let part = |part: &Math| match part {
        _ if part.width() > WIDE => format!("{shrink}{{{}}}", write(part)),
        Math::Phrase(_) | Math::Sign(super::Sign { class: Class::Comma, .. }) => format!(r"{}\allowbreak", write(part)),
        _ => write(part),
    };
    if let Math::Row(parts) = math { row(parts, part) } else { part(math) }
}

fn row(parts: &[Math], write: impl Fn(&Math) -> String) -> String {
    joined(parts.iter().map(|part| match part {
        Math::Sign(sign) if sign.class == Class::Infix => format!(" {} ", write(part)),
        Math::Sign(sign) if sign.class == Class::Comma => format!("{} ", write(part)),
        _ => write(part),
    }))
}

/// A space keeps a command apart from a letter after it.
fn joined(pieces: impl IntoIterator<Item = String>) -> String {
    let mut text = String::new();
    for piece in pieces {
        let ends_in_command = text.trim_end_matches(|letter: char| letter.is_ascii_alphabetic()).ends_with('\\');
        let needs_space = ends_in_command && piece.starts_with(|letter: char| letter.is_ascii_alphanumeric());
        text.extend(needs_space.then_some(' '));
        text += &piece;
    }
    text
}
