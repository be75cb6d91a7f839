//! Any text as LaTeX that prints it, with pdfLaTeX's own fonts.

use unicode_normalization::UnicodeNormalization;

use super::greek;
use crate::report::escaped;

/// A longer run with no space may break anywhere.
const LONGEST_WORD: usize = 30;
/// The letters in the range below that the T1 fonts lack.
const MISSING_LETTERS: &str = "ĦħĸĿŀŉŦŧſ";

pub fn escape(text: &str) -> String {
    let (mut safe, mut run) = (String::new(), 0);
    for character in escaped(text).nfc() {
        run = if character == ' ' { 0 } else { run + 1 };
        // The line ends too, since TeX reads only so much of one.
        safe += if run > LONGEST_WORD && run % 10 == 0 { "\\allowbreak%\n{}" } else { "" };
        match character {
            '#' | '$' | '%' | '&' | '_' | '{' | '}' => safe.extend(['\\', character]),
            '\\' => safe += r"\textbackslash{}",
            '^' => safe += r"\textasciicircum{}",
            '~' => safe += r"\textasciitilde{}",
            '`' => safe += r"\textasciigrave{}",
            '\'' => safe += r"\textquotesingle{}",
            '"' => safe += r"\textquotedbl{}",
            // The fonts would join two of these into a dash or a quotation mark.
            '-' | '<' | '>' | ',' if safe.ends_with(character) => safe.extend(['{', '}', character]),
            ' '..='~' | '–' | '—' | '‘' | '’' | '“' | '”' | '„' | '…' => safe.push(character),
            '¡'..='ž' if !MISSING_LETTERS.contains(character) => safe.push(character),
            _ => match sign(character).or_else(|| greek::command(character)) {
                Some(command) => safe += &format!(r"\ensuremath{{\{command}}}"),
                None => safe += &format!("[U+{:04X}]", u32::from(character)),
            },
        }
    }
    safe
}

fn sign(character: char) -> Option<&'static str> {
    [('≤', "le"), ('≥', "ge"), ('≠', "ne"), ('∞', "infty"), ('⋅', "cdot"), ('−', "mathord-")]
        .into_iter()
        .find_map(|(sign, command)| (sign == character).then_some(command))
}
