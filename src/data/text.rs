//! The text of a file, and the line that an offset is on.

use std::fs::File;
use std::io::Read;

use super::Problem;
use super::limits::MAX_TEXT_BYTES;
use super::origin::Origin;

/// UTF-8, or what a byte-order mark says. A byte that is not valid becomes U+FFFD, which is part of no number.
pub fn read(file: File, origin: &Origin) -> Result<String, Problem> {
    let name = &origin.name;
    let too_large = || Problem::too_many(name, MAX_TEXT_BYTES, "bytes");
    if origin.bytes > MAX_TEXT_BYTES {
        return Err(too_large());
    }
    let mut bytes = Vec::with_capacity(origin.bytes as usize);
    file.take(MAX_TEXT_BYTES + 1).read_to_end(&mut bytes).map_err(|error| Problem::unreadable(name, &error))?;
    if bytes.len() as u64 > MAX_TEXT_BYTES {
        return Err(too_large());
    }
    let (text, _, _) = encoding_rs::UTF_8.decode(&bytes);
    if text.contains('\0') {
        return Err(Problem::new(format!("{name} is not text")).with_help("save it as UTF-8"));
    }
    if text.trim().is_empty() {
        return Err(Problem::new(format!("{name} is empty")));
    }
    Ok(text.into_owned())
}

/// Counts lines while moving forward through a text. A line ends with LF, CRLF or CR.
pub struct Lines<'a> {
    bytes: &'a [u8],
    offset: usize,
    line: u32,
}

impl Lines<'_> {
    pub fn new(text: &str) -> Lines<'_> {
        Lines { bytes: text.as_bytes(), offset: 0, line: 1 }
    }

    /// The line of `offset`, counting from 1. Offsets must not decrease, nor fall inside a CRLF.
    pub fn at(&mut self, offset: usize) -> u32 {
        let passed = self.bytes.get(self.offset..offset).unwrap_or_default();
        let count = |wanted| passed.iter().filter(|&&byte| byte == wanted).count();
        let pairs = || passed.windows(2).filter(|pair| pair == b"\r\n").count();
        let ends = match count(b'\r') {
            0 => count(b'\n'),
            returns => returns + count(b'\n') - pairs(),
        };
        self.line += ends as u32;
        self.offset = offset;
        self.line
    }
}
