//! The layout tree in MathML Core.

use html_escape::encode_text;

use super::{Class, Math, ROUND, Sign};
use crate::report::escaped;

/// Browsers do not break a `math` element, so each stretch between two breaks is one of its own.
pub fn write(math: &Math) -> String {
    let stretch = |parts: &[Math]| format!(r#"<math displaystyle="true">{}</math>"#, all(parts));
    math.stretches().map(stretch).collect::<Vec<_>>().join("<wbr>")
}

fn all<'m>(parts: impl IntoIterator<Item = &'m Math>) -> String {
    parts.into_iter().map(element).collect()
}

fn element(math: &Math) -> String {
    let around = |tag: &str| format!("<{tag}>{}</{tag}>", all(math.children()));
    match math {
        Math::Number(digits) => format!("<mn>{digits}</mn>"),
        Math::Letter(letter @ 'Α'..='Ω') => upright(&letter.to_string()),
        Math::Letter(letter) => format!("<mi>{letter}</mi>"),
        Math::Word(word) => upright(word),
        Math::Text(text) => format!(r#"<mtext class="name">{}</mtext>"#, encode_text(&escaped(text))),
        Math::Phrase(words) => format!("<mtext>{}</mtext>", words.replace(' ', "\u{a0}")),
        Math::Sign(sign) => operator(sign),
        Math::Row(_) => around("mrow"),
        Math::Fraction(_) => around("mfrac"),
        Math::Root(_) => around("msqrt"),
        Math::Power(pair) => match &**pair {
            [Math::Subscript(base), exponent] => format!("<msubsup>{}</msubsup>", all(base.iter().chain([exponent]))),
            _ => around("msup"),
        },
        Math::Subscript(_) => around("msub"),
        Math::Binomial(pair) => {
            fenced(&ROUND[0], &format!(r#"<mfrac linethickness="0">{}</mfrac>"#, all(pair.iter())), &ROUND[1], true)
        }
        Math::Accent(accent, inner) => {
            format!(r#"<mover accent="true">{}<mo stretchy="false">{}</mo></mover>"#, element(inner), accent.glyph)
        }
        Math::Fenced(open, inner, close) => fenced(open, &element(inner), close, inner.is_tall()),
        Math::Limits(sign, _, above) => {
            let tag = if above.is_some() { "munderover" } else { "munder" };
            format!("<{tag}><mo>{}</mo>{}</{tag}>", sign.glyph, all(math.children()))
        }
    }
}

fn upright(text: &str) -> String {
    let variant = if text.chars().count() == 1 { r#" mathvariant="normal""# } else { "" };
    format!("<mi{variant}>{text}</mi>")
}

fn operator(sign: &Sign) -> String {
    let glyph = encode_text(sign.glyph);
    match sign.class {
        Class::Infix => format!(r#"<mo form="infix">{glyph}</mo>"#),
        Class::Comma if sign.glyph == ":" => r#"<mo lspace="0.1em" rspace="0.4em">:</mo>"#.to_owned(),
        Class::Comma => format!(r#"<mo form="infix">{glyph}</mo>"#),
        Class::Prefix => format!(r#"<mo form="prefix">{glyph}</mo>"#),
        Class::Plain => upright(&glyph),
        Class::Space => r#"<mspace width="0.17em"/>"#.to_owned(),
    }
}

fn fenced(open: &Sign, inner: &str, close: &Sign, is_tall: bool) -> String {
    let stretch = if is_tall { "" } else { r#" stretchy="false""# };
    let side = |sign: &Sign| match sign.glyph {
        "" => String::new(),
        glyph => format!("<mo{stretch}>{glyph}</mo>"),
    };
    format!("<mrow>{}{inner}{}</mrow>", side(open), side(close))
}
