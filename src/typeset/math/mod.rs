//! Terms and statements as a small layout tree, with a TeX and a MathML writer.
//!
//! The tree is built from the syntax, and never rearranges it. Brackets are put back wherever a reader could need them.

mod level;
pub mod mathml;
mod name;
mod notation;
mod number;
mod printed;
mod statement;
mod term;
#[cfg(test)]
mod tests;
pub mod tex;

pub use notation::{Notation, Setter, Symbol};

/// Past these, TeX runs out of room and nobody could read the result.
const MAX_DEPTH: usize = 40;
const MAX_WIDTH: usize = 4_000;
/// The greatest width of a part that no line can break, such as a root.
const MAX_UNBROKEN_WIDTH: usize = 100;

#[derive(Clone, Debug)]
pub struct TypesetFormula {
    /// In the language's spelling. It is shown where there is no layout.
    pub source: String,
    pub layout: Option<Math>,
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Math {
    /// Digits, perhaps with a point and with thin spaces.
    Number(String),
    /// A Latin or Greek letter.
    Letter(char),
    /// Upright ASCII letters, digits and underscores.
    Word(String),
    /// A user's text, which may hold anything.
    Text(String),
    /// Our own words, with any space that they need.
    Phrase(&'static str),
    Sign(Sign),
    Row(Vec<Math>),
    Fraction(Box<[Math; 2]>),
    Binomial(Box<[Math; 2]>),
    Root(Box<Math>),
    Power(Box<[Math; 2]>),
    Subscript(Box<[Math; 2]>),
    Accent(Sign, Box<Math>),
    Fenced(Sign, Box<Math>, Sign),
    /// A sum or product sign, with what stands below and above it.
    Limits(Sign, Box<Math>, Option<Box<Math>>),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Sign {
    glyph: &'static str,
    tex: &'static str,
    class: Class,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
enum Class {
    /// A relation or an operation. A line may break after it.
    Infix,
    Comma,
    Prefix,
    Plain,
    Space,
}

impl Sign {
    const fn new(glyph: &'static str, tex: &'static str, class: Class) -> Sign {
        Sign { glyph, tex, class }
    }
}

const fn infix(glyph: &'static str, tex: &'static str) -> Math {
    Math::Sign(Sign::new(glyph, tex, Class::Infix))
}

const fn plain(glyph: &'static str, tex: &'static str) -> Math {
    Math::Sign(Sign::new(glyph, tex, Class::Plain))
}

const EQUALS: Math = infix("=", "=");
const IN: Math = infix("∈", r"\in");
const DRAWN: Math = infix("∼", r"\sim");
const COLON: Math = Math::Sign(Sign::new(":", r"\colon", Class::Comma));
const COMMA: Math = Math::Sign(Sign::new(",", ",", Class::Comma));
const NEGATIVE: Math = Math::Sign(Sign::new("−", "{-}", Class::Prefix));
const DOTS: Math = plain("…", r"\ldots");
const THIN_SPACE: Math = Math::Sign(Sign::new("", r"\,", Class::Space));

type Fence = [Sign; 2];

const fn fence(glyphs: [&'static str; 2], tex: [&'static str; 2]) -> Fence {
    [Sign::new(glyphs[0], tex[0], Class::Plain), Sign::new(glyphs[1], tex[1], Class::Plain)]
}

const ROUND: Fence = fence(["(", ")"], ["(", ")"]);
const SQUARE: Fence = fence(["[", "]"], ["[", "]"]);
// Markdown would take the backslash out of `\{`.
const CURLY: Fence = fence(["{", "}"], [r"\lbrace", r"\rbrace"]);

impl TypesetFormula {
    fn new(source: String, layout: Option<Math>) -> TypesetFormula {
        let fits = |math: &Math| {
            math.depth() <= MAX_DEPTH
                && math.width() <= MAX_WIDTH
                && math.stretches().flatten().all(|part| part.width() <= MAX_UNBROKEN_WIDTH)
        };
        TypesetFormula { source, layout: layout.filter(fits) }
    }
}

impl Math {
    /// Rows within it are spliced in, so that a long sum is flat and can be broken.
    fn row(parts: impl IntoIterator<Item = Math>) -> Math {
        let mut row = Vec::new();
        for part in parts {
            match part {
                Math::Row(inner) if row.is_empty() => row = inner,
                Math::Row(inner) => row.extend(inner),
                _ => row.push(part),
            }
        }
        Math::Row(row)
    }

    fn separated(parts: impl IntoIterator<Item = Math>, separator: &Math) -> Math {
        Math::row(parts.into_iter().flat_map(|part| [separator.clone(), part]).skip(1))
    }

    fn word(word: &str) -> Math {
        Math::Word(word.to_owned())
    }

    fn within(self, [open, close]: Fence) -> Math {
        Math::Fenced(open, Box::new(self), close)
    }

    fn raised(self, exponent: Math) -> Math {
        Math::Power(Box::new([self, exponent]))
    }

    fn indexed(self, index: Math) -> Math {
        Math::Subscript(Box::new([self, index]))
    }

    fn children(&self) -> Vec<&Math> {
        match self {
            Math::Row(parts) => parts.iter().collect(),
            Math::Fraction(pair) | Math::Binomial(pair) | Math::Power(pair) | Math::Subscript(pair) => {
                pair.iter().collect()
            }
            Math::Root(inner) | Math::Accent(_, inner) | Math::Fenced(_, inner, _) => vec![inner],
            Math::Limits(_, below, above) => [Some(&**below), above.as_deref()].into_iter().flatten().collect(),
            Math::Number(_) | Math::Letter(_) | Math::Word(_) | Math::Text(_) | Math::Phrase(_) | Math::Sign(_) => {
                Vec::new()
            }
        }
    }

    fn depth(&self) -> usize {
        1 + self.children().into_iter().map(Math::depth).max().unwrap_or(0)
    }

    /// Roughly, in characters.
    fn width(&self) -> usize {
        let widths = self.children().into_iter().map(Math::width);
        match self {
            Math::Number(text) | Math::Word(text) | Math::Text(text) => text.chars().count(),
            Math::Phrase(words) => words.len(),
            Math::Sign(Sign { class: Class::Infix, .. }) => 2,
            Math::Fraction(_) | Math::Binomial(_) | Math::Limits(..) => 1 + widths.max().unwrap_or(0),
            Math::Sign(Sign { class: Class::Space, .. }) => 0,
            Math::Row(_) | Math::Power(_) | Math::Subscript(_) => widths.sum(),
            Math::Accent(..) => 1,
            _ => 1 + widths.sum::<usize>(),
        }
    }

    /// Whether brackets around it must grow.
    pub fn is_tall(&self) -> bool {
        matches!(self, Math::Fraction(_) | Math::Binomial(_) | Math::Limits(..) | Math::Root(_))
            || self.children().into_iter().any(Math::is_tall)
    }

    pub fn has_text(&self) -> bool {
        matches!(self, Math::Text(_)) || self.children().into_iter().any(Math::has_text)
    }

    /// The stretches between the places at which a line may break.
    fn stretches(&self) -> impl Iterator<Item = &[Math]> {
        let parts = if let Math::Row(parts) = self { parts } else { std::slice::from_ref(self) };
        parts.split_inclusive(|part| {
            matches!(part, Math::Sign(Sign { class: Class::Infix | Class::Comma, .. }) | Math::Phrase(_))
        })
    }
}
