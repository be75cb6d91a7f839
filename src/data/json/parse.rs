//! JSON as Python writes it. `serde_json` refuses `NaN`, and keeps neither a number's digits nor a repeated key.

use crate::data::Problem;
use crate::data::limits::{MAX_DEPTH, MAX_ROWS, MAX_VALUES, MAX_VALUES_OF_LINES};
use crate::data::problem::quoted;
use crate::data::text::Text;

/// What may stand without quotation marks, besides a number.
const WORDS: [&str; 6] = ["true", "false", "null", "NaN", "Infinity", "-Infinity"];

pub const STRICT: &str = "JSON has no comments, single quotation marks or trailing commas";

/// A key or a value. They are kept in the order written, so all that is inside a list or an object follows it.
#[derive(Clone, Copy)]
pub struct Token {
    /// An offset into the text, or [`LINES`].
    pub start: u32,
    /// For a list or an object, the index of the token after it. Otherwise an offset into the text, or [`BROKEN`].
    pub end: u32,
}

/// The start of the list that the lines of JSON Lines form.
pub const LINES: u32 = u32::MAX;
/// The end of a line of JSON Lines that is not JSON.
pub const BROKEN: u32 = 0;

enum Stop {
    Expected(&'static str),
    TooMany(usize, &'static str),
}

struct Parser<'a> {
    /// The text up to where the present value must end.
    bytes: &'a [u8],
    at: usize,
    tokens: Vec<Token>,
    /// The first token of the present line of JSON Lines.
    line_start: usize,
}

/// The tokens of a text that is one value, or that has a record on each line.
pub fn whole(text: &Text) -> Result<Vec<Token>, Problem> {
    let mut parser = Parser { bytes: text.content.as_bytes(), at: 0, tokens: Vec::new(), line_start: 0 };
    parser.value(0).map_err(|stop| parser.explain(stop, text))?;
    let (start, end) = (parser.tokens[0].start as usize, parser.at);
    match parser.peek() {
        None => Ok(parser.tokens),
        Some(b'{') if text.line(start) == text.line(end) && text.line(end) < text.line(parser.at) => {
            drop(parser);
            lines(text)
        }
        Some(_) => Err(parser.explain(Stop::Expected("the end of the file"), text)),
    }
}

/// The tokens of JSON Lines, or of the one list of records that a file of that name sometimes is.
pub fn records(text: &Text) -> Result<Vec<Token>, Problem> {
    let is_list = text.content.trim_start().strip_prefix('[').is_some_and(|rest| rest.trim_start().starts_with('{'));
    if is_list && let Ok(tokens) = whole(text) {
        return Ok(tokens);
    }
    lines(text)
}

/// The tokens of a text with one value on each line, after one for the list of those.
fn lines(text: &Text) -> Result<Vec<Token>, Problem> {
    let mut parser = Parser { bytes: &[], at: 0, tokens: vec![Token { start: LINES, end: 0 }], line_start: 0 };
    let mut rows = 0;
    for line in text.content.split_inclusive('\n').flat_map(|line| line.split_inclusive('\r')) {
        parser.at = parser.bytes.len();
        parser.bytes = &text.content.as_bytes()[..parser.at + line.len()];
        if parser.peek().is_none() {
            continue;
        }
        rows += 1;
        if rows > MAX_ROWS {
            return Err(Problem::too_many(&text.origin.name, MAX_ROWS, "rows"));
        }
        let (start, first) = (parser.at as u32, parser.tokens.len());
        parser.line_start = first;
        match parser.value(0) {
            Ok(()) if parser.peek().is_none() => {}
            Ok(()) | Err(Stop::Expected(_)) => {
                parser.tokens.truncate(first);
                parser.tokens.push(Token { start, end: BROKEN });
            }
            Err(stop) => return Err(parser.explain(stop, text)),
        }
    }
    parser.tokens[0].end = parser.tokens.len() as u32;
    Ok(parser.tokens)
}

impl Parser<'_> {
    fn explain(&self, stop: Stop, text: &Text) -> Problem {
        let name = &text.origin.name;
        match stop {
            Stop::TooMany(limit, things) => Problem::too_many(name, limit, things),
            Stop::Expected(_) if self.at >= self.bytes.len() => Problem::new(format!("{name} is cut short")),
            Stop::Expected(what) => {
                let rest = self.bytes[self.at..].split(|byte| b"\r\n".contains(byte)).next().unwrap_or_default();
                let found = if rest.is_empty() { "its end".to_owned() } else { quoted(&String::from_utf8_lossy(rest)) };
                let line = text.line(self.at);
                Problem::new(format!("{name} is not JSON: expected {what} on line {line}, at {found}"))
                    .with_help(STRICT)
            }
        }
    }

