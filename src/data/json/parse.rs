//! JSON as Python writes it. `serde_json` refuses `NaN`, and keeps neither a number's digits nor a repeated key.

use crate::data::Problem;
use crate::data::limits::{MAX_DEPTH, MAX_ROWS, MAX_VALUES};
use crate::data::problem::quoted;
use crate::data::text::Lines;

/// What may stand without quotation marks, besides a number.
const WORDS: [&str; 6] = ["true", "false", "null", "NaN", "Infinity", "-Infinity"];

pub const STRICT: &str = "JSON has no comments, single quotation marks or trailing commas";

/// Offsets are into the text. The children of a value lie side by side among all the values, from `first`.
#[derive(Clone, Copy)]
pub enum Value {
    /// A number or a word.
    Bare { start: u32, end: u32 },
    /// Without its quotation marks.
    Text { start: u32, end: u32, has_escapes: bool },
    /// `leaves` counts what is not a list, through all the lists inside.
    List { first: u32, count: u32, leaves: u32, line: u32 },
    /// Each of the `count` keys is followed by its value.
    Object { first: u32, count: u32, line: u32 },
    /// A line of JSON Lines that is not JSON.
    Broken { line: u32 },
}

enum Stop {
    Expected(&'static str),
    TooMany(usize, &'static str),
}

struct Parser<'a> {
    /// The text up to where the present value must end.
    bytes: &'a [u8],
    at: usize,
    lines: Lines<'a>,
    values: Vec<Value>,
    /// The children of the lists and objects that are still open.
    pending: Vec<Value>,
}

/// All the values of a text that is one value. That one comes last.
pub fn whole(text: &str, name: &str) -> Result<Vec<Value>, Problem> {
    let mut parser = Parser::new(text);
    let root = parser.value(0).map_err(|stop| parser.explain(stop, name))?;
    if parser.peek().is_some() {
        let problem = parser.explain(Stop::Expected("the end of the file"), name);
        let help = if parser.take(b'{') { "if each line is a record of its own, name the file .jsonl" } else { STRICT };
        return Err(problem.with_help(help));
    }
    parser.values.push(root);
    Ok(parser.values)
}

/// All the values of a text with one on each line. The list of those comes last.
pub fn lines(text: &str, name: &str) -> Result<Vec<Value>, Problem> {
    let mut parser = Parser::new(text);
    let mut end = 0;
    for written in text.split_inclusive(['\n', '\r']) {
        (parser.at, end) = (end, end + written.len());
        parser.bytes = &text.as_bytes()[..end];
        if parser.peek().is_none() {
            continue;
        }
        let (line, rows) = (parser.lines.at(parser.at), parser.pending.len());
        if rows == MAX_ROWS {
            return Err(Problem::too_many(name, MAX_ROWS, "rows"));
        }
        let record = match parser.value(0) {
            Ok(record) if parser.peek().is_none() => record,
            Ok(_) | Err(Stop::Expected(_)) => Value::Broken { line },
            Err(stop) => return Err(parser.explain(stop, name)),
        };
        parser.pending.truncate(rows);
        parser.pending.push(record);
    }
    let root = parser.close_list(0, 1);
    parser.values.push(root);
    Ok(parser.values)
}

impl Value {
    pub fn leaves(self) -> u32 {
        if let Value::List { leaves, .. } = self { leaves } else { 1 }
    }
}

impl<'a> Parser<'a> {
    fn new(text: &'a str) -> Parser<'a> {
        Parser { bytes: text.as_bytes(), at: 0, lines: Lines::new(text), values: Vec::new(), pending: Vec::new() }
    }

    fn explain(&mut self, stop: Stop, name: &str) -> Problem {
        match stop {
            Stop::TooMany(limit, things) => Problem::too_many(name, limit, things),
            Stop::Expected(_) if self.at >= self.bytes.len() => Problem::new(format!("{name} is cut short")),
            Stop::Expected(what) => {
                let rest = self.bytes[self.at..].split(|byte| b"\r\n".contains(byte)).next().unwrap_or_default();
                let found = if rest.is_empty() { "its end".to_owned() } else { quoted(&String::from_utf8_lossy(rest)) };
                let line = self.lines.at(self.at);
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

    fn value(&mut self, depth: usize) -> Result<Value, Stop> {
        if self.values.len() + self.pending.len() >= MAX_VALUES {
            return Err(Stop::TooMany(MAX_VALUES, "keys and values"));
        }
        match self.peek() {
            Some(b'[' | b'{') if depth == MAX_DEPTH => Err(Stop::TooMany(MAX_DEPTH, "levels of nesting")),
            Some(b'[') => self.list(depth + 1),
            Some(b'{') => self.object(depth + 1),
            Some(b'"') => self.text(),
            _ => self.bare(),
        }
    }

    fn list(&mut self, depth: usize) -> Result<Value, Stop> {
        let (line, opened) = (self.lines.at(self.at), self.pending.len());
        self.at += 1;
        while !self.take(b']') {
            if self.pending.len() > opened {
                self.expect(b',', "`,` or `]`")?;
            }
            let item = self.value(depth)?;
            self.pending.push(item);
        }
        Ok(self.close_list(opened, line))
    }

    fn object(&mut self, depth: usize) -> Result<Value, Stop> {
        let (line, opened) = (self.lines.at(self.at), self.pending.len());
        self.at += 1;
        while !self.take(b'}') {
            if self.pending.len() > opened {
                self.expect(b',', "`,` or `}`")?;
            }
            let key = self.text()?;
            self.expect(b':', "`:`")?;
            let value = self.value(depth)?;
            self.pending.extend([key, value]);
        }
        let (first, children) = self.close(opened);
        Ok(Value::Object { first, count: children / 2, line })
    }

    fn close_list(&mut self, opened: usize, line: u32) -> Value {
        let leaves = self.pending[opened..].iter().map(|item| item.leaves()).sum();
        let (first, count) = self.close(opened);
        Value::List { first, count, leaves, line }
    }

    /// Files away the children from `opened` on, and says where they start and how many they are.
    fn close(&mut self, opened: usize) -> (u32, u32) {
        let first = self.values.len();
        self.values.extend(self.pending.drain(opened..));
        (first as u32, (self.values.len() - first) as u32)
    }

    fn text(&mut self) -> Result<Value, Stop> {
        self.expect(b'"', "a name in double quotation marks")?;
        let (start, mut has_escapes) = (self.at as u32, false);
        loop {
            match self.bytes.get(self.at) {
                Some(b'"') => break,
                None | Some(b'\n' | b'\r') => return Err(Stop::Expected("a closing quotation mark")),
                Some(b'\\') => (self.at, has_escapes) = ((self.at + 2).min(self.bytes.len()), true),
                Some(_) => self.at += 1,
            }
        }
        self.at += 1;
        Ok(Value::Text { start, end: self.at as u32 - 1, has_escapes })
    }

    fn bare(&mut self) -> Result<Value, Stop> {
        let (start, rest) = (self.at, &self.bytes[self.at..]);
        let length = rest.iter().take_while(|&&byte| byte.is_ascii_alphanumeric() || b"+-.".contains(&byte)).count();
        let token = &rest[..length];
        if !is_number(token) && !WORDS.iter().any(|word| word.as_bytes() == token) {
            return Err(Stop::Expected("a value"));
        }
        self.at += length;
        Ok(Value::Bare { start: start as u32, end: self.at as u32 })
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
