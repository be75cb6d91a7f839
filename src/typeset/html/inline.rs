//! Running text as HTML.

use html_escape::encode_text;

use crate::check::Verdict;
use crate::report::escaped;
use crate::typeset::document::{Inline, Line, Tone};
use crate::typeset::math::mathml;

pub fn line(line: &Line) -> String {
    line.iter().map(inline).collect()
}

pub fn inline(inline: &Inline) -> String {
    let code = |content| format!("<code>{}</code>", text(content));
    match inline {
        Inline::Words(content) => text(content),
        Inline::Quote(content) => format!("<bdi>{}</bdi>", text(content)),
        Inline::Name(content) => code(content),
        Inline::Math(formula) => formula.layout.as_ref().map_or_else(|| code(&formula.source), mathml::write),
        Inline::Verdict(verdict) => format!(r#"<b class="verdict {}">{}</b>"#, class(*verdict), verdict.as_str()),
    }
}

pub fn class(verdict: Verdict) -> &'static str {
    match Tone::of(verdict) {
        Tone::Good => "good",
        Tone::Doubtful => "doubtful",
        Tone::Bad => "bad",
    }
}

pub fn text(text: &str) -> String {
    encode_text(&escaped(text)).into_owned()
}