    /// The next byte that is not white space.
    fn peek(&mut self) -> Option<u8> {
        while self.bytes.get(self.at)?.is_ascii_whitespace() {
            self.at += 1;
        }
        Some(self.bytes[self.at])
    }

    fn take(&mut self, byte: u8) -> bool {
        let is_next = self.peek() == Some(byte);
        self.at += usize::from(is_next);
        is_next
    }

    fn expect(&mut self, byte: u8, what: &'static str) -> Result<(), Stop> {
        if self.take(byte) { Ok(()) } else { Err(Stop::Expected(what)) }
    }

    fn value(&mut self, depth: usize) -> Result<(), Stop> {
        let (next, id) = (self.peek(), self.tokens.len());
        if id - self.line_start >= MAX_VALUES {
            return Err(Stop::TooMany(MAX_VALUES, "keys and values"));
        }
        if id >= MAX_VALUES_OF_LINES {
            return Err(Stop::TooMany(MAX_VALUES_OF_LINES, "keys and values"));
        }
        self.tokens.push(Token { start: self.at as u32, end: 0 });
        let end = match next {
            Some(b'[' | b'{') if depth == MAX_DEPTH => return Err(Stop::TooMany(MAX_DEPTH, "levels of nesting")),
            Some(b'[') => self.members(depth + 1, b']', "`,` or `]`")?,
            Some(b'{') => self.members(depth + 1, b'}', "`,` or `}`")?,
            Some(b'"') => self.text()?,
            _ => self.bare()?,
        };
        self.tokens[id].end = end as u32;
        Ok(())
    }

    fn members(&mut self, depth: usize, closing: u8, expected: &'static str) -> Result<usize, Stop> {
        let first = self.tokens.len();
        self.at += 1;
        while !self.take(closing) {
            if self.tokens.len() > first {
                self.expect(b',', expected)?;
            }
            if closing == b'}' {
                if self.peek() != Some(b'"') {
                    return Err(Stop::Expected("a name in double quotation marks"));
                }
                self.value(depth)?;
                self.expect(b':', "`:`")?;
            }
            self.value(depth)?;
        }
        Ok(self.tokens.len())
    }

    fn text(&mut self) -> Result<usize, Stop> {
        self.at += 1;
        loop {
            match self.bytes.get(self.at) {
                Some(b'"') => break,
                None | Some(b'\n' | b'\r') => return Err(Stop::Expected("a closing quotation mark")),
                Some(b'\\') => self.at = (self.at + 2).min(self.bytes.len()),
                Some(_) => self.at += 1,
            }
        }
        self.at += 1;
        Ok(self.at)
    }

    fn bare(&mut self) -> Result<usize, Stop> {
        let rest = &self.bytes[self.at..];
        let length = rest.iter().take_while(|&&byte| byte.is_ascii_alphanumeric() || b"+-.".contains(&byte)).count();
        let token = &rest[..length];
        if !is_number(token) && !WORDS.iter().any(|word| word.as_bytes() == token) {
            return Err(Stop::Expected("a value"));
        }
        self.at += length;
        Ok(self.at)
    }
}

/// JSON's own grammar. Its ban on leading zeros stops `[1,000]` from being read as two numbers.
fn is_number(token: &[u8]) -> bool {
    fn after_digits(bytes: &[u8]) -> Option<&[u8]> {
        let count = bytes.iter().take_while(|byte| byte.is_ascii_digit()).count();
        (count > 0).then(|| &bytes[count..])
    }
    let after_whole = match token.strip_prefix(b"-").unwrap_or(token) {
        [b'0', rest @ ..] => Some(rest),
        unsigned => after_digits(unsigned),
    };
    let after_fraction = after_whole.and_then(|rest| rest.strip_prefix(b".").map_or(Some(rest), after_digits));
    match after_fraction {
        Some([b'e' | b'E', b'+' | b'-', digits @ ..] | [b'e' | b'E', digits @ ..]) => after_digits(digits) == Some(&[]),
        rest => rest == Some(&[]),
    }
}
